package gpuplan.ui.inspector;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Way;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.editors.Choices;
import gpuplan.ui.kit.form.FormSheet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The offerings to try, in order, if a workload's own cannot be had. */
final class FallbackList extends VBox {
    private final PlanContext context;
    private final String workloadId;
    private final Choices choices;
    private final VBox steps = new VBox(4);
    private @Nullable List<Offering> shown;

    FallbackList(PlanContext context, String workloadId) {
        super(8);
        this.context = context;
        this.workloadId = workloadId;
        this.choices = new Choices(context);
        getStyleClass().add("section");
        getChildren().addAll(Nodes.heading("Fallbacks", Nodes.link("Add fallback", this::add)), steps);
    }

    void draw(Workload workload) {
        List<Offering> fallbacks = workload.fallbacks();
        if (!fallbacks.equals(shown)) {
            shown = fallbacks;
            steps.getChildren()
                    .setAll(IntStream.range(0, fallbacks.size())
                            .mapToObj(index -> step(fallbacks.get(index), index))
                            .toList());
            if (fallbacks.isEmpty()) {
                steps.getChildren()
                        .add(Nodes.paragraph("What to try next if its capacity cannot be had.", "small", "muted"));
            }
        }
    }

    private Node step(Offering offering, int index) {
        VBox words = new VBox(
                Nodes.label(choices.option(offering).title()),
                Nodes.paragraph(offering.machine() + " · " + offering.region(), "small", "muted"));
        Button sooner = Nodes.iconButton(
                Feather.ARROW_UP,
                "Try this sooner",
                () -> change("Reorder fallbacks", fallbacks -> {
                    List<Offering> swapped = new ArrayList<>(fallbacks);
                    Collections.swap(swapped, index, index - 1);
                    return swapped;
                }));
        Nodes.show(sooner, index > 0);
        Button remove = Nodes.iconButton(
                Feather.TRASH_2,
                "Remove this fallback",
                () -> change("Remove fallback", fallbacks -> Lists.splice(fallbacks, index, List.of())));
        return Nodes.row(
                8,
                Nodes.label(Integer.toString(index + 1), "step-number"),
                Nodes.grow(words),
                Nodes.row(0, sooner, remove));
    }

    private void add() {
        Evaluation evaluation = context.current();
        Progress progress = evaluation.schedule().progress(workloadId);
        Set<String> tried = Stream.concat(
                        progress.stays().stream().map(Stay::offering), progress.workload().fallbacks().stream())
                .map(Offering::option)
                .collect(Collectors.toSet());
        Offering first =
                evaluation.market().bestOffers(Demand.wholeOf(evaluation.schedule(), progress.workload())).stream()
                        .map(Offer::offering)
                        .filter(offering -> !tried.contains(offering.option()))
                        .findFirst()
                        .orElseGet(() -> choices.likely(
                                choices.options(Way::paysAsItGoes).get(0)));
        new FormSheet<>(
                        first,
                        choices.<Offering>offeringFields(
                                way -> way.suppliesGpus() && way != Way.OWN,
                                offering -> offering,
                                (old, offering) -> offering))
                .open(
                        context.desk().sheets(),
                        "Add a fallback for " + progress.workload().title(),
                        "Add fallback",
                        step -> change("Add fallback", fallbacks -> Lists.plus(fallbacks, step)));
    }

    private void change(String label, UnaryOperator<List<Offering>> change) {
        context.plan()
                .workload(workloadId)
                .ifPresent(workload -> context.apply(
                        label,
                        new PutWorkload(workload.with(copy -> copy.fallbacks = change.apply(workload.fallbacks())))));
    }
}
