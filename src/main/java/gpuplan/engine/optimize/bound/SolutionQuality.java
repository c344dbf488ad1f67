package gpuplan.engine.optimize.bound;

import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * How good a plan is.
 *
 * @param cost over every item's whole life
 * @param lowerBound no plan of the same workloads, with the same fixed part, can cost less
 * @param leftOut the number of workloads without GPUs
 */
public record SolutionQuality(Total cost, Money lowerBound, int leftOut, Claim claim) {
    public static final String BOUND_ASSUMES =
            "The bound assumes that a workload's GPUs stay together, unless it is larger than one reservation or you have spread it, and that every draft has an end.";

    /** What may be said of the cost. */
    public enum Claim {
        OPTIMAL,
        WITHIN_GAP,
        /** The search is under way, and the only bound so far is too weak to mean much. */
        PENDING,
        NOTHING_PLACED,
        /** The plan does something that the bound does not cover, or that has no known cost. */
        NONE
    }

    public boolean optimal() {
        return claim == Claim.OPTIMAL;
    }

    /** The most that a better plan could save, as a share of the cost, rounded up; empty where nothing is claimed. */
    public Optional<BigDecimal> gap(int decimals) {
        return optimal() || claim == Claim.WITHIN_GAP
                ? Optional.of(
                        cost.known().minus(lowerBound).shareOf(cost.known()).setScale(decimals, RoundingMode.UP))
                : Optional.empty();
    }

    public boolean isProved() {
        return gap(0).isPresent();
    }

    /** Such as "Within 1.3% of the best possible". */
    public String proof() {
        String scope = leftOut == 0 ? "" : " for the work admitted";
        return switch (claim) {
            case OPTIMAL -> "Optimal" + scope;
            case WITHIN_GAP -> "Within " + Words.percent(gap(3).orElseThrow()) + " of the best possible" + scope;
            case PENDING -> "Its bound is being worked out";
            case NOTHING_PLACED -> leftOut == 0 ? "There is nothing to place" : "No work could be admitted";
            case NONE -> "No bound is proved for it";
        };
    }
}
