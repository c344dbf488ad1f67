package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNull;

import gpuplan.app.offers.OfferImpact;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.offers.Offer;
import gpuplan.model.demand.Fallback;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The fallbacks that are suggested behind the chosen option, and whether they are to be added with it. */
final class ProposedChain extends VBox {
    private final PlanContext context;
    private final CheckBox wanted = Nodes.named("with-fallbacks", new CheckBox("Add these fallbacks with it"));
    private final VBox lines = new VBox(4);
    private List<Fallback> proposed = List.of();
    private @Nullable Offer behind;

    ProposedChain(PlanContext context) {
        super(8);
        this.context = context;
        setId("proposed-chain");
        wanted.setSelected(true);
        getChildren().addAll(Nodes.heading("If it cannot be had", wanted), lines);
        clear();
    }

    void clear() {
        proposed = List.of();
        Nodes.show(this, false);
    }

    void draw(Offer offer, OfferImpact impact) {
        behind = offer;
        proposed = impact.fallbacks().stream().map(FallbackStep::fallback).toList();
        Nodes.show(this, !proposed.isEmpty() && !impact.unchanged());
        lines.getChildren().setAll(impact.fallbacks().stream().map(this::line).toList());
    }

    private Node line(FallbackStep step) {
        String facts = step.cost().whole() + " · chance " + step.chance().asChance() + " · decide by "
                + Dates.day(requireNonNull(step.decideBy()), context.plan().timeZone());
        return Nodes.row(
                8,
                Nodes.label(Integer.toString(step.number()), "step-number"),
                Nodes.label(new Choices(context).describeStep(step.fallback())),
                Nodes.caption(facts));
    }

    /** The fallbacks to add with an offer; none if the user unticked them, or they are for another offer. */
    List<Fallback> chosenFor(Offer offer) {
        return wanted.isSelected() && offer.equals(behind) ? proposed : List.of();
    }
}
