package gpuplan.ui.advisor;

import gpuplan.model.plan.WorkKind;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Assurance;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.editors.WorkloadFields;
import gpuplan.ui.kit.offers.Job;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which workload it is, and of what kind. */
final class WorkQuestion extends Question {
    private final Answers<WorkKind> kinds;

    /** Holds the hours that choosing Serving took away. */
    private @Nullable Workload beforeServing;

    WorkQuestion(PlanContext context, Job job, Consumer<Workload> onKind) {
        super(
                job,
                "What is the work?",
                "Choose one of the plan's workloads, or describe a new one. The plan changes only when you add the result to it.");
        WorkloadFields fields = new WorkloadFields(context);
        add(job.form(
                Stream.concat(
                                Stream.of(job.picker("Workload")),
                                fields.only("Name", "Cost center", "Priority").stream())
                        .toList(),
                LABEL_WIDTH));
        kinds = new Answers<WorkKind>(kind -> onKind.accept(asKind(fields.withKind(job.workload(), kind))))
                .or(WorkKind.TRAINING, "Training", "One model from scratch, on GPUs that work together.")
                .or(WorkKind.FINE_TUNING, "Fine-tuning", "Further training of a model that exists.")
                .or(WorkKind.BATCH, "Batch", "Evaluation, embedding or other work in independent pieces.")
                .or(WorkKind.SERVING, "Serving", "An endpoint that takes traffic and must stay up.")
                .or(WorkKind.DEVELOPMENT, "Development", "Experiments and notebooks, in short bursts.");
        add(kinds);
        job.onSwitch(() -> beforeServing = null);
    }

    /** Serving is never asked about interruptions, so it takes the answer that it must give. New serving spans its dates. */
    private Workload asKind(Workload workload) {
        Workload sized = beforeServing;
        if (workload.kind() != WorkKind.SERVING) {
            beforeServing = null;
            return sized == null ? workload : workload.withHoursOf(sized);
        }
        beforeServing = job.workload();
        return workload.with(copy -> {
            copy.assurance = workload.assurance() == Assurance.ANY ? Assurance.UNINTERRUPTED : workload.assurance();
            copy.hours = job.isNew() ? null : workload.hours();
            copy.worstCaseHours = job.isNew() ? null : workload.worstCaseHours();
        });
    }

    @Override
    public String title() {
        return "Workload";
    }

    @Override
    public String summary() {
        return job.workload().title();
    }

    @Override
    public void refresh() {
        super.refresh();
        kinds.show(job.workload().kind());
    }
}
