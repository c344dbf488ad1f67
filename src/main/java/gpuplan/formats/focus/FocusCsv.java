package gpuplan.formats.focus;

import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.formats.csv.CsvSheet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ledger in FOCUS 1.2 columns. FOCUS describes past spend and has no forecasts, so this is no conformant data set. */
public final class FocusCsv {
    private static final List<String> COLUMNS = List.of(
            "BilledCost",
            "BillingAccountId",
            "BillingAccountName",
            "BillingCurrency",
            "BillingPeriodEnd",
            "BillingPeriodStart",
            "CapacityReservationId",
            "CapacityReservationStatus",
            "ChargeCategory",
            "ChargeClass",
            "ChargeDescription",
            "ChargeFrequency",
            "ChargePeriodEnd",
            "ChargePeriodStart",
            "CommitmentDiscountCategory",
            "CommitmentDiscountId",
            "CommitmentDiscountName",
            "CommitmentDiscountQuantity",
            "CommitmentDiscountStatus",
            "CommitmentDiscountType",
            "CommitmentDiscountUnit",
            "ContractedCost",
            "EffectiveCost",
            "InvoiceIssuerName",
            "ListCost",
            "PricingCategory",
            "PricingQuantity",
            "PricingUnit",
            "ProviderName",
            "PublisherName",
            "RegionId",
            "RegionName",
            "ServiceCategory",
            "ServiceName",
            "x_CostCenter",
            "x_BookingStatus",
            "x_PriceAsOf",
            "x_PriceBasis",
            "x_Month",
            "x_Team",
            "x_Workload",
            "x_Item",
            "x_Option",
            "x_Machine",
            "x_BilledCostInPeriod",
            "x_EffectiveCostInPeriod",
            "x_Complete");

    private FocusCsv() {}

    public static CsvSheet sheet(Evaluation evaluation) {
        CsvSheet sheet = new CsvSheet(COLUMNS);
        List<LedgerRow> rows = new ArrayList<>(Instalments.of(evaluation.ledger()));
        rows.addAll(evaluation.ledger().rows());
        rows.sort(Comparator.comparing(LedgerRow::month));
        for (LedgerRow row : rows) {
            Map<String, @Nullable Object> cells = new FocusRow(evaluation, row).cells();
            sheet.row(COLUMNS.stream().map(cells::get).toArray());
        }
        return sheet;
    }
}
