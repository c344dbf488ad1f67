package gpuplan.engine.commit;

import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.edit.RemoveItem;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Commitment;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The commitments that could be bought for what a plan leaves uncovered. */
public final class Prospects {
    /** A start that leaves less of the period than the first takes the period's last weeks as its sample. */
    private static final Duration SHORTEST_SAMPLE = Duration.ofDays(7);

    private static final Duration LAST_WEEKS = Duration.ofDays(28);
    private final Situation situation;
    private final Prices prices;
    private final List<Usage> usages;
    private final Projection projection;

    public Prospects(Situation situation, Repetition repetition) {
        Schedule schedule = new Schedule(situation);
        this.situation = situation;
        this.prices = new Prices(situation);
        this.usages = Metering.coverable(schedule, prices);
        this.projection = new Projection(schedule, prices, usages, repetition);
    }

    /** For one of the plan's commitments: what the rest of the plan would leave for it, were the demand that goes on with no stated end to last its whole term. */
    public static CommitCurve inPlaceOf(Situation situation, Commitment commitment) {
        return new Prospects(
                        situation.with(new RemoveItem(commitment.id()).applyTo(situation.plan())),
                        Repetition.ofLastingDemand(12 * commitment.years()))
                .curve(commitment);
    }

    public CommitCurve curve(Commitment template) {
        Discount discount = Discount.of(situation, prices, template);
        // One that is sold only with a reservation is sized for the reservations alone.
        boolean attached = !discount.terms().attachedTo().isEmpty();
        List<Usage> within = usages.stream()
                .filter(usage -> discount.covers(usage.meter())
                        && (!attached
                                || situation
                                        .option(usage.meter().offering())
                                        .way()
                                        .reserves()))
                .toList();
        int months = projection.monthsFrom(template.start());
        Window horizon = Window.of(template.start(), Hours.ofMonths(months));
        return new CommitCurve(
                situation,
                prices,
                discount,
                within,
                projection,
                sampleOf(horizon, discount.option().cloud()),
                months);
    }

    private Window sampleOf(Window horizon, Cloud cloud) {
        Window period = situation.billingPeriod(cloud);
        Window planned = horizon.intersect(period);
        return planned.length().compareTo(SHORTEST_SAMPLE) >= 0
                ? planned
                : period.intersect(Window.of(period.end().minus(LAST_WEEKS), LAST_WEEKS));
    }

    /** What a curve assumes, said of all the plan's use and not only of what that commitment could cover. */
    public String assumptionLike(CommitCurve curve) {
        return projection.assumption(
                usages, curve.sample(), curve.discount().option().cloud().billingZone());
    }

    /** A sentence that names the lasting work which is left out until it is placed; "" if there is none. */
    public String leftOut() {
        return projection.leftOut();
    }

    /**
     * The largest saving first, and those that lack a rate last.
     *
     * @param from the day on which it would start; null for as soon as the period and today allow
     */
    public List<CommitCurve> all(@Nullable LocalDate from) {
        List<CommitCurve> curves = situation.catalog().rules().options(Way.COMMITMENT::equals).stream()
                .flatMap(option -> usages.stream()
                        .map(Usage::meter)
                        .distinct()
                        .filter(meter -> canBeBoughtFor(option, meter))
                        .flatMap(meter -> CommitmentTerms.YEARS.stream()
                                .map(years ->
                                        Drafts.of("new", option, years, startOf(option, from), meter, BigDecimal.ONE))))
                .distinct()
                .map(this::curve)
                .filter(CommitCurve::hasDemand)
                .toList();
        Map<CommitCurve, Money> savings = curves.stream()
                .filter(CommitCurve::isPriced)
                .collect(Collectors.toMap(curve -> curve, curve -> curve.saving(curve.best())));
        return curves.stream()
                .sorted(Comparator.comparing(savings::get, Comparator.nullsLast(Comparator.<Money>reverseOrder())))
                .toList();
    }

    private static boolean canBeBoughtFor(BuyingOption option, Meter meter) {
        CommitmentTerms terms = option.commitmentTerms();
        return meter.isOpenTo(terms)
                && (terms.scope() == CommitmentTerms.Scope.ANY
                        || (!meter.offering().machine().isEmpty()
                                && !meter.offering().region().isEmpty()));
    }

    private Instant startOf(BuyingOption option, @Nullable LocalDate from) {
        Instant first = Drafts.firstStart(situation, option);
        return from == null
                ? first
                : Instants.later(
                        first, from.atStartOfDay(option.cloud().billingZone()).toInstant());
    }
}
