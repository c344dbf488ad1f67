package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.commitments.ProposedCommitment;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import gpuplan.model.util.Ratios;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Advice for work that has a floor of GPUs in every hour: a standing development allocation, or a standing pool. It
 * prices the floor by itself, held, on demand and under a commitment.
 */
public final class BaseLoad {
    public static final String HEADING = "As a base load";

    /** Development between dates that are closer than this is a burst. */
    private static final Duration SHORTEST = Duration.ofDays(14);

    private final Advice advice;
    private final Comparison comparison;
    private final Workload workload;
    private final int floorGpus;
    private final Demand floor;

    private BaseLoad(Advice advice) {
        this.advice = advice;
        this.comparison = advice.comparison();
        this.workload = comparison.workload();
        this.floorGpus = workload.requirement().floorGpus();
        this.floor = Demand.wholeOf(comparison.market().schedule(), floorOf(workload));
    }

    public static boolean is(Plan plan, Workload workload) {
        return workload.standing()
                || (workload.kind() == WorkKind.DEVELOPMENT
                        && workload.requirement().spansItsDates()
                        && workload.requirement().floorGpus() > 0
                        && plan.datesOf(workload).length().compareTo(SHORTEST) >= 0);
    }

    /** Each is one or two whole sentences. There are none for other work, or for work that is over. */
    public static List<String> adviceOn(Advice advice) {
        Comparison comparison = advice.comparison();
        return is(comparison.inputs().plan(), comparison.workload()) ? new BaseLoad(advice).sentences() : List.of();
    }

    /** The floor alone, between the work's own dates. */
    private static Workload floorOf(Workload workload) {
        return workload.with(copy -> copy.kind(WorkKind.DEVELOPMENT)
                .gpus(workload.requirement().floorGpus())
                .gpuHours(null)
                .minGpus(null)
                .standing(false)
                .ramp(List.of())
                .lastsMonths(null));
    }

    private List<String> sentences() {
        if (floor.isDone()) {
            return List.of();
        }
        if (advice.best().filter(best -> best.offer().buysNothing()).isPresent()) {
            return List.of(size() + " The plan's idle time holds it, so there is nothing to buy for its dates.");
        }
        List<Offer> offers = comparison.market().atPrices().allOffers(floor);
        Predicate<Offer> reserves = offer -> offer.purchaseModel().reserves();
        Optional<Offer> held = advice.best()
                .flatMap(best -> cheapest(
                        offers,
                        reserves.and(
                                offer -> offer.offering().equals(best.offer().offering()))))
                .or(() -> cheapest(offers, reserves));
        Optional<Offer> onDemand =
                cheapest(offers, offer -> offer.purchaseModel().isOnDemand());
        return Lists.without(
                List.of(
                        size() + aboveTheFloor(),
                        held.map(offer -> holding(offer, onDemand)).orElse(""),
                        cheapest(
                                        offers,
                                        reserves.or(
                                                offer -> offer.purchaseModel().isOnDemand()))
                                .flatMap(offer -> committing(offers, offer))
                                .orElse("")),
                String::isEmpty);
    }

    private String size() {
        return "Its floor is " + Words.count(floorGpus, "GPU") + " in every hour.";
    }

    private String aboveTheFloor() {
        BigDecimal ofFloor = Hours.of(floor.work()).multiply(BigDecimal.valueOf(floorGpus));
        BigDecimal above = comparison.rows().stream()
                .findFirst()
                .map(row -> row.gpuHours().subtract(ofFloor))
                .orElse(BigDecimal.ZERO);
        return above.compareTo(BigDecimal.ONE) < 0
                ? ""
                : " That is " + Words.number(ofFloor, 0) + " GPU-hours. The other " + Words.number(above, 0)
                        + (workload.standing()
                                ? " can be taken as they come, so reserve for them only what you are sure to use."
                                : " come with its steps.");
    }

    private static Optional<Offer> cheapest(List<Offer> offers, Predicate<Offer> wanted) {
        return offers.stream()
                .filter(offer -> offer.isEligible() && offer.commitment() == null && wanted.test(offer))
                .min(Offer.CHEAPEST);
    }

    private static Money costOf(Offer offer) {
        return requireNonNull(offer.cost());
    }

    private String holding(Offer held, Optional<Offer> onDemand) {
        String cost = "Holding the floor costs " + costOf(held).whole() + " as "
                + held.option().title();
        return onDemand.map(BaseLoad::costOf)
                .map(asItComes -> cost + ", against " + asItComes.whole() + " on demand"
                        + (asItComes.exceeds(costOf(held))
                                ? ". That pays if the GPUs are busy over "
                                        + Words.percent(Ratios.of(costOf(held).dollars(), asItComes.dollars())
                                                .setScale(2, RoundingMode.HALF_UP))
                                        + " of the time. If not, lower the floor and take the rest on demand."
                                : ", where a request can be refused."))
                .orElse(cost + ".");
    }

    /** After how many months the cheapest commitment for the floor beats paying as now. Empty if the user has said how long it lasts. */
    private Optional<String> committing(List<Offer> offers, Offer uncommitted) {
        BigDecimal monthly =
                costOf(uncommitted).dollars().multiply(Ratios.of(Hours.of(Hours.ofMonths(1)), Hours.of(floor.work())));
        if (workload.lastsMonths() != null || monthly.signum() == 0) {
            return Optional.empty();
        }
        return offers.stream()
                .filter(offer -> offer.commitment() != null
                        && offer.cost() != null
                        && requireNonNull(offer.commitment()).nodes() == offer.nodes()
                        && offer.objections().stream().allMatch(each -> each.code() == FindingCode.COMMITMENT_UNUSED))
                .map(offer -> requireNonNull(offer.commitment()))
                .filter(commitment -> monthsToPayOff(commitment, monthly) <= 12L * commitment.years())
                .min(Comparator.comparing(BaseLoad::owed))
                .map(commitment -> "If it goes on for " + Words.count(monthsToPayOff(commitment, monthly), "month")
                        + " or more, a " + commitment.years() + "-year "
                        + commitment.option().title()
                        + " for the floor costs less: " + owed(commitment).whole()
                        + ", used or not. Say how long it lasts to have that ranked.");
    }

    private static Money owed(ProposedCommitment commitment) {
        return requireNonNull(commitment.wholeTerm().amount());
    }

    private static long monthsToPayOff(ProposedCommitment commitment, BigDecimal monthly) {
        return owed(commitment).dollars().divide(monthly, 0, RoundingMode.UP).longValue();
    }
}
