package gpuplan.engine.fit;

import gpuplan.engine.fallback.FixedRuns;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds GPUs for the work that a workload has given up: idle time, else a purchase, else idle time after its deadline. What
 * none of those holds is lost.
 *
 * @param was the workload before it gave way
 */
record MakeUp(Request request, ResolvedWorkload was, Means means) {

    /** How far to go for the work that gave way. */
    enum Means {
        /** It finishes before whatever follows it starts, even if that takes a purchase. */
        BEFORE_ITS_FOLLOWERS,
        /** It finishes by its deadline, and whatever follows it waits. */
        BY_ITS_DEADLINE,
        /** Nothing is bought. */
        IDLE_TIME_ONLY
    }

    /** Followers that are going to wait for it do not stand in its way, so it is placed without them. */
    Plan in(Plan plan) {
        Predicate<Workload> waits = other -> means != Means.BEFORE_ITS_FOLLOWERS && request.follows(other, was.id());
        return placedIn(plan.withEachWorkload(other -> waits.test(other) ? other.withRuns(List.of()) : other))
                .withEachWorkload(
                        other -> waits.test(other) ? plan.workload(other.id()).orElseThrow() : other);
    }

    private Plan placedIn(Plan plan) {
        Workload cut = plan.workload(was.id()).orElseThrow();
        Workload wanted = withoutWhatItLacked(cut);
        Market market = marketWith(plan, beforeItsFollowers(wanted, plan));
        Demand demand = demandIn(market);
        if (demand.isDone()) {
            return plan;
        }
        Plan madeUp = Placed.inIdleTime(market, demand)
                .or(() -> means == Means.IDLE_TIME_ONLY ? Optional.empty() : bought(market, demand))
                .or(() -> afterItsDeadline(plan, wanted))
                .orElseGet(() -> Placed.partlyInIdleTime(market, demand))
                .plan();
        Workload placed = madeUp.workload(was.id()).orElseThrow();
        if (!wanted.equals(cut)) {
            placed = FixedRuns.of(new Schedule(market.inputs().with(madeUp)).workload(was.id()));
        }
        return new PutItem(cut.withRuns(placed.runs())).applyTo(madeUp);
    }

    /** Work that had no GPUs before, such as what was trimmed from a pool, is not for this request to pay for. */
    private Workload withoutWhatItLacked(Workload workload) {
        BigDecimal gpuHours = workload.gpuHours();
        if (!was.hasWorkLeft()) {
            return workload;
        }
        if (gpuHours != null) {
            return workload.withGpuHours(gpuHours.subtract(was.gpuHoursLeft()).max(new BigDecimal("0.001")));
        }
        return Demand.isOneAfterAnother(workload.requirement()) ? workload.shortenedBy(was.workLeft()) : workload;
    }

    private Workload beforeItsFollowers(Workload workload, Plan plan) {
        return request.firstFollowerOf(was.id())
                .filter(start -> means == Means.BEFORE_ITS_FOLLOWERS
                        && Request.canFinishLate(workload)
                        && plan.datesOf(workload).contains(start.minusSeconds(1)))
                .map(start -> workload.withDeadline(Moment.of(start)))
                .orElse(workload);
    }

    private Market marketWith(Plan plan, Workload workload) {
        return Market.of(request.before().inputs().with(new PutItem(workload).applyTo(plan)));
    }

    private Demand demandIn(Market market) {
        return Demand.leftBy(market.schedule(), market.schedule().workload(was.id()));
    }

    private static Optional<Placed> bought(Market market, Demand demand) {
        return Placed.inIdleTimeAndBought(market, demand)
                .or(() -> market.cheapestOffer(demand)
                        .map(offer -> Placed.on(offer, market.inputs().plan())));
    }

    /** A job is of no use in part, so it is late sooner than lost. A pool keeps its deadline, and does less. */
    private Optional<Placed> afterItsDeadline(Plan plan, Workload job) {
        Workload later = job.withDeadline(null);
        if (!Demand.isOneAfterAnother(job.requirement())
                || !plan.deadlineOf(later).isAfter(plan.deadlineOf(job))) {
            return Optional.empty();
        }
        Market market = marketWith(plan, later);
        return Placed.inIdleTime(market, demandIn(market));
    }
}
