package gpuplan.ui.editors;

import gpuplan.app.edits.ChangeWorkload;
import gpuplan.app.edits.Unplace;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Workload;
import gpuplan.ui.context.PlanContext;

public final class PastActions {
    private final PlanContext context;

    public PastActions(PlanContext context) {
        this.context = context;
    }

    public void change(String label, Workload changed) {
        context.runOrThrow(ChangeWorkload.of(context.current(), label, changed));
    }

    public void remove(ResolvedRun run) {
        context.run(Unplace.run(run, context.current().inputs().now()));
    }
}
