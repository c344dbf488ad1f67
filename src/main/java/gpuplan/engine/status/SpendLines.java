package gpuplan.engine.status;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.SpendCurve;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Baseline;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cumulative dollars expensed, after credits, at the end of each day of the period.
 *
 * @param forecast bills where there are any, and the plan elsewhere
 * @param daysPast how many of the days are over
 * @param daysBilled how many of the days bills reach; the past after them is only planned
 * @param billsAlone whether bills are all of those days' spend, with nothing from the plan
 * @param approved empty without a baseline
 * @param low with {@code high}, a band that opens from today to the costs between which 8 trials in 10 end; empty until
 *     they have run, and if they do not differ
 */
public record SpendLines(
        LocalDate firstDay,
        List<Double> forecast,
        int daysPast,
        int daysBilled,
        boolean billsAlone,
        List<Double> approved,
        @Nullable Money budget,
        List<Double> low,
        List<Double> high) {

    static SpendLines of(Evaluation evaluation) {
        SpendCurve curve = SpendCurve.of(evaluation);
        int days = curve.expensed().size();
        LocalDate first = curve.firstDay();
        long past = ChronoUnit.DAYS.between(first, evaluation.inputs().today());
        long billed = billsThrough(evaluation)
                .map(last -> ChronoUnit.DAYS.between(first, last) + 1)
                .orElse(0L);
        int daysBilled = (int) Math.max(0, Math.min(days, billed));
        Money spent = evaluation.totals().spent();
        return new SpendLines(
                first,
                curve.expensed(),
                (int) Math.max(0, Math.min(days, past)),
                daysBilled,
                spent != null
                        && daysBilled > 0
                        && curve.expensed().get(daysBilled - 1)
                                        - spent.dollars().doubleValue()
                                < 1,
                approved(evaluation, first, days),
                evaluation.totals().budget(),
                List.of(),
                List.of());
    }

    /** The last day, by its provider's clock, of the bills at hand or of those that months were closed on. */
    private static Optional<LocalDate> billsThrough(Evaluation evaluation) {
        PlanningInputs inputs = evaluation.inputs();
        Stream<LocalDate> atHand = evaluation.ledger().actuals().months().stream()
                .filter(month -> !month.covered().isEmpty())
                .map(month -> Days.last(month.covered().end(), inputs.billingZone(month.provider())));
        Stream<LocalDate> closed = evaluation.plan().closings().stream()
                .flatMap(closing -> closing.covered().stream())
                .filter(time -> time.item().isEmpty())
                .map(time -> Days.last(time.to(), inputs.billingZone(time.provider())));
        return Stream.concat(atHand, closed).max(Comparator.naturalOrder());
    }

    /** The baseline's plan is costed again to learn when its money falls, and then scaled to the total that was frozen. */
    private static List<Double> approved(Evaluation evaluation, LocalDate first, int days) {
        if (evaluation.plan().baselines().isEmpty()) {
            return List.of();
        }
        Baseline baseline = Lists.last(evaluation.plan().baselines());
        SpendCurve curve = SpendCurve.of(
                baseline.plan(),
                Ledger.of(
                        new PlanningInputs(baseline.plan(), evaluation.inputs().catalog(), baseline.frozenAt())));
        List<Double> points = curve.expensed();
        double whole = Lists.last(points);
        double frozen = baseline.figures().expensed().known().dollars().doubleValue();
        long offset = ChronoUnit.DAYS.between(curve.firstDay(), first);
        return LongStream.range(offset, offset + days)
                .map(day -> Math.min(day, points.size() - 1L))
                .mapToObj(day -> day < 0
                        ? 0
                        : whole < 1 ? frozen * (day + 1) / points.size() : points.get((int) day) * frozen / whole)
                .toList();
    }

    /** One of the lines at the end of yesterday. */
    Money soFar(List<Double> line) {
        return daysPast == 0 ? Money.ZERO : new Money(BigDecimal.valueOf(line.get(daysPast - 1)));
    }

    SpendLines ending(Money least, Money most) {
        return daysPast == forecast.size() || least.equals(most)
                ? this
                : new SpendLines(
                        firstDay,
                        forecast,
                        daysPast,
                        daysBilled,
                        billsAlone,
                        approved,
                        budget,
                        toward(least),
                        toward(most));
    }

    /** The forecast, bent to end at another cost. Each day takes its share of the spend that is still to come. */
    private List<Double> toward(Money end) {
        double now = daysPast == 0 ? 0 : forecast.get(daysPast - 1);
        double ahead = Lists.last(forecast) - now;
        double gap = end.dollars().doubleValue() - Lists.last(forecast);
        return IntStream.range(0, forecast.size())
                .mapToObj(day -> forecast.get(day)
                        + gap
                                * (day < daysPast
                                        ? 0
                                        : ahead < 1
                                                ? (day + 1.0 - daysPast) / (forecast.size() - daysPast)
                                                : (forecast.get(day) - now) / ahead))
                .toList();
    }

    public String caption() {
        return "expensed, after credits" + (low.isEmpty() ? "" : "; 8 trials in 10 end in the band");
    }
}
