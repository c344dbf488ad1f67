package gpuplan.engine.billing;

import gpuplan.engine.matching.Actuals;
import gpuplan.engine.matching.ItemActual;
import gpuplan.engine.matching.ProviderMonth;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.Item;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Closing;
import gpuplan.model.plan.FrozenRow;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What bills show to be paid: those at hand, and for a provider that lacks one, those that months were closed on. The plan
 * takes a draft's cost to be avoidable, which it no longer is once it has been billed.
 */
final class ShownByBills {
    private final Ledger ledger;
    private final Plan plan;
    private final ClosedMonths calendar;
    private final @Nullable ForecastRows bills;
    private final Map<String, Set<YearMonth>> lacking;
    private final Set<String> prepaid = new HashSet<>();
    private final IdentityHashMap<LedgerRow, Money> paid = new IdentityHashMap<>();
    private final List<LedgerRow> rows = new ArrayList<>();

    /** The ledger has its items and its bills, but no rows yet. */
    ShownByBills(Ledger ledger, PlanningInputs inputs, List<LedgerRow> planned, @Nullable ForecastRows bills) {
        this.ledger = ledger;
        this.plan = inputs.plan();
        this.calendar = new ClosedMonths(ledger, inputs);
        this.bills = bills;
        this.lacking = calendar.lackingBills();
        if (bills == null && lacking.isEmpty()) {
            return;
        }

        if (bills != null) {
            findPrepaidOnBills(Lists.concat(planned, bills.rows()));
        }
        plan.closings().forEach(this::findPrepaidIn);

        Map<List<Object>, List<LedgerRow>> byItem = planned.stream()
                .filter(this::canBeAvoided)
                .collect(Collectors.groupingBy(
                        row -> List.of(row.key().item(), row.month()), LinkedHashMap::new, Collectors.toList()));
        byItem.values().forEach(this::commit);
    }

    private void findPrepaidOnBills(List<LedgerRow> forecast) {
        Map<String, List<LedgerRow>> byPayer = forecast.stream().collect(Collectors.groupingBy(this::payerOf));
        for (ItemActual item : ledger.actuals().items()) {
            if (plan.item(item.item()).filter(Item::isLocked).isEmpty()) {
                List<LedgerRow> own = byPayer.getOrDefault(item.item(), List.of());
                Total fee = Total.sum(Lists.without(own, row -> !isFee(row)), LedgerRow::billedTotal);
                if (fee.known().signum() > 0 && wasPrepaid(item.item(), calendar.frozen(own, item.month()))) {
                    prepaid.add(item.item());
                }
            }
        }
    }

    private void findPrepaidIn(Closing closing) {
        Map<String, List<FrozenRow>> byPayer = closing.ledger().stream()
                .collect(Collectors.groupingBy(row -> row.commitment().isEmpty() ? row.item() : row.commitment()));
        for (FrozenRow row : closing.actual()) {
            if (row.status().isEmpty()
                    && lacks(row.cloud(), closing.month())
                    && wasPrepaid(row.item(), byPayer.getOrDefault(row.item(), List.of()))) {
                prepaid.add(row.item());
            }
        }
    }

    /**
     * A month that bills more than it expenses has the fee. One that bills less uses up an earlier fee, unless it is a
     * commitment's, whose instalment may just not be billed yet.
     */
    private boolean wasPrepaid(String item, List<FrozenRow> month) {
        int ahead = Total.sum(month, row -> row.billed().minus(row.expensed()))
                .known()
                .signum();
        return ahead > 0 || (ahead < 0 && plan.reservation(item).isPresent());
    }

    private boolean lacks(String provider, YearMonth month) {
        return lacking.getOrDefault(provider, Set.of()).contains(month);
    }

    private String payerOf(LedgerRow row) {
        String commitment = ledger.commitmentOf(row);
        return commitment.isEmpty() ? row.key().item() : commitment;
    }

    private static boolean isFee(LedgerRow row) {
        return row.key().charge() == Charge.PURCHASE;
    }

    /** A booked commitment counts whole by itself, and so does what is left of a spend commitment. */
    private boolean canBeAvoided(LedgerRow row) {
        return row.expensed() != null
                && row.expensed().fromThePeriodOn().exceeds(row.committed().known())
                && row.key().charge() != Charge.CREDIT
                && row.key().charge() != Charge.SHORTFALL
                && plan.item(ledger.commitmentOf(row)).filter(Item::isLocked).isEmpty();
    }

    /** Adds a row with no cost, for what one month of an item has paid that no other row counts as committed. */
    private void commit(List<LedgerRow> month) {
        Money uncounted = Money.ZERO;
        for (LedgerRow row : month) {
            Money onBills = bills == null ? Money.ZERO : bills.expenseReplacedIn(row);
            Money replaced = onBills.signum() != 0 ? onBills : replacedAtClosing(row);
            Money committed = row.committed().known();
            Money more = beyond(replaced.plus(prepaidRest(row, replaced)), committed);

            paid.put(row, more);
            uncounted = uncounted.plus(more).minus(beyond(onBills, committed));
        }

        if (uncounted.signum() > 0) {
            LedgerRow like = month.get(0);
            rows.add(LedgerRow.lumpSum(
                    like.month(),
                    like.key().charged(Charge.ACTUAL),
                    new Formula.Stated("Bills show that " + uncounted.exact() + " of its cost is paid", Money.ZERO),
                    like.during(),
                    like.period(),
                    PeriodSplit.ZERO,
                    PeriodSplit.ZERO,
                    Total.of(uncounted)));
        }
    }

    private static Money beyond(Money amount, Money least) {
        return amount.exceeds(least) ? amount.minus(least) : Money.ZERO;
    }

    /** The part of a row's expense that the missing bills of its closed month covered. */
    private Money replacedAtClosing(LedgerRow row) {
        String cloud = row.key().cloud();
        BigDecimal share = plan.closings().stream()
                .filter(closing -> closing.month().equals(calendar.monthOf(row)) && lacks(cloud, closing.month()))
                .flatMap(closing -> closing.covered().stream())
                .filter(time -> time.provider().equals(cloud)
                        && (time.item().isEmpty()
                                || time.item().equals(row.key().item())))
                .max(Comparator.comparing(Closing.Covered::item))
                .map(time -> row.shareOfPeriodIn(time.window()))
                .orElse(BigDecimal.ZERO);
        return new Money(ledger.expensedInPeriod(row).known().dollars().multiply(share));
    }

    /** What a paid fee has bought of the hours that no bill covers. */
    private Money prepaidRest(LedgerRow row, Money replaced) {
        PeriodSplit expensed = row.expensed();
        if (expensed == null || !prepaid.contains(payerOf(row))) {
            return Money.ZERO;
        }
        Money ahead = beyond(expensed.whole(), row.billedTotal().known());
        return Money.ofRatio(
                beyond(expensed.fromThePeriodOn(), replaced).dollars().multiply(ahead.dollars()),
                expensed.whole().dollars());
    }

    boolean isPrepaid(String item) {
        return prepaid.contains(item);
    }

    /** Whether a row is a planned fee that the forecast takes to be paid. */
    boolean isPaidFee(LedgerRow row) {
        return isFee(row) && prepaid.contains(row.key().item());
    }

    /** Whether a row is a fee that the plan bills in an open month, though a missing bill had it in a closed one. */
    boolean wasBilledEarlier(LedgerRow row) {
        return isFee(row)
                && !calendar.monthOf(row).isBefore(plan.firstOpenMonth())
                && (bills == null || bills.billedIn(row) == null)
                && plan.closings().stream()
                        .filter(closing -> lacks(row.key().cloud(), closing.month()))
                        .flatMap(closing -> closing.ledger().stream())
                        .anyMatch(frozen -> frozen.item().equals(row.key().item())
                                && frozen.charge().equals(Charge.PURCHASE.id())
                                && frozen.billed().known().signum() > 0);
    }

    Money paid(LedgerRow row) {
        return paid.getOrDefault(row, Money.ZERO);
    }

    List<LedgerRow> rows() {
        return rows;
    }

    Set<YearMonth> monthsLackingBills(Provider cloud) {
        return lacking.getOrDefault(cloud.id(), Set.of());
    }

    /** Null with no bill in the period. A provider that lacks a bill has no adjustments, so all of its closed months stand. */
    @Nullable
    Money spent() {
        Actuals atHand = ledger.actuals();
        if (lacking.isEmpty()) {
            return atHand.months().isEmpty() ? null : atHand.spent();
        }

        YearMonth open = plan.firstOpenMonth();
        List<ItemActual> items = Lists.without(
                atHand.items(),
                item -> lacking.containsKey(item.provider()) && item.month().isBefore(open));
        List<ProviderMonth> months = Lists.without(
                atHand.months(),
                month -> lacking.containsKey(month.provider()) && month.month().isBefore(open));
        List<FrozenRow> frozen = plan.closings().stream()
                .flatMap(closing -> closing.actual().stream())
                .filter(row -> lacking.containsKey(row.cloud())
                        && row.status().isEmpty()
                        && !row.charge().equals(Charge.SHORTFALL.id()))
                .toList();
        return new Actuals(atHand.bills(), items, months)
                .spent()
                .plus(Total.sum(frozen, FrozenRow::expensed).known());
    }
}
