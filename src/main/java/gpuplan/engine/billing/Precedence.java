package gpuplan.engine.billing;

import gpuplan.model.money.Price;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a commitment covers use: running machines before idle ones, then the largest share saved, then the
 * lower rate.
 *
 * @param shareStillPaid the committed rate divided by the ordinary rate; null if either is unknown
 */
public record Precedence(
        boolean unpriced, boolean idle, @Nullable BigDecimal shareStillPaid, BigDecimal rate)
        implements Comparable<Precedence> {
    private static final Comparator<Precedence> ORDER = Comparator.comparing(Precedence::unpriced)
            .thenComparing(Precedence::idle)
            .thenComparing(Precedence::shareStillPaid, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(Precedence::rate);

    public static Precedence of(Meter meter, boolean idle, @Nullable Price committed) {
        Price ordinary = meter.price();
        return new Precedence(
                committed == null,
                idle,
                committed == null || ordinary == null || ordinary.dollars().signum() == 0
                        ? null
                        : committed.dollars().divide(ordinary.dollars(), MathContext.DECIMAL64),
                committed == null ? BigDecimal.ZERO : committed.dollars());
    }

    @Override
    public int compareTo(Precedence other) {
        return ORDER.compare(this, other);
    }
}
