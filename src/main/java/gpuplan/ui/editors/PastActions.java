package gpuplan.ui.editors;

import gpuplan.engine.schedule.Amendment;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import java.time.Instant;
import java.util.List;

/**
 * The edits that could reach hours which have already run. Each leaves those hours as they are, says so, and offers the correction as a
 * second, explicit step.
 */
public final class PastActions {
    private final PlanContext context;

    public PastActions(PlanContext context) {
        this.context = context;
    }

    /** Changes a workload's demand from now on. Throws {@link InvalidValueException} if the plan refuses it, for a form to show. */
    public void change(String label, Workload changed) {
        Edit correction = new PutItem(changed);
        correction.applyTo(context.plan());
        Amendment amendment;
        try {
            amendment = Amendment.of(context.current().schedule(), changed);
        } catch (InvalidValueException reachesBack) {
            offer(
                    "Nothing was changed. " + reachesBack.reason(),
                    "Correct the past too",
                    () -> context.apply(label, correction));
            return;
        }
        context.applyOrThrow(label, new PutItem(amendment.workload()));
        if (amendment.keepsThePast()) {
            offer(
                    changed.title() + " changes from now on. The hours that have run stay as they were.",
                    "Correct those too",
                    () -> context.apply(label, correction));
        }
    }

    /** Takes away what is still to run of a workload. */
    void unplace(String workloadId) {
        ResolvedWorkload resolved = context.current().schedule().workload(workloadId);
        Workload workload = resolved.stated();
        stop(
                "Unplace " + workload.title(),
                resolved.runs(),
                resolved.stoppedAt(now()),
                new PutItem(workload.withRuns(List.of())));
    }

    /** Takes away what is still to run of one run. */
    public void remove(ResolvedRun run) {
        stop("Remove run", List.of(run), run.stoppedAt(now()), run.replacedBy(List.of()));
    }

    private void stop(String label, List<ResolvedRun> runs, Edit stopped, Edit neverRan) {
        Instant now = now();
        if (runs.stream().allMatch(run -> run.elapsed(now).isEmpty())) {
            context.apply(label, neverRan);
            return;
        }
        boolean over = runs.stream().allMatch(run -> run.endsBy(now));
        if (over || context.apply(label, stopped)) {
            offer(
                    runs.get(0).workload().title()
                            + (over
                                    ? " has run, so nothing was removed."
                                    : " stops now. The hours that have run stay in the plan."),
                    "It never ran",
                    () -> context.apply(label, neverRan));
        }
    }

    /** Deletes an item at once, unless it has run. {@code remark} follows the news that it is deleted. */
    void delete(String title, boolean hasRun, String label, Edit removal, String remark) {
        Runnable delete = () -> context.applyAndTell(label, removal, ("Deleted " + title + ". " + remark).strip());
        if (hasRun) {
            offer(
                    title + " has run, and deleting it would hide money that is spent.",
                    "It never ran: delete it",
                    delete);
        } else {
            delete.run();
        }
    }

    /** The correction was worked out for the plan as it is now, so it lapses with the next edit. */
    private void offer(String message, String actionLabel, Runnable correction) {
        Plan offeredFor = context.plan();
        context.services().toasts().offer(message, actionLabel, () -> {
            if (context.plan().equals(offeredFor)) {
                correction.run();
            } else {
                context.services().toasts().warn("Nothing was corrected, because the plan has changed since.");
            }
        });
    }

    private Instant now() {
        return context.current().inputs().now();
    }
}
