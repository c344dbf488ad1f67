package gpuplan.engine.commitments;

import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.money.Money;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Commitment;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commitments that could be bought for what a plan leaves uncovered. */
public final class CommitmentCandidates {
    /** If less of the period than this follows a commitment's start, the period's last four weeks are the sample. */
    private static final Duration SHORTEST_SAMPLE = Duration.ofDays(7);

    private static final Duration LAST_WEEKS = Duration.ofDays(28);
    private final PlanningInputs inputs;
    private final Prices prices;
    private final List<Usage> usages;
    private final Projection projection;

    public CommitmentCandidates(PlanningInputs inputs, Repetition repetition) {
        Schedule schedule = new Schedule(inputs);
        this.inputs = inputs;
        this.prices = new Prices(inputs);
        this.usages = Metering.coverable(schedule, prices);
        this.projection = new Projection(schedule, prices, usages, repetition);
    }

    /**
     * The curve for one of the plan's own commitments, as if it were still to be bought. Lasting demand with no stated
     * end is taken to last for its whole term.
     */
    public static CommitCurve inPlaceOf(PlanningInputs inputs, Commitment commitment) {
        PlanningInputs without = inputs.with(new RemoveItems(commitment.id()).applyTo(inputs.plan()));
        return new CommitmentCandidates(without, Repetition.ofLastingDemand(12 * commitment.years())).curve(commitment);
    }

    public CommitCurve curve(Commitment template) {
        ResolvedCommitment commitment = ResolvedCommitment.of(inputs, prices, template);
        // A commitment that is sold only with a reservation is sized for the reservations alone.
        boolean attached = !commitment.terms().attachedTo().isEmpty();
        List<Usage> within = usages.stream()
                .filter(usage -> commitment.covers(usage.meter()))
                .filter(usage -> !attached
                        || inputs.purchaseModel(usage.meter().offering()).reserves())
                .toList();
        int months = projection.monthsFrom(template.start());
        Window horizon = Window.of(template.start(), Hours.ofMonths(months));
        Window sample = sampleOf(horizon, commitment.option().provider());
        return new CommitCurve(inputs, prices, commitment, within, projection, sample, months);
    }

    private Window sampleOf(Window horizon, Provider provider) {
        Window period = inputs.billingPeriod(provider);
        Window planned = horizon.intersect(period);
        return planned.length().compareTo(SHORTEST_SAMPLE) >= 0
                ? planned
                : period.intersect(Window.of(period.end().minus(LAST_WEEKS), LAST_WEEKS));
    }

    /** What some curves assume about all the plan's use. With no curves, only the work that is left out, if any. */
    public String assumptionOf(List<CommitCurve> curves) {
        if (curves.isEmpty()) {
            return projection.leftOut();
        }
        CommitCurve first = curves.get(0);
        ZoneId zone = first.commitment().option().billingZone();
        return projection.assumption(usages, first.sample(), zone);
    }

    /**
     * The largest saving first, and those that lack a rate last.
     *
     * @param from the day on which it would start; null for as soon as the period and today allow
     */
    public List<CommitCurve> all(@Nullable LocalDate from) {
        Comparator<CommitCurve> bySaving = Comparator.comparing(
                curve -> curve.bestIfPriced().map(curve::saving).orElse(null),
                Comparator.nullsLast(Comparator.<Money>reverseOrder()));
        return inputs.rules().options(PurchaseModel::isCommitment).stream()
                .flatMap(option -> usages.stream()
                        .map(Usage::meter)
                        .distinct()
                        .filter(meter -> canBeBoughtFor(option, meter))
                        .flatMap(meter -> CommitmentTerms.YEARS.stream()
                                .map(years -> CommitmentDrafts.of(
                                        "new", option, years, startOf(option, from), meter, BigDecimal.ONE))))
                .distinct()
                .map(this::curve)
                .filter(CommitCurve::hasDemand)
                .sorted(bySaving)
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
        Instant first = CommitmentDrafts.firstStart(inputs, option);
        return from == null
                ? first
                : Instants.later(first, from.atStartOfDay(option.billingZone()).toInstant());
    }
}
