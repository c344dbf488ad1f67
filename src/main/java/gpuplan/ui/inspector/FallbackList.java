package gpuplan.ui.inspector;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.advice.Wording;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.ChainActions;
import gpuplan.ui.editors.Choices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A workload's planned capacity and the steps behind it, each with its chance, its extra cost and its date. */
final class FallbackList extends Section {
    private final Choices choices;
    private final PlanContext context;
    private final VBox steps = new VBox(8);
    private final Hyperlink suggest;
    private final Button fellThrough;
    private ChainActions actions;

    FallbackList(PlanContext context, String workloadId) {
        this.context = context;
        choices = new Choices(context);
        actions = new ChainActions(context, workloadId);
        setId("fallbacks");
        suggest = Nodes.named("suggest-fallbacks", Nodes.link("Suggest fallbacks", () -> actions.suggest()));
        fellThrough =
                Nodes.named("fell-through", Nodes.button("This fell through", () -> actions.fellThrough(), "small"));
        getChildren()
                .addAll(
                        Nodes.heading(
                                "Fallbacks",
                                suggest,
                                Nodes.named("add-fallback", Nodes.link("Add", () -> actions.add()))),
                        steps,
                        fellThrough);
    }

    void turnTo(String workloadId) {
        actions = new ChainActions(context, workloadId);
    }

    void draw(Evaluation evaluation, ResolvedWorkload workload) {
        Optional<FallbackChain> chain =
                FallbackChain.of(evaluation.market(), workload).filter(live -> !live.isFinished());
        List<Fallback> fallbacks = workload.stated().fallbacks();
        Nodes.show(this, !workload.isFinished());
        Nodes.show(suggest, chain.isPresent());
        Nodes.show(fellThrough, chain.isPresent());
        steps.getChildren().clear();
        chain.ifPresent(live -> steps.getChildren()
                .add(Nodes.fact(
                        "Chance as planned",
                        isInDoubt(live, evaluation) ? "Unknown" : live.chance().asChance())));
        chain.flatMap(live -> live.unbookedExtension(evaluation.schedule()))
                .ifPresent(extension -> steps.getChildren()
                        .add(Nodes.fact(
                                "Chance of its extension",
                                evaluation.market().odds().chanceOf(extension).asChance())));
        if (chain.isPresent() && !fallbacks.isEmpty() && workload.hasWorkLeft()) {
            steps.getChildren()
                    .add(Nodes.paragraph(
                            "Each extra cost includes the " + Hours.text(workload.workLeft()) + " not yet placed.",
                            "small",
                            "muted"));
        }
        for (int index = 0; index < fallbacks.size(); index++) {
            VBox words = new VBox(
                    Nodes.paragraph(
                            choices.option(fallbacks.get(index).offering()).title()),
                    Nodes.paragraph(
                            fallbacks.get(index).offering().machine() + " · "
                                    + fallbacks.get(index).offering().region()
                                    + choices.qualifiers(fallbacks.get(index)),
                            "small",
                            "muted"));
            if (chain.isPresent()) {
                words.getChildren()
                        .addAll(figures(
                                evaluation, chain.get(), chain.get().steps().get(index)));
            }
            steps.getChildren()
                    .add(new HBox(
                            8,
                            Nodes.label(Integer.toString(index + 1), "step-number"),
                            Nodes.grow(words),
                            menu(workload.stated(), index)));
        }
        if (fallbacks.isEmpty()) {
            steps.getChildren()
                    .add(Nodes.paragraph("What to try next if its capacity cannot be had.", "small", "muted"));
        }
    }

    private static List<Node> figures(Evaluation evaluation, FallbackChain chain, FallbackStep step) {
        if (!step.canBeTaken()) {
            return List.of(Nodes.paragraph(step.obstacles().get(0).sentence(), "small", "caution"));
        }
        Total extra = chain.extraCost(step, evaluation.schedule(), evaluation.ledger());
        Label cost = Nodes.paragraph(
                (extra.complete() ? extra.known().signed() : "Unknown extra") + " · costs "
                        + step.cost().whole(),
                "small");
        cost.setTooltip(Nodes.tooltip(Wording.arithmetic(step.sized())));
        return List.of(
                cost,
                Nodes.paragraph("Chance " + step.chance().asChance(), "small", "muted"),
                step.isTooLate()
                        ? Nodes.paragraph("Cannot be in time", "small", "caution")
                        : Nodes.paragraph(
                                "Decide by "
                                        + Dates.dayAndTime(
                                                requireNonNull(step.decideBy()),
                                                evaluation.inputs().zone())
                                        + ", for the last start that is in time",
                                "small",
                                "muted"));
    }

    private Node menu(Workload drawn, int index) {
        MenuButton menu = Nodes.rigid(
                Nodes.styled(new MenuButton("", Nodes.icon(Feather.MORE_HORIZONTAL)), "flat", "icon-only", "no-arrow"));
        menu.setAccessibleText("Change fallback " + (index + 1));
        menu.getItems().add(item(drawn, "Edit…", () -> actions.edit(index)));
        if (index > 0) {
            menu.getItems()
                    .add(item(
                            drawn,
                            "Try it sooner",
                            () -> actions.change("Reorder fallbacks", fallbacks -> {
                                List<Fallback> swapped = new ArrayList<>(fallbacks);
                                Collections.swap(swapped, index, index - 1);
                                return swapped;
                            })));
        }
        menu.getItems()
                .add(item(
                        drawn,
                        "Remove",
                        () -> actions.change(
                                "Remove fallback", fallbacks -> Lists.splice(fallbacks, index, List.of()))));
        return menu;
    }

    /** The list is drawn a moment after an edit, and until then a place in it may be another fallback's. */
    private MenuItem item(Workload drawn, String text, Runnable action) {
        return Nodes.item(
                text,
                () -> context.plan()
                        .workload(drawn.id())
                        .filter(workload -> workload.fallbacks().equals(drawn.fallbacks()))
                        .ifPresent(workload -> action.run()));
    }

    /** Its hours count as run, but nobody has said that its reservation was bought. */
    private static boolean isInDoubt(FallbackChain chain, Evaluation evaluation) {
        ResolvedReservation reservation = chain.planned().reservation();
        return reservation != null
                && Unconfirmed.is(reservation, evaluation.inputs().now());
    }
}
