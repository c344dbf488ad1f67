package gpuplan.ui.advisor;

import gpuplan.model.demand.WorkKind;
import gpuplan.model.rules.Assurance;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.offers.Job;
import java.util.List;

/** Whether the work can wait, and whether it can be stopped. Serving can do neither, and is not asked. */
final class InterruptionsQuestion extends Question {
    private final Answers<Assurance> answers;

    InterruptionsQuestion(PlanContext context, Job job) {
        super(
                job,
                "What interruptions can it take?",
                "This is a hard limit: anything less sure is ruled out, however cheap.");
        answers = new Answers<Assurance>(least -> job.change(job.workload().with(copy -> {
                    copy.assurance(least);
                    copy.checkpoints(copy.checkpoints() || least == Assurance.ANY);
                })))
                .or(Assurance.RESERVED, "None: it needs a guaranteed start", "Reserved capacity only.")
                .or(Assurance.UNINTERRUPTED, "It can wait for GPUs, but must keep them", "On demand and queues too.")
                .or(Assurance.ANY, "It can be stopped at any moment", "Spot too. It needs checkpoints to resume from.");
        add(answers);
        add(job.form(
                List.of(new WorkloadFields(context)
                        .only("Checkpoints")
                        .get(0)
                        .aside(workload -> "It can resume, so it may be bought in parts")),
                LABEL_WIDTH));
    }

    @Override
    public boolean applies() {
        return job.workload().kind() != WorkKind.SERVING;
    }

    @Override
    public String title() {
        return "Interruptions";
    }

    @Override
    public String summary() {
        return switch (job.workload().assurance()) {
            case RESERVED -> "Guaranteed start";
            case UNINTERRUPTED -> "Can wait, cannot stop";
            case ANY -> "Can be stopped";
        };
    }

    @Override
    public void refresh() {
        super.refresh();
        answers.show(job.workload().assurance());
    }

    @Override
    public void focus() {
        answers.focus();
    }
}
