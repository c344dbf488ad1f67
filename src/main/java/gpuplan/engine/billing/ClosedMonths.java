package gpuplan.engine.billing;

import gpuplan.engine.billing.PeriodSplit.Side;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Closing;
import gpuplan.model.plan.FrozenRow;
import gpuplan.model.plan.Handover;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Keyword;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a ledger's closed months at their frozen figures. What the plan and the bills now say of those months, less what was frozen,
 * becomes rows of the first open month, each with its own item and charge.
 */
public final class ClosedMonths {
    /** The status of such a row. */
    public static final String ADJUSTMENT = "adjustment";

    /** The words in a closed month's {@code matchedBy} by which a fee is known to be on no bill. */
    public static final String ASSUMED_FEE = "plan's fee";

    private static final int GPU_HOUR_DECIMALS = 6;

    private final Ledger ledger;
    private final PlanningInputs inputs;
    private final Plan plan;
    private final List<YearMonth> months;

    public ClosedMonths(Ledger ledger, PlanningInputs inputs) {
        this.ledger = ledger;
        this.inputs = inputs;
        this.plan = inputs.plan();
        this.months = plan.months();
    }

    /** Whether a plan has a closed month, or adjustments from the plan before it. */
    public static boolean affect(Plan plan) {
        return plan.closings().stream().anyMatch(Closing::stands)
                || (plan.handover() != null && !plan.handover().adjustments().isEmpty());
    }

    public static boolean isAdjustment(LedgerRow row) {
        return row.key().status().equals(ADJUSTMENT);
    }

    /** The month of the period in which a row's in-period money counts. Hours that the last plan left over count in the first. */
    public YearMonth monthOf(LedgerRow row) {
        YearMonth first = months.get(0);
        YearMonth last = Lists.last(months);
        return row.month().isBefore(first) ? first : row.month().isAfter(last) ? last : row.month();
    }

    /** A row's figures inside the period. */
    public FrozenRow frozen(LedgerRow row) {
        LedgerKey key = row.key();
        BigDecimal gpuHours = row.gpuHoursInPeriod().setScale(GPU_HOUR_DECIMALS, RoundingMode.HALF_UP);
        return new FrozenRow(
                key.item(),
                key.workload(),
                key.team(),
                key.costCenter(),
                key.cloud(),
                key.offering(),
                key.status(),
                key.charge().id(),
                row.covered() == null ? "" : row.covered().by().id(),
                gpuHours.signum() == 0 ? null : gpuHours,
                ledger.billedInPeriod(row),
                ledger.expensedInPeriod(row),
                "");
    }

    /** The rows of one month, summed by charge, without those that have nothing in the period. */
    public List<FrozenRow> frozen(List<LedgerRow> rows, YearMonth month) {
        return FrozenRow.summed(rows.stream()
                .filter(row -> monthOf(row).equals(month))
                .map(this::frozen)
                .filter(row -> !row.isEmpty())
                .toList());
    }

    /** The ledger's rows in order of month, given those that it would have with no month closed. */
    List<LedgerRow> appliedTo(List<LedgerRow> unfrozen) {
        List<Closing> closings =
                plan.closings().stream().filter(Closing::stands).toList();
        List<LedgerRow> live = Lists.concat(unfrozen, inherited());
        YearMonth open = plan.firstOpenMonth();
        List<LedgerRow> rows =
                new ArrayList<>(Lists.without(live, row -> monthOf(row).isBefore(open)));
        List<FrozenRow> changes = new ArrayList<>();
        for (Closing closing : closings) {
            List<FrozenRow> now = frozen(live, closing.month());
            rows.addAll(rowsOf(closing, now, live));
            changes.addAll(now);
            closing.ledger().forEach(row -> changes.add(row.negated()));
        }
        String closed = closings.size() == 1
                ? Dates.month(months.get(0))
                : Dates.month(months.get(0)) + " to " + Dates.month(open.minusMonths(1));
        for (FrozenRow change : adjustments(changes, closings)) {
            rows.addAll(rowsOf(change, open, "Adjustment to " + closed + " since closing"));
        }
        rows.sort(Comparator.comparing(LedgerRow::month));
        return List.copyOf(rows);
    }

    private List<LedgerRow> inherited() {
        Handover handover = plan.handover();
        return handover == null || !handover.at().equals(plan.period().from().start(plan.timeZone()))
                ? List.of()
                : handover.adjustments().stream()
                        .flatMap(row ->
                                rowsOf(row, months.get(0), "Adjustment to the last plan's closed months").stream())
                        .toList();
    }

    /** A charge that has not changed keeps its own rows, with their arithmetic. Money outside the period is never frozen. */
    private List<LedgerRow> rowsOf(Closing closing, List<FrozenRow> now, List<LedgerRow> live) {
        Set<FrozenRow> asClosed = Set.copyOf(closing.ledger());
        Set<FrozenRow> unchanged = now.stream()
                .filter(asClosed::contains)
                .map(FrozenRow::withoutAmounts)
                .collect(Collectors.toSet());
        List<LedgerRow> rows = new ArrayList<>();
        for (LedgerRow row : live) {
            if (monthOf(row).equals(closing.month())) {
                FrozenRow inPeriod = frozen(row);
                if (inPeriod.isEmpty() || unchanged.contains(inPeriod.withoutAmounts())) {
                    rows.add(row);
                } else {
                    rows.addAll(outsideThePeriod(row));
                }
            }
        }
        for (FrozenRow row : closing.ledger()) {
            if (!unchanged.contains(row.withoutAmounts())) {
                rows.addAll(
                        rowsOf(row, closing.month(), "As closed on " + Dates.day(closing.closedAt(), plan.timeZone())));
            }
        }
        return rows;
    }

    private static List<LedgerRow> outsideThePeriod(LedgerRow row) {
        PeriodSplit billed = outside(row.billed());
        PeriodSplit expensed = outside(row.expensed());
        Money cost = (row.key().charge() == Charge.PURCHASE ? billed : expensed).whole();
        Formula formula = new Formula.Stated(cost.exact() + " outside the period", cost);
        return billed.equals(PeriodSplit.ZERO) && expensed.equals(PeriodSplit.ZERO)
                ? List.of()
                : List.of(LedgerRow.lumpSum(
                        row.month(),
                        row.key(),
                        formula,
                        row.during(),
                        row.period(),
                        billed,
                        expensed,
                        Total.of(expensed.after())));
    }

    private static PeriodSplit outside(@Nullable PeriodSplit money) {
        return money == null ? PeriodSplit.ZERO : new PeriodSplit(money.before(), Money.ZERO, money.after());
    }

    /**
     * Nets the present figures against the frozen ones. A plan file comes without bills, and its estimates must not undo what bills said,
     * so a provider that was closed on bills has no adjustments while it is {@link #lackingBills}.
     */
    private List<FrozenRow> adjustments(List<FrozenRow> changes, List<Closing> closings) {
        Set<String> lacking = lackingBills().keySet();
        Set<String> billedItems = closings.stream()
                .flatMap(closing -> closing.ledger().stream())
                .filter(row -> row.charge().equals(Charge.ACTUAL.id()))
                .map(FrozenRow::item)
                .collect(Collectors.toSet());
        List<FrozenRow> net = FrozenRow.summed(changes.stream()
                .filter(row -> lacking.isEmpty()
                        || !(lacking.contains(row.cloud())
                                || (row.cloud().isEmpty() && billedItems.contains(row.item()))))
                .map(row -> row.withAmounts(
                                row.gpuHours(),
                                Total.of(row.billed().known()),
                                Total.of(row.expensed().known()))
                        .withStatus(ADJUSTMENT))
                .toList());
        Map<List<String>, List<FrozenRow>> byPayer = net.stream()
                .filter(row -> !row.withGpuHours(null).isEmpty())
                .collect(Collectors.groupingBy(
                        row -> List.of(row.item(), row.team(), row.costCenter()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return Stream.concat(
                        byPayer.values().stream()
                                .filter(rows -> !isOnlyReworded(rows))
                                .flatMap(List::stream),
                        newlyUnpriced(changes, closings))
                .toList();
    }

    /** By provider, the months that were closed on its bills and have none at hand. */
    public Map<String, Set<YearMonth>> lackingBills() {
        Map<String, Set<YearMonth>> lacking = new TreeMap<>();
        for (Closing closing : plan.closings()) {
            closing.covered().stream()
                    .filter(time -> !time.provider().isEmpty() && !time.window().isEmpty())
                    .map(Closing.Covered::provider)
                    .distinct()
                    .filter(provider -> !hasBill(provider, closing.month()))
                    .forEach(provider -> lacking.computeIfAbsent(provider, any -> new TreeSet<>())
                            .add(closing.month()));
        }
        return lacking;
    }

    private boolean hasBill(String provider, YearMonth month) {
        return ledger.actuals().months().stream()
                        .anyMatch(billed -> billed.provider().equals(provider)
                                && billed.month().equals(month)
                                && !billed.covered().isEmpty())
                || ledger.actuals().items().stream()
                        .anyMatch(billed -> billed.provider().equals(provider)
                                && billed.month().equals(month)
                                && !billed.covered().isEmpty());
    }

    /** An edit to hours that a bill covers moves money between the plan's rows and the bill's, and changes no cost. */
    private static boolean isOnlyReworded(List<FrozenRow> rows) {
        return rows.stream().anyMatch(row -> row.charge().equals(Charge.ACTUAL.id()))
                && Total.sum(rows, FrozenRow::billed).equals(Total.ZERO)
                && Total.sum(rows, FrozenRow::expensed).equals(Total.ZERO);
    }

    /** A charge with no price that a closed month has gained makes the open month's total incomplete. */
    private static Stream<FrozenRow> newlyUnpriced(List<FrozenRow> changes, List<Closing> closings) {
        Set<String> closedUnpriced = closings.stream()
                .flatMap(closing -> closing.ledger().stream())
                .filter(row -> !row.expensed().complete())
                .map(FrozenRow::item)
                .collect(Collectors.toSet());
        return changes.stream()
                .filter(row -> !row.expensed().complete() && !closedUnpriced.contains(row.item()))
                .map(row -> row.withAmounts(null, Total.UNKNOWN, Total.UNKNOWN).withStatus(ADJUSTMENT))
                .distinct();
    }

    /** One row, and a second with no amounts if part of the charge had no price. */
    private List<LedgerRow> rowsOf(FrozenRow frozen, YearMonth month, String words) {
        Charge charge = Keyword.find(Charge.class, frozen.charge()).orElseThrow();
        LedgerKey key = new LedgerKey(
                frozen.costCenter(),
                frozen.team(),
                frozen.workload(),
                frozen.item(),
                frozen.cloud(),
                frozen.offering(),
                frozen.status(),
                charge);
        ZoneId zone = inputs.billingZone(frozen.cloud());
        Window period = plan.period().in(zone);
        Side side = months.contains(month) ? Side.INSIDE : Side.AFTER;
        Window during = side.partOf(Window.of(month, zone), period);
        Money cost = (charge == Charge.PURCHASE ? frozen.billed() : frozen.expensed()).known();
        BigDecimal gpuHours = frozen.gpuHours();
        LedgerRow known = new LedgerRow(
                month,
                key,
                gpuHours,
                gpuHours == null || side == Side.AFTER ? BigDecimal.ZERO : gpuHours,
                null,
                PeriodSplit.of(side, frozen.billed().known()),
                PeriodSplit.of(side, frozen.expensed().known()),
                Total.of(frozen.expensed().known()),
                during,
                period,
                List.of(new Formula.Stated(words + ": " + cost.exact(), cost)),
                BigDecimal.ONE,
                gpuHours,
                ledger.commitment(frozen.commitment())
                        .map(use -> new LedgerRow.Covered(use.commitment(), null))
                        .orElse(null),
                Accrual.evenlyOver(during));
        if (frozen.billed().complete() && frozen.expensed().complete()) {
            return List.of(known);
        }
        LedgerRow unknown = LedgerRow.lumpSum(
                month,
                key,
                new Formula.Unknown(words + ", with no price"),
                during,
                period,
                frozen.billed().complete() ? PeriodSplit.ZERO : null,
                frozen.expensed().complete() ? PeriodSplit.ZERO : null,
                Total.UNKNOWN);
        return cost.signum() == 0 && gpuHours == null ? List.of(unknown) : List.of(known, unknown);
    }
}
