package gpuplan.engine.optimize;

/**
 * One job on one site.
 *
 * @param hours all of its work there, exactly
 * @param seconds the same, rounded up
 * @param billedShare of its peak's nodes, on average
 * @param transfer dollars for bringing its data
 * @param lossShare what spot's reclaims are expected to add to the cost
 */
record Route(
        Job job,
        Site site,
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
    record Slack(long worstCase, double stretch, long queueWait) {}

    /** The same, with only the slack that a margin asks for. */
    Route with(Care care) {
        Slack kept = switch (care) {
            case TIGHT -> new Slack(0, 0, 0);
            case USUAL -> new Slack(0, slack.stretch(), slack.queueWait());
            case ROOMY, RESERVED -> slack;
        };
        return new Route(job, site, hours, seconds, billedShare, transfer, lossShare, kept);
    }

    /** The waiting that is allowed for after so much running: the mean, and in a queue one more wait. */
    long delay(long running) {
        long waits = slack.queueWait() == 0 ? 0 : 2 + (running - 1) / site.longestRun();
        return Math.round(slack.stretch() * (running + slack.worstCase())) + waits * slack.queueWait();
    }

    /** From its start until what follows it may start. */
    long length() {
        return seconds + slack.worstCase() + delay(seconds);
    }

    /** With no rounding to what is sold, and no commitment. */
    double listCost() {
        int gpus = job.workload.gpus();
        double nodes = site.kind() == Site.Kind.RUN
                ? site.machine().nodesFor(gpus) * billedShare
                : (double) gpus / site.machine().gpus();
        return nodes * hours * site.rate() * (1 + lossShare) + transfer;
    }

    /** The least that a reservation of its own, or a run, could be weighed at. */
    double leastCost() {
        return site.mayBePaidFor() ? transfer : listCost();
    }
}
