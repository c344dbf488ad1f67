package gpuplan.engine.matching;

import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.Function;

/** Adds up the unrounded amounts of one month's lines. A line that spans an edge of the period is shared by time. */
final class PeriodSum {
    private final Window period;
    private BigDecimal inside = BigDecimal.ZERO;
    private BigDecimal outside = BigDecimal.ZERO;
    private boolean spansAnEdge;

    PeriodSum(Window period) {
        this.period = period;
    }

    void add(BigDecimal amount, Window during) {
        if (period.contains(during.start()) && !during.end().isAfter(period.end())) {
            inside = inside.add(amount);
        } else if (during.isEmpty() || !period.overlaps(during)) {
            outside = outside.add(amount);
        } else {
            spansAnEdge = true;
            BigDecimal part = amount.multiply(
                            Hours.seconds(during.intersect(period).length()))
                    .divide(Hours.seconds(during.length()), MathContext.DECIMAL128);
            inside = inside.add(part);
            outside = outside.add(amount.subtract(part));
        }
    }

    BigDecimal exactInPeriod() {
        return inside;
    }

    Money inPeriod() {
        return new Money(inside);
    }

    /**
     * Whether some lines do not say on which side of an edge their money falls, and the month comes to exactly what
     * some planned rows do. The plan's own share is then a better one than a share by time.
     */
    boolean isSharedLike(List<PlannedCost> rows, Function<PlannedCost, PlannedCost.Amount> amount) {
        return (spansAnEdge || rows.stream().anyMatch(row -> !row.period().equals(period)))
                && Total.sum(rows, row -> amount.apply(row).whole()).known().equals(new Money(inside.add(outside)));
    }

    /** The part in the period, shared like some planned rows if {@link #isSharedLike} holds. */
    Money inPeriod(List<PlannedCost> rows, Function<PlannedCost, PlannedCost.Amount> amount) {
        return isSharedLike(rows, amount)
                ? Total.sum(rows, row -> amount.apply(row).inPeriod()).known()
                : inPeriod();
    }
}
