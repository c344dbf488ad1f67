package gpuplan.formats.focus;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.billing.PeriodSplit;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a ledger row would cost without its commitment and without the plan's discount, which FOCUS asks for beside its real cost. */
final class RowCosts {
    private RowCosts() {}

    /** At the user's prices, before any commitment; null if it is unknown. */
    static @Nullable Money contracted(LedgerRow row) {
        if (row.covered() != null) {
            Total total = Formula.sum(uncovered(row).stream()
                    .<Formula>map(use -> new Formula.Part(row.share(), use))
                    .toList());
            return total.complete() ? total.known() : null;
        }
        PeriodSplit amount = row.key().charge() == Charge.PURCHASE ? row.billed() : row.expensed();
        return amount == null ? null : amount.whole();
    }

    /** The contracted cost before the plan's discount on the list price. A price of the user's own claims no saving. */
    static @Nullable Money listed(LedgerRow row) {
        Money contracted = contracted(row);
        BigDecimal after = BigDecimal.ZERO;
        BigDecimal before = BigDecimal.ZERO;
        for (Formula formula : uncovered(row)) {
            Price price = formula.price();
            BigDecimal amount = formula.scaledDollars();
            if (price != null && amount != null) {
                after = after.add(amount);
                before = before.add(amount.divide(BigDecimal.ONE.subtract(price.discount()), MathContext.DECIMAL128));
            }
        }
        return contracted == null || after.signum() == 0
                ? contracted
                : Money.ofRatio(contracted.dollars().multiply(before), after);
    }

    /** The row's formulas, at the price that would apply with no commitment. */
    private static List<Formula> uncovered(LedgerRow row) {
        LedgerRow.Covered covered = row.covered();
        return row.formulas().stream()
                .map(formula -> covered != null && formula instanceof Formula.Metered use
                        ? new Formula.Metered(use.unitSeconds(), use.unit(), covered.without())
                        : formula)
                .toList();
    }
}
