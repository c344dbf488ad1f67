package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.OtherCost;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.text.Keyword;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Every cost of a plan over each item's whole life, in and out of the period. */
public final class Ledger {
    private final Situation situation;
    private final Map<String, ItemCost> items = new LinkedHashMap<>();
    private final List<LedgerRow> rows;
    private final Map<String, Total> byWorkload = new HashMap<>();

    public Ledger(Schedule schedule, Prices prices) {
        situation = schedule.situation();
        schedule.supply()
                .holdings()
                .forEach(holding -> items.put(holding.id(), new ReservationBill(schedule, prices, holding).cost()));
        schedule.workloads()
                .forEach(progress ->
                        items.put(progress.workload().id(), new WorkloadBill(situation, prices, progress).cost()));
        schedule.plan().otherCosts().forEach(cost -> items.put(cost.id(), monthly(situation, cost)));
        schedule.plan().commitments().stream()
                .filter(commitment -> commitment.status() != Status.CANCELLED)
                .forEach(commitment -> items.put(commitment.id(), uncosted(situation, commitment)));
        rows = items.values().stream()
                .flatMap(item -> item.rows().stream())
                .sorted(Comparator.comparing(LedgerRow::month))
                .toList();
        rows.forEach(row -> byWorkload.merge(row.account().workload(), row.expensedTotal(), Total::plus));
    }

    private static ItemCost monthly(Situation situation, OtherCost cost) {
        Window period = situation.plan().period().in(situation.zone());
        List<YearMonth> months = period.months(situation.zone());
        Formula formula = new Formula.Monthly(Price.of(cost.monthly(), null, Basis.YOURS), months.size());
        Apportionment.Source source =
                new Apportionment.Source(formula, null, situation.zone(), period, BigDecimal.valueOf(months.size()));
        Account account =
                new Account(cost.costCenter(), "", "", cost.id(), "", new Offering("", "", ""), "", Charge.OTHER);
        Apportionment shares = new Apportionment();
        months.forEach(month -> shares.chargeInPeriod(source, account, month, BigDecimal.ONE));
        Total total = Total.of(formula.amount());
        return new ItemCost(
                cost.id(),
                List.of(new ItemCost.Line(cost.title(), formula)),
                total,
                Total.ZERO,
                List.copyOf(shares.rows(total.known(), true, true)));
    }

    /** A commitment has rows with empty amounts, so that nobody reads the ledger without seeing it. */
    private static ItemCost uncosted(Situation situation, Commitment commitment) {
        BuyingOption option = situation.catalog().rules().option(commitment.option());
        Window period = situation.billingPeriod(option.cloud());
        Formula formula = new Formula.Unknown("Commitments are not costed");
        Apportionment.Source source =
                new Apportionment.Source(formula, null, option.cloud().billingZone(), period, BigDecimal.ONE);
        Account account = new Account(
                commitment.costCenter(),
                "",
                "",
                commitment.id(),
                option.cloud().id(),
                new Offering(option.id(), commitment.machine(), commitment.region()),
                commitment.status().id(),
                Charge.IDLE);
        Apportionment shares = new Apportionment();
        period.months(source.zone()).forEach(month -> shares.chargeInPeriod(source, account, month, BigDecimal.ONE));
        Total committed = commitment.status() == Status.BOOKED ? Total.UNKNOWN : Total.ZERO;
        return new ItemCost(
                commitment.id(),
                List.of(new ItemCost.Line(option.title(), formula)),
                Total.UNKNOWN,
                committed,
                List.copyOf(shares.rows(Money.ZERO, true, true)));
    }

    /** By month, and within a month in the plan's order. */
    public List<LedgerRow> rows() {
        return rows;
    }

    public Collection<ItemCost> items() {
        return Collections.unmodifiableCollection(items.values());
    }

    /** The cost of the reservation, workload or other cost with this id. */
    public ItemCost item(String id) {
        return requireNonNull(items.get(id), id);
    }

    /** A workload's own costs and its shares of reservations. */
    public Total costOfWorkload(String id) {
        return byWorkload.getOrDefault(id, Total.ZERO);
    }

    public Optional<ItemCost> find(String id) {
        return Optional.ofNullable(items.get(id));
    }

    public Total wholeLife() {
        return items.values().stream().map(ItemCost::total).reduce(Total.ZERO, Total::plus);
    }

    public Total committed() {
        return items.values().stream().map(ItemCost::committed).reduce(Total.ZERO, Total::plus);
    }

    public Total expensedInPeriod(Predicate<Account> wanted) {
        return rows.stream()
                .filter(row -> wanted.test(row.account()))
                .map(this::expensedInPeriod)
                .reduce(Total.ZERO, Total::plus);
    }

    public Total expensedInPeriod(LedgerRow row) {
        if (row.expensed() != null) {
            return Total.of(row.expensed().inPeriod());
        }
        return row.account().charge() != Charge.PURCHASE && touchesPeriod(row) ? Total.UNKNOWN : Total.ZERO;
    }

    public Total billedInPeriod(LedgerRow row) {
        if (row.billed() != null) {
            return Total.of(row.billed().inPeriod());
        }
        boolean prepaidUse = row.account().charge() != Charge.PURCHASE
                && situation
                        .catalog()
                        .rules()
                        .find(row.account().offering().option())
                        .filter(BuyingOption::prepaid)
                        .isPresent();
        return !prepaidUse && touchesPeriod(row) ? Total.UNKNOWN : Total.ZERO;
    }

    public Total expensedAfterPeriod(LedgerRow row) {
        if (row.expensed() != null) {
            return Total.of(row.expensed().after());
        }
        return row.during().end().isAfter(periodOf(row).end()) ? Total.UNKNOWN : Total.ZERO;
    }

    private boolean touchesPeriod(LedgerRow row) {
        Window period = periodOf(row);
        return period.overlaps(row.during()) || period.contains(row.during().start());
    }

    /** The plan's period in the zone of whoever bills this row. */
    public Window periodOf(LedgerRow row) {
        return situation.plan().period().in(cloudOf(row).map(Cloud::billingZone).orElse(situation.zone()));
    }

    /** Who bills a row; empty for the plan's other costs. */
    public Optional<Cloud> cloudOf(LedgerRow row) {
        Account account = row.account();
        return situation
                .catalog()
                .rules()
                .find(account.offering().option())
                .map(BuyingOption::cloud)
                .or(() -> Keyword.find(Cloud.class, account.cloud()));
    }
}
