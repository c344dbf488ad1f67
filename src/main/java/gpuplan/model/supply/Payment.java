package gpuplan.model.supply;

import gpuplan.model.text.Keyword;
import java.math.BigDecimal;

/** When a commitment is paid. */
public enum Payment implements Keyword {
    MONTHLY("0"),
    PARTIAL("0.5"),
    UPFRONT("1");

    private final BigDecimal shareUpFront;

    Payment(String shareUpFront) {
        this.shareUpFront = new BigDecimal(shareUpFront);
    }

    public BigDecimal shareUpFront() {
        return shareUpFront;
    }

    /** The share of each hour that is invoiced as it passes. */
    public BigDecimal shareAsItPasses() {
        return BigDecimal.ONE.subtract(shareUpFront);
    }
}
