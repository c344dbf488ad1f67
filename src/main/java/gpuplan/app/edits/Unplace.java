package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.RunChange;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Takes away what is still to run. Taking away the hours that have run too is a second, explicit step. */
public final class Unplace {
    private Unplace() {}

    public static EditResult workload(ResolvedWorkload resolved, Instant now) {
        Workload workload = resolved.stated();
        Change neverRan = Change.of("Unplace " + workload.title(), new PutItem(workload.withRuns(List.of())));
        return stop(resolved.runs(), now, resolved.stoppedAt(now), neverRan);
    }

    public static EditResult run(ResolvedWorkload workload, ResolvedRun run, Instant now) {
        Predicate<ResolvedRun> isIt = each -> each.index() == run.index();
        Edit stopped = new PutItem(
                RunChange.of(workload, isIt, each -> each.elapsed(now).stream().toList()));
        Edit removed = new PutItem(RunChange.without(workload, isIt));
        return stop(List.of(run), now, stopped, Change.of("Remove run", removed));
    }

    private static EditResult stop(List<ResolvedRun> runs, Instant now, Edit stopped, Change neverRan) {
        if (runs.stream().allMatch(run -> run.elapsed(now).isEmpty())) {
            return neverRan;
        }
        boolean over = runs.stream().allMatch(run -> run.endsBy(now));
        Workload workload = runs.get(0).workload();
        boolean isAll = runs.size() == workload.runs().size() || DemandType.JOB.includes(workload);
        String message = workload.title()
                + (over
                        ? " has run, so nothing was removed."
                        : (runs.get(0).repeats() ? " starts no more runs" : " stops now")
                                + (isAll ? "." : " in that place.") + " The hours that have run stay in the plan.");
        return new FollowUp(over ? null : Change.of(neverRan.label(), stopped), message, "It never ran", neverRan);
    }
}
