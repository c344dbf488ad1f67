package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.compare.CancellationOption;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Instants;
import gpuplan.model.util.Ratios;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Scores offers. Cost and finish are measured against the best on offer alone, and the other two on fixed scales, so an
 * alternative that is best at nothing changes nobody's score. The fixed scales are assumptions, not measured odds.
 */
final class Scoring {
    static final double FULL = 100;
    private static final double LOST_PER_EXTRA_PART = 5;
    private static final double MOST_LOST_TO_PARTS = 20;

    private Scoring() {}

    static List<Scored> of(PlanningInputs inputs, List<Offer> eligible) {
        CostScale costs = CostScale.of(eligible, Scoring::price);
        Instant soonest = eligible.stream()
                .map(Scoring::finishOf)
                .reduce(Instants::earlier)
                .orElse(inputs.now());
        return eligible.stream()
                .map(offer -> new Scored(
                        offer,
                        Map.of(
                                Criterion.COST, costs.score(CostScale.added(offer, Scoring::price)),
                                Criterion.CERTAINTY, certainty(offer, inputs),
                                Criterion.FINISH, finish(offer, soonest, inputs.plan()),
                                Criterion.FREEDOM, freedom(offer, inputs))))
                .toList();
    }

    static double price(Offer offer) {
        return requireNonNull(offer.expected().total()).dollars().doubleValue();
    }

    /** The share of the best offer's slack before the deadline that this one keeps. */
    private static double finish(Offer offer, Instant soonest, Plan plan) {
        Instant deadline = plan.deadlineOf(offer.workload());
        long most = Duration.between(soonest, deadline).toSeconds();
        // A series ends with its last occurrence, however fast each of them is, and a floor with its dates.
        return most <= 0
                        || offer.workload().repeats() != null
                        || offer.workload().standing()
                ? FULL
                : FULL * Math.max(0, Duration.between(finishOf(offer), deadline).toSeconds()) / most;
    }

    private static Instant finishOf(Offer offer) {
        return offer.expectedFinish().orElseThrow();
    }

    /** That of the least certain part. What a pool takes above a reserved floor can wait, and so does not count. */
    private static double certainty(Offer offer, PlanningInputs inputs) {
        return (holdsAPoolsFloor(offer) ? List.of(offer) : offer.parts())
                .stream()
                        .mapToDouble(part -> certaintyOfPart(part, inputs))
                        .min()
                        .orElseThrow();
    }

    static boolean holdsAPoolsFloor(Offer offer) {
        return offer.workload().standing() && offer.form() == Offer.Form.FLOOR;
    }

    private static double certaintyOfPart(Offer offer, PlanningInputs inputs) {
        Workload workload = offer.workload();
        double whole = switch (Guarantee.ofItsOwnLegs(offer, inputs.now())) {
            case BOOKED -> 100;
            case ONCE_BOOKED -> reservedCertainty(offer, inputs);
            case BEST_EFFORT -> offer.nodes() > 1 ? 50 : 60;
            case QUEUED -> workload.kind() == WorkKind.DEVELOPMENT ? 10 : 50;
            case RECLAIMABLE -> 25;
        };
        // Each further reservation or queued request can fail by itself, which further runs on one purchase cannot.
        boolean askedOneByOne =
                offer.purchaseModel().reserves() || offer.purchaseModel().waitsInQueue();
        long purchases = offer.legs().stream()
                .filter(leg -> askedOneByOne && leg.idleIn() == null && leg.nodes() > 0)
                .count();
        double lostToParts = Math.min(MOST_LOST_TO_PARTS, LOST_PER_EXTRA_PART * Math.max(0, purchases - 1));
        return Math.max(0, whole - lostToParts);
    }

    private static double reservedCertainty(Offer offer, PlanningInputs inputs) {
        Workload workload = offer.workload();
        if (!offer.purchaseModel().hasFixedDates()) {
            return 100;
        }
        if (lapsesUnder(inputs.plan(), workload)) {
            return 40;
        }
        return offer.bookingOpensAfter(inputs.now()).isPresent()
                        || !offer.option().confirmed()
                ? 85
                : 95;
    }

    /** Work that goes on, as serving or a base load with no end date does, outlives any dated reservation. */
    static boolean lapsesUnder(Plan plan, Workload workload) {
        boolean steady = workload.kind() == WorkKind.SERVING || BaseLoad.is(plan, workload);
        return workload.lastsMonths() != null || (steady && workload.deadline() == null);
    }

    /** What a pool takes above a reserved floor can be stopped at will, so that share of its GPU-hours scores in full. */
    private static double freedom(Offer offer, PlanningInputs inputs) {
        double above = holdsAPoolsFloor(offer)
                ? Ratios.of(requireNonNull(offer.rest()).gpuHours(), offer.gpuHours())
                        .doubleValue()
                : 0;
        return above * FULL + (1 - above) * freedomToCancel(offer, inputs);
    }

    /** Development that is no base load comes in bursts, and a reservation cannot be paused between them. */
    private static double freedomToCancel(Offer offer, PlanningInputs inputs) {
        boolean bursts =
                offer.workload().kind() == WorkKind.DEVELOPMENT && !BaseLoad.is(inputs.plan(), offer.workload());
        return switch (CancellationOption.of(offer, inputs).kind()) {
            case NOTHING_NEW_OWED, STOP_AT_WILL -> 100;
            case RELEASE_AT_WILL -> bursts ? 30 : 50;
            case FREE_UNTIL_A_DATE -> bursts ? 15 : 40;
            case BINDING -> 0;
        };
    }
}
