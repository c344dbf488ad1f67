package gpuplan.formats.csv;

import gpuplan.engine.billing.LedgerKey;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ledger as a long table that pivots well: one row for each month, item, workload, charge, rate and commitment. */
public final class LedgerCsv {
    private static final List<String> COLUMNS = List.of(
            "month",
            "fiscal_quarter",
            "cost_center",
            "team",
            "workload",
            "item",
            "cloud",
            "region",
            "option",
            "machine",
            "status",
            "charge",
            "gpu_hours",
            "rate",
            "price_date",
            "billed",
            "expensed",
            "currency",
            "billed_in_period",
            "expensed_in_period",
            "commitment");

    private LedgerCsv() {}

    public static CsvSheet sheet(Evaluation evaluation) {
        CsvSheet sheet = new CsvSheet(COLUMNS);
        for (LedgerRow row : evaluation.ledger().rows()) {
            LedgerKey key = row.key();
            Offering offering = key.offering();
            Price price = row.price();
            sheet.row(
                    row.month(),
                    evaluation.plan().fiscalQuarter(row.month()),
                    key.costCenter(),
                    key.team(),
                    key.workload(),
                    key.item(),
                    key.cloud(),
                    offering.region(),
                    offering.option(),
                    offering.machine(),
                    key.status(),
                    key.charge().id(),
                    row.gpuHours(),
                    row.rate(),
                    price == null ? null : price.asOf(),
                    row.billed() == null ? null : row.billed().whole(),
                    row.expensed() == null ? null : row.expensed().whole(),
                    Money.CURRENCY,
                    cellOf(evaluation.ledger().billedInPeriod(row)),
                    cellOf(evaluation.ledger().expensedInPeriod(row)),
                    evaluation.ledger().commitmentOf(row));
        }
        return sheet;
    }

    private static @Nullable Money cellOf(Total amount) {
        return amount.complete() ? amount.known() : null;
    }
}
