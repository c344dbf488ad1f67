package gpuplan.engine.optimize.problem;

/**
 * One job on one site.
 *
 * @param hours all of its work there, exactly
 * @param seconds the same, rounded up
 * @param billedShare of its peak's nodes, on average
 * @param transfer dollars for bringing its data
 * @param lossShare what spot's reclaims are expected to add to the cost
 */
public record Candidate(
        MovableWorkload workload,
        CapacitySource source,
        double hours,
        long seconds,
        double billedShare,
        double transfer,
        double lossShare,
        Slack slack) {
    /**
     * Time that is kept free after the work.
     *
     * @param worstCase in seconds, during which it keeps its GPUs
     * @param stretch the share that spot's reclaims and gaps add
     * @param queueWait the mean for each request, in seconds
     */
    public record Slack(long worstCase, double stretch, long queueWait) {}

    /** The same, with only the slack that a margin asks for. */
    Candidate with(SafetyMargin margin) {
        Slack kept = switch (margin) {
            case NONE -> new Slack(0, 0, 0);
            case USUAL -> new Slack(0, slack.stretch(), slack.queueWait());
            case WORST_CASE, RESERVED -> slack;
        };
        return new Candidate(workload, source, hours, seconds, billedShare, transfer, lossShare, kept);
    }

    /** The waiting that is allowed for after so much running: the mean, and in a queue one more wait. */
    public long delay(long running) {
        long waits = slack.queueWait() == 0 ? 0 : 2 + (running - 1) / source.longestRun();
        return Math.round(slack.stretch() * (running + slack.worstCase())) + waits * slack.queueWait();
    }

    /** From its start until what follows it may start. */
    long length() {
        return seconds + slack.worstCase() + delay(seconds);
    }

    /** With no rounding to what is sold, and no commitment. */
    double listCost() {
        int gpus = workload.stated.gpus();
        double nodes = source.kind() == CapacitySource.Kind.PAY_AS_YOU_GO
                ? source.machine().nodesFor(gpus) * billedShare
                : (double) gpus / source.machine().gpus();
        return nodes * hours * source.rate() * (1 + lossShare) + transfer;
    }

    /** The least that a reservation of its own, or a run, could be weighed at. */
    public double leastCost() {
        return source.mayBePaidFor() ? transfer : listCost();
    }
}
