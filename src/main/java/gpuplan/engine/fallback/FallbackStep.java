package gpuplan.engine.fallback;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Quota;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One fallback, sized for the work that remains and for the moment at which the steps before it are known to have failed.
 *
 * @param number from 1
 * @param offer null if it cannot be sized at all
 * @param decideBy the last moment at which ordering it still meets the deadline; null if it cannot be sized
 * @param failsAt when it would itself be known to have failed
 * @param obstacles what keeps it from being taken at all; being late, short of quota at the moment, or at a stale price does not
 */
public record FallbackStep(
        int number,
        Fallback fallback,
        @Nullable Offer offer,
        SourcedEstimate chance,
        @Nullable Instant decideBy,
        Instant failsAt,
        List<Objection> obstacles) {
    private static final Set<FindingCode> LATE = Set.of(FindingCode.MISSES_DEADLINE, FindingCode.WORK_LEFT);
    private static final Set<FindingCode> PASSING =
            Set.of(FindingCode.OVER_QUOTA, FindingCode.OVER_PROVIDER_LIMIT, FindingCode.STALE_PRICE);

    static FallbackStep of(Market market, Demand whole, int number, Fallback fallback) {
        PlanningInputs inputs = market.inputs();
        Demand demand = shaped(whole, fallback, inputs);
        Offer offer = demand == null
                ? null
                : market.offers(demand, fallback.offering()).stream()
                        .min(Comparator.comparing(
                                        (Offer form) -> obstaclesTo(form).size())
                                .thenComparing(FallbackStep::isLate)
                                .thenComparing(Offer.CHEAPEST))
                        .orElse(null);
        SourcedEstimate chance = offer != null && offer.idleIn() != null
                ? market.odds().chanceOf(offer.idleIn())
                : market.odds()
                        .chanceOf(
                                fallback.offering(),
                                requireNonNullElse(
                                        fallback.gpus(), whole.workload().gpus()));
        if (offer == null) {
            Objection why = demand == null
                    ? new Objection(
                            FindingCode.WRONG_GPU_COUNT,
                            "Only an amount of work that has not started can trade GPUs for time.")
                    : !inputs.option(fallback.offering()).purchaseModel().isBought()
                            ? new Objection(
                                    FindingCode.RESERVATION_OVERFULL,
                                    "The plan's own capacity has no room for it in time.")
                            : OfferingIndex.unknownMachine(fallback.offering());
            return new FallbackStep(number, fallback, null, chance, null, whole.decidedAt(), List.of(why));
        }
        List<Objection> obstacles = offer.legs().isEmpty() ? offer.objections() : obstaclesTo(offer);
        Instant failsAt = !obstacles.isEmpty() ? whole.decidedAt() : offer.refusalKnownAt(inputs.now());
        return new FallbackStep(
                number,
                fallback,
                offer,
                chance,
                offer.running()
                        .map(running -> decideBy(offer, running, inputs.plan()))
                        .orElse(null),
                Instants.later(whole.decidedAt(), failsAt),
                obstacles);
    }

    /** The same GPU-hours on the step's own number of GPUs, from its own date; null if the work cannot be reshaped. */
    private static @Nullable Demand shaped(Demand whole, Fallback fallback, PlanningInputs inputs) {
        Workload workload = whole.workload();
        Instant notBefore = fallback.notBefore() == null
                ? whole.notBefore()
                : Instants.later(whole.notBefore(), fallback.notBefore().start(inputs.zone()));
        Integer gpus = fallback.gpus();
        if (gpus == null || gpus == workload.gpus()) {
            return new Demand(workload, whole.work(), notBefore, whole.decidedAt());
        }
        BigDecimal factor = BigDecimal.valueOf(workload.gpus()).divide(BigDecimal.valueOf(gpus), MathContext.DECIMAL64);
        if (!workload.requirement().isAmountOfWork()
                || !workload.runs().isEmpty()
                || !workload.canBeStretchedBy(factor)) {
            return null;
        }
        Workload smaller = workload.stretchedBy(factor).with(copy -> copy.gpus(gpus));
        return new Demand(smaller, Schedule.workOf(inputs, smaller), notBefore, whole.decidedAt());
    }

    private static List<Objection> obstaclesTo(Offer offer) {
        return Lists.without(
                offer.objections(), objection -> LATE.contains(objection.code()) || PASSING.contains(objection.code()));
    }

    private static boolean isLate(Offer offer) {
        return LATE.stream().anyMatch(offer::has);
    }

    private static Instant decideBy(Offer offer, Window running, Plan plan) {
        if (offer.idleIn() != null) {
            return running.start();
        }
        Instant lastStart = plan.deadlineOf(offer.demand().workload())
                .minus(offer.demand().spansItsDates() ? offer.demand().work() : running.length());
        return offer.option().purchaseModel().lastOrderFor(offer.terms(), lastStart);
    }

    /** The limits that it shares with other chains: its quotas, or for idle time the GPUs that the plan leaves free there. */
    public List<Quota> limits(Market market) {
        Offer sized = sized();
        ResolvedReservation room = sized.idleIn();
        if (room == null) {
            return market.quotaUsage()
                    .quotasOn(sized.option(), sized.machine(), sized.offering().region());
        }
        long planned = market.schedule().peakOn(room, sized.running().orElseThrow());
        return List.of(new Quota(
                sized.option().id(), room.id(), sized.machine().accelerator(), (int) (room.gpus() - planned)));
    }

    /** What it takes of those. */
    public long gpusTaken() {
        return sized().idleIn() != null
                ? sized().demand().workload().gpus()
                : (long) sized().nodes() * sized().machine().gpus();
    }

    public boolean canBeTaken() {
        return obstacles.isEmpty();
    }

    public boolean isTooLate() {
        return offer != null && isLate(offer);
    }

    /** Only for a step that can be taken. */
    public Offer sized() {
        return requireNonNull(offer);
    }

    public Total cost() {
        return Total.of(offer == null ? null : offer.cost());
    }
}
