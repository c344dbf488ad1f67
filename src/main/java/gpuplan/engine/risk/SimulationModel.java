package gpuplan.engine.risk;

import gpuplan.engine.odds.SpotPolicy;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Quota;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A plan boiled down to what a trial needs. Times are hours from now.
 *
 * @param cost the ledger's expense in the period, from which each trial departs
 * @param workloads each after those that it follows
 * @param plannedQuotaUse what the plan as it stands takes of each quota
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
        Map<Quota, QuotaUse> plannedQuotaUse) {

    /**
     * A reservation.
     *
     * @param extended the position of the one that it lengthens, or -1
     * @param refund what the period costs less if it is not obtained
     * @param usableIfLast what is left of {@code usable} if its extension is refused, when the provider takes its last minutes back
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
        /** The share of another stretch that lies in this one. */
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
     * @param bookings the positions of its reservation and that one's extensions
     * @param hours those still planned
     * @param capped whether it stops after those, with or without work left
     * @param hourly dollars for each hour beyond the planned ones, and {@code refundPerHour} for each that is not run
     * @param waitsFor the jobs that must have left its reservation before it has room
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
            String region,
            boolean queued,
            double longestRun,
            @Nullable Spot spot,
            List<Integer> waitsFor) {}

    /**
     * A fallback that can be taken.
     *
     * @param speed the work done in an hour on it
     * @param notBefore its own earliest start
     * @param quotas each with the most GPUs that it allows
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
            String region,
            double longestRun,
            @Nullable Spot spot,
            long gpus,
            List<Quota> quotas,
            @Nullable HourSpan idle,
            DoubleUnaryOperator fee) {}

    /**
     * A placed workload.
     *
     * @param work what remains, on its own accelerator
     * @param overrun how much more the worst case needs
     * @param stages runs that lie side by side, one stage after another
     */
    record PlacedWorkload(
            String id,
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

    /** What a reservation takes of a quota if it is obtained, or a job while it keeps to the plan. */
    record QuotaClaim(Quota quota, double start, double end, long gpus) {}
}
