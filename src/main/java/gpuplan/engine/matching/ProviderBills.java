package gpuplan.engine.matching;

import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.BillLine;
import gpuplan.model.money.Money;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Holds one provider's bills against what the plan has with that provider. */
final class ProviderBills {
    private final Schedule schedule;
    private final BillCoverage coverage;
    private final String provider;
    private final ZoneId zone;
    private final LineMatcher matcher;
    private final Replaced replaced;
    private final List<PlacedBill> bills = new ArrayList<>();
    private final Map<String, List<PlannedCost>> plannedByItem;
    private final Map<String, List<MatchedLine>> linesByItem = new HashMap<>();
    private final Map<String, Set<String>> accountsByItem = new HashMap<>();
    private final Map<String, PrepaidFee> fees = new LinkedHashMap<>();
    private final SortedMap<YearMonth, Month> months = new TreeMap<>();

    /**
     * One month's bills, and what they and any later bills have for it.
     *
     * @param expensesCommitment by the id of each commitment that has lines of use, whether any gives an effective cost
     */
    private record Month(
            List<PlacedBill> bills,
            Map<String, ItemMonth> items,
            Map<String, Boolean> expensesCommitment,
            MonthRemainder rest) {
        boolean tellsOnlyCost() {
            return bills.stream().anyMatch(PlacedBill::tellsOnlyCost);
        }
    }

    /** {@code planned} has the provider's rows, and those with no provider, which any bill may have. */
    ProviderBills(
            Schedule schedule,
            BillCoverage coverage,
            String provider,
            List<Bill> own,
            List<PlannedCost> planned,
            Map<String, String> tags,
            Replaced replaced) {
        this.schedule = schedule;
        this.coverage = coverage;
        this.provider = provider;
        this.replaced = replaced;
        zone = coverage.zone(provider);
        plannedByItem = planned.stream().collect(Collectors.groupingBy(PlannedCost::item));
        matcher = new LineMatcher(schedule, coverage, provider, own, planned, tags);
        Set<String> spreadFees = spreadFees(own);
        for (Bill bill : own) {
            PlacedBill placed = new PlacedBill(bill, matcher, schedule, zone, spreadFees);
            bills.add(placed);
            month(bill.id().month()).bills().add(placed);
            placed.lines.forEach(line -> add(line, placed));
        }
        schedule.reservations().forEach(reservation -> {
            List<PlannedCost> rows = plannedByItem.getOrDefault(reservation.id(), List.of());
            List<MatchedLine> lines = linesByItem.getOrDefault(reservation.id(), List.of());
            if (rows.stream().anyMatch(row -> row.kind() == PlannedCost.Kind.FEE)
                    || lines.stream().anyMatch(line -> PrepaidFee.isFee(line.line()))) {
                PrepaidFee fee = new PrepaidFee(schedule.inputs(), coverage, provider, reservation, rows, lines);
                fees.put(reservation.id(), fee);
                fee.replaced().forEach(replaced::whole);
            }
        });
        planned.stream().filter(cost -> months.containsKey(cost.month())).forEach(this::hold);
    }

    /** The reservations' ids, as the bills give them, whose rows of hours expense a fee. */
    private static Set<String> spreadFees(List<Bill> bills) {
        Set<String> ids = new HashSet<>();
        for (Bill bill : bills) {
            for (BillLine line : bill.lines()) {
                if (line.charge().onAccelerator()
                        && line.billed() != null
                        && PrepaidFee.carriedBy(line).signum() > 0) {
                    ids.add(line.charge().reservationId());
                }
            }
        }
        return ids;
    }

    private BillCoverage.Month keyOf(YearMonth month) {
        return new BillCoverage.Month(provider, month);
    }

    private Month month(YearMonth month) {
        return months.computeIfAbsent(
                month,
                any -> new Month(
                        new ArrayList<>(),
                        new LinkedHashMap<>(),
                        new HashMap<>(),
                        new MonthRemainder(keyOf(month), coverage.period(provider))));
    }

    private ItemMonth cell(String item, YearMonth month) {
        return month(month)
                .items()
                .computeIfAbsent(
                        item, any -> new ItemMonth(item, keyOf(month), coverage.whole(keyOf(month)), periodOf(item)));
    }

    private Window periodOf(String item) {
        List<PlannedCost> rows = plannedByItem.get(item);
        return rows == null ? coverage.period(provider) : rows.get(0).period();
    }

    private void add(MatchedLine each, PlacedBill bill) {
        BillLine line = each.line();
        Window invoiced = ItemMonth.invoiced(each, zone);
        boolean isCredit = line.charge().kind() == BillCharge.Kind.CREDIT
                && schedule.plan().item(each.item(), OtherCost.class).isEmpty();
        if (each.standing() != Standing.MATCHED || isCredit) {
            month(each.month()).rest().expense(each, bill);
            month(each.bill().month()).rest().bill(each, bill, invoiced);
            return;
        }
        String commitment =
                matcher.commitments.isPlanned(each.item()) ? each.item() : matcher.commitments.idOf(line.charge());
        linesByItem.computeIfAbsent(each.item(), any -> new ArrayList<>()).add(each);
        accountsByItem
                .computeIfAbsent(each.item(), any -> new HashSet<>())
                .add(each.bill().account());
        cell(each.item(), each.month()).expense(each, commitment);
        boolean onlyPays = each.expensed().signum() == 0
                && (PrepaidFee.isFee(line) || line.charge().kind() == BillCharge.Kind.COMMITMENT_FEE);
        if (!commitment.isEmpty() && !onlyPays) {
            month(each.month()).expensesCommitment().merge(commitment, line.effective() != null, Boolean::logicalOr);
        }
        if (!PrepaidFee.isFee(line) || schedule.supply().find(each.item()).isEmpty()) {
            cell(commitment.isEmpty() ? each.item() : commitment, each.bill().month())
                    .bill(line, invoiced);
        }
    }

    /** Lets the bills replace a planned row, as far as they can tell of it. */
    private void hold(PlannedCost cost) {
        Month month = month(cost.month());
        if (cost.kind() == PlannedCost.Kind.CREDIT) {
            month.rest().plan(cost);
            return;
        }
        boolean isFee = cost.kind() == PlannedCost.Kind.FEE;
        if ((isFee && cost.commitment().isEmpty()) || replaced.has(cost)) {
            return;
        }
        // A booked commitment is owed whether or not its rows are recognised on the bills.
        boolean unseen = !cost.commitment().isEmpty()
                && !matcher.commitments.has(cost.commitment())
                && !linesByItem.containsKey(cost.commitment())
                && schedule.plan()
                        .item(cost.commitment())
                        .filter(Item::isLocked)
                        .isPresent();
        ItemMonth cell = cell(cost.item(), cost.month());
        if (!wouldShow(cost, cell, month, unseen)) {
            return;
        }
        cover(cell);
        PrepaidFee fee = fees.get(cost.item());
        if (fee != null && month.bills().stream().anyMatch(bill -> bill.bill.status() != Bill.Status.TYPED_IN)) {
            if (fee.isAssumed() && !cost.isPriced()) {
                return;
            }
            cell.spread(fee);
        }
        // A commitment that was bought is expensed every month, also where a bill has only its fee.
        boolean owed = cost.item().equals(cost.commitment())
                && (linesByItem.containsKey(cost.item()) || matcher.commitments.has(cost.item()));
        if (!isFee && month.expensesCommitment().getOrDefault(cost.commitment(), !owed)) {
            cell.replaceExpense(cost, unseen ? "" : cost.commitment());
            replaced.expense(cost, cell.reach(cell.covered(), cost));
            if (!unseen && !cost.commitment().isEmpty() && !cost.commitment().equals(cost.item())) {
                ItemMonth payer = cell(cost.commitment(), cost.month());
                cover(payer);
                payer.settleWith(cell, cost);
            }
        }
        if (month.tellsOnlyCost()) {
            if (!isFee) {
                replaced.bill(cost, cell.reach(cell.covered(), cost));
            }
        } else if (!unseen) {
            ItemMonth payer = cost.commitment().isEmpty() ? cell : cell(cost.commitment(), cost.month());
            cover(payer);
            payer.replaceBill(cost);
            replaced.bill(cost, payer.reach(payer.coveredForBilling(), cost));
        }
    }

    /** Whether a cost would be among its item's lines, had it arisen. */
    private boolean wouldShow(PlannedCost cost, ItemMonth cell, Month month, boolean commitmentUnseen) {
        boolean hasLines = !cell.lines.isEmpty();
        if (!cost.isPriced()
                && cell.lines.stream()
                        .map(MatchedLine::line)
                        .anyMatch(line -> line.effective() == null
                                && (line.billed() == null
                                        || !line.charge().commitmentId().isEmpty()))) {
            return false;
        }
        boolean told = hasLines || month.bills().stream().anyMatch(bill -> bill.tellsGpus);
        return switch (cost.kind()) {
            case MACHINES, FEE -> told && !(commitmentUnseen && cost.item().equals(cost.commitment()));
            case TOKENS -> hasLines || (told && !month.rest().hasTokensOutside());
            case BESIDE ->
                cost.item().equals(cost.workload())
                        ? cell.lines.stream()
                                .anyMatch(each -> !each.line().charge().onAccelerator())
                        : hasLines || (told && !cost.commitment().isEmpty() && !commitmentUnseen);
            case CREDIT -> false;
        };
    }

    /** A month is not covered for an item while only other accounts than its own have a bill. */
    private void cover(ItemMonth cell) {
        Window covered = coverage.covered(keyOf(cell.month));
        Set<String> its = accountsByItem.getOrDefault(cell.item, Set.of(""));
        boolean hasBill = month(cell.month).bills().stream()
                .map(bill -> bill.bill.id().account())
                .anyMatch(account -> account.isEmpty() || its.contains("") || its.contains(account));
        cell.cover(hasBill ? covered : new Window(covered.start(), covered.start()), hasBill);
    }

    /** Adds the provider's figures to those of the others. */
    void addTo(Comparison.Results results) {
        Map<BillId, Money> spread = feesSpread();
        bills.forEach(bill -> results.bills().add(bill.total(spread.getOrDefault(bill.bill.id(), Money.ZERO))));
        fees.forEach((item, fee) -> results.differences().addAll(fee.differences(periodOf(item))));
        months.forEach((when, month) -> {
            Window covered = coverage.covered(keyOf(when));
            Window whole = coverage.whole(keyOf(when));
            List<Difference> costs = new ArrayList<>();
            for (ItemMonth cell : month.items().values()) {
                if (!cell.lines.isEmpty()) {
                    cover(cell);
                }
                cell.result().ifPresent(results.items()::add);
                costs.addAll(cell.expenses(month.tellsOnlyCost()));
                if (!month.tellsOnlyCost()) {
                    results.differences().addAll(cell.bills(matcher.commitments.isPlanned(cell.item) ? cell.item : ""));
                }
            }
            results.differences().addAll(costs);
            Window period = coverage.period(provider);
            if (whole.overlaps(period)) {
                boolean told = month.bills().stream().anyMatch(bill -> bill.tellsGpus);
                Window during = (covered.overlaps(period) ? covered : whole).intersect(period);
                results.months().add(month.rest().result(told ? covered : new Window(whole.start(), whole.start())));
                results.differences().addAll(month.rest().differences(during, costs));
                results.burnt()
                        .add(new Comparison.CreditBurnt(
                                provider, during, month.rest().creditsBurnt()));
            }
        });
    }

    /** What each bill's hours lack of the fees on the bills. An account's fee goes on that account's bill. */
    private Map<BillId, Money> feesSpread() {
        Map<BillId, Money> spread = new HashMap<>();
        fees.forEach((item, fee) -> months.forEach((when, month) -> {
            if (fee.lines().isEmpty() || month.bills().isEmpty()) {
                return;
            }
            BigDecimal carried = Lists.without(
                            linesByItem.getOrDefault(item, List.of()),
                            line -> !line.bill().month().equals(when))
                    .stream()
                    .map(line -> PrepaidFee.carriedBy(line.line()))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            month.bills().stream()
                    .filter(bill -> bill.bill.status() != Bill.Status.TYPED_IN)
                    .map(bill -> bill.bill.id())
                    .filter(id -> id.account().equals(fee.lines().get(0).bill().account()))
                    .forEach(id ->
                            spread.merge(id, fee.lackOnBills(coverage.covered(keyOf(when)), carried), Money::plus));
        }));
        return spread;
    }
}
