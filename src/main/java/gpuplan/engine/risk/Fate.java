package gpuplan.engine.risk;

import gpuplan.engine.risk.SimulationModel.Run;

/** What became of one workload in one trial. Times are hours from now, and money is dollars. */
interface Fate {

    /** Whether it got GPUs for all of its work. Overrunning its reservation counts as running, but late. */
    boolean ran();

    boolean isOnTime();

    /** The number of the last fallback that it ran on; 0 for none. */
    int stepUsed();

    /** When the workloads that follow it can start. */
    double end();

    /** What the period costs more than the ledger says, before credits and shortfalls; negative if less. */
    double extraCost();

    /** Whether a job with no checkpoints was refused GPUs after it had begun, and so lost all that it had done. */
    default boolean startsAgain() {
        return false;
    }

    /** Whether the workloads that follow it can start at all. */
    default boolean letsFollowersStart() {
        return ran();
    }

    /**
     * When it left the reservation that {@code next} is on, counting only its runs that were planned to start before
     * {@code next}. Minus infinity if it had no such run.
     */
    default double madeRoomFor(Run next) {
        return Double.NEGATIVE_INFINITY;
    }

    /** The GPU-hours that were not done by its deadline. Those that a pool has no run for do not count. */
    double gpuHoursMissed();

    /** The part of a saving in {@link #extraCost} that comes from occurrences which got no GPUs. */
    default double savedOnMissedOccurrences() {
        return 0;
    }

    /** The fate of a workload whose shares or occurrences were played one by one. */
    record Summed(
            boolean ran,
            boolean isOnTime,
            int stepUsed,
            double end,
            double extraCost,
            boolean letsFollowersStart,
            double gpuHoursMissed,
            double savedOnMissedOccurrences)
            implements Fate {}
}
