package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.offers.Offer;
import gpuplan.model.demand.Fallback;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.offers.PlanImpact;
import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The fallbacks that are suggested behind the chosen option, and whether they are to be added with it. */
final class ProposedChain extends VBox {
    private final Choices choices;
    private final CheckBox wanted = Nodes.named("with-fallbacks", new CheckBox("Add these fallbacks with it"));
    private final VBox lines = new VBox(4);
    private List<Fallback> proposed = List.of();
    private @Nullable Offer behind;

    ProposedChain(PlanContext context) {
        super(8);
        choices = new Choices(context);
        setId("proposed-chain");
        wanted.setSelected(true);
        getChildren().addAll(Nodes.heading("If it cannot be had", wanted), lines);
        clear();
    }

    void clear() {
        proposed = List.of();
        Nodes.show(this, false);
    }

    void draw(Offer offer, PlanImpact outcome) {
        behind = offer;
        proposed = outcome.fallbacks().stream().map(step -> step.fallback()).toList();
        Nodes.show(this, !proposed.isEmpty() && !outcome.unchanged());
        lines.getChildren()
                .setAll(outcome.fallbacks().stream()
                        .map(step -> Nodes.row(
                                8,
                                Nodes.label(Integer.toString(step.number()), "step-number"),
                                Nodes.label(choices.describeStep(step.fallback())),
                                Nodes.label(
                                        step.cost().whole() + " · chance "
                                                + step.chance().asChance() + " · decide by "
                                                + Dates.day(
                                                        requireNonNull(step.decideBy()),
                                                        outcome.after().inputs().zone()),
                                        "small",
                                        "muted")))
                        .toList());
    }

    /** None if they were worked out for another offer. */
    List<Fallback> chosenFor(Offer offer) {
        return wanted.isSelected() && offer.equals(behind) ? proposed : List.of();
    }
}
