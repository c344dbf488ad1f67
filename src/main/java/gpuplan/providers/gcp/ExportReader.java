package gpuplan.providers.gcp;

import static gpuplan.providers.bills.RowCharges.firstOf;
import static java.math.BigDecimal.ZERO;
import static java.time.ZoneOffset.UTC;

import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Spelling;
import gpuplan.formats.bills.BillFormat.Lines;
import gpuplan.formats.bills.BillFormat.RowReader;
import gpuplan.formats.bills.BillTags;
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
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the billing export to BigQuery, standard or detailed, whether nested or flattened by the user's own query. */
final class ExportReader implements RowReader {
    private static final String START = "usage_start_time";
    private static final String[] INVOICE_MONTH = {"invoice.month", "month"};
    private static final String SYSTEM = "compute.googleapis.com/";
    private static final Pattern MONTH = Pattern.compile("(\\d{4})-?(0[1-9]|1[0-2])(?:-\\d\\d)?");

    /** The sums of a row's credits, which are negative. */
    private record Credits(BigDecimal discounts, BigDecimal promotions) {
        static final Credits NONE = new Credits(ZERO, ZERO);

        Credits plus(String type, BigDecimal amount) {
            return GcpCharges.isPromotion(type)
                    ? new Credits(discounts, promotions.add(amount))
                    : new Credits(discounts.add(amount), promotions);
        }
    }

    private record Charge(Described what, BillCharge promotion) {
        Charge tagged(String tag) {
            return tag.isEmpty()
                    ? this
                    : new Charge(
                            new Described(what.charge().withTag(tag), what.gpuHoursPerUnit()), promotion.withTag(tag));
        }
    }

    private final Catalog catalog;
    private final ZoneId zone;
    private final int start;
    private final int end;
    private final int cost;
    private final int quantity;
    private final int currency;
    private final int account;
    private final int month;
    private final int costType;
    private final int service;
    private final int sku;
    private final int region;
    private final int unit;
    private final int commitment;
    private final int tag;
    private final int labels;
    private final int systemLabels;
    private final int labelKey;
    private final int labelValue;
    private final int credits;
    private final int creditType;
    private final int creditName;
    private final Function<Row, BillId> bills;
    private final Function<Row, Charge> charges;
    private final Function<Row, String> items;

    /** The columns that tell one usage from another, in a file that may have a row for each credit; else none. */
    private final int[] identity;

    /** The columns that a query has if it joins on a list of keys and values, other than the labels. */
    private final int[] joinedKeys;

    private final Map<Integer, String> firstKeyByColumn = new HashMap<>();

    private List<String> lastUsage = List.of();

    /** Each credit's amount as it is written, by its type and name. */
    private final Map<String, String> creditsOfLastUsage = new HashMap<>();

    static Optional<RowReader> open(Columns columns, Catalog catalog) {
        return columns.has(START, "cost") && (columns.has("sku.description") || columns.has("sku"))
                ? Optional.of(new ExportReader(columns, catalog))
                : Optional.empty();
    }

    private ExportReader(Columns columns, Catalog catalog) {
        this.catalog = catalog;
        zone = GcpCharges.zone(catalog);
        start = columns.find(START);
        end = columns.find("usage_end_time", START);
        cost = columns.find("cost");
        quantity = columns.find("usage.amount_in_pricing_units", "amount_in_pricing_units");
        currency = columns.find("currency");
        account = columns.find("billing_account_id");
        month = Stream.of(INVOICE_MONTH).anyMatch(columns::has) ? columns.find(INVOICE_MONTH) : Columns.NONE;
        costType = columns.find("cost_type");
        service = columns.find("service.description", "service");
        sku = columns.find("sku.description", "sku");
        region = columns.find("location.region", "region");
        unit = columns.find("usage.pricing_unit", "pricing_unit");
        commitment = columns.find("subscription.instance_id");
        tag = columns.find(BillCharge.TAG, "label." + BillCharge.TAG, "labels." + BillCharge.TAG);
        labels = columns.find("labels");
        systemLabels = columns.find("system_labels");
        labelKey = columns.find("labels.key", "label.key");
        labelValue = columns.find("labels.value", "label.value");
        credits = columns.find("credits", "credits.amount", "credit.amount", "total_credits");
        creditType = columns.find("credits.type", "credit.type");
        creditName = columns.find("credits.name", "credit.name", "credits.id", "credit.id");
        identity = creditType == Columns.NONE && creditName == Columns.NONE
                ? new int[0]
                : new int[] {
                    start, sku, region, cost, quantity, columns.find("project.id"), columns.find("resource.name")
                };
        joinedKeys = Stream.of("system_labels.key", "project.labels.key", "tags.key")
                .mapToInt(columns::find)
                .filter(column -> column != Columns.NONE)
                .toArray();
        bills = columns.remembered(this::billOf, account, month, month == Columns.NONE ? start : Columns.NONE);
        charges = columns.remembered(
                this::chargeOf,
                costType,
                service,
                sku,
                region,
                unit,
                commitment,
                tag,
                labelKey,
                labelValue,
                systemLabels);
        items = columns.remembered(row -> BillTags.item(listIn(row, labels)), labels);
    }

    @Override
    public void read(Row row, Lines lines) {
        for (int column : joinedKeys) {
            String key = row.text(column);
            if (!key.isEmpty()
                    && !firstKeyByColumn.computeIfAbsent(column, any -> key).equals(key)) {
                throw joinsOnLabels(row, column);
            }
        }
        BillId bill = bills.apply(row);
        String code = firstOf(row.text(currency), "USD");
        Charge charge = charges.apply(row).tagged(BillTags.mayHoldItem(row.text(labels)) ? items.apply(row) : "");
        Window during = row.during(start, end, UTC);
        Credits credited = creditsOf(row);
        boolean repeated = identity.length > 0 && repeatsUsageForAnotherCredit(row);
        BigDecimal net =
                repeated ? credited.discounts() : row.numberOrZero(cost).add(credited.discounts());
        // The export never says that a month has been invoiced.
        lines.add(
                bill,
                code,
                false,
                RowCharges.line(charge.what(), during, repeated ? ZERO : row.number(quantity), net, net));
        BigDecimal promotions = credited.promotions();
        if (promotions.signum() != 0) {
            lines.add(bill, code, false, RowCharges.part(charge.promotion(), during, promotions, promotions));
        }
    }

    /** A query that joins on credits repeats a usage, with its cost, once for each of them. */
    private boolean repeatsUsageForAnotherCredit(Row row) {
        String credit = row.text(creditType) + row.text(creditName);
        if (credit.isEmpty()) {
            lastUsage = List.of();
            return false;
        }
        List<String> usage = Arrays.stream(identity).mapToObj(row::text).toList();
        String amount = row.text(credits);
        if (usage.equals(lastUsage)
                && row.text(creditName).isEmpty()
                && !creditsOfLastUsage.getOrDefault(credit, amount).equals(amount)) {
            throw row.problem(
                    creditType,
                    "This may be a second credit on the row above, or a cost of its own. Add credits.name to the query.");
        }
        boolean repeats = usage.equals(lastUsage) && !creditsOfLastUsage.containsKey(credit);
        if (!repeats) {
            lastUsage = usage;
            creditsOfLastUsage.clear();
        }
        creditsOfLastUsage.put(credit, amount);
        return repeats;
    }

    private Credits creditsOf(Row row) {
        String text = row.text(credits);
        if (text.isEmpty() || text.equals("[]")) {
            return Credits.NONE;
        }
        if (!text.startsWith("[") && !text.startsWith("{")) {
            return Credits.NONE.plus(row.text(creditType), row.numberOrZero(credits));
        }
        Credits sum = Credits.NONE;
        JsonNode listOrOne = listIn(row, credits);
        for (JsonNode credit : listOrOne.isObject() ? List.of(listOrOne) : listOrOne) {
            sum = sum.plus(
                    credit.path("type").asText(""),
                    row.number(credits, credit.path("amount").asText("0")));
        }
        return sum;
    }

    /** A script in Python writes a list with single quotes, and None for null. */
    private static JsonNode listIn(Row row, int column) {
        return row.json(column, row.text(column).replace("': None", "': null"));
    }

    private BillId billOf(Row row) {
        if (month == Columns.NONE) {
            return new BillId(
                    GcpCharges.PROVIDER,
                    row.text(account),
                    YearMonth.from(row.time(start, UTC).atZone(zone)));
        }
        Matcher parts = MONTH.matcher(row.text(month));
        if (!parts.matches()) {
            throw row.problem(month, Spelling.expected("an invoice month such as 202701", row.text(month)));
        }
        return new BillId(
                GcpCharges.PROVIDER,
                row.text(account),
                YearMonth.of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))));
    }

    private static BadInputException joinsOnLabels(Row row, int keyColumn) {
        return row.problem(
                keyColumn,
                "The query joins on labels, which repeats a row's cost for each of them. Export the table as it is,"
                        + " as JSON or Parquet.");
    }

    private Charge chargeOf(Row row) {
        String key = row.text(labelKey);
        if (!key.isEmpty() && !key.equals(BillCharge.TAG)) {
            throw joinsOnLabels(row, labelKey);
        }
        JsonNode system = listIn(row, systemLabels);
        Kind kind = GcpCharges.kindOf(row.text(costType));
        boolean unused =
                BillTags.value(system, SYSTEM + "is_unused_reservation").equalsIgnoreCase("true");
        BillCharge stated = BillCharge.builder(kind == Kind.USAGE && unused ? Kind.UNUSED : kind)
                .service(row.text(service))
                .description(row.text(sku))
                .region(row.text(region))
                .reservationId(RowCharges.lastPart(BillTags.value(system, SYSTEM + "reservation_name")))
                .commitmentId(RowCharges.lastPart(row.text(commitment)))
                .tag(firstOf(row.text(tag), key.isEmpty() ? "" : row.text(labelValue)))
                .unit(row.text(unit))
                .build();
        Described what = GcpCharges.describe(stated, BillTags.value(system, SYSTEM + "machine_spec"), catalog);
        return new Charge(what, GcpCharges.promotionOn(what.charge()));
    }
}
