package gpuplan.ui.inspector;

import gpuplan.engine.advice.Wording;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.FallbackCommands;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A workload's fallbacks, each with its chance, its extra cost and a menu to change it. */
final class FallbackList extends VBox {
    private final PlanContext context;
    private final VBox steps = new VBox(8);
    private final Hyperlink suggest =
            Nodes.link("Suggest fallbacks", () -> actions().suggest());
    private final Button fellThrough =
            Nodes.button("This fell through", () -> actions().fellThrough(), "small");
    private String workloadId = "";

    FallbackList(PlanContext context) {
        super(8);
        this.context = context;
        setId("fallbacks");
        getStyleClass().add("section");
        Hyperlink add =
                Nodes.named("add-fallback", Nodes.link("Add", () -> actions().add()));
        HBox heading = Nodes.heading("Fallbacks", Nodes.named("suggest-fallbacks", suggest), add);
        getChildren().addAll(heading, steps, Nodes.named("fell-through", fellThrough));
    }

    private FallbackCommands actions() {
        return new FallbackCommands(context, workloadId);
    }

    void draw(Evaluation evaluation, ResolvedWorkload workload) {
        workloadId = workload.id();
        FallbacksViewModel model = new FallbacksViewModel(evaluation, workload);
        Nodes.show(this, !workload.isFinished());
        Nodes.show(suggest, model.canFallThrough());
        Nodes.show(fellThrough, model.canFallThrough());
        steps.getChildren().setAll(ItemPanel.remarkViews(model.summary()));
        List<Fallback> fallbacks = workload.stated().fallbacks();
        for (int index = 0; index < fallbacks.size(); index++) {
            Offering offering = fallbacks.get(index).offering();
            String where = offering.machine()
                    + (offering.region().equals(Offering.ANY_REGION) ? "" : " · " + offering.region())
                    + new Choices(context).qualifiers(fallbacks.get(index))
                    + (fallbacks.get(index).autoPlanned() ? " · by auto-plan" : "");
            VBox words = new VBox(
                    Nodes.paragraph(evaluation.inputs().option(offering).title()),
                    Nodes.paragraph(where, "small", "muted"));
            model.usableStep(index).ifPresent(step -> {
                Label cost = Nodes.paragraph(model.costOf(step), "small");
                cost.setTooltip(Nodes.tooltip(Wording.arithmetic(step.sized())));
                words.getChildren().addAll(cost, Nodes.note(model.reasonForCostOf(step)));
            });
            words.getChildren().addAll(ItemPanel.remarkViews(model.prospectsOf(index)));
            Label number = Nodes.label(Integer.toString(index + 1), "step-number");
            steps.getChildren().add(new HBox(8, number, Nodes.grow(words), menu(fallbacks, index)));
        }
    }

    private Node menu(List<Fallback> drawn, int index) {
        MenuItem sooner = item(
                drawn,
                "Try it sooner",
                () -> actions().change("Reorder fallbacks", fallbacks -> {
                    List<Fallback> swapped = new ArrayList<>(fallbacks);
                    Collections.swap(swapped, index, index - 1);
                    swapped.set(index - 1, fallbacks.get(index).asOwn());
                    return swapped;
                }));
        sooner.setVisible(index > 0);
        Runnable remove =
                () -> actions().change("Remove fallback", fallbacks -> Lists.splice(fallbacks, index, List.of()));
        return Nodes.moreMenu(
                "Change fallback " + (index + 1),
                item(drawn, "Edit…", () -> actions().edit(index)),
                sooner,
                item(drawn, "Remove", remove));
    }

    /** The list is redrawn a moment after an edit. Until then its items do nothing, since positions may have moved. */
    private MenuItem item(List<Fallback> drawn, String text, Runnable action) {
        return Nodes.item(
                text,
                () -> context.plan()
                        .workload(workloadId)
                        .filter(workload -> workload.fallbacks().equals(drawn))
                        .ifPresent(workload -> action.run()));
    }
}
