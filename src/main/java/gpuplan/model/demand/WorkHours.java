package gpuplan.model.demand;

import gpuplan.model.time.Hours;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;

/**
 * How long a workload lasts, in clock hours on its own accelerator.
 *
 * @param worstCase the same as {@code expected} where the user has given none
 */
public record WorkHours(BigDecimal expected, BigDecimal worstCase) {
    public Duration length() {
        return Hours.toDuration(expected);
    }

    /** The time that the worst case adds. */
    public Duration overrun() {
        return Hours.toDuration(worstCase.subtract(expected));
    }

    /** The overrun as a share of the expected hours: 0.25 for 100 hours that may be 125. */
    public double overrunShare() {
        return worstCase.doubleValue() / expected.doubleValue() - 1;
    }

    /** A part of the work at its worst, rounded up to a second: 40 of 100 hours that may be 125 take 50. */
    public Duration atWorst(Duration part) {
        return Hours.ofSeconds(Hours.seconds(part).multiply(worstCase).divide(expected, 0, RoundingMode.CEILING));
    }
}
