package gpuplan.engine.commit;

import gpuplan.engine.billing.Cover;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.RemoveItem;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Commitment;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The commitments that could be bought for what a plan leaves uncovered. */
public final class Prospects {
    private final Situation situation;
    private final Prices prices;
    private final List<Cover.Uncovered> uncovered;

    public Prospects(Situation situation) {
        this.situation = situation;
        this.prices = new Prices(situation);
        this.uncovered = Metering.uncovered(new Schedule(situation), prices);
    }

    /** For one of the plan's commitments: what the rest of the plan would leave for it, were that to last its whole term. */
    public static CommitCurve inPlaceOf(Situation situation, Commitment commitment) {
        return new Prospects(situation.with(new RemoveItem(commitment.id()).applyTo(situation.plan())))
                .curve(commitment, 12 * commitment.years());
    }

    public CommitCurve curve(Commitment template, int months) {
        // One that is sold only with a reservation is sized for the reservations alone.
        boolean attached = !situation
                .catalog()
                .rules()
                .option(template.option())
                .commitmentTerms()
                .attachedTo()
                .isEmpty();
        return new CommitCurve(
                situation,
                prices,
                Lists.without(
                        uncovered,
                        rest -> attached
                                && !situation
                                        .catalog()
                                        .rules()
                                        .find(rest.meter().offering().option())
                                        .filter(option -> option.way().reserves())
                                        .isPresent()),
                template,
                months);
    }

    /**
     * The largest saving first, and those that lack a rate last.
     *
     * @param from the day on which it would start; null for as soon as the period and today allow
     */
    public List<CommitCurve> all(@Nullable LocalDate from, int months) {
        List<CommitCurve> curves = situation.catalog().rules().options(Way.COMMITMENT::equals).stream()
                .flatMap(option -> uncovered.stream()
                        .map(Cover.Uncovered::meter)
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
