package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.Amendment;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.validation.InvalidValueException;

/** Changes a workload from now on. Changing the hours that have run too is a second, explicit step. */
public final class ChangeWorkload {
    private ChangeWorkload() {}

    /**
     * Offers the correction only if it differs from the change from now on.
     *
     * @throws InvalidValueException if the plan cannot hold the changed workload, for a form to show beside its field
     */
    public static EditResult of(Evaluation current, String label, Workload changed) {
        Change correction = Change.of(label, new PutItem(changed));
        // A workload that the plan refuses outright is an error in the form, and no matter of the past.
        correction.edit().applyTo(current.plan());
        Amendment amendment;
        try {
            amendment = Amendment.of(current.schedule(), changed);
        } catch (InvalidValueException reachesBack) {
            return new FollowUp(
                    null, "Nothing was changed. " + reachesBack.reason(), "Correct the past too", correction);
        }
        Change fromNow = Change.of(label, new PutItem(amendment.workload()));
        String message = changed.title() + " changes from now on. The hours that have run stay as they were.";
        return amendment.keepsThePast() ? new FollowUp(fromNow, message, "Correct those too", correction) : fromNow;
    }

    /** An amount of work needs hours, so a workload that spanned its dates takes their length as its hours. */
    public static Workload kind(Plan plan, Workload workload, WorkKind kind) {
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
