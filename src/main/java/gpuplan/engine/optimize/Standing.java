package gpuplan.engine.optimize;

import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * How good a plan is.
 *
 * @param cost over every item's whole life
 * @param lowerBound below which no plan of the same workloads can cost, with the same fixed part
 * @param leftOut the number of workloads without GPUs
 */
public record Standing(Total cost, Money lowerBound, int leftOut, boolean optimal) {
    /** The most that a better plan could save, as a share of the cost. */
    public double gap() {
        return optimal
                ? 0
                : cost.known().minus(lowerBound).shareOf(cost.known()).abs().doubleValue();
    }

    /** Such as "Within 1.3% of the best possible". It rounds up. */
    public String proof() {
        return (optimal
                        ? "Optimal"
                        : "Within " + Words.percent(BigDecimal.valueOf(gap()).setScale(3, RoundingMode.UP))
                                + " of the best possible")
                + (leftOut == 0 ? "" : " for the work admitted");
    }
}
