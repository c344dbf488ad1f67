package gpuplan.model.util;

import java.math.BigDecimal;
import java.math.MathContext;

/** Division to 34 digits. */
public final class Ratios {
    private static final MathContext SHORT = new MathContext(9);
    private static final int DIGITS_IN_A_LONG = 18;

    private Ratios() {}

    /** Tries few digits first: most quotients are short, and the JDK is slow to strip trailing zeros. */
    public static BigDecimal of(BigDecimal part, BigDecimal whole) {
        if (part.signum() != 0 && part.compareTo(whole) == 0) {
            return BigDecimal.ONE;
        }
        if (part.precision() <= DIGITS_IN_A_LONG && whole.precision() <= DIGITS_IN_A_LONG) {
            BigDecimal rough = part.divide(whole, SHORT);
            if (rough.multiply(whole).compareTo(part) == 0) {
                return rough;
            }
        }
        return part.divide(whole, MathContext.DECIMAL128);
    }
}
