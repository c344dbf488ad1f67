package gpuplan.ui.advisor;

import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Assurance;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.TokenFields;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Form;
import gpuplan.ui.offers.Job;
import gpuplan.ui.offers.TokenJob;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import org.jspecify.annotations.Nullable;

/** Which workload it is, and of what kind. */
final class WorkQuestion extends Question {
    /** Work on Bedrock has no kind. */
    private final Answers<Optional<WorkKind>> kinds;

    private final Form<Workload> gpuForm;
    private final Form<TokenWorkload> tokenForm;
    private final TokenJob tokens;
    private final BooleanProperty onBedrock;

    /** Holds the hours that choosing Serving took away. */
    private @Nullable Workload beforeServing;

    WorkQuestion(PlanContext context, Job job, Consumer<Workload> onKind, TokenJob tokens, BooleanProperty onBedrock) {
        super(
                job,
                "What is the work?",
                "Choose one of the plan's workloads, or describe a new one. The plan changes only when you add the result to it.");
        this.tokens = tokens;
        this.onBedrock = onBedrock;
        WorkloadFields fields = new WorkloadFields(context);
        TokenFields tokenFields = new TokenFields(context);
        gpuForm = job.form(
                Stream.concat(
                                Stream.of(job.picker("Workload")),
                                fields.only("Name", "Cost center", "Priority").stream())
                        .toList(),
                LABEL_WIDTH);
        tokenForm = tokens.watch(new Form<>(
                Stream.concat(Stream.of(tokens.picker("Workload"), tokenFields.name()), tokenFields.owner().stream())
                        .toList(),
                LABEL_WIDTH,
                () -> Optional.of(tokens.work()),
                (field, work) -> tokens.change(work)));
        kinds = new Answers<Optional<WorkKind>>(kind -> {
                    kind.ifPresent(chosen -> onKind.accept(asKind(fields.withKind(job.workload(), chosen))));
                    onBedrock.set(kind.isEmpty());
                })
                .or(Optional.of(WorkKind.TRAINING), "Training", "One model from scratch, on GPUs that work together.")
                .or(Optional.of(WorkKind.FINE_TUNING), "Fine-tuning", "Further training of a model that exists.")
                .or(Optional.of(WorkKind.BATCH), "Batch", "Evaluation, embedding or other work in independent pieces.")
                .or(Optional.of(WorkKind.SERVING), "Serving", "An endpoint that takes traffic and must stay up.")
                .or(Optional.of(WorkKind.DEVELOPMENT), "Development", "Experiments and notebooks, in short bursts.")
                .or(Optional.empty(), "Bedrock", "Calls to a hosted model, paid by the token or by provisioned units.");
        Stream.of(gpuForm, tokenForm, kinds).forEach(this::add);
        job.onSwitch(() -> beforeServing = null);
    }

    /** Serving is never asked about interruptions, so it takes the answer that it must give. New serving spans its dates. */
    private Workload asKind(Workload workload) {
        Workload sized = beforeServing;
        if (workload.kind() != WorkKind.SERVING) {
            beforeServing = null;
            return sized == null ? workload : workload.withHoursOf(sized);
        }
        beforeServing = job.workload().kind() == WorkKind.SERVING ? sized : job.workload();
        return workload.with(copy -> {
            copy.assurance(workload.assurance() == Assurance.ANY ? Assurance.UNINTERRUPTED : workload.assurance());
            copy.hours(job.isNew() ? null : workload.hours());
            copy.worstCaseHours(job.isNew() ? null : workload.worstCaseHours());
        });
    }

    @Override
    public String title() {
        return "Workload";
    }

    @Override
    public String summary() {
        return onBedrock.get() ? tokens.work().title() : job.workload().title();
    }

    @Override
    public void refresh() {
        super.refresh();
        kinds.show(
                onBedrock.get() ? Optional.empty() : Optional.of(job.workload().kind()));
        Nodes.show(gpuForm, !onBedrock.get());
        Nodes.show(tokenForm, onBedrock.get());
    }
}
