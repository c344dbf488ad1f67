package gpuplan.engine.odds;

/**
 * Runs work on spot, from one reclaim to the next. The work takes spot whenever there is some, and leaves at the last
 * moment from which other capacity still meets the deadline. Times are in hours.
 *
 * @param restart the time that is paid for on each new instance, with no progress
 * @param checkpointEvery a reclaim loses the work since the last checkpoint; 0 loses none
 * @param keepsPace whether the work bridges gaps on demand while it is behind an even pace to its deadline
 */
public record SpotPolicy(double restart, double checkpointEvery, boolean keepsPace) {

    /**
     * How the time on spot ends.
     *
     * @param end when the work is done, or when spot is given up
     * @param workLeft for the next step; 0 if it is done
     */
    public record Result(double end, double workLeft, double workOnSpot, double paidOnSpot, double paidOnDemand) {}

    /**
     * One job.
     *
     * @param firstStartup what its first instance takes before it makes progress
     * @param deadline by which other capacity must have finished; infinite if there is none to move to
     * @param slowdown the hours on that capacity for each hour of work here
     * @param horizon at which it stops trying, whatever is left
     */
    public record Job(
            double start, double work, double firstStartup, double deadline, double slowdown, double horizon) {}

    /** The hours of slack to keep: a restart for the move, and all that one more spot instance could waste. */
    public double margin(double workLeft) {
        return 2 * restart + Math.min(checkpointEvery, workLeft);
    }

    public Result run(Job job, SpotSupply supply) {
        double time = job.start();
        double left = job.work();
        double startup = job.firstStartup();
        double workOnSpot = 0;
        double paidOnSpot = 0;
        double paidOnDemand = 0;
        double pace = job.work() / (job.deadline() - job.start());
        while (left > 0) {

            double lastChance = Math.min(job.horizon(), job.deadline() - left * job.slowdown() - margin(left));
            double available = supply.nextAvailable(time);
            double behindAt = keepsPace && pace > 0 && pace < 1
                    ? Math.max(time, job.start() + (job.work() - left) / pace)
                    : Double.POSITIVE_INFINITY;
            if (Math.min(available, behindAt) > lastChance) {
                time = Math.max(time, lastChance);
                break;
            }
            if (behindAt < available) {
                // The work returns to spot once there is some and the work is two restarts ahead of the pace.
                double aheadAt =
                        (pace * (2 * restart - job.start()) - (job.work() - left) + behindAt + startup) / (1 - pace);
                double done = Math.min(
                        left, supply.nextAvailable(Math.max(aheadAt, behindAt + startup)) - behindAt - startup);
                time = behindAt + startup + done;
                paidOnDemand += startup + done;
                left -= done;
            } else {
                double spell = supply.reclaimedAfter(available) - available;
                double progress = Math.max(0, spell - startup);
                boolean finishes = progress >= left;
                double kept = finishes ? left : checkpointEvery > 0 ? progress - progress % checkpointEvery : progress;
                time = finishes ? available + startup + left : supply.reclaimedAfter(available);
                paidOnSpot += time - available;
                workOnSpot += kept;
                left -= kept;
            }
            startup = restart;
        }
        return new Result(time, left, workOnSpot, paidOnSpot, paidOnDemand);
    }
}
