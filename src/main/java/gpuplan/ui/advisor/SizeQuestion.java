package gpuplan.ui.advisor;

import gpuplan.engine.advice.TrainingEstimate;
import gpuplan.model.catalog.Accelerator;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.ui.advisor.SizeInputs.Method;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.editors.DemandSummary;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.RecordFields;
import gpuplan.ui.forms.Typed;
import gpuplan.ui.offers.DraftForms;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** How many GPUs, and for how long: as known, or estimated. */
final class SizeQuestion extends Question {
    private final PlanContext context;
    private final AdvisorViewModel model;

    SizeQuestion(PlanContext context, AdvisorViewModel model, DraftForms<Workload> forms) {
        super(
                "How big is it?",
                "A job takes its GPUs all at once, a service keeps them between its dates, and a pool takes its GPU-hours at any width in a range. Faster accelerators finish an amount of work sooner, on as many GPUs.");
        this.context = context;
        this.model = model;
        WorkloadFields fields = new WorkloadFields(context);
        Segments<Method> methods = new Segments<>(List.of(Method.values()), Method::label, model::sizeBy);
        VBox result = Nodes.named("estimate", new VBox());
        with(forms.form(
                fields.only(
                        "Demand",
                        "GPU-hours",
                        "Fewest GPUs",
                        "GPUs",
                        "Standing",
                        "Steps",
                        "Accelerator",
                        "Also runs on"),
                LABEL_WIDTH,
                () -> Optional.of(workload()),
                changed -> model.resize(changed, model.size())));
        with(methods, () -> workload().needsOneNetwork());
        with(forms.form(fields.only("Hours", "Worst case"), LABEL_WIDTH), () -> !model.estimates());
        Form<SizeInputs> inputs = forms.form(
                inputFields(), LABEL_WIDTH, () -> Optional.of(model.size()), size -> model.resize(workload(), size));
        with(inputs, model::estimates).with(result).onRefresh(() -> {
            methods.show(model.size().method());
            result.getChildren()
                    .setAll(model.estimates() ? estimate().map(this::describe).orElseGet(this::missing) : known());
        });
    }

    private Workload workload() {
        return model.gpus.workload();
    }

    private Optional<TrainingEstimate> estimate() {
        return model.estimateFor(workload());
    }

    private List<Field<SizeInputs>> inputFields() {
        RecordFields<SizeInputs, SizeInputsBuilder> field =
                new RecordFields<>(SizeInputsBuilder::builder, SizeInputsBuilder::build, context::plan);
        return List.of(
                field.text(
                                "Parameters",
                                size -> large(size.parameters()),
                                (copy, typed) ->
                                        copy.parameters(Typed.number(typed).orElse(null)))
                        .prompt("Such as 7B")
                        .shownIf(size -> size.method() == Method.MODEL),
                field.text(
                                "Tokens",
                                size -> large(size.tokens()),
                                (copy, typed) -> copy.tokens(Typed.number(typed).orElse(null)))
                        .prompt("Such as 2T")
                        .unit("over all epochs"),
                field.number("Utilisation", SizeInputs::utilisation, SizeInputsBuilder::utilisation)
                        .prompt("As published runs")
                        .unit("% of peak")
                        .shownIf(size -> size.method() == Method.MODEL),
                field.number("Throughput", SizeInputs::throughput, SizeInputsBuilder::throughput)
                        .unit("tokens a second per GPU")
                        .shownIf(size -> size.method() == Method.THROUGHPUT));
    }

    private static String large(@Nullable BigDecimal count) {
        return count == null ? "" : Words.large(count);
    }

    private Node known() {
        DemandSummary summary = new DemandSummary(context.current().schedule(), workload());
        if (workload().gpuHours() != null
                || workload().repeats() != null
                || !workload().ramp().isEmpty()) {
            String hours = workload().repeats() == null
                    ? ""
                    : " Hours are those of each run; the next step says when it repeats.";
            return summary.caution().isEmpty()
                    ? Nodes.paragraph(summary.line() + "." + hours, "muted")
                    : Nodes.paragraph(summary.caution(), "caution");
        }
        String text = workload()
                .requirement()
                .hours()
                .map(hours -> Words.number(
                                hours.expected()
                                        .multiply(BigDecimal.valueOf(workload().gpus())),
                                2) + " GPU-hours. Hours are clock hours, not GPU-hours.")
                .orElse((model.isBaseLoad() ? "This is a base load. " : "")
                        + "With no hours, it runs from its earliest start to its deadline.");
        return Nodes.paragraph(text, "muted");
    }

    private Node missing() {
        String accelerator = workload().accelerator();
        Optional<BigDecimal> peak = context.catalog().accelerator(accelerator).map(Accelerator::peakTeraflops);
        return model.size().method() == Method.MODEL && peak.isEmpty()
                ? Nodes.paragraph(
                        "The catalog has no peak rate for " + accelerator
                                + ". Give the hours, or a measured throughput.",
                        "caution")
                : Nodes.paragraph("Fill in the fields above for an estimate.", "muted");
    }

    private Node describe(TrainingEstimate estimate) {
        int gpus = workload().gpus();
        if (!estimate.fits(gpus)) {
            return Nodes.paragraph(
                    "On " + Words.count(gpus, "GPU")
                            + " this would take over 10 years. Add GPUs, or check the figures.",
                    "field-error");
        }
        return Nodes.callout(
                Feather.ACTIVITY,
                "About " + hoursOf(estimate.likely(), gpus) + " h on " + Words.count(gpus, "GPU") + ", in a range of "
                        + hoursOf(estimate.fastest(), gpus) + " to " + hoursOf(estimate.slowest(), gpus) + " h",
                Words.number(Math.round(estimate.likely())) + " GPU-hours = " + estimate.basis()
                        + " The slow end becomes its worst case. Ablations and debugging come on top.");
    }

    private static String hoursOf(double gpuHours, int gpus) {
        return Words.number(TrainingEstimate.clockHours(gpuHours, gpus));
    }

    @Override
    public boolean commit() {
        boolean ready = super.commit()
                && (!model.estimates()
                        || estimate()
                                .filter(known -> known.fits(workload().gpus()))
                                .isPresent());
        if (!ready && model.estimates()) {
            context.toasts().say("Complete the estimate, or choose \"" + Method.HOURS.label() + "\".");
        }
        return ready;
    }
}
