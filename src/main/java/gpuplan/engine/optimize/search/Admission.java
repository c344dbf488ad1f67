package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.MovableWorkload;

/** Counts how much of each workload a solution has placed, and what that is worth. */
final class Admission {
    /** All of a workload, in whole units so that taking a run out undoes putting it in exactly. */
    private static final long WHOLE = 1_000_000_000;

    private final long[] placed;
    private long worth;
    private long shortfall;
    private long worthWeighedAsMoney;

    Admission(int workloads) {
        placed = new long[workloads];
    }

    long worth() {
        return worth;
    }

    /** The weight of what trimmed pools lack: see {@link MovableWorkload#shortfallCost}. */
    long shortfall() {
        return shortfall;
    }

    /** The worth that those pools would add if they were whole. */
    long worthWeighedAsMoney() {
        return worthWeighedAsMoney;
    }

    boolean isWhole(MovableWorkload workload) {
        return placed[workload.index] >= WHOLE;
    }

    /** Counts a run in, or out with a sign of -1. */
    void count(PlannedRun run, int sign) {
        MovableWorkload workload = run.workload();
        boolean completes = run.piece() == null || run.piece().completes();
        addToTotals(workload, -1);
        placed[workload.index] += sign * (completes ? WHOLE : Math.max(1, (long) (WHOLE * run.share())));
        addToTotals(workload, 1);
    }

    private void addToTotals(MovableWorkload workload, int sign) {
        double share = (double) placed[workload.index] / WHOLE;
        if (workload.shortfallCost > 0 && share > 0 && share < 1) {
            worth += sign * (workload.worth / 2);
            worthWeighedAsMoney += sign * (workload.worth / 2);
            shortfall += sign * Placement.weightOf(workload.shortfallCost * (1 - share));
        } else {
            worth += sign * workload.worthOf(share);
        }
    }
}
