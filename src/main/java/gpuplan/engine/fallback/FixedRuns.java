package gpuplan.engine.fallback;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.RunChange;
import gpuplan.model.demand.Workload;
import java.util.List;

/**
 * Makes each run of a pool or a recurring job state how much it does. Otherwise one that goes on until the work is done,
 * or until the next run, would take over the work of a run that is taken away.
 */
public final class FixedRuns {

    private FixedRuns() {}

    /** The same layout, in the same order, without the runs that do nothing: those would come to life if there were more work. */
    public static Workload of(ResolvedWorkload workload) {
        // RunChange fixes the other runs. It would leave a series' last run open, and a service's run of no length in.
        return !workload.isPlaced()
                ? workload.stated()
                : RunChange.of(
                        workload,
                        run -> run.repeats() || run.window().isEmpty(),
                        run -> run.window().isEmpty()
                                ? List.of()
                                : List.of(run.stated().taking(run.stretches().size())));
    }

    /** Where a run that does something is in the list afterwards. */
    static int positionOf(ResolvedWorkload workload, ResolvedRun run) {
        return (int) workload.runs().stream()
                .filter(other -> other.index() < run.index() && !other.window().isEmpty())
                .count();
    }
}
