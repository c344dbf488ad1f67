package gpuplan.app.edits;

import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;

/** Changes a workload's kind, and with it the fields that only some kinds have. */
public final class ChangeKind {
    private ChangeKind() {}

    /** An amount of work needs hours, so a workload that spanned its dates takes their length as its hours. */
    public static Workload to(Plan plan, Workload workload, WorkKind kind) {
        return workload.with(copy -> {
            copy.kind(kind);
            copy.shape(kind == WorkKind.SERVING ? workload.shape() : null);
            copy.lastsMonths(kind.isAmountOfWork() ? null : workload.lastsMonths());
            if (kind.isAmountOfWork() && workload.requirement().spansItsDates()) {
                copy.hours(Hours.of(plan.datesOf(workload).length()));
            }
        });
    }
}
