package gpuplan.providers.azure;

import static gpuplan.providers.bills.RowCharges.firstOf;
import static java.math.BigDecimal.ZERO;
import static java.time.ZoneOffset.UTC;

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
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads one file of cost details, actual or amortized. The two have one header, and differ only in the rows of
 * commitments, so each such row gives the one cost that it can have and {@link CostDetails} settles the other.
 */
final class CostDetailsReader implements RowReader {
    private static final String[] COST = {"CostInBillingCurrency", "Cost", "PreTaxCost"};
    private static final String[] DATE = {"Date", "UsageDateTime", "UsageDate"};
    private static final DateTimeFormatter MONTH_FIRST =
            DateTimeFormatter.ofPattern("M/d/uuuu", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

    private record Day(BillId bill, String currency, boolean invoiced, Window during) {}

    private final Catalog catalog;
    private final int cost;
    private final int quantity;
    private final int date;
    private final int period;
    private final int account;
    private final int currency;
    private final int invoiceId;
    private final int chargeType;
    private final int pricingModel;
    private final int category;
    private final int meter;
    private final int product;
    private final int order;
    private final int orderName;
    private final int benefit;
    private final int reservedInstance;
    private final int region;
    private final int unit;
    private final int details;
    private final int resource;
    private final int tags;
    private final Function<Row, Day> days;
    private final Function<Row, Described> ofUnmarked;
    private final Function<Row, Described> ofMarked;

    static Optional<RowReader> open(Columns columns, Catalog catalog) {
        return columns.has("MeterCategory")
                        && Stream.of(COST).anyMatch(columns::has)
                        && Stream.of(DATE).anyMatch(columns::has)
                ? Optional.of(new CostDetailsReader(columns, catalog))
                : Optional.empty();
    }

    private CostDetailsReader(Columns columns, Catalog catalog) {
        this.catalog = catalog;
        cost = columns.find(COST);
        quantity = columns.find("Quantity", "UsageQuantity", "ConsumedQuantity");
        date = columns.find(DATE);
        period = columns.find("BillingPeriodStartDate");
        // An MCA has an invoice for each billing profile. An EA's profile is its account.
        account = columns.find("BillingProfileId", "BillingAccountId", "SubscriptionId", "SubscriptionGuid");
        currency = columns.find("BillingCurrency", "BillingCurrencyCode", "Currency");
        invoiceId = columns.find("InvoiceId");
        chargeType = columns.find("ChargeType");
        pricingModel = columns.find("PricingModel");
        category = columns.find("MeterCategory");
        meter = columns.find("MeterName");
        product = columns.find("ProductName", "Product");
        order = columns.find("ProductOrderId");
        orderName = columns.find("ProductOrderName");
        benefit = columns.find("BenefitId");
        reservedInstance = columns.find("ReservationId");
        region = columns.find("ResourceLocation", "Location");
        unit = columns.find("UnitOfMeasure");
        details = columns.find("AdditionalInfo");
        resource = columns.find("ResourceId", "InstanceId");
        tags = columns.find("Tags");
        days = columns.remembered(this::dayOf, date, period, account, currency, invoiceId);
        int[] common = {
            chargeType,
            pricingModel,
            category,
            meter,
            product,
            order,
            orderName,
            benefit,
            reservedInstance,
            region,
            unit
        };
        ofUnmarked = columns.remembered(this::chargeOf, common);
        ofMarked = columns.remembered(
                this::chargeOf,
                IntStream.concat(Arrays.stream(common), IntStream.of(details, resource, tags))
                        .toArray());
    }

    @Override
    public void read(Row row, Lines lines) {
        Day day = days.apply(row);
        boolean marked = namesItsMachine(row) || BillTags.mayHoldItem(row.text(tags));
        Described what = (marked ? ofMarked : ofUnmarked).apply(row);
        BigDecimal amount = row.numberOrZero(cost);
        boolean isFee = what.charge().kind() == Kind.COMMITMENT_FEE;
        boolean isCovered = !isFee && !what.charge().commitmentId().isEmpty();
        lines.add(
                day.bill(),
                day.currency(),
                day.invoiced(),
                RowCharges.line(
                        what, day.during(), row.number(quantity), isCovered ? ZERO : amount, isFee ? ZERO : amount));
    }

    /** Resources and their details are too many to remember, and matter only for a VM of the N series. */
    private boolean namesItsMachine(Row row) {
        return row.text(category).equalsIgnoreCase(AzureCharges.VIRTUAL_MACHINES)
                && (row.text(meter).startsWith("N") || row.text(details).contains("_N"));
    }

    private Day dayOf(Row row) {
        Instant day = dayIn(row, date);
        // An MCA's billing period is empty until it has been invoiced.
        Instant periodStart = row.text(period).isEmpty() ? day : dayIn(row, period);
        return new Day(
                new BillId(AzureCharges.PROVIDER, row.text(account), YearMonth.from(periodStart.atZone(UTC))),
                firstOf(row.text(currency), "USD"),
                !row.text(invoiceId).isEmpty(),
                Window.of(day, Duration.ofDays(1)));
    }

    private static Instant dayIn(Row row, int column) {
        String text = row.text(column);
        if (!text.contains("/")) {
            return row.time(column, text, UTC).truncatedTo(ChronoUnit.DAYS);
        }
        try {
            return LocalDate.parse(text.split(" ", 2)[0], MONTH_FIRST)
                    .atStartOfDay(UTC)
                    .toInstant();
        } catch (DateTimeException notADate) {
            throw row.problem(column, Spelling.expected("a date with its month first, such as 01/25/2027", text));
        }
    }

    private Described chargeOf(Row row) {
        String type = row.text(chargeType);
        String model = Columns.plain(row.text(pricingModel));
        boolean savingsPlan = model.equals("savingsplan") || type.equals("UnusedSavingsPlan");
        boolean committed = savingsPlan
                || model.equals("reservation")
                || type.startsWith("Unused")
                || (model.isEmpty() && !row.text(reservedInstance).isEmpty());
        Kind kind = switch (type) {
            case "", "Usage" -> Kind.USAGE;
            case "UnusedReservation", "UnusedSavingsPlan" -> Kind.UNUSED;
            case "Purchase", "Refund" -> committed ? Kind.COMMITMENT_FEE : Kind.OTHER;
            case "Tax" -> Kind.TAX;
            default -> Kind.OTHER;
        };
        String commitmentOption = savingsPlan ? "azure-savings-plan" : "azure-reserved-instance";
        String commitmentId = firstOf(row.text(benefit), row.text(order), row.text(reservedInstance), commitmentOption);
        BillCharge stated = BillCharge.builder(kind)
                .service(row.text(category))
                .description(firstOf(row.text(product), row.text(meter), row.text(orderName), type))
                .region(row.text(region))
                .option(committed && kind != Kind.USAGE ? commitmentOption : "")
                .commitmentId(committed ? AzureCharges.orderIn(commitmentId) : "")
                .tag(itemOf(row))
                .unit(row.text(unit))
                .build();
        boolean ofMachine = namesItsMachine(row);
        // A reserved instance may be for another size than the VM that it covers.
        String size = kind != Kind.USAGE ? row.text(orderName) : "";
        return AzureCharges.describe(
                stated,
                new AzureCharges.Usage(
                        row.text(category),
                        row.text(meter),
                        ofMachine ? row.text(details) + " " + size : size,
                        ofMachine ? row.text(resource) : "",
                        model.equals("spot") || row.text(meter).matches(".* (Spot|Low Priority)")),
                catalog);
    }

    /** An EA's tags are a JSON object without its braces. */
    private String itemOf(Row row) {
        String text = row.text(tags).strip();
        return BillTags.mayHoldItem(text)
                ? BillTags.item(row.json(tags, text.startsWith("{") ? text : "{" + text + "}"))
                : "";
    }
}
