package gpuplan.engine.matching;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.matching.Difference.Change;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillLine;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sets one item's lines of one month against the planned rows that they replace. */
final class ItemMonth {
    private static final int DECIMALS_OF_GPU_HOURS = 4;

    final String item;
    final YearMonth month;
    final List<MatchedLine> lines = new ArrayList<>();
    private final String provider;
    private final Window period;
    private final Window wholeMonth;

    /** By the id of the commitment that pays, with "" for none. */
    private final Map<String, Part> parts = new LinkedHashMap<>();

    private final List<PlannedCost> plannedBills = new ArrayList<>();
    private final PeriodSum billed;
    private final PeriodSum carried;
    private final PeriodSum gpuHours;
    private boolean tellsGpuHours;
    private Window covered;
    private Window feesCover;
    private @Nullable PrepaidFee fee;

    private @Nullable Window used;
    private boolean expensesItsFee;

    /** The money under one commitment. {@code moved} came from a commitment's fee, or if negative went to its users. */
    private record Part(List<PlannedCost> planned, PeriodSum expensed, List<Money> moved) {}

    ItemMonth(String item, BillCoverage.Month month, Window wholeMonth, Window period) {
        this.item = item;
        this.provider = month.provider();
        this.month = month.month();
        this.period = period;
        this.wholeMonth = wholeMonth;
        covered = new Window(wholeMonth.start(), wholeMonth.start());
        feesCover = covered;
        billed = new PeriodSum(period);
        carried = new PeriodSum(period);
        gpuHours = new PeriodSum(period);
    }

    /** When a line is billed: with its usage, or at the start of its invoice's month if it came late. */
    static Window invoiced(MatchedLine line, ZoneId zone) {
        if (line.month().equals(line.bill().month())) {
            return line.line().during();
        }
        Window invoice = Window.of(line.bill().month(), zone);
        return new Window(invoice.start(), invoice.start());
    }

    private Part part(String commitment) {
        return parts.computeIfAbsent(
                commitment, any -> new Part(new ArrayList<>(), new PeriodSum(period), new ArrayList<>()));
    }

    void expense(MatchedLine matched, String commitment) {
        BillLine line = matched.line();
        lines.add(matched);
        if (!PrepaidFee.isFee(line) && line.charge().kind() != BillCharge.Kind.COMMITMENT_FEE) {
            used = used == null ? line.during() : used.span(line.during());
        }
        expensesItsFee |= line.charge().kind() == BillCharge.Kind.COMMITMENT_FEE
                && matched.expensed().signum() != 0;
        part(commitment).expensed().add(matched.expensed(), line.during());
        carried.add(PrepaidFee.carriedBy(line), line.during());
        if (line.gpuHours() != null && !PrepaidFee.isFee(line)) {
            tellsGpuHours = true;
            gpuHours.add(line.gpuHours(), line.during());
        }
    }

    void bill(BillLine line, Window invoiced) {
        billed.add(requireNonNullElse(line.billed(), BigDecimal.ZERO), invoiced);
        if (line.charge().kind() == BillCharge.Kind.COMMITMENT_FEE) {
            feesCover = feesCover.span(wholeMonth.intersect(invoiced));
        }
    }

    /** Its own lines can reach past the provider's last usage, as a monthly rebate does. A fee's dates tell nothing. */
    void cover(Window window, boolean hasBill) {
        Window billedFor = used;
        covered = hasBill && billedFor != null && billedFor.end().isAfter(window.end())
                ? Window.between(window.start(), billedFor.end()).intersect(wholeMonth)
                : window;
    }

    Window covered() {
        return covered;
    }

    /** A month's instalment can be billed on its first day, and then replaces the plan's for all of the month. */
    Window coveredForBilling() {
        return covered.isEmpty() || feesCover.isEmpty()
                ? covered
                : covered.span(feesCover).intersect(wholeMonth);
    }

    /** A cost with no provider has the plan's months, which a whole month of bills replaces whatever its time zone. */
    Window reach(Window window, PlannedCost cost) {
        return window.equals(wholeMonth) ? window.span(cost.during()) : window;
    }

    void replaceExpense(PlannedCost cost, String commitment) {
        part(commitment).planned().add(cost);
    }

    /**
     * Settles a commitment's month with some planned use that it covers. Google expenses a commitment on its fee and the
     * use at nothing, so the use takes its planned share. AWS counts the rest of an open month as unused, so the use that
     * the plan still has in that time comes off.
     */
    void settleWith(ItemMonth user, PlannedCost use) {
        Money soFar = user.plannedExpense(use).known();
        if (expensesItsFee) {
            user.part(item).moved().add(soFar);
            part(item).moved().add(Money.ZERO.minus(soFar));
        } else if (covered.end().isAfter(user.covered.end())) {
            part(item)
                    .moved()
                    .add(soFar.minus(use.partOf(use.expensed(), covered).known()));
        }
    }

    void replaceBill(PlannedCost cost) {
        plannedBills.add(cost);
    }

    void spread(PrepaidFee prepaid) {
        fee = prepaid;
    }

    private List<PlannedCost> planned() {
        return parts.values().stream().flatMap(part -> part.planned().stream()).toList();
    }

    private Total plannedExpense(PlannedCost cost) {
        return cost.partOf(cost.expensed(), reach(covered, cost));
    }

    private Money feeSpread() {
        Part own = parts.get("");
        return fee == null || own == null || own.expensed().isSharedLike(own.planned(), PlannedCost::expensed)
                ? Money.ZERO
                : fee.lackIn(
                        covered.intersect(period),
                        Total.sum(own.planned(), this::plannedExpense).known(),
                        carried.exactInPeriod());
    }

    /** By commitment. The running total is rounded, so that the parts add up to the item's rounded sum. */
    private Map<String, Money> actuals() {
        Map<String, Money> actuals = new LinkedHashMap<>();
        BigDecimal exact = BigDecimal.ZERO;
        for (Map.Entry<String, Part> entry : parts.entrySet()) {
            Part part = entry.getValue();
            Money before = new Money(exact);
            exact = exact.add(
                    part.expensed().isSharedLike(part.planned(), PlannedCost::expensed)
                            ? Total.sum(part.planned(), this::plannedExpense)
                                    .known()
                                    .dollars()
                            : part.expensed().exactInPeriod());
            actuals.put(
                    entry.getKey(),
                    part.moved().stream()
                            .reduce(new Money(exact), Money::plus)
                            .minus(before)
                            .plus(entry.getKey().isEmpty() ? feeSpread() : Money.ZERO));
        }
        return actuals;
    }

    /** Empty if nothing is planned or billed in the period. */
    Optional<ItemActual> result() {
        List<PlannedCost> planned = planned();
        Total plan = Total.sum(planned, this::plannedExpense);
        Money actual = actuals().values().stream().reduce(Money.ZERO, Money::plus);
        if (plan.equals(Total.ZERO)
                && actual.signum() == 0
                && lines.stream().noneMatch(each -> Candidates.meet(each.line().during(), period))) {
            return Optional.empty();
        }
        BigDecimal plannedHours = planned.stream()
                .flatMap(cost -> Optional.ofNullable(cost.gpuHours())
                        .map(hours -> hours.multiply(cost.shareIn().apply(reach(covered, cost))))
                        .stream())
                .reduce(BigDecimal::add)
                .map(ItemMonth::rounded)
                .orElse(null);
        Money spread =
                parts.values().stream().flatMap(part -> part.moved().stream()).reduce(feeSpread(), Money::plus);
        return Optional.of(new ItemActual(
                item,
                provider,
                month,
                covered,
                plan,
                actual,
                plannedHours,
                tellsGpuHours ? rounded(gpuHours.exactInPeriod()) : null,
                options(),
                (lines.isEmpty() && fee != null ? fee.lines() : lines)
                        .stream()
                                .map(MatchedLine::by)
                                .filter(Objects::nonNull)
                                .max(Comparator.naturalOrder())
                                .orElse(null),
                spread,
                fee != null && fee.isAssumed() && spread.signum() != 0,
                List.copyOf(lines)));
    }

    private static BigDecimal rounded(BigDecimal hours) {
        return hours.setScale(DECIMALS_OF_GPU_HOURS, RoundingMode.HALF_UP);
    }

    private List<String> options() {
        Map<String, BigDecimal> costs = new HashMap<>();
        lines.forEach(each -> costs.merge(each.line().charge().option(), each.expensed(), BigDecimal::add));
        costs.remove("");
        return costs.entrySet().stream()
                .sorted(Map.Entry.<String, BigDecimal>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /**
     * The differences in expense, shared among the planned rows in proportion.
     *
     * @param billedAlike for bills that tell only a cost: what is billed then differs as the expense does
     */
    List<Difference> expenses(boolean billedAlike) {
        List<Difference> differences = new ArrayList<>();
        actuals()
                .forEach((commitment, actual) -> share(actual, part(commitment).planned(), this::plannedExpense)
                        .forEach(share -> differences.add(difference(
                                commitment,
                                share.like(),
                                billedAlike ? share.change() : Change.NONE,
                                share.change()))));
        return differences;
    }

    /** The differences in what is invoiced. {@code commitment} is the item's id if it is one, and otherwise "". */
    List<Difference> bills(String commitment) {
        Function<PlannedCost, Total> planned = cost -> cost.partOf(cost.billed(), reach(coveredForBilling(), cost));
        Money actual = billed.isSharedLike(plannedBills, PlannedCost::billed)
                ? Total.sum(plannedBills, planned).known()
                : billed.inPeriod();
        List<Share> shares = commitment.isEmpty()
                ? share(actual, plannedBills, planned)
                : List.of(new Share(
                        null, new Change(Total.sum(plannedBills, planned).known(), actual)));
        return shares.stream()
                .map(share -> difference(commitment, share.like(), share.change(), Change.NONE))
                .toList();
    }

    private record Share(@Nullable PlannedCost like, Change change) {}

    private static List<Share> share(Money actual, List<PlannedCost> rows, Function<PlannedCost, Total> planned) {
        if (rows.isEmpty()) {
            return List.of(new Share(null, Change.unplanned(actual)));
        }
        List<Money> amounts = rows.stream().map(planned).map(Total::known).toList();
        Money difference = amounts.stream().reduce(actual, Money::minus);
        Iterator<Money> shares = difference
                .split(amounts.stream().map(amount -> amount.dollars().abs()).toList())
                .iterator();
        List<Share> shared = new ArrayList<>();
        for (Money amount : amounts) {
            shared.add(new Share(rows.get(shared.size()), new Change(amount, amount.plus(shares.next()))));
        }
        return shared;
    }

    private Difference difference(String commitment, @Nullable PlannedCost like, Change bill, Change expense) {
        Window known = covered.isEmpty() ? wholeMonth : covered;
        Window billedFor = used;
        Window during = billedFor == null
                ? (like == null ? known : like.during())
                : (like == null ? billedFor : billedFor.span(like.during()));
        Window inside = during.intersect(known).intersect(period);
        return new Difference(
                Difference.Kind.COST,
                item,
                commitment,
                provider,
                month,
                like,
                inside.isEmpty() ? known.intersect(period) : inside,
                period,
                bill,
                expense);
    }
}
