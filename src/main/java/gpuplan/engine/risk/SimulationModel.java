package gpuplan.engine.risk;

import gpuplan.engine.odds.SpotPolicy;
import gpuplan.model.catalog.Location;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Quota;
import gpuplan.model.time.CapacityProfile;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A plan reduced to what a trial needs. Times are hours from now, and money is dollars.
 *
 * @param cost the ledger's expense in the period, to which each trial adds what its luck changes
 * @param workloads each listed after the workloads that it follows
 * @param quotaLeft the GPUs that the plan leaves of each quota, by seconds from now
 */
record SimulationModel(
        long nowEpochSecond,
        HourSpan period,
        double cost,
        double correlation,
        double queueWait,
        SpotPolicy spot,
        List<Booking> bookings,
        List<PlacedWorkload> workloads,
        Map<Quota, CapacityProfile> quotaLeft) {

    /**
     * A reservation, which a trial either obtains or is refused.
     *
     * @param extended the position of the reservation that this one extends, or -1
     * @param refund what the period costs less if the reservation is refused
     * @param usableIfLast the usable time if its extension is refused, when the provider takes its last minutes back
     */
    record Booking(
            TrialRandom.Request request,
            double start,
            int extended,
            double refund,
            List<HourSpan> usable,
            List<HourSpan> usableIfLast,
            List<QuotaClaim> claims) {}

    record HourSpan(double start, double end) {
        /** The share of the time between two moments that lies in this span; 0 or 1 if they are the same moment. */
        double shareOf(double from, double to) {
            return to <= from
                    ? from >= start && from < end ? 1 : 0
                    : Math.max(0, Math.min(to, end) - Math.max(from, start)) / (to - from);
        }
    }

    record Spot(double meanSpell, double meanGap) {}

    /**
     * A planned run.
     *
     * @param request for a pay-as-you-go run; null on a reservation
     * @param bookings the positions of its reservation and of that reservation's extensions
     * @param hours the planned hours that are still to run
     * @param capped whether it stops after the planned hours, even with work left
     * @param hourly the price of each hour beyond the planned hours
     * @param refundPerHour the saving for each planned hour that is not run
     * @param waitsFor the positions of the workloads that must leave its reservation before it has room
     */
    record Run(
            TrialRandom.@Nullable Request request,
            List<Integer> bookings,
            double failsAt,
            double start,
            double hours,
            boolean capped,
            boolean started,
            double speed,
            double hourly,
            double refundPerHour,
            double transfer,
            Location location,
            boolean queued,
            double longestRun,
            @Nullable Spot spot,
            List<Integer> waitsFor) {}

    /**
     * A fallback that can be taken.
     *
     * @param speed the hours of work that one hour on it does
     * @param quotas the limits that its {@code gpus} count against
     * @param idle the idle time that it uses in an existing reservation; null if it buys capacity
     * @param fee a dated reservation's price, by hours of running
     */
    record Fallback(
            int number,
            TrialRandom.Request request,
            PurchaseModel purchaseModel,
            Terms terms,
            double notBefore,
            double speed,
            double hourly,
            double transfer,
            Location location,
            double longestRun,
            @Nullable Spot spot,
            long gpus,
            List<Quota> quotas,
            @Nullable HourSpan idle,
            DoubleUnaryOperator fee) {}

    /**
     * A workload that has runs.
     *
     * @param work the hours that remain, on its own accelerator
     * @param overrun the further hours that its worst case needs
     * @param stages in order of time; the runs of one stage lie side by side
     */
    record PlacedWorkload(
            long key,
            List<Integer> after,
            boolean followsUnplacedWork,
            boolean plannedWhole,
            double ready,
            double deadline,
            double work,
            double overrun,
            boolean spansItsDates,
            boolean checkpoints,
            double plannedEnd,
            List<List<Run>> stages,
            List<Fallback> steps,
            List<QuotaClaim> claims) {}

    /** The GPUs that an obtained reservation, or a workload that keeps to the plan, takes of a quota. */
    record QuotaClaim(Quota quota, double start, double end, long gpus) {}
}
