package gpuplan.model.bills;

import gpuplan.model.text.Words;
import java.math.BigDecimal;

/** The limits of the user's rate for a bill's currency, in dollars for one unit. Beyond them it is a typing mistake. */
public final class ExchangeRate {
    private static final BigDecimal LOWEST = new BigDecimal("0.000001");
    private static final BigDecimal HIGHEST = BigDecimal.valueOf(1000);

    /** What a refusal says is expected. */
    public static final String RANGE = "a number from " + LOWEST.toPlainString() + " to " + Words.number(HIGHEST);

    private ExchangeRate() {}

    public static boolean isInRange(BigDecimal dollarsPerUnit) {
        return dollarsPerUnit.compareTo(LOWEST) >= 0 && dollarsPerUnit.compareTo(HIGHEST) <= 0;
    }
}
