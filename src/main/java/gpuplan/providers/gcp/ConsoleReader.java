package gpuplan.providers.gcp;

import static gpuplan.providers.bills.RowCharges.firstOf;
import static java.math.BigDecimal.ZERO;

import gpuplan.formats.BadInputException;
import gpuplan.formats.bills.BillFormat.Lines;
import gpuplan.formats.bills.BillFormat.RowReader;
import gpuplan.formats.bills.Columns;
import gpuplan.formats.bills.FocusRules.Described;
import gpuplan.formats.bills.Row;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.BillLine;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.time.Window;
import gpuplan.providers.bills.RowCharges;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the CSVs of the console's Cost table and Reports pages, and holds their rows against their own total. */
final class ConsoleReader implements RowReader {
    private static final Pattern DAYS_IN_NAME =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[^\\d/\\\\]+(\\d{4}-\\d\\d-\\d\\d)[^/\\\\]*$");
    private static final Pattern MAY_HOLD_ACCELERATORS = Pattern.compile("^$|Compute Engine|Vertex|Kubernetes|TPU");
    private static final Pattern GROUPED_DIGITS = Pattern.compile("-?\\d{1,3}(,\\d{3})+(\\.\\d*)?");
    private static final Pattern TOTAL = Pattern.compile("Total|Invoice total|Filtered total");

    /** Charges on the whole invoice, which stand below the rows with only a label and an amount. */
    private static final Map<String, Kind> FOOTER_CHARGES =
            Map.of("Tax", Kind.TAX, "Taxes", Kind.TAX, "Adjustments", Kind.OTHER, "Rounding error", Kind.OTHER);

    private static final BigDecimal CENT = new BigDecimal("0.01");

    /** An invoice is dated on its month's last day, or a few days later. */
    private static final int DAYS_INTO_THE_MONTH = 15;

    private record FooterCharge(BillCharge charge, BigDecimal amount) {}

    private final Catalog catalog;
    private final ConsoleHeading heading;
    private final ZoneId zone;
    private final String currency;
    private final String invoiceDate;
    private final String statedAccount;
    private final boolean invoiced;
    private final int[] everyColumn;
    private final int amount;
    private final int promotions;
    private final int quantity;
    private final int firstDay;
    private final int lastDay;
    private final int account;
    private final int service;
    private final int sku;
    private final int region;
    private final int unit;
    private final int costType;
    private final int creditType;
    private final int tag;
    private final Function<Row, Described> charges;

    /** The most by which the rounding of one row's amount can move the sum. */
    private final BigDecimal roundingOfARow;

    private final List<FooterCharge> footerCharges = new ArrayList<>();
    private @Nullable BigDecimal subtotal;
    private @Nullable BigDecimal total;
    private @Nullable BillId lastBill;
    private @Nullable Window lastDays;
    private BigDecimal sum = ZERO;
    private long rows;

    static Optional<RowReader> open(Columns columns, Catalog catalog) {
        ConsoleHeading heading = new ConsoleHeading(columns);
        boolean googles = columns.has("SKU description") || columns.has("Service description");
        return heading.moneyColumn("Unrounded subtotal", "Unrounded Cost")
                .or(() -> heading.moneyColumn("Subtotal", "Cost").filter(rounded -> googles))
                .map(amount -> new ConsoleReader(heading, amount, catalog));
    }

    private ConsoleReader(ConsoleHeading heading, String amountColumn, Catalog catalog) {
        this.catalog = catalog;
        this.heading = heading;
        Columns columns = heading.columns();
        zone = GcpCharges.zone(catalog);
        currency = heading.currency(amountColumn);
        invoiceDate = heading.stated("Invoice date");
        statedAccount = heading.stated("Billing account ID");
        invoiced = !heading.stated("Invoice number").isEmpty();
        roundingOfARow = new BigDecimal(amountColumn.startsWith("Unrounded") ? "0.0000005" : "0.005");
        everyColumn = columns.names().stream().mapToInt(columns::find).toArray();
        amount = columns.find(amountColumn);
        promotions = heading.moneyColumn("Promotions and others", "Promotional credits")
                .map(columns::find)
                .orElse(Columns.NONE);
        quantity = columns.find("Usage amount");
        firstDay = columns.find("Date", "Usage start date", "Month");
        lastDay = columns.find("Date", "Usage end date", "Month");
        account = columns.find("Billing account ID");
        service = columns.find("Service description");
        sku = columns.find("SKU description");
        region = columns.find("Region");
        unit = columns.find("Usage unit");
        costType = columns.find("Cost type");
        creditType = columns.find("Credit type");
        tag = columns.find(BillCharge.TAG, "Label " + BillCharge.TAG);
        charges = columns.remembered(this::chargeOf, service, sku, region, unit, costType, creditType, tag);
    }

    /** A footer's cells need not be under their headings, so its amount is the first cell after its label. */
    @Override
    public boolean isFooter(Row row) {
        if (!row.text(sku).isEmpty() || !row.text(firstDay).isEmpty()) {
            return false;
        }
        String label = "";
        for (int column : everyColumn) {
            String text = row.text(column);
            if (label.isEmpty()
                    && (text.equals("Subtotal") || TOTAL.matcher(text).matches() || FOOTER_CHARGES.containsKey(text))) {
                label = text;
            } else if (!label.isEmpty() && text.matches("-?[\\d,.]+")) {
                noteFooter(label, numberIn(row, column));
                return true;
            }
        }
        return !label.isEmpty();
    }

    private void noteFooter(String label, BigDecimal value) {
        Kind kind = FOOTER_CHARGES.get(label);
        if (kind != null) {
            footerCharges.add(
                    new FooterCharge(BillCharge.builder(kind).description(label).build(), value));
        } else if (label.equals("Subtotal")) {
            subtotal = value;
        } else {
            total = value;
        }
    }

    @Override
    public void read(Row row, Lines lines) {
        Window days = daysOf(row);
        BillId bill = new BillId(GcpCharges.PROVIDER, firstOf(statedAccount, row.text(account)), monthOf(row, days));
        Described what = charges.apply(row);
        BigDecimal whole = numberIn(row, amount);
        BigDecimal promoted = numberIn(row, promotions);
        BigDecimal net = whole.subtract(promoted);
        boolean hasQuantity =
                row.text(creditType).isEmpty() && !row.text(quantity).isEmpty();
        lines.add(
                bill,
                currency,
                invoiced,
                RowCharges.line(what, days, hasQuantity ? numberIn(row, quantity) : null, net, net));
        if (promoted.signum() != 0) {
            lines.add(
                    bill,
                    currency,
                    invoiced,
                    RowCharges.part(GcpCharges.promotionOn(what.charge()), days, promoted, promoted));
        }
        if (lastBill == null || !bill.month().isBefore(lastBill.month())) {
            lastBill = bill;
            lastDays = days;
        }
        sum = sum.add(whole);
        rows++;
    }

    @Override
    public void end(Lines lines) {
        requireSum(subtotal, "subtotal");
        for (FooterCharge footer : footerCharges) {
            if (lastBill != null && lastDays != null) {
                BillLine line = RowCharges.part(footer.charge(), lastDays, footer.amount(), footer.amount());
                lines.add(lastBill, currency, invoiced, line);
                sum = sum.add(footer.amount());
            }
        }
        // A Cost table that has been cut short has lost its footer, but not its preamble.
        String due = heading.stated("Total amount due").replaceAll("[^-\\d.]", "");
        requireSum(total == null && due.matches("-?\\d{1,20}\\.\\d\\d") ? new BigDecimal(due) : total, "total");
    }

    private void requireSum(@Nullable BigDecimal stated, String name) {
        BigDecimal allowed = CENT.add(roundingOfARow.multiply(BigDecimal.valueOf(rows)));
        if (stated != null && stated.subtract(sum).abs().compareTo(allowed) > 0) {
            throw new BadInputException(
                    heading.columns().file(),
                    "Its rows add up to " + sum.setScale(2, RoundingMode.HALF_UP) + ", but its own " + name + " is "
                            + stated.setScale(2, RoundingMode.HALF_UP)
                            + ". Download it again with no filter, and with credits shown.");
        }
    }

    /** 0 for an empty cell. */
    private static BigDecimal numberIn(Row row, int column) {
        String text = row.text(column);
        return text.indexOf(',') >= 0
                        && !row.hasDecimalComma(column)
                        && GROUPED_DIGITS.matcher(text).matches()
                ? row.number(column, text.replace(",", ""))
                : row.numberOrZero(column);
    }

    /** The console's last day is included. A row with no date, such as a tax, takes those of the row before it. */
    private Window daysOf(Row row) {
        String first = row.text(firstDay);
        String last = firstOf(row.text(lastDay), first);
        if (first.isEmpty() && lastDays != null) {
            return lastDays;
        }
        if (firstDay == Columns.NONE) {
            Matcher named = DAYS_IN_NAME.matcher(heading.columns().file());
            if (!named.find() || !named.group(2).startsWith(named.group(1).substring(0, "2027-01".length()))) {
                throw row.problem("The report has no dates. Group it by Date > SKU, and download it again.");
            }
            first = named.group(1);
            last = named.group(2);
        }
        if (first.length() == "2027-01".length()) {
            return Window.of(
                    YearMonth.from(row.time(firstDay, first + "-01", zone).atZone(zone)), zone);
        }
        Instant end = row.time(lastDay, last, zone).atZone(zone).plusDays(1).toInstant();
        return Window.between(row.time(firstDay, first, zone), end);
    }

    /** A Cost table is one invoice, on which late usage keeps its own dates. */
    private YearMonth monthOf(Row row, Window days) {
        return YearMonth.from(
                invoiceDate.length() == "2027-01-31".length() && Character.isDigit(invoiceDate.charAt(3))
                        ? row.time(Columns.NONE, invoiceDate, zone).atZone(zone).minusDays(DAYS_INTO_THE_MONTH)
                        : days.start().atZone(zone));
    }

    private Described chargeOf(Row row) {
        Kind kind = GcpCharges.kindOf(row.text(costType));
        String credit = row.text(creditType);
        if (!credit.isEmpty()) {
            kind = GcpCharges.isPromotion(credit) ? Kind.CREDIT : Kind.USAGE;
        } else if (kind == Kind.USAGE
                && sku == Columns.NONE
                && row.text(tag).isEmpty()
                && MAY_HOLD_ACCELERATORS.matcher(row.text(service)).find()) {
            kind = Kind.UNITEMIZED;
        }
        return GcpCharges.describe(
                BillCharge.builder(kind)
                        .service(row.text(service))
                        .description(firstOf(row.text(sku), row.text(service), row.text(costType)))
                        .region(row.text(region))
                        .tag(row.text(tag))
                        .unit(credit.isEmpty() ? row.text(unit) : "")
                        .build(),
                "",
                catalog);
    }
}
