package gpuplan.engine.billing;

import gpuplan.engine.accounts.Charges;
import gpuplan.engine.accounts.CloudAccount;
import gpuplan.engine.accounts.CreditPayment;
import gpuplan.engine.accounts.CreditUse;
import gpuplan.engine.billing.PeriodSplit.Side;
import gpuplan.engine.pricing.Formula;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Credit;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Turns what one cloud's credits pay into negative ledger rows, by month and by the cost center and team of the charges.
 *
 * <p>What a credit pays of an upfront fee is billed with the fee, and expensed over the fee's hours. Where those reach
 * into the next period, the next plan has the payment in {@link Credit#feesPaid}, and expenses the rest of it.
 */
final class CreditBill {
    private static final Comparator<Payer> IN_ORDER =
            Comparator.comparing(Payer::month).thenComparing(Payer::costCenter).thenComparing(Payer::team);

    private final CloudAccount account;
    private final Function<String, List<LedgerRow>> rowsPaidForBy;
    private final Map<String, SortedMap<Payer, Amounts>> byCredit = new HashMap<>();
    private final Map<String, Map<String, Money>> feesByCredit = new HashMap<>();

    private final IdentityHashMap<LedgerRow, Money> prepaidInPeriod = new IdentityHashMap<>();

    private record Payer(YearMonth month, String costCenter, String team) {}

    /** Negative, as they stand in the ledger. */
    private record Amounts(PeriodSplit billed, PeriodSplit expensed, Window during) {
        Amounts plus(Amounts other) {
            return new Amounts(billed.plus(other.billed), expensed.plus(other.expensed), during.span(other.during));
        }
    }

    /**
     * Shares each payment among the parts that it pays.
     *
     * @param onBills what the credits paid by the bills, which have rows of their own for that
     * @param closed what they paid of fees in months whose bills are missing
     * @param rowsPaidForBy for an item's id, the rows in which that item's upfront fee is expensed
     */
    CreditBill(
            CloudAccount account,
            List<BilledPart> parts,
            Charges onBills,
            List<FrozenCharges.PaidFee> closed,
            Function<String, List<LedgerRow>> rowsPaidForBy) {
        this.account = account;
        this.rowsPaidForBy = rowsPaidForBy;
        closed.forEach(each ->
                pay(each.credit(), each.fee(), each.amount(), each.fee().line().during()));
        for (CreditUse use : account.credits()) {
            Credit credit = use.stated();
            parts.stream()
                    .filter(part -> part.line().isUpfrontFee())
                    .filter(fee -> credit.feesPaid().containsKey(fee.row().key().item()))
                    .filter(fee ->
                            fee.line().during().start().isBefore(use.valid().start()))
                    .forEach(fee -> pay(
                            credit, fee, paidEarlier(credit, fee), fee.line().during()));
        }
        IdentityHashMap<BilledPart, Money> paidInSlice = new IdentityHashMap<>();
        Money paidOnBills = Money.ZERO;
        for (CreditPayment payment : account.payments()) {
            if (payment.paidByOthers().signum() == 0) {
                paidInSlice.clear();
                paidOnBills = Money.ZERO;
            }
            Window reach = payment.reach();
            List<BilledPart> due = new ArrayList<>();
            List<BigDecimal> unpaid = new ArrayList<>();
            for (BilledPart part : parts) {
                Money left = part.line().in(reach).minus(paidInSlice.getOrDefault(part, Money.ZERO));
                if (part.line().isUpfrontFee() == payment.ofFees() && left.signum() > 0) {
                    due.add(part);
                    unpaid.add(left.dollars());
                }
            }
            Money dueOnBills =
                    payment.ofFees() ? Money.ZERO : onBills.hourlyIn(reach).minus(paidOnBills);
            Money ofBills = dueOnBills.exceeds(payment.amount()) ? payment.amount() : dueOnBills;
            paidOnBills = paidOnBills.plus(ofBills);
            Iterator<Money> shares =
                    payment.amount().minus(ofBills).split(unpaid).iterator();
            for (BilledPart part : due) {
                Money share = shares.next();
                paidInSlice.merge(part, share, Money::plus);
                pay(payment.credit(), part, share, part.line().during().intersect(reach));
            }
        }
    }

    /** Never more than the fee, which may have been corrected since. */
    private static Money paidEarlier(Credit credit, BilledPart fee) {
        BigDecimal stated = credit.feesPaid().getOrDefault(fee.row().key().item(), BigDecimal.ZERO);
        return new Money(stated.min(fee.line().amount().dollars()));
    }

    private void pay(Credit credit, BilledPart part, Money amount, Window during) {
        PeriodSplit paid = PeriodSplit.of(part.side(), Money.ZERO.minus(amount));
        boolean isFee = part.line().isUpfrontFee();
        add(credit, part.row(), new Amounts(paid, isFee ? PeriodSplit.ZERO : paid, during));
        if (isFee && amount.signum() > 0) {
            String item = part.row().key().item();
            feesByCredit.computeIfAbsent(credit.id(), any -> new TreeMap<>()).merge(item, amount, Money::plus);
            expenseOver(rowsPaidForBy.apply(item), credit, amount);
        }
    }

    /** Rounds the running total at the period's edges, so that two plans that meet there agree on it. */
    private void expenseOver(List<LedgerRow> rows, Credit credit, Money amount) {
        BigDecimal whole = Total.sum(rows, LedgerRow::expensedTotal).known().dollars();
        BigDecimal soFar = BigDecimal.ZERO;
        Money shared = Money.ZERO;
        for (Side side : Side.values()) {
            List<BigDecimal> expensed = rows.stream()
                    .map(row -> row.expensed() == null
                            ? BigDecimal.ZERO
                            : row.expensed().on(side).dollars())
                    .toList();
            soFar = expensed.stream().reduce(soFar, BigDecimal::add);
            Money upToHere = Money.ofRatio(amount.dollars().multiply(soFar), whole);
            Iterator<Money> shares = shared.minus(upToHere)
                    .split(expensed.stream().map(BigDecimal::abs).toList())
                    .iterator();
            for (LedgerRow row : rows) {
                PeriodSplit share = PeriodSplit.of(side, shares.next());
                add(credit, row, new Amounts(PeriodSplit.ZERO, share, row.during()));
                prepaidInPeriod.merge(row, share.inPeriod(), Money::plus);
            }
            shared = upToHere;
        }
    }

    private void add(Credit credit, LedgerRow paid, Amounts amounts) {
        if (!amounts.billed().equals(PeriodSplit.ZERO) || !amounts.expensed().equals(PeriodSplit.ZERO)) {
            byCredit.computeIfAbsent(credit.id(), any -> new TreeMap<>(IN_ORDER))
                    .merge(
                            new Payer(
                                    paid.month(),
                                    paid.key().costCenter(),
                                    paid.key().team()),
                            amounts,
                            Amounts::plus);
        }
    }

    /** By item id, what a credit pays of upfront fees, with what it paid of them before its start. */
    Map<String, Money> feesPaidBy(String credit) {
        return feesByCredit.getOrDefault(credit, Map.of());
    }

    /** See {@link Ledger#feeCreditIn}. */
    Money feeCreditIn(LedgerRow row) {
        return Money.ZERO.minus(prepaidInPeriod.getOrDefault(row, Money.ZERO));
    }

    private Map<Payer, Amounts> amountsOf(Credit credit) {
        return byCredit.getOrDefault(credit.id(), new TreeMap<>(IN_ORDER));
    }

    /** What a credit takes off the expense of this period and later; negative. */
    Money fromThePeriodOn(Credit credit) {
        return amountsOf(credit).values().stream()
                .map(amounts -> amounts.expensed().fromThePeriodOn())
                .reduce(Money.ZERO, Money::plus);
    }

    /** {@code committed} is what the credit would take off if nothing avoidable ran. The earliest rows have it. */
    ItemCost cost(CreditUse use, Money committed) {
        Credit credit = use.stated();
        List<LedgerRow> rows = new ArrayList<>();
        Money left = committed;
        for (Map.Entry<Payer, Amounts> entry : amountsOf(credit).entrySet()) {
            Money own = entry.getValue().expensed().fromThePeriodOn();
            Money share = own.exceeds(left) ? own : left;
            left = left.minus(share);
            rows.add(row(use, entry.getKey(), entry.getValue(), share));
        }
        if (rows.isEmpty()) {
            return ItemCost.nothing(credit.id());
        }
        Money whole = Total.sum(rows, LedgerRow::expensedTotal).known();
        String text =
                Money.ZERO.minus(whole).exact() + " of " + account.cloud().label() + "'s charges, paid by the credit";
        return ItemCost.of(
                credit.id(), List.of(new ItemCost.Line("Credit used", new Formula.Stated(text, whole))), rows);
    }

    private LedgerRow row(CreditUse use, Payer payer, Amounts amounts, Money committed) {
        Window month = Window.of(payer.month(), account.cloud().billingZone());
        Money billed = Money.ZERO.minus(amounts.billed().whole());
        Money expensed = Money.ZERO.minus(amounts.expensed().whole());
        String text = "The credit pays " + billed.exact() + " of these "
                + account.cloud().label() + " charges"
                + (billed.equals(expensed) ? "" : "; with upfront fees spread over their hours, " + expensed.exact())
                + ". Its balance in " + Dates.month(payer.month()) + " goes from "
                + use.balanceAt(month.start()).exact() + " to "
                + use.balanceAt(month.end()).exact();
        LedgerKey key = new LedgerKey(
                payer.costCenter(),
                payer.team(),
                "",
                use.stated().id(),
                account.cloud().id(),
                new Offering("", "", ""),
                "",
                Charge.CREDIT);
        return LedgerRow.lumpSum(
                payer.month(),
                key,
                new Formula.Stated(text, amounts.expensed().whole()),
                amounts.during(),
                account.period(),
                amounts.billed(),
                amounts.expensed(),
                Total.of(committed));
    }
}
