package gpuplan.engine.risk;

import gpuplan.engine.odds.SpotPolicy;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.catalog.Location;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Quota;
import gpuplan.model.time.CapacityProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A plan reduced to what a trial needs. Times are hours from now, and money is dollars.
 *
 * @param cost the ledger's expense in the period, to which each trial adds what its luck changes
 * @param accounts settled again in each trial, since its luck changes what credits pay and what falls short
 * @param workloads each listed after the workloads that it follows
 * @param quotaLeft the GPUs that the plan leaves of each quota, by seconds from now
 */
record SimulationModel(
        long nowEpochSecond,
        HourSpan period,
        double cost,
        Accounts accounts,
        double correlation,
        double queueWait,
        SpotPolicy spot,
        List<Booking> bookings,
        List<Work> workloads,
        Map<Quota, CapacityProfile> quotaLeft) {

    /**
     * A reservation, which a trial either obtains or is refused.
     *
     * @param extended the position of the reservation that this one extends, or -1
     * @param refund what the period costs less, before credits, if the reservation is refused
     * @param elapsed the share of the refund that is for hours which have passed
     * @param billed what its cloud then does not bill
     * @param usableIfLast the usable time if its extension is refused, when the provider takes its last minutes back
     */
    record Booking(
            TrialRandom.Request request,
            double start,
            int extended,
            double refund,
            double elapsed,
            ChargeChanges billed,
            List<HourSpan> usable,
            List<HourSpan> usableIfLast,
            List<QuotaClaim> claims) {}

    record HourSpan(double start, double end) {
        /** The stretches that lie in both lists, each of which is in order of time. */
        static List<HourSpan> common(List<HourSpan> some, List<HourSpan> others) {
            List<HourSpan> common = new ArrayList<>(some.size());
            for (HourSpan one : some) {
                for (HourSpan other : others) {
                    if (one.start < other.end && other.start < one.end) {
                        common.add(new HourSpan(Math.max(one.start, other.start), Math.min(one.end, other.end)));
                    }
                }
            }
            return common;
        }

        /** The share of the time between two moments that lies in this span; 0 or 1 if they are the same moment. */
        double shareOf(double from, double to) {
            return to <= from
                    ? from >= start && from < end ? 1 : 0
                    : Math.max(0, Math.min(to, end) - Math.max(from, start)) / (to - from);
        }
    }

    record Spot(double meanSpell, double meanGap) {}

    /** A move of a workload's data, which the cloud that it leaves bills. */
    record Transfer(Provider from, double dollars) {
        /** The data leaves the cloud that holds it. With none, only a checkpoint moves, from the planned run's cloud. */
        static Transfer of(ResolvedRun planned, double dollars) {
            DataLocation data = planned.workload().data();
            return new Transfer(data == null ? planned.option().provider() : data.cloud(), dollars);
        }
    }

    /**
     * A planned run.
     *
     * @param request for a pay-as-you-go run; null on a reservation
     * @param bookings the positions of its reservation and of that reservation's extensions
     * @param hours the planned hours that are still to run
     * @param capped whether it stops after the planned hours, even with work left
     * @param hourly the price of each hour beyond the planned hours
     * @param refundPerHour the saving for each planned hour that is not run
     * @param billed those savings, by when the hours are billed
     * @param waitsFor the positions of the workloads that must leave its reservation before it has room
     * @param givesWayAt when a pool's run must leave its reservation to other work, however late it began; otherwise
     *     infinite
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
            ChargeChanges billed,
            Transfer transfer,
            Location location,
            boolean queued,
            double longestRun,
            @Nullable Spot spot,
            List<Integer> waitsFor,
            double givesWayAt) {

        /** The run that sets a stage's pace: the first on a reservation, whose dates bind them all, or else the first. */
        static Run leadOf(List<Run> stage) {
            for (Run part : stage) {
                if (part.request == null) {
                    return part;
                }
            }
            return stage.get(0);
        }
    }

    /**
     * A fallback that can be taken.
     *
     * @param speed the hours of work that one hour on it does
     * @param quotas the limits that its {@code gpus} count against
     * @param idle the idle time that it uses in an existing reservation; null if it buys capacity
     * @param prepaid whether its fee is billed at purchase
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
            Transfer transfer,
            Location location,
            double longestRun,
            @Nullable Spot spot,
            long gpus,
            List<Quota> quotas,
            @Nullable HourSpan idle,
            boolean prepaid,
            DoubleUnaryOperator fee) {}

    /** A workload that has runs. */
    sealed interface Work {
        Fate playIn(Trial trial);
    }

    /**
     * What a workload waits for.
     *
     * @param positions those of the placed workloads that it follows
     * @param someUnplaced whether it also follows a workload with no run, and so can never start
     */
    record Forerunners(List<Integer> positions, boolean someUnplaced) {}

    /**
     * What is needed to pay for work that a trial leaves undone.
     *
     * @param gpus the GPU-hours in each hour of its work
     * @param done the hours of a job's work that lie behind it
     * @param unplaced the hours of its work that the plan has no run for, and estimates by itself
     * @param inPeriod the share of its planned hours that lies in the period
     */
    record Scope(Rescue rescue, double gpus, double done, double unplaced, double inPeriod) {}

    /**
     * Work that is done in one place at a time: a job, a flat service on one run, or one {@link Share}.
     *
     * @param work the hours that remain, on its own accelerator
     * @param overrun the further hours that its worst case needs
     * @param stages in order of time; the runs of one stage lie side by side, and it needs all of them
     */
    record Staged(
            long key,
            Forerunners after,
            boolean plannedWhole,
            double ready,
            double deadline,
            double work,
            double overrun,
            boolean spansItsDates,
            boolean canPause,
            double plannedEnd,
            List<List<Run>> stages,
            List<Fallback> steps,
            List<QuotaClaim> claims,
            Scope scope)
            implements Work {
        @Override
        public Fate playIn(Trial trial) {
            StagedTrial played = new StagedTrial(trial, this, new ArrayList<>(2)).play();
            played.complete(1);
            return played;
        }
    }

    /**
     * What one run of a pool or a service has still to do.
     *
     * @param ifLost how the later runs of a service make up for this one if it gets no GPUs; empty if they do not
     */
    record Share(Staged work, Supplier<Optional<Cover>> ifLost) {}

    /**
     * A service after a {@link Refill}.
     *
     * @param extraCost what the period costs more, before credits, with the wider runs and without the lost one
     * @param billed the same, by cloud and time
     * @param isWhole whether the service then has all the GPUs that it needs
     * @param lacking the GPU-hours that the wider runs do not make up
     * @param later the shares that come after the lost one, at their new sizes
     */
    record Cover(double extraCost, ChargeChanges billed, boolean isWhole, double lacking, List<Share> later) {}

    /**
     * A pool or a service whose runs fail one by one.
     *
     * @param plannedWhole false if its runs leave out work without which it cannot count as on time
     * @param endedAt when the last of its runs that are over ended; minus infinity if none is over
     */
    record Divided(boolean plannedWhole, double endedAt, double deadline, List<Share> shares) implements Work {
        @Override
        public Fate playIn(Trial trial) {
            return new DividedTrial(trial, this).play();
        }
    }

    /**
     * An occurrence of a recurring job that is not over.
     *
     * @param key tells its luck from that of the other occurrences
     * @param hours the planned hours that are still to run
     * @param due when its window closes
     */
    record Occurrence(long key, double start, double hours, double due, boolean started) {}

    /** One run of a recurring job, or several side by side, with the occurrences taken and the fallbacks for those. */
    record SeriesRun(List<Run> stage, List<Occurrence> occurrences, List<Fallback> steps, Rescue rescue) {
        Run lead() {
            return Run.leadOf(stage);
        }
    }

    /**
     * A recurring job.
     *
     * @param overrunShare the worst case's further hours, as a share of an occurrence's
     * @param toCome the occurrences that are not over, including those that no run takes
     */
    record Series(
            long key,
            Forerunners after,
            int gpus,
            double overrunShare,
            boolean canPause,
            int toCome,
            double plannedEnd,
            List<SeriesRun> runs)
            implements Work {
        @Override
        public Fate playIn(Trial trial) {
            return new SeriesTrial(trial, this).play();
        }
    }

    /** The GPUs that an obtained reservation, or a workload that keeps to the plan, takes of a quota. */
    record QuotaClaim(Quota quota, double start, double end, long gpus) {}
}
