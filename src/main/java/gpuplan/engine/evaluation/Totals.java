package gpuplan.engine.evaluation;

import gpuplan.engine.checks.PurchaseChecks;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A plan's headline figures. All but {@code idle} and {@code unplaced} are after credits.
 *
 * @param expensed in the period, like {@code billed} and {@code idle}
 * @param committed the money of this period and later that can no longer be avoided, elapsed hours included
 * @param afterPeriod what the plan's items go on to expense after the period, with the rest of each commitment's term
 * @param unplaced an estimate, in no other figure, of unplaced work in paid idle time or else at its cheapest offer
 * @param gaps why the figures are incomplete, each as a short phrase; empty if they are complete
 * @param credits what credits take off {@code expensed}, as {@code creditsBilled} is what they take off {@code billed}
 * @param shortfall the part of {@code expensed} and {@code billed} that is promised spend not reached
 * @param spent the part of {@code expensed} that bills show, at hand or in closed months; null with no bill in the period
 */
public record Totals(
        Total expensed,
        Total billed,
        Total idle,
        Total committed,
        Total afterPeriod,
        Total unplaced,
        @Nullable Money budget,
        List<String> gaps,
        Money credits,
        Money creditsBilled,
        Money shortfall,
        @Nullable Money spent) {

    /** What the period expenses before credits pay any of it. */
    public Total beforeCredits() {
        return expensed.plus(Total.of(credits));
    }

    public Total billedBeforeCredits() {
        return billed.plus(Total.of(creditsBilled));
    }

    /** Paid idle time as a share, from 0 to 1, of the cost before credits. */
    public BigDecimal idleShare() {
        return idle.known().shareOf(beforeCredits().known());
    }

    public boolean complete() {
        return gaps.isEmpty();
    }

    /** Whether the figures count something that may not have been bought. Every other gap can only add to them. */
    public boolean mayFall() {
        return gaps.contains(PurchaseChecks.GAP);
    }

    /** What to say before the budget that is left: "at most ", "about ", or nothing where it is exact. */
    public String hedgeOfLeft() {
        return hedge("at most ");
    }

    /** What to say before the amount over the budget: "at least ", "about ", or nothing where it is exact. */
    public String hedgeOfExcess() {
        return hedge("at least ");
    }

    private String hedge(String bound) {
        return expensed.complete() ? "" : mayFall() ? "about " : bound;
    }

    /** Negative when the plan is over budget; empty without one. */
    public Optional<Money> budgetLeft() {
        return Optional.ofNullable(budget).map(limit -> limit.minus(expensed.known()));
    }
}
