package gpuplan.providers.aws;

import static gpuplan.providers.bills.RowCharges.firstOf;
import static java.time.ZoneOffset.UTC;

import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.formats.bills.BillFormat.Lines;
import gpuplan.formats.bills.BillFormat.RowReader;
import gpuplan.formats.bills.Columns;
import gpuplan.formats.bills.FocusRules.Described;
import gpuplan.formats.bills.Row;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillId;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.time.Window;
import gpuplan.providers.bills.RowCharges;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an answer of {@code aws ce get-cost-and-usage}, which arrives as one row. Each group of a period is a line. */
final class CostExplorerReader implements RowReader {
    /** The services whose total may include accelerators or hosted models. */
    private static final Pattern MAY_HOLD_ACCELERATORS = Pattern.compile("^$|Elastic Compute Cloud|SageMaker|Bedrock");

    private final Catalog catalog;
    private final int results;
    private final int groupings;
    private final int nextPage;

    static Optional<RowReader> open(Columns columns, Catalog catalog) {
        return columns.has("ResultsByTime") ? Optional.of(new CostExplorerReader(columns, catalog)) : Optional.empty();
    }

    private CostExplorerReader(Columns columns, Catalog catalog) {
        this.catalog = catalog;
        results = columns.find("ResultsByTime");
        groupings = columns.find("GroupDefinitions");
        nextPage = columns.find("NextPageToken");
    }

    @Override
    public void read(Row row, Lines lines) {
        if (!row.text(nextPage).isEmpty()) {
            throw row.problem(
                    nextPage,
                    "This is only one page of the answer. Ask for fewer days in each file, and import the files together.");
        }
        JsonNode groupedBy = row.json(groupings);
        Map<Map<String, String>, Described> charges = new HashMap<>();
        for (JsonNode result : row.json(results)) {
            JsonNode period = result.path("TimePeriod");
            Window during = Window.between(
                    row.time(results, period.path("Start").asText(), UTC),
                    row.time(results, period.path("End").asText(), UTC));
            BillId bill = new BillId(
                    AwsCharges.PROVIDER, "", YearMonth.from(during.start().atZone(UTC)));
            boolean settled = !result.path("Estimated").asBoolean(true);
            for (JsonNode group : result.path("Groups")) {
                Described what = charges.computeIfAbsent(keysOf(group, groupedBy), this::describe);
                add(row, group.path("Metrics"), what, during, bill, settled, lines);
            }
            if (result.path("Groups").isEmpty() && !result.path("Total").isEmpty()) {
                add(row, result.path("Total"), describe(Map.of()), during, bill, settled, lines);
            }
        }
    }

    private void add(
            Row row, JsonNode metrics, Described what, Window during, BillId bill, boolean settled, Lines lines) {
        JsonNode billed = afterDiscounts(metrics, "UnblendedCost");
        JsonNode effective = afterDiscounts(metrics, "AmortizedCost");
        if (billed.isMissingNode() && effective.isMissingNode()) {
            throw row.problem(results, "There is no cost here. Ask for the metrics UnblendedCost and AmortizedCost.");
        }
        // Quantities in different units are added up unless the answer is grouped by usage type.
        BigDecimal quantity = what.gpuHoursPerUnit() == null ? null : amount(row, metrics.path("UsageQuantity"));
        lines.add(
                bill,
                (billed.isMissingNode() ? effective : billed).path("Unit").asText("USD"),
                settled,
                RowCharges.line(what, during, quantity, amount(row, billed), amount(row, effective)));
    }

    private static JsonNode afterDiscounts(JsonNode metrics, String metric) {
        return metrics.has("Net" + metric) ? metrics.path("Net" + metric) : metrics.path(metric);
    }

    private @Nullable BigDecimal amount(Row row, JsonNode metric) {
        return metric.isMissingNode()
                ? null
                : row.number(results, metric.path("Amount").asText());
    }

    private static Map<String, String> keysOf(JsonNode group, JsonNode groupedBy) {
        Map<String, String> keys = new HashMap<>();
        for (int index = 0; index < groupedBy.size(); index++) {
            keys.put(
                    groupedBy.path(index).path("Key").asText(),
                    group.path("Keys").path(index).asText());
        }
        return keys;
    }

    private Described describe(Map<String, String> keys) {
        String service = keys.getOrDefault("SERVICE", "");
        String usageType = keys.getOrDefault("USAGE_TYPE", "");
        String instanceType = keys.getOrDefault("INSTANCE_TYPE", "");
        String recordType = keys.getOrDefault("RECORD_TYPE", "");
        String region = keys.getOrDefault("REGION", "");
        // A tag's key is its name, a dollar sign and its value.
        String tag = keys.getOrDefault(BillCharge.TAG, "").replaceFirst("^[^$]*\\$", "");
        boolean itemized = !usageType.isEmpty()
                || !instanceType.isEmpty()
                || !tag.isEmpty()
                || !MAY_HOLD_ACCELERATORS.matcher(service).find();
        Kind kind = recordType.equals("Credit")
                ? Kind.CREDIT
                : recordType.equals("Tax") || service.equals("Tax")
                        ? Kind.TAX
                        : itemized ? Kind.USAGE : Kind.UNITEMIZED;
        BillCharge stated = BillCharge.builder(kind)
                .service(service)
                .description(firstOf(usageType, instanceType, recordType, service))
                .region(region.equals("NoRegion") ? "" : region)
                .tag(tag)
                .build();
        String purchaseType = keys.getOrDefault("PURCHASE_TYPE", "");
        Described what = AwsCharges.describe(
                stated,
                new AwsCharges.Usage(usageType, keys.getOrDefault("OPERATION", ""), instanceType + " " + purchaseType),
                catalog);
        // A reserved instance's fee and the usage that it covers both have this usage type, with the same hours.
        return usageType.contains("HeavyUsage") ? RowCharges.withoutHours(what.charge()) : what;
    }
}
