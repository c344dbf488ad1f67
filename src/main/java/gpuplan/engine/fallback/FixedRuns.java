package gpuplan.engine.fallback;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import java.util.List;

/**
 * Makes each run of a pool or a recurring job state how much it does. Otherwise one that goes on until the work is done,
 * or until the next run, would take over the work of a run that is taken away.
 */
public final class FixedRuns {

    private FixedRuns() {}

    /** The same layout, in the same order, without the runs that do nothing: those would come to life if there were more work. */
    public static Workload of(ResolvedWorkload workload) {
        return SideBySide.replaced(
                workload.stated(), workload.runs(), run -> run.window().isEmpty() ? List.of() : List.of(of(run)));
    }

    /** Where a run that does something is in the list afterwards. */
    static int positionOf(ResolvedWorkload workload, ResolvedRun run) {
        return (int) workload.runs().stream()
                .filter(other -> other.index() < run.index() && !other.window().isEmpty())
                .count();
    }

    private static Run of(ResolvedRun run) {
        Run stated = run.stated();
        if (run.repeats()) {
            return stated.taking(run.stretches().size());
        }
        return run.workload().gpuHours() == null
                ? stated
                : stated.using(run.gpus()).lasting(requireNonNullElse(stated.hours(), Hours.of(run.runningTime())));
    }
}
