package gpuplan.engine.billing;

import gpuplan.engine.accounts.Charges;
import gpuplan.engine.accounts.CloudAccount;
import gpuplan.engine.accounts.CreditUse;
import gpuplan.engine.accounts.SpendProgress;
import gpuplan.engine.billing.PeriodSplit.Side;
import gpuplan.engine.matching.Comparison.CreditBurnt;
import gpuplan.engine.pricing.Formula;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.SpendCommitment;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Costs one cloud's credits and spend commitments, from the rows of everything else that the cloud bills. The account
 * is settled twice: as planned, and with only the charges that can no longer be avoided, which gives what is committed.
 */
final class AccountBill {
    private final Plan plan;
    private final List<LedgerRow> rows;
    private final CloudAccount account;
    private final CloudAccount unavoidable;
    private final CreditBill credits;
    private final CreditBill unavoidableCredits;

    private final @Nullable ForecastRows bills;
    private final FrozenCharges frozen;
    private final Instant periodStart;
    private final List<CreditUse> burnt;

    /**
     * Where bills replace the plan, the credits pay only what the bills say they paid, and the rest of what was invoiced
     * counts toward the spend commitments.
     */
    AccountBill(
            Plan plan,
            Provider cloud,
            List<LedgerRow> itsRows,
            @Nullable ForecastRows bills,
            @Nullable ShownByBills shown) {
        this.plan = plan;
        this.frozen = FrozenCharges.of(plan, cloud, shown == null ? Set.of() : shown.monthsLackingBills(cloud));
        this.rows = itsRows;
        this.bills = bills;
        boolean complete = rows.stream().allMatch(row -> row.billed() != null || (bills != null && bills.prices(row)));
        periodStart = plan.period().in(cloud.billingZone()).start();
        List<BilledPart> parts = partsOf(rows);
        List<BilledPart> owed = parts.stream()
                .map(part -> isUnderABookedCommitment(part.row()) || (shown != null && shown.isPaidFee(part.row()))
                        ? part
                        : part.unavoidable())
                .toList();
        // The bills may show more credit than the plan knows of. Only what the plan's credits can pay is taken from
        // them.
        burnt = new CloudAccount(
                        cloud,
                        plan,
                        payable(cloud, Lists.concat(frozen.burnt(), bills == null ? List.of() : bills.burnt()))
                                .plus(frozen.paidAsPlanned()),
                        Charges.NONE,
                        true)
                .credits();
        Charges paid = burnt.stream()
                .flatMap(use -> use.payments().stream())
                .map(payment -> Charges.hourly(
                        payment.amount(), Flow.of(new Window(payment.slice().start(), payment.end()), BigDecimal.ONE)))
                .reduce(Charges.NONE, Charges::plus);
        Charges invoiced = frozen.invoiced().plus(bills == null ? Charges.NONE : invoiced(cloud, bills));
        account = new CloudAccount(cloud, plan, BilledPart.chargesOf(parts).plus(paid), invoiced, complete);
        unavoidable = new CloudAccount(cloud, plan, BilledPart.chargesOf(owed).plus(paid), invoiced, complete);
        List<FrozenCharges.PaidFee> fees = frozen.feesPaid(rows.stream()
                .filter(row -> row.key().charge() == Charge.PURCHASE)
                .flatMap(row -> BilledPart.of(row, periodStart))
                .filter(frozen::replace)
                .toList());
        credits = new CreditBill(account, parts, paid, fees, this::rowsPaidForBy);
        unavoidableCredits = new CreditBill(unavoidable, owed, paid, fees, this::rowsPaidForBy);
    }

    /** What bills say that credits paid, over the time in which the plan's credits with this cloud could have. */
    private Charges payable(Provider cloud, List<CreditBurnt> onBills) {
        return onBills.stream()
                .filter(each -> cloud.is(each.provider()) && each.amount().signum() > 0)
                .flatMap(each -> plan.credits().stream()
                        .filter(credit -> credit.cloud().equals(cloud))
                        .map(credit -> credit.validIn(plan.period()).intersect(each.during()))
                        .filter(valid -> !valid.isEmpty())
                        .reduce(Window::span)
                        .map(valid -> Charges.hourly(each.amount(), Flow.of(valid, BigDecimal.ONE)))
                        .stream())
                .reduce(Charges.NONE, Charges::plus);
    }

    /** What some rows bill that no bill has replaced. */
    private List<BilledPart> partsOf(List<LedgerRow> some) {
        List<BilledPart> parts = new ArrayList<>();
        for (LedgerRow row : some) {
            if (bills == null || bills.isPlanned(row)) {
                Window replaced = bills == null ? null : bills.billedIn(row);
                BilledPart.of(row, periodStart)
                        .map(part -> replaced == null ? part : part.after(replaced))
                        .filter(part -> part.line().amount().signum() != 0 && !frozen.replace(part))
                        .forEach(parts::add);
            }
        }
        return parts;
    }

    Charges chargesOf(List<LedgerRow> some) {
        return BilledPart.chargesOf(partsOf(some));
    }

    /** What the bills have for the plan's items and for unmatched machines, after credits. A shortfall is no spend. */
    private Charges invoiced(Provider cloud, ForecastRows billed) {
        List<Charges.Line> lines = new ArrayList<>();
        for (LedgerRow row : rows) {
            Window replaced = billed.billedIn(row);
            if (replaced != null) {
                BilledPart.of(row, periodStart).forEach(part -> lines.add(part.within(replaced)));
            }
        }
        billed.rows().stream()
                .filter(row -> cloud.is(row.key().cloud())
                        && plan.item(row.key().item(), SpendCommitment.class).isEmpty())
                .flatMap(row -> BilledPart.of(row, periodStart))
                .forEach(part -> lines.add(part.line()));
        return new Charges(lines);
    }

    /** What the plan's own charges use of credits that outlive the period. */
    Money keptCredit() {
        return keptOf(account.credits()).minus(keptOf(burnt));
    }

    private static Money keptOf(List<CreditUse> uses) {
        return uses.stream()
                .filter(use -> use.valid().end().isAfter(use.period().end()))
                .map(CreditUse::used)
                .reduce(Money.ZERO, Money::plus);
    }

    private boolean isUnderABookedCommitment(LedgerRow row) {
        return plan.commitments().stream()
                .filter(Commitment::isLocked)
                .anyMatch(commitment -> commitment.id().equals(payerOf(row)));
    }

    /** The id of the commitment that covers a row, or else of its item. */
    private static String payerOf(LedgerRow row) {
        return row.covered() != null ? row.covered().by().id() : row.key().item();
    }

    private List<LedgerRow> rowsPaidForBy(String item) {
        return Lists.without(
                rows,
                row -> row.key().charge() == Charge.PURCHASE || !payerOf(row).equals(item));
    }

    /** The expiring credit that avoidable charges use, and the shortfall that they fill. */
    Money reliefOfAvoidable() {
        return unavoidable.mostRelief().minus(account.mostRelief());
    }

    CloudAccount account() {
        return account;
    }

    Map<String, Money> feesPaidBy(String credit) {
        return credits.feesPaidBy(credit);
    }

    Money feeCreditIn(LedgerRow row) {
        return credits.feeCreditIn(row);
    }

    List<ItemCost> costs() {
        List<ItemCost> costs = new ArrayList<>();
        account.credits()
                .forEach(use -> costs.add(credits.cost(use, unavoidableCredits.fromThePeriodOn(use.stated()))));
        List<SpendProgress> planned = account.spendCommitments();
        List<SpendProgress> atLeast = unavoidable.spendCommitments();
        for (int index = 0; index < planned.size(); index++) {
            costs.add(shortfallOf(planned.get(index), atLeast.get(index).shortfall()));
        }
        return costs;
    }

    /**
     * Leaving work out would only make the shortfall larger. So the commitment, and not its row, counts as committed all
     * that unavoidable charges leave of the promise.
     */
    private ItemCost shortfallOf(SpendProgress progress, Money owed) {
        SpendCommitment stated = progress.stated();
        if (!progress.endsInPeriod()) {
            return ItemCost.nothing(stated.id());
        }
        Money shortfall = progress.shortfall();
        if (shortfall.signum() == 0) {
            return new ItemCost(stated.id(), List.of(), Total.ZERO, Total.of(owed), List.of());
        }
        Instant last = stated.term().end().minusSeconds(1);
        Formula formula = new Formula.Stated(progress.arithmetic(), shortfall);
        PeriodSplit amount = PeriodSplit.of(Side.INSIDE, shortfall);
        LedgerRow row = LedgerRow.lumpSum(
                YearMonth.from(stated.to()),
                LedgerKey.of(stated, stated, stated.cloud().id(), new Offering("", "", ""), "", Charge.SHORTFALL),
                formula,
                new Window(last, stated.term().end()),
                account.period(),
                amount,
                amount,
                Total.ZERO);
        return new ItemCost(
                stated.id(),
                List.of(new ItemCost.Line("Shortfall", formula)),
                Total.of(shortfall),
                Total.of(owed),
                List.of(row));
    }
}
