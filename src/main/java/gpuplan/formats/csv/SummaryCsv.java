package gpuplan.formats.csv;

import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Summary;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Billed and expensed amounts, one row for each month and cost center (or team, cloud or option). */
public final class SummaryCsv {
    private SummaryCsv() {}

    public static CsvSheet sheet(Evaluation evaluation, Dimension dimension) {
        Summary summary = new Summary(evaluation, dimension);
        CsvSheet sheet = new CsvSheet(List.of(
                "month",
                "fiscal_quarter",
                dimension.id().replace('-', '_'),
                "billed",
                "expensed",
                "billed_in_period",
                "expensed_in_period",
                "complete",
                "currency"));
        boolean ledgerIsWhole = !evaluation.hasCostsBeyondLedger();
        for (YearMonth month : summary.months()) {
            for (String key : summary.keys()) {
                Summary.Cell cell = summary.cell(key, month);
                if (!cell.rows().isEmpty()) {
                    sheet.row(
                            month,
                            evaluation.plan().fiscalQuarter(month),
                            key,
                            amount(cell.billed()),
                            amount(cell.expensed()),
                            amount(cell.billedInPeriod()),
                            amount(cell.expensedInPeriod()),
                            ledgerIsWhole && cell.expensed().complete(),
                            Money.CURRENCY);
                }
            }
        }
        return sheet;
    }

    private static @Nullable Money amount(Total total) {
        return total.isUnknown() ? null : total.known();
    }
}
