package gpuplan.providers.aws;

import static java.math.BigDecimal.ZERO;
import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import gpuplan.formats.bills.BillFormat.Lines;
import gpuplan.formats.bills.BillFormat.RowReader;
import gpuplan.formats.bills.Columns;
import gpuplan.formats.bills.Row;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.BillLine;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.time.Window;
import gpuplan.providers.bills.RowCharges;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the amounts of a Cost and Usage Report, legacy or 2.0. */
final class CurReader implements RowReader {
    private static final String START = "lineItem/UsageStartDate";
    private static final String UNBLENDED = "lineItem/UnblendedCost";
    private static final String NET = "lineItem/NetUnblendedCost";

    private record Invoice(BillId id, String currency, boolean issued) {
        void add(Lines lines, BillLine line) {
            lines.add(id, currency, issued, line);
        }
    }

    /** An amount's columns after private discounts and before them. AWS fills the first only where there are some. */
    private record Amount(int net, int gross) {
        static Amount of(Columns columns, String group, String name) {
            return new Amount(columns.find(group + "/Net" + name), columns.find(group + "/" + name));
        }

        /** Null if the file has neither column. */
        @Nullable
        BigDecimal in(Row row) {
            BigDecimal amount = row.number(net);
            return amount != null || (gross == Columns.NONE && net == Columns.NONE) ? amount : row.numberOrZero(gross);
        }
    }

    private record DiscountDay(Invoice invoice, BillCharge charge, Instant day) {}

    private final CurCharges charges;
    private final Function<Row, Invoice> invoices;
    private final int start;
    private final int end;
    private final int quantity;
    private final int invoiced;
    private final Amount cost;
    private final Amount underReservedInstance;
    private final Amount unusedUpfront;
    private final Amount unusedRecurring;
    private final int unusedHours;
    private final Amount underSavingsPlan;
    private final int committed;
    private final int used;
    private final Amount committedUpfront;
    private final Amount committedRecurring;

    /** Discount rows wait for the end of the file, which shows whether the net columns have taken them off already. */
    private final Map<DiscountDay, BillLine> discounts = new LinkedHashMap<>();

    private boolean netIsDiscounted;

    static Optional<RowReader> open(Columns columns, Catalog catalog) {
        return columns.has(START, UNBLENDED) || columns.has(START, NET)
                ? Optional.of(new CurReader(columns, catalog))
                : Optional.empty();
    }

    private CurReader(Columns columns, Catalog catalog) {
        charges = new CurCharges(columns, catalog);
        start = columns.find(START);
        end = columns.find("lineItem/UsageEndDate", START);
        quantity = columns.find("lineItem/UsageAmount");
        invoiced = columns.find("cost_analytics_billed_cost");
        cost = new Amount(columns.find(NET), columns.find(UNBLENDED));
        underReservedInstance = Amount.of(columns, "reservation", "EffectiveCost");
        unusedUpfront = Amount.of(columns, "reservation", "UnusedAmortizedUpfrontFeeForBillingPeriod");
        unusedRecurring = Amount.of(columns, "reservation", "UnusedRecurringFee");
        unusedHours = columns.find("reservation/UnusedQuantity");
        underSavingsPlan = Amount.of(columns, "savingsPlan", "SavingsPlanEffectiveCost");
        committed = columns.find("savingsPlan/TotalCommitmentToDate");
        used = columns.find("savingsPlan/UsedCommitment");
        committedUpfront = Amount.of(columns, "savingsPlan", "AmortizedUpfrontCommitmentForBillingPeriod");
        committedRecurring = Amount.of(columns, "savingsPlan", "RecurringCommitmentForBillingPeriod");
        int period = columns.find("bill/BillingPeriodStartDate", START);
        int payer = columns.find("bill/PayerAccountId");
        int currency = columns.find("lineItem/CurrencyCode");
        int invoiceId = columns.find("bill/InvoiceId");
        invoices = columns.remembered(
                row -> new Invoice(
                        new BillId(
                                AwsCharges.PROVIDER,
                                AwsCharges.accountOf(row.text(payer)),
                                YearMonth.from(row.time(period, UTC).atZone(UTC))),
                        RowCharges.firstOf(row.text(currency), "USD"),
                        !row.text(invoiceId).isEmpty()),
                period,
                payer,
                currency,
                invoiceId);
    }

    @Override
    public void read(Row row, Lines lines) {
        Invoice invoice = invoices.apply(row);
        CurCharges.Charge charge = charges.of(row);
        Window during = row.during(start, end, UTC);
        BigDecimal amount = charge.type().hasQuantity() ? row.number(quantity) : null;
        BigDecimal billed = billed(row, charge.type());
        // A Capacity Block's fee can come under a commitment's type of row, but no other row expenses it.
        LineItemType type = charge.what().charge().kind() == Kind.PREPAID_FEE && charge.type() != LineItemType.DISCOUNT
                ? LineItemType.OTHER
                : charge.type();
        switch (type) {
            case COVERED_BY_RESERVED_INSTANCE ->
                invoice.add(
                        lines, RowCharges.line(charge.what(), during, amount, billed, underReservedInstance.in(row)));
            case COVERED_BY_SAVINGS_PLAN -> {
                invoice.add(lines, RowCharges.line(charge.what(), during, amount, ZERO, underSavingsPlan.in(row)));
                invoice.add(lines, RowCharges.part(charge.negated(), during, billed, ZERO));
            }
            case NEGATION -> invoice.add(lines, new BillLine(charge.negated(), during, ZERO, null, billed, ZERO, 1));
            case UPFRONT_FEE -> invoice.add(lines, RowCharges.line(charge.what(), during, null, billed, ZERO));
            case SAVINGS_PLAN_FEE, RESERVED_INSTANCE_FEE -> {
                invoice.add(lines, RowCharges.line(charge.what(), during, null, billed, ZERO));
                BillLine idle = idlePart(row, charge, during);
                if (idle.effective() == null || idle.effective().signum() != 0) {
                    invoice.add(lines, idle);
                }
            }
            case DISCOUNT -> {
                BillLine line = RowCharges.line(charge.what(), during, null, billed, billed);
                if (cost.net() == Columns.NONE || !row.text(invoiced).isEmpty()) {
                    invoice.add(lines, line);
                } else {
                    Instant day = during.start().truncatedTo(ChronoUnit.DAYS);
                    discounts.merge(new DiscountDay(invoice, line.charge(), day), line, CurReader::sum);
                }
            }
            default -> invoice.add(lines, RowCharges.line(charge.what(), during, amount, billed, billed));
        }
    }

    @Override
    public void end(Lines lines) {
        discounts.forEach((key, line) -> key.invoice()
                .add(
                        lines,
                        netIsDiscounted
                                ? new BillLine(line.charge(), line.during(), ZERO, null, ZERO, ZERO, line.rows())
                                : line));
    }

    private BigDecimal billed(Row row, LineItemType type) {
        BigDecimal stated = row.number(invoiced);
        if (stated != null) {
            return stated;
        }
        BigDecimal gross = row.numberOrZero(cost.gross());
        BigDecimal net = row.number(cost.net());
        if (net == null) {
            return gross;
        }
        netIsDiscounted |= type != LineItemType.DISCOUNT && net.compareTo(gross) != 0;
        return net;
    }

    /** What a commitment's recurring fee expenses: only the part that no usage took. */
    private BillLine idlePart(Row row, CurCharges.Charge charge, Window during) {
        if (charge.type() == LineItemType.SAVINGS_PLAN_FEE) {
            return RowCharges.part(charge.idle().charge(), during, ZERO, unusedCommitment(row));
        }
        BigDecimal upfront = unusedUpfront.in(row);
        BigDecimal recurring = unusedRecurring.in(row);
        BigDecimal unused = upfront == null ? recurring : recurring == null ? upfront : upfront.add(recurring);
        BillLine line = RowCharges.line(charge.idle(), during, row.number(unusedHours), ZERO, unused);
        return new BillLine(line.charge(), during, line.quantity(), line.gpuHours(), ZERO, unused, 0);
    }

    /** AWS gives it only before private discounts, so it is scaled as the whole commitment is. */
    private @Nullable BigDecimal unusedCommitment(Row row) {
        BigDecimal whole = row.number(committed);
        if (whole == null || used == Columns.NONE) {
            return null;
        }
        BigDecimal unused = whole.subtract(row.numberOrZero(used));
        BigDecimal gross = row.numberOrZero(committedUpfront.gross()).add(row.numberOrZero(committedRecurring.gross()));
        BigDecimal net = row.numberOrZero(committedUpfront.net()).add(row.numberOrZero(committedRecurring.net()));
        return net.signum() == 0 || gross.signum() == 0
                ? unused
                : unused.multiply(net).divide(gross, MathContext.DECIMAL64);
    }

    private static BillLine sum(BillLine one, BillLine other) {
        BigDecimal amount = requireNonNull(one.billed()).add(requireNonNull(other.billed()));
        return new BillLine(
                one.charge(), one.during().span(other.during()), ZERO, null, amount, amount, one.rows() + other.rows());
    }
}
