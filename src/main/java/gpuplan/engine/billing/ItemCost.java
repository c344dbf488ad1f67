package gpuplan.engine.billing;

import gpuplan.model.money.Total;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The whole-life cost of a reservation, of a workload's pay-as-you-go runs and transfers, or of another cost.
 *
 * @param committed what would be spent or owed if it were cancelled now
 */
public record ItemCost(String id, List<Line> lines, Total total, Total committed, List<LedgerRow> rows) {
    /** One part of the cost. The label says what it is for. */
    public record Line(String label, Formula formula) {}

    public Total expensed(Predicate<Account> wanted) {
        return rows.stream()
                .filter(row -> wanted.test(row.account()))
                .map(LedgerRow::expensedTotal)
                .reduce(Total.ZERO, Total::plus);
    }

    public Total idle() {
        return expensed(account -> account.charge() == Charge.IDLE);
    }

    public BigDecimal gpuHours(Predicate<Account> wanted) {
        return rows.stream()
                .filter(row -> wanted.test(row.account()))
                .map(LedgerRow::gpuHours)
                .filter(Objects::nonNull)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** An item that costs the sum of its lines, rounded once, and is billed as it passes. */
    static ItemCost of(String id, List<Line> lines, Total committed, Apportionment shares) {
        Total total = Formula.sum(lines.stream().map(Line::formula).toList());
        return new ItemCost(
                id, List.copyOf(lines), total, committed, List.copyOf(shares.rows(total.known(), true, true)));
    }
}
