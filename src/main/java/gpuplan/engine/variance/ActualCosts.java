package gpuplan.engine.variance;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ClosedMonths;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.matching.Actuals;
import gpuplan.engine.matching.ItemActual;
import gpuplan.engine.matching.MatchedBy;
import gpuplan.engine.matching.MatchedLine;
import gpuplan.engine.matching.ProviderMonth;
import gpuplan.engine.matching.Standing;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Closing;
import gpuplan.model.plan.FrozenRow;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What bills say of a month, as the actual side of a variance. */
final class ActualCosts {
    static final String NOTHING_FOUND = "Nothing found";

    private static final Set<Charge> NOT_AN_ITEMS_TIME =
            Set.of(Charge.PURCHASE, Charge.TRANSFER, Charge.CREDIT, Charge.SHORTFALL);

    private final Evaluation evaluation;
    private final Ledger ledger;
    private final Actuals actuals;
    private final ClosedMonths calendar;

    ActualCosts(Evaluation evaluation) {
        this.evaluation = evaluation;
        this.ledger = evaluation.ledger();
        this.actuals = ledger.actuals();
        this.calendar = new ClosedMonths(ledger, evaluation.inputs());
    }

    /** Each provider's time, and then the items that differ from it, such as one on an account that has no bill yet. */
    List<Closing.Covered> covered(YearMonth month) {
        List<Closing.Covered> general = providersIn(month)
                .filter(billed -> !billed.covered().isEmpty())
                .map(billed -> covering(billed.provider(), "", billed.covered()))
                .toList();
        BilledTime usual = new BilledTime(ledger, general, List.of());
        Map<String, List<ItemActual>> held = actuals.items().stream()
                .filter(item -> item.month().equals(month))
                .collect(Collectors.groupingBy(ItemActual::item));
        Set<Closing.Covered> covered = new LinkedHashSet<>(general);
        for (ItemCost item : ledger.items()) {
            for (LedgerRow row : item.rows()) {
                Charge charge = row.key().charge();
                if (!calendar.monthOf(row).equals(month)
                        || NOT_AN_ITEMS_TIME.contains(charge)
                        || ledger.expensedInPeriod(row).equals(Total.ZERO)) {
                    continue;
                }
                String cloud = row.key().cloud();
                Optional<ItemActual> own = held.getOrDefault(item.id(), List.of()).stream()
                        .filter(billed -> (cloud.isEmpty() || billed.provider().equals(cloud))
                                && !billed.planned().equals(Total.ZERO))
                        .findFirst();
                BigDecimal share =
                        own.map(billed -> row.shareOfPeriodIn(billed.covered())).orElse(BigDecimal.ZERO);
                if (share.compareTo(usual.shareOf(row)) != 0) {
                    Instant start = row.period().start();
                    covered.add(covering(
                            cloud,
                            item.id(),
                            own.map(billed -> timeOf(billed, row)).orElse(new Window(start, start))));
                }
            }
        }
        return List.copyOf(covered);
    }

    /** A cost with no provider has the plan's months, which a whole month of bills replaces whatever its time zone. */
    private static Window timeOf(ItemActual billed, LedgerRow row) {
        boolean wholeMonth = billed.covered().length().plusHours(1).toDays()
                >= billed.month().lengthOfMonth();
        return wholeMonth && row.key().cloud().isEmpty() ? billed.covered().span(row.during()) : billed.covered();
    }

    private static Closing.Covered covering(String provider, String item, Window time) {
        return new Closing.Covered(provider, item, time.start(), time.end());
    }

    private Stream<ProviderMonth> providersIn(YearMonth month) {
        return actuals.months().stream().filter(billed -> billed.month().equals(month));
    }

    List<FrozenRow> in(YearMonth month) {
        List<FrozenRow> rows = new ArrayList<>();
        actuals.items().stream().filter(item -> item.month().equals(month)).forEach(item -> rows.addAll(rowsOf(item)));
        providersIn(month).forEach(billed -> rows.addAll(besideTheItems(billed)));
        BilledTime time = new BilledTime(ledger, covered(month), rows);
        for (LedgerRow row : ledger.rows()) {
            if (calendar.monthOf(row).equals(month)
                    && !ledger.expensedInPeriod(row).equals(Total.ZERO)) {
                if (ClosedMonths.isAdjustment(row)) {
                    rows.add(bare(calendar.frozen(row))
                            .withStatus(ClosedMonths.ADJUSTMENT)
                            .withWorkload(""));
                } else if (row.key().charge() == Charge.SHORTFALL
                        && time.shareOf(row).signum() > 0
                        && rows.stream()
                                .noneMatch(
                                        billed -> billed.item().equals(row.key().item()))) {
                    rows.add(bare(calendar.frozen(row)));
                }
            }
        }
        ledger.items().stream()
                .flatMap(item -> item.rows().stream())
                .filter(row -> !row.key().workload().isEmpty()
                        && row.gpuHoursInPeriod().signum() > 0)
                .filter(row ->
                        calendar.monthOf(row).equals(month) && time.shareOf(row).compareTo(BigDecimal.ONE) < 0)
                .forEach(row -> rows.add(bare(calendar.frozen(row))
                        .withAmounts(null, Total.ZERO, Total.ZERO)
                        .withStatus(Costs.UNBILLED)));
        return FrozenRow.summed(rows);
    }

    /** Without the columns that a variance does not read, which keeps a closed month small. */
    static FrozenRow bare(FrozenRow row) {
        return row.with(
                copy -> copy.team("").costCenter("").status("").commitment("").billed(Total.ZERO));
    }

    private List<FrozenRow> rowsOf(ItemActual item) {
        List<LedgerRow> planned = ledger.find(item.item()).stream()
                .flatMap(cost -> cost.rows().stream())
                .filter(row -> calendar.monthOf(row).equals(item.month()))
                .filter(row ->
                        row.key().charge() != Charge.PURCHASE && row.key().charge() != Charge.TRANSFER)
                .filter(row -> row.key().cloud().equals(item.provider()))
                .filter(row -> row.shareOfPeriodIn(item.covered()).signum() > 0)
                .toList();
        Offering offering = planned.isEmpty()
                ? new Offering("", "", "")
                : planned.get(0).key().offering();
        // A fee pays for all of a reservation's hours, however many of them a bill lists.
        BigDecimal gpuHours = item.feeSpread().signum() != 0 ? item.plannedGpuHours() : item.gpuHours();
        Charge charge =
                item.lines().stream().anyMatch(line -> !line.line().charge().onAccelerator())
                        ? Charge.OTHER
                        : Charge.USED;
        FrozenRow whole = FrozenRow.builder(item.item(), charge.id())
                .cloud(item.provider())
                .offering(offering)
                .gpuHours(gpuHours == null || gpuHours.signum() == 0 ? null : rounded(gpuHours))
                .expensed(Total.of(item.actual()))
                .matchedBy(matchedBy(item))
                .build();
        return evaluation.plan().workload(item.item()).isPresent()
                ? byOption(whole.withWorkload(item.item()), item.lines())
                : byWorkload(whole, planned, item.covered());
    }

    static BigDecimal rounded(BigDecimal gpuHours) {
        return gpuHours.setScale(6, RoundingMode.HALF_UP);
    }

    private static String matchedBy(ItemActual item) {
        MatchedBy by = item.matchedBy();
        if (by == null) {
            return item.feeAssumed()
                    ? "The " + ClosedMonths.ASSUMED_FEE + ", on no bill"
                    : item.feeSpread().signum() != 0 ? "Its fee" : NOTHING_FOUND;
        }
        String way = switch (by) {
            case RESERVATION_ID -> "Reservation id";
            case TAG -> "Its tag";
            case RULE -> "Your rule";
            case GUESS -> "A guess, by machine and dates";
        };
        return way + (item.feeAssumed() ? ", with the " + ClosedMonths.ASSUMED_FEE : "");
    }

    /** A workload's own runs, by the ways of buying that its lines name. The row for the plan's own way takes the rest. */
    private List<FrozenRow> byOption(FrozenRow whole, List<MatchedLine> lines) {
        List<FrozenRow> rows = new ArrayList<>();
        lines.stream()
                .filter(line -> evaluation
                        .inputs()
                        .rules()
                        .find(line.line().charge().option())
                        .filter(option -> option.purchaseModel().suppliesGpus())
                        .isPresent())
                .collect(
                        Collectors.groupingBy(line -> line.line().charge().option(), TreeMap::new, Collectors.toList()))
                .forEach((option, its) ->
                        rows.add(whole.withOffering(whole.offering().withOption(option))
                                .withAmounts(
                                        whole.gpuHours() == null ? null : BigDecimal.ZERO,
                                        Total.ZERO,
                                        Total.of(BillGroup.expensedBy(its)))));
        if (rows.isEmpty()) {
            return List.of(whole);
        }
        rows.sort(
                Comparator.comparing((FrozenRow row) -> row.expensed().known()).reversed());
        Total others = Total.sum(rows.subList(1, rows.size()), FrozenRow::expensed);
        rows.set(
                0,
                rows.get(0)
                        .withAmounts(
                                whole.gpuHours(), Total.ZERO, whole.expensed().minus(others)));
        return rows;
    }

    /** A bill cannot tell who used a reservation, so its cost is shared as the plan shares it. */
    private static List<FrozenRow> byWorkload(FrozenRow whole, List<LedgerRow> planned, Window covered) {
        Map<String, BigDecimal> hours = new LinkedHashMap<>();
        planned.forEach(row -> hours.merge(
                row.key().workload(), row.gpuHoursInPeriod().multiply(row.shareOfPeriodIn(covered)), BigDecimal::add));
        if (hours.isEmpty()) {
            return List.of(whole);
        }
        Iterator<Money> shares =
                whole.expensed().known().split(List.copyOf(hours.values())).iterator();
        List<FrozenRow> rows = new ArrayList<>();
        for (String workload : hours.keySet()) {
            BigDecimal gpuHours = rows.isEmpty() || whole.gpuHours() == null ? whole.gpuHours() : BigDecimal.ZERO;
            rows.add(whole.withWorkload(workload).withAmounts(gpuHours, Total.ZERO, Total.of(shares.next())));
        }
        return rows;
    }

    /** Unmatched spend by what was bought, and credits. */
    private static List<FrozenRow> besideTheItems(ProviderMonth billed) {
        List<FrozenRow> rows = new ArrayList<>();
        billed.lines().stream()
                .filter(ActualCosts::isUnmatched)
                .collect(Collectors.groupingBy(
                        line -> offeringOf(line.line().charge()), LinkedHashMap::new, Collectors.toList()))
                .forEach((offering, lines) -> rows.add(FrozenRow.builder("", Charge.UNMATCHED.id())
                        .cloud(billed.provider())
                        .offering(offering)
                        .gpuHours(lines.stream()
                                .map(line -> line.line().gpuHours())
                                .filter(Objects::nonNull)
                                .reduce(BigDecimal::add)
                                .map(ActualCosts::rounded)
                                .orElse(null))
                        .expensed(Total.of(BillGroup.expensedBy(lines)))
                        .build()));
        Total rest = Total.of(billed.unmatched()).minus(Total.sum(rows, FrozenRow::expensed));
        rows.add(FrozenRow.builder("", Charge.UNMATCHED.id())
                .cloud(billed.provider())
                .offering(
                        rows.isEmpty() ? new Offering("", "", "") : rows.get(0).offering())
                .expensed(rest)
                .build());
        rows.add(FrozenRow.builder("", Charge.CREDIT.id())
                .cloud(billed.provider())
                .expensed(Total.ZERO.minus(Total.of(billed.credits())))
                .build());
        return Lists.without(rows, FrozenRow::isEmpty);
    }

    private static boolean isUnmatched(MatchedLine line) {
        return line.standing() == Standing.UNMATCHED && line.line().charge().kind() != BillCharge.Kind.CREDIT;
    }

    private static Offering offeringOf(BillCharge charge) {
        return new Offering(
                charge.option(), charge.machine().isEmpty() ? charge.accelerator() : charge.machine(), charge.region());
    }

    /** By the id of a row of the variance, its lines of the bills at hand. */
    Map<String, List<BillGroup>> linesIn(List<YearMonth> months) {
        Map<String, List<MatchedLine>> byItem = new HashMap<>();
        actuals.items().stream()
                .filter(item -> months.contains(item.month()))
                .forEach(item -> byItem.computeIfAbsent(item.item(), id -> new ArrayList<>())
                        .addAll(item.lines()));
        months.stream()
                .flatMap(this::providersIn)
                .flatMap(billed -> billed.lines().stream())
                .filter(line -> line.standing() != Standing.OUTSIDE)
                .forEach(line -> byItem.computeIfAbsent(
                                isUnmatched(line) ? "" : Attribution.CREDITS, id -> new ArrayList<>())
                        .add(line));
        Map<String, List<BillGroup>> groups = new HashMap<>();
        byItem.forEach((id, lines) -> groups.put(id, BillGroup.allOf(lines)));
        return groups;
    }
}
