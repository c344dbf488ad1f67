package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.MovableWorkload;
import java.util.List;

/**
 * One run of a workload. Times are epoch seconds.
 *
 * @param heldUntil when the run gives up its GPUs in the worst case
 * @param slackEnd when the workload's next run, or its followers, may start
 * @param movesData whether the run pays for bringing the workload's data to its location
 * @param first false for a workload's further runs, each of which costs a restart
 */
record PlannedRun(
        Candidate candidate,
        int gpus,
        long start,
        long end,
        long heldUntil,
        long slackEnd,
        boolean movesData,
        boolean first) {
    MovableWorkload workload() {
        return candidate.workload();
    }

    PlannedRun startingAt(long other) {
        long shift = other - start;
        return new PlannedRun(
                candidate, gpus, other, end + shift, heldUntil + shift, slackEnd + shift, movesData, first);
    }

    /** This run at its workload's first start from a moment. */
    PlannedRun startingFrom(long time) {
        return startingAt(workload().startFrom(time));
    }

    /** The part of this run that lies on one of several reservations. Only the leading part pays any transfer. */
    PlannedRun using(int fewer, boolean leads) {
        return new PlannedRun(candidate, fewer, start, end, heldUntil, slackEnd, leads && movesData, leads && first);
    }

    double transfer() {
        return movesData ? candidate.transfer() : 0;
    }

    /** The most GPUs that some runs hold at once. */
    static long peak(List<PlannedRun> runs) {
        long peak = 0;
        for (PlannedRun run : runs) {
            peak = Math.max(peak, gpusAt(run.start, runs));
        }
        return peak;
    }

    static long gpusAt(long time, List<PlannedRun> runs) {
        long gpus = 0;
        for (PlannedRun run : runs) {
            gpus += run.start <= time && time < run.heldUntil ? run.gpus : 0;
        }
        return gpus;
    }
}
