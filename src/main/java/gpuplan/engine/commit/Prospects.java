package gpuplan.engine.commit;

import gpuplan.engine.billing.Cover;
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
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commitments that could be bought for what a plan leaves uncovered. */
public final class Prospects {
    /** A start that leaves less of the period than the first takes the period's last weeks as its sample. */
    private static final Duration SHORTEST_SAMPLE = Duration.ofDays(7);

    private static final Duration LAST_WEEKS = Duration.ofDays(28);
    private static final int USUAL_MONTHS = 12;

    private final Situation situation;
    private final Prices prices;
    private final List<Usage> usages;
    private final List<Discount> discounts;
    private final Cover cover;
    private final Map<List<Window>, List<Era>> erasBySampleAndHorizon = new HashMap<>();

    public Prospects(Situation situation) {
        this.situation = situation;
        this.prices = new Prices(situation);
        this.usages = Metering.coverable(new Schedule(situation), prices);
        this.discounts = Discount.allOf(situation, prices);
        this.cover = Cover.of(discounts, usages, prices);
    }

    /** The shortest time that any workload is expected to last, or else a year. */
    public static int usualMonths(Plan plan) {
        return plan.workloads().stream()
                .map(Workload::lastsMonths)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(USUAL_MONTHS);
    }

    /** For one of the plan's commitments: what the rest of the plan would leave for it, were that to last its whole term. */
    public static CommitCurve inPlaceOf(Situation situation, Commitment commitment) {
        return new Prospects(situation.with(new RemoveItem(commitment.id()).applyTo(situation.plan())))
                .curve(commitment, 12 * commitment.years());
    }

    public CommitCurve curve(Commitment template, int months) {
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
        Window horizon = Window.of(template.start(), Hours.ofMonths(months));
        Window period = situation.billingPeriod(discount.option().cloud());
        Window planned = horizon.intersect(period);
        Window sample = planned.length().compareTo(SHORTEST_SAMPLE) >= 0
                ? planned
                : period.intersect(Window.of(period.end().minus(LAST_WEEKS), LAST_WEEKS));
        return new CommitCurve(
                situation,
                prices,
                discount,
                within,
                erasBySampleAndHorizon.computeIfAbsent(List.of(sample, horizon), any -> eras(sample, horizon)),
                months);
    }

    /** The sample itself is as the plan has it. After it, it repeats under whichever commitments are then in force. */
    private List<Era> eras(Window sample, Window horizon) {
        return sample.start().equals(horizon.start())
                ? Stream.concat(
                                Stream.of(new Era(sample, sample, cover)),
                                Era.over(Window.between(sample.end(), horizon.end()), sample, discounts, usages, prices)
                                        .stream())
                        .toList()
                : Era.over(horizon, sample, discounts, usages, prices);
    }

    /**
     * The largest saving first, and those that lack a rate last.
     *
     * @param from the day on which it would start; null for as soon as the period and today allow
     */
    public List<CommitCurve> all(@Nullable LocalDate from, int months) {
        List<CommitCurve> curves = situation.catalog().rules().options(Way.COMMITMENT::equals).stream()
                .flatMap(option -> usages.stream()
                        .map(Usage::meter)
                        .distinct()
                        .filter(meter -> canBeBoughtFor(option, meter))
                        .flatMap(meter -> CommitmentTerms.YEARS.stream()
                                .map(years ->
                                        Drafts.of("new", option, years, startOf(option, from), meter, BigDecimal.ONE))))
                .distinct()
                .map(template -> curve(template, months))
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
