package gpuplan.engine.billing;

import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One month of one charge.
 *
 * @param gpuHours those paid for; null where there are none, or the machine is unknown
 * @param rate dollars per node-hour; for a fee, what it works out at
 * @param billed null without a price, like {@code expensed}
 * @param during the time over which the expense accrues
 * @param formulas the arithmetic of the whole costs of which this row is a part
 * @param share this row's part of those costs, from 0 to 1
 */
public record LedgerRow(
        YearMonth month,
        Account account,
        @Nullable BigDecimal gpuHours,
        @Nullable BigDecimal rate,
        @Nullable Amount billed,
        @Nullable Amount expensed,
        Window during,
        List<Formula> formulas,
        BigDecimal share) {

    public @Nullable Price price() {
        return formulas.get(0).price();
    }

    public Total billedTotal() {
        return Total.of(billed == null ? null : billed.whole());
    }

    public Total expensedTotal() {
        return Total.of(expensed == null ? null : expensed.whole());
    }

    /** Such as {@code 83.3333% of (2 nodes × 48 h × $47.757 = $4,584.67)}. */
    public String arithmetic() {
        Total whole = Formula.sum(formulas);
        String sum = formulas.stream().map(Formula::text).collect(Collectors.joining(" + "))
                + (whole.complete() ? " = " + whole.exact() : "");
        return share.compareTo(BigDecimal.ONE) == 0
                ? sum
                : Words.number(share.movePointRight(2), 7) + "% of (" + sum + ")";
    }
}
