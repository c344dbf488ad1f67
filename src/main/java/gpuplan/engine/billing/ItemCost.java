package gpuplan.engine.billing;

import gpuplan.engine.pricing.Formula;
import gpuplan.model.money.Total;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The whole-life cost of a reservation, of a workload's pay-as-you-go runs and transfers, or of another cost.
 *
 * @param committed what can no longer be avoided, of its money in the period and after it
 */
public record ItemCost(String id, List<Line> lines, Total total, Total committed, List<LedgerRow> rows) {
    /** One part of the cost. The label says what it is for. */
    public record Line(String label, Formula formula) {}

    public Total expensed(Predicate<LedgerKey> wanted) {
        return rows.stream()
                .filter(row -> wanted.test(row.key()))
                .map(LedgerRow::expensedTotal)
                .reduce(Total.ZERO, Total::plus);
    }

    public Total idle() {
        return expensed(key -> key.charge() == Charge.IDLE);
    }

    /** The GPU-hours that are paid for inside the period, used or idle. */
    public BigDecimal gpuHoursInPeriod() {
        return rows.stream().map(LedgerRow::gpuHoursInPeriod).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    public BigDecimal gpuHours(Predicate<LedgerKey> wanted) {
        return rows.stream()
                .filter(row -> wanted.test(row.key()))
                .map(LedgerRow::gpuHours)
                .filter(Objects::nonNull)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** An item that costs the sum of its lines, rounded once, and is billed as it passes. */
    static ItemCost of(String id, List<Line> lines, Apportionment shares) {
        return of(id, lines, shares.rows(true, true));
    }

    static ItemCost of(String id, List<Line> lines, List<LedgerRow> rows) {
        return new ItemCost(
                id,
                List.copyOf(lines),
                Formula.sum(lines.stream().map(Line::formula).toList()),
                Total.sum(rows, LedgerRow::committed),
                rows);
    }

    static ItemCost nothing(String id) {
        return new ItemCost(id, List.of(), Total.ZERO, Total.ZERO, List.of());
    }

    /** With rows for a payment up front before the others. */
    ItemCost after(List<LedgerRow> purchase) {
        return new ItemCost(id, lines, total, committed, Lists.concat(purchase, rows));
    }
}
