package gpuplan.engine.offers;

import gpuplan.engine.odds.Odds;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.odds.SpotModel;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What spot's reclaims, or the wait in a queue, add on average to some work. Compare and auto-plan both ask here.
 * Work is given in hours on the offering's own accelerator.
 *
 * @param spot null unless the capacity can be reclaimed
 * @param queueWaitHours null unless requests wait in a queue
 * @param redoesWork false for work that only spans its dates, such as serving: it goes without, and redoes nothing
 */
public record ExpectedDisruption(
        @Nullable SpotModel spot, @Nullable SourcedEstimate queueWaitHours, boolean redoesWork) {

    /**
     * A pool is many small jobs, and a reclaim stops only one of them, which has the pool's fewest GPUs.
     *
     * @param nodesOfOneJob the nodes that stop together, however wide a pool runs
     */
    public static ExpectedDisruption of(
            Odds odds, BuyingOption option, Offering offering, Workload workload, int nodesOfOneJob) {
        PurchaseModel model = option.purchaseModel();
        Requirement requirement = workload.requirement();
        int gpus = requirement instanceof Requirement.Pool pool ? pool.minGpus() : requirement.gpus();

        return new ExpectedDisruption(
                model.canBeReclaimed() ? odds.spot(offering, gpus, nodesOfOneJob) : null,
                model.waitsInQueue() ? odds.of(Assumption.QUEUE_WAIT_HOURS) : null,
                !workload.requirement().spansItsDates());
    }

    /** The paid time that restarts and lost work add, to the nearest tenth of an hour. */
    public Duration timeRedone(double workHours) {
        return timeRedone(workHours, 1);
    }

    /** The same for so many occurrences of that length. */
    Duration timeRedone(double workHours, int occurrences) {
        return spot != null && redoesWork
                ? inTenths(occurrences * (spot.expectedPaidHours(workHours) - workHours))
                : Duration.ZERO;
    }

    /** What reclaims add to the cost, as a share of it: 0.1 if 100 h of work are paid for as 110 h. */
    public double lossShare(double workHours) {
        return workHours <= 0 ? 0 : Hours.of(timeRedone(workHours)).doubleValue() / workHours;
    }

    /** What reclaims and the gaps after them add to the clock time, as a share of it. */
    public double delayShare(double workHours) {
        return spot != null && redoesWork ? Math.max(0, spot.expectedElapsedHours(workHours) / workHours - 1) : 0;
    }

    /** How long each request waits before it starts. */
    public Duration queueWait() {
        return queueWaitHours == null ? Duration.ZERO : Hours.toDuration(queueWaitHours.value());
    }

    /** How much later the work finishes, if it is bought in so many requests. */
    Duration delay(double workHours, int requests) {
        return spot != null && redoesWork
                ? inTenths(spot.expectedElapsedHours(workHours) - workHours)
                : queueWait().multipliedBy(requests);
    }

    private static Duration inTenths(double hours) {
        return Duration.ofMinutes(6 * Math.max(0, Math.round(hours * 10)));
    }

    /** What the averages rest on, as a sentence; "" for capacity that neither waits nor is reclaimed. */
    String basis() {
        if (spot != null) {
            return "It is taken to be reclaimed "
                    + Words.number(spot.reclaimsPerDay().value(), 3) + " times a day ("
                    + spot.reclaimsPerDay().basis() + "), and saves its work every "
                    + Words.number(spot.checkpointHours().value()) + " h ("
                    + spot.checkpointHours().basis() + ").";
        }
        return queueWaitHours == null
                ? ""
                : "Each request waits " + Assumption.QUEUE_WAIT_HOURS.text(queueWaitHours.value()) + " on average ("
                        + queueWaitHours.basis() + ").";
    }
}
