package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.advice.TrainingEstimate;
import gpuplan.model.catalog.Accelerator;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Form;
import gpuplan.ui.offers.Job;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** How many GPUs, and for how long: as known, or estimated. */
final class SizeQuestion extends Question {
    private final PlanContext context;
    private final Segments<SizeInputs.Method> methods;
    private final Form<Workload> hours;
    private final Form<SizeInputs> model;
    private final VBox result = Nodes.named("estimate", new VBox());
    private SizeInputs inputs = SizeInputs.NONE;

    /** Holds the hours that an estimate has replaced. */
    private @Nullable Workload beforeEstimating;

    SizeQuestion(PlanContext context, Job job) {
        super(
                job,
                "How big is it?",
                "It keeps its GPU count on any other accelerator that you allow. Faster ones finish an amount of work sooner.");
        this.context = context;
        WorkloadFields fields = new WorkloadFields(context);
        add(job.watch(new Form<>(
                fields.only("GPUs", "Accelerator", "Also runs on"),
                LABEL_WIDTH,
                () -> Optional.of(job.workload()),
                (field, changed) -> size(changed, inputs))));
        methods = new Segments<>(List.of(SizeInputs.Method.values()), SizeInputs.Method::label, this::choose);
        hours = job.form(fields.only("Hours", "Worst case"), LABEL_WIDTH);
        model = job.watch(new Form<>(
                SizeInputs.fields(),
                LABEL_WIDTH,
                () -> Optional.of(inputs),
                (field, changed) -> size(job.workload(), changed)));
        job.onSwitch(() -> {
            inputs = SizeInputs.NONE;
            beforeEstimating = null;
        });
        Stream.of(methods, hours, model, result).forEach(this::add);
    }

    private void choose(SizeInputs.Method method) {
        Workload known = requireNonNullElse(beforeEstimating, job.workload());
        boolean byHours = method == SizeInputs.Method.HOURS;
        beforeEstimating = byHours ? null : known;
        size(byHours ? job.workload().withHoursOf(known) : job.workload(), inputs.by(method));
    }

    /** Takes up a change to the job, with the estimate worked out afresh if there is one. */
    void resize(Workload changed) {
        size(changed, inputs);
    }

    private void size(Workload workload, SizeInputs from) {
        Optional<TrainingEstimate> estimate = from.estimate(context.catalog(), workload.accelerator())
                .filter(any -> workload.kind().trains());
        inputs = from;
        job.change(estimate.filter(known -> known.fits(workload.gpus()))
                .map(known -> known.applyTo(workload))
                .orElse(workload));
    }

    private boolean estimates() {
        return job.workload().kind().trains() && inputs.method() != SizeInputs.Method.HOURS;
    }

    private Optional<TrainingEstimate> estimate() {
        return inputs.estimate(context.catalog(), job.workload().accelerator());
    }

    @Override
    public String title() {
        return "Size";
    }

    @Override
    public String summary() {
        Workload workload = job.workload();
        return workload.gpus() + " × " + workload.accelerator()
                + (workload.hours() == null
                        ? ""
                        : " for " + (estimates() ? "about " : "") + Words.number(workload.hours(), 1) + " h");
    }

    @Override
    public void refresh() {
        super.refresh();
        methods.show(inputs.method());
        Nodes.show(methods, job.workload().kind().trains());
        Nodes.show(hours, !estimates());
        Nodes.show(model, estimates());
        result.getChildren().setAll(estimates() ? estimate().map(this::describe).orElseGet(this::missing) : known());
    }

    private Node known() {
        Workload workload = job.workload();
        return Nodes.paragraph(
                workload.hours() == null
                        ? "With no hours, it runs from its earliest start to its deadline."
                        : Words.number(workload.hours().multiply(BigDecimal.valueOf(workload.gpus())), 2)
                                + " GPU-hours. Hours are clock hours, not GPU-hours.",
                "muted");
    }

    private Node missing() {
        boolean noPeak = inputs.method() == SizeInputs.Method.MODEL
                && context.catalog()
                        .accelerator(job.workload().accelerator())
                        .map(Accelerator::peakTeraflops)
                        .isEmpty();
        return Nodes.paragraph(
                noPeak
                        ? "The catalog has no peak rate for " + job.workload().accelerator()
                                + ". Give the hours, or a measured throughput."
                        : "Fill in the fields above for an estimate.",
                noPeak ? "caution" : "muted");
    }

    private Node describe(TrainingEstimate estimate) {
        int gpus = job.workload().gpus();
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
                && (!estimates()
                        || estimate()
                                .filter(known -> known.fits(job.workload().gpus()))
                                .isPresent());
        if (!ready && estimates()) {
            context.services()
                    .toasts()
                    .say("Complete the estimate, or choose \"" + SizeInputs.Method.HOURS.label() + "\".");
        }
        return ready;
    }
}
