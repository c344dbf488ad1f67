package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.accounts.Charges;
import gpuplan.engine.accounts.CloudAccount;
import gpuplan.engine.matching.Actuals;
import gpuplan.engine.matching.Comparison.CreditBurnt;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Credit;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every cost of a plan over each item's whole life, in and out of the period. Its items are as planned. Bills add rows
 * that belong to no item's cost, so that sums of rows are the forecast.
 */
public final class Ledger {

    private final PlanningInputs inputs;
    private final Map<String, ItemCost> items = new LinkedHashMap<>();
    private final Map<String, CommitmentUse> commitments = new LinkedHashMap<>();

    private final Map<Provider, AccountBill> accounts = new LinkedHashMap<>();
    private final @Nullable ForecastRows bills;
    private final ShownByBills shown;
    private final List<LedgerRow> rows;
    private final Total beyondItsRows;

    /** What closed months and inherited adjustments expense beyond the plan and the bills at hand. It has all been spent. */
    private final Money addedByClosing;

    /** Unknown while the user has not said whether some draft, whose start has passed, was bought. */
    private final Total perhapsBought;

    private final Total wholeLife;
    private final Map<String, Total> byWorkload = new HashMap<>();

    public static Ledger of(PlanningInputs inputs) {
        return new Ledger(new Schedule(inputs), new Prices(inputs));
    }

    public Ledger(Schedule schedule, Prices prices) {
        inputs = schedule.inputs();
        perhapsBought = Unconfirmed.in(inputs).isEmpty() ? Total.ZERO : Total.UNKNOWN;
        beyondItsRows = schedule.runs().anyMatch(run -> !run.outside().isZero() || run.speed() == null)
                ? Total.UNKNOWN
                : perhapsBought;
        List<ResolvedCommitment> inForce = ResolvedCommitment.allOf(inputs, prices);
        Metering metering = Metering.under(inForce, schedule, prices);
        CommitmentAllocation allocation = CommitmentAllocation.of(inForce, metering.all(), prices);
        for (ResolvedReservation reservation : schedule.reservations()) {
            add(new ReservationBill(schedule, prices, reservation).cost(metering, allocation));
        }
        for (ResolvedWorkload workload : schedule.workloads()) {
            add(new WorkloadBill(inputs, prices, workload).cost(metering, allocation));
        }
        // A commitment is costed last, from the rows that it covers. This entry keeps its place in the plan's order.
        inputs.plan().commitments().forEach(commitment -> add(ItemCost.nothing(commitment.id())));
        inputs.plan().tokenWorkloads().forEach(work -> add(new TokenBill(inputs, prices, work).cost()));
        for (OtherUsage usage : inputs.plan().otherUsage()) {
            MeteredBill bill = new MeteredBill(inputs, new Apportionment());
            Provider provider = inputs.rules().providerOf(usage.service());
            metering.of(usage).forEach(use -> bill.add("On demand", provider, use, allocation, inputs.now()));
            add(bill.cost(usage.id()));
        }
        inputs.plan().otherCosts().forEach(cost -> add(OtherCostBill.of(inputs, cost)));
        Map<String, List<LedgerRow>> covered = items.values().stream()
                .flatMap(item -> item.rows().stream())
                .filter(row -> row.covered() != null)
                .collect(Collectors.groupingBy(this::commitmentOf));
        for (ResolvedCommitment commitment : inForce) {
            CommitmentBill bill = new CommitmentBill(inputs, commitment, allocation);
            add(bill.cost(covered.getOrDefault(commitment.id(), List.of())));
            commitments.put(commitment.id(), bill.use(metering.all()));
        }
        if (!inputs.bills().isEmpty()) {
            // The bills are matched against the plan's own credits and shortfalls.
            settleAccounts(null, null);
        }
        bills = inputs.bills().isEmpty()
                ? null
                : new ForecastRows(schedule, this, plannedRows().toList());
        shown = new ShownByBills(this, inputs, plannedRows().toList(), bills);
        settleAccounts(bills, shown);

        Stream<LedgerRow> planned = plannedRows().filter(row -> !shown.wasBilledEarlier(row));
        Stream<LedgerRow> all =
                bills == null ? planned : Stream.concat(planned.map(bills::inForecast), bills.rows().stream());
        List<LedgerRow> unfrozen = Stream.concat(all, shown.rows().stream())
                .sorted(Comparator.comparing(LedgerRow::month))
                .toList();
        rows = ClosedMonths.affect(inputs.plan()) ? new ClosedMonths(this, inputs).appliedTo(unfrozen) : unfrozen;
        addedByClosing = ClosedMonths.affect(inputs.plan())
                ? fromThePeriodOn(rows).minus(fromThePeriodOn(unfrozen))
                : Money.ZERO;
        plannedRows().forEach(row -> byWorkload.merge(row.key().workload(), row.expensedTotal(), Total::plus));
        wholeLife = Total.sum(items.values(), ItemCost::total);
    }

    private Money fromThePeriodOn(List<LedgerRow> some) {
        return Total.sum(some, row -> expensedInPeriod(row).plus(expensedAfterPeriod(row)))
                .known();
    }

    private Stream<LedgerRow> plannedRows() {
        return items.values().stream().flatMap(item -> item.rows().stream());
    }

    /** Credits and shortfalls come last, because they follow from everything else that their cloud bills. */
    private void settleAccounts(@Nullable ForecastRows billed, @Nullable ShownByBills paid) {
        Plan plan = inputs.plan();
        for (Provider cloud : inputs.rules().clouds()) {
            if (plan.credits().stream().anyMatch(credit -> credit.cloud().equals(cloud))
                    || plan.spendCommitments().stream()
                            .anyMatch(promise -> promise.cloud().equals(cloud))) {
                List<LedgerRow> charged = plannedRows()
                        .filter(row ->
                                row.key().charge() != Charge.CREDIT && row.key().charge() != Charge.SHORTFALL)
                        .filter(row -> providerOf(row).filter(cloud::equals).isPresent())
                        .filter(row -> paid == null || !paid.wasBilledEarlier(row))
                        .toList();
                AccountBill account = new AccountBill(plan, cloud, charged, billed, paid);
                accounts.put(cloud, account);
                for (ItemCost cost : account.costs()) {
                    // A shortfall that is on a bill has that bill's difference from the row that was first worked out.
                    if (billed == null
                            || item(cost.id()).rows().stream().allMatch(row -> billed.billedIn(row) == null)) {
                        add(cost);
                    }
                }
            }
        }
    }

    /** The plan against its bills. */
    public Actuals actuals() {
        return bills == null ? Actuals.NONE : bills.actuals();
    }

    /** What the period's bills show, with those that its months were closed on; null if there are none. */
    public @Nullable Money spent() {
        return shown.spent();
    }

    /** What the bills at hand say that credits paid, of anything on them. */
    public List<CreditBurnt> creditsBurnt() {
        return bills == null ? List.of() : bills.burnt();
    }

    /** What bills show to be paid of a planned row's expense, beyond the row's own committed money. */
    public Money paidBeyondCommitted(LedgerRow row) {
        return shown.paid(row);
    }

    /** Whether bills show that the fee of an item which is not booked was paid. */
    public boolean isPrepaidOnBills(String item) {
        return shown.isPrepaid(item);
    }

    /** Whether an item has costs with no price, and bills have since given all of them. */
    public boolean isPricedByBills(String id) {
        ForecastRows billed = bills;
        List<LedgerRow> unpriced = billed == null
                ? List.of()
                : Lists.without(item(id).rows(), row -> row.expensed() != null && row.billed() != null);
        return billed != null && !unpriced.isEmpty() && unpriced.stream().allMatch(billed::prices);
    }

    /** One for each cloud that has a credit or a spend commitment. */
    public List<CloudAccount> accounts() {
        return accounts.values().stream().map(AccountBill::account).toList();
    }

    /** What some rows of an account's cloud have still to bill over time, before credits. */
    public Charges chargesOf(CloudAccount account, List<LedgerRow> some) {
        return requireNonNull(accounts.get(account.cloud())).chargesOf(some);
    }

    public Optional<CloudAccount> account(Provider cloud) {
        return Optional.ofNullable(accounts.get(cloud)).map(AccountBill::account);
    }

    /** By item id, what a credit has paid or will pay of upfront fees. The next plan keeps it as {@link Credit#feesPaid}. */
    public Map<String, Money> feesPaidBy(Credit credit) {
        return requireNonNull(accounts.get(credit.cloud())).feesPaidBy(credit.id());
    }

    /** The part of a row's expense in the period that comes from an upfront fee which credits paid. */
    public Money feeCreditIn(LedgerRow row) {
        return accounts.values().stream()
                .map(account -> account.feeCreditIn(row))
                .reduce(Money.ZERO, Money::plus);
    }

    /** What the plan uses of credits that outlive the period. Using those saves nothing, since a later plan could. */
    public Money keptCredit() {
        return accounts.values().stream().map(AccountBill::keptCredit).reduce(Money.ZERO, Money::plus);
    }

    /** What expiring credit and shortfalls take of the charges that could still be avoided. */
    public Money reliefOfAvoidable() {
        return accounts.values().stream().map(AccountBill::reliefOfAvoidable).reduce(Money.ZERO, Money::plus);
    }

    /** What credits take off one figure, such as {@link #expensedInPeriod(LedgerRow)}; positive. */
    public Money creditsIn(Function<LedgerRow, Total> figure) {
        return Money.ZERO.minus(partOf(figure, Charge.CREDIT));
    }

    /** The shortfalls that are billed in the period. */
    public Money shortfall() {
        return partOf(this::expensedInPeriod, Charge.SHORTFALL);
    }

    private Money partOf(Function<LedgerRow, Total> figure, Charge charge) {
        return sum(row -> row.key().charge() == charge ? figure.apply(row) : Total.ZERO)
                .known();
    }

    private void add(ItemCost item) {
        items.put(item.id(), item);
    }

    /** By month, and within a month in the plan's order. */
    public List<LedgerRow> rows() {
        return rows;
    }

    public Collection<ItemCost> items() {
        return Collections.unmodifiableCollection(items.values());
    }

    /** The cost of the item with this id. */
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

    /** The commitments in force, in the order in which they apply. */
    public Collection<CommitmentUse> commitments() {
        return Collections.unmodifiableCollection(commitments.values());
    }

    /** Empty for a commitment that was cancelled before it began. */
    public Optional<CommitmentUse> commitment(String id) {
        return Optional.ofNullable(commitments.get(id));
    }

    /** What the period would save if an item never ran: its expense, less the hours that commitments pay for anyway. */
    public Money avoidable(String id) {
        Money expensed = Total.sum(item(id).rows(), this::expensedInPeriod).known();
        return expensed.minus(Formula.sum(commitments.values().stream()
                        .flatMap(use -> use.covered().stream())
                        .filter(part -> part.usage().key().item().equals(id))
                        .map(CommitmentUse.Covered::with)
                        .toList())
                .known());
    }

    /** The id of the commitment that pays for a row, or whose own row it is; "" for none. */
    public String commitmentOf(LedgerRow row) {
        String item = row.key().item();
        return row.covered() != null ? row.covered().by().id() : commitments.containsKey(item) ? item : "";
    }

    /** Whether a row is hours of a commitment, used or not, which the commitment's instalments pay for. */
    public boolean isPaidByInstalment(LedgerRow row) {
        return row.key().charge() != Charge.PURCHASE && !commitmentOf(row).isEmpty();
    }

    /**
     * What is invoiced for commitments, as one purchase for each commitment and month. These are no rows of the ledger,
     * which spreads the same money over the hours that it pays for.
     */
    public List<LedgerRow> instalments() {
        Map<List<Object>, List<LedgerRow>> byCommitmentAndMonth = rows.stream()
                .filter(this::isPaidByInstalment)
                .collect(Collectors.groupingBy(
                        row -> List.of(commitmentOf(row), row.month()), LinkedHashMap::new, Collectors.toList()));
        return byCommitmentAndMonth.values().stream()
                .flatMap(month -> commitment(commitmentOf(month.get(0))).flatMap(use -> use.instalment(month)).stream())
                .toList();
    }

    /** The totals that versions of a plan are compared by. */
    public Baseline.Figures figures() {
        return new Baseline.Figures(
                sum(this::expensedInPeriod).plus(beyondItsRows),
                sum(this::billedInPeriod).plus(beyondItsRows),
                committed(),
                creditsIn(this::expensedInPeriod));
    }

    /** The sum of one figure over all rows. */
    public Total sum(Function<LedgerRow, Total> figure) {
        return Total.sum(rows, figure);
    }

    /**
     * Zero, or unknown if some cost has no row: a run outside its reservation or of unknown length, or a draft that may
     * have been bought.
     */
    public Total beyondItsRows() {
        return beyondItsRows;
    }

    /** The sum of all items, at the plan's prices. What bills say of the past changes no choice, and is left out. */
    public Total wholeLife() {
        return wholeLife;
    }

    /**
     * The cost that choices are made by: the sum of all rows, before {@link #keptCredit}, and less what commitments leave
     * unused outside the period. Those hours are another plan's to fill, and would dwarf what this plan can change.
     */
    public Total wholeLifeOfThisPlan() {
        return commitments.keySet().stream()
                .map(id -> item(id).expensed(key -> key.charge() == Charge.UNPLANNED || key.charge() == Charge.OTHER))
                .reduce(wholeLife.plus(Total.of(keptCredit())), (sum, unused) -> sum.minus(Total.of(unused.known())));
    }

    /** All the money of this period and later that can no longer be avoided. */
    public Total committed() {
        Total ofItems = Total.sum(
                items(),
                item -> isPricedByBills(item.id()) ? Total.of(item.committed().known()) : item.committed());
        return perhapsBought
                .plus(ofItems)
                .plus(Total.of(addedByClosing))
                .plus(Total.sum(shown.rows(), LedgerRow::committed))
                .plus(bills == null ? Total.ZERO : Total.sum(bills.rows(), LedgerRow::committed));
    }

    public Total expensedInPeriod(Predicate<LedgerKey> wanted) {
        return rows.stream()
                .filter(row -> wanted.test(row.key()))
                .map(this::expensedInPeriod)
                .reduce(Total.ZERO, Total::plus);
    }

    public Total expensedInPeriod(LedgerRow row) {
        if (row.expensed() != null) {
            return Total.of(row.expensed().inPeriod());
        }
        return row.key().charge() != Charge.PURCHASE && touchesPeriod(row) ? Total.UNKNOWN : Total.ZERO;
    }

    public Total billedInPeriod(LedgerRow row) {
        if (row.billed() != null) {
            return Total.of(row.billed().inPeriod());
        }
        boolean prepaidUse = row.key().charge() != Charge.PURCHASE
                && optionOf(row).filter(BuyingOption::prepaid).isPresent();
        return !prepaidUse && touchesPeriod(row) ? Total.UNKNOWN : Total.ZERO;
    }

    public Total expensedAfterPeriod(LedgerRow row) {
        if (row.expensed() != null) {
            return Total.of(row.expensed().after());
        }
        return row.during().end().isAfter(row.period().end()) ? Total.UNKNOWN : Total.ZERO;
    }

    private boolean touchesPeriod(LedgerRow row) {
        Window period = row.period();
        return period.overlaps(row.during()) || period.contains(row.during().start());
    }

    /** Who bills a row; empty for the plan's other costs. */
    public Optional<Provider> providerOf(LedgerRow row) {
        return optionOf(row)
                .map(BuyingOption::provider)
                .or(() -> inputs.rules().findProvider(row.key().cloud()));
    }

    Optional<BuyingOption> optionOf(LedgerRow row) {
        return inputs.rules().find(row.key().offering().option());
    }
}
