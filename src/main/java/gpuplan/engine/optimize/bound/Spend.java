package gpuplan.engine.optimize.bound;

import gpuplan.engine.accounts.CreditUse;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Reservation;

/**
 * What a plan costs, in the three ways that a proposal is read.
 *
 * @param cost over every item's whole life, less what commitments leave unused outside the period. It is after credit
 *     that would expire and with any shortfall, but before {@code keptCredit}.
 * @param expensed in the period and after all credits, which is what the budget limits
 * @param newSpend the part of the cost that can still be avoided
 * @param newBeforePeriod the part of the new spend that is for time before the period
 * @param newAtItsPrice the new spend before credit that would expire, and a shortfall, take any of it
 * @param credits what credits take off {@code expensed}
 * @param shortfall the part of {@code expensed} that is promised spend not reached
 * @param keptCredit what the plan uses of credit that outlives the period
 * @param lastingCredit all of the credit that outlives the period, used or not
 */
public record Spend(
        Total cost,
        Total expensed,
        Total newSpend,
        Money newBeforePeriod,
        Total newAtItsPrice,
        Money credits,
        Money shortfall,
        Money keptCredit,
        Money lastingCredit) {
    /** The figures are marked incomplete if work runs at a time that has no known cost. */
    public static Spend of(Evaluation plan) {
        Ledger ledger = plan.ledger();
        boolean more = plan.hasCostsBeyondLedger() || plan.schedule().runs().anyMatch(ResolvedRun::outlastsCosting);
        Total unknown = more ? Total.UNKNOWN : Total.ZERO;
        Total atItsPrice = ledger.sum(row -> avoidable(plan, row)).plus(unknown);
        return new Spend(
                ledger.wholeLifeOfThisPlan().plus(unknown),
                plan.totals().expensed(),
                atItsPrice.minus(Total.of(ledger.reliefOfAvoidable())),
                ledger.sum(row -> newBeforePeriod(plan, row)).known(),
                atItsPrice,
                plan.totals().credits(),
                plan.totals().shortfall(),
                ledger.keptCredit(),
                ledger.accounts().stream()
                        .flatMap(account -> account.credits().stream())
                        .filter(Spend::lasts)
                        .map(credit -> new Money(credit.stated().amount()))
                        .reduce(Money.ZERO, Money::plus));
    }

    private static boolean lasts(CreditUse credit) {
        return credit.valid().end().isAfter(credit.period().end());
    }

    /** The period's expense before credits pay any of it. */
    public Total beforeCredits() {
        return expensed.plus(Total.of(credits));
    }

    /** What credit that would expire, and shortfalls, take of the new spend at its price. */
    public Money relief() {
        return newAtItsPrice.known().minus(newSpend.known());
    }

    private static Total newBeforePeriod(Evaluation plan, LedgerRow row) {
        return row.expensed() == null || isNeverNew(plan.ledger(), row) || earlierPartIsGone(plan, row)
                ? Total.ZERO
                : Total.of(row.expensed().before());
    }

    private static boolean isNeverNew(Ledger ledger, LedgerRow row) {
        Charge charge = row.key().charge();
        return charge.isFromBills()
                || charge == Charge.PURCHASE
                || charge == Charge.CREDIT
                || charge == Charge.SHORTFALL
                || ledger.commitment(ledger.commitmentOf(row))
                        .filter(use -> use.commitment().stated().isLocked()
                                || (row.covered() == null && (charge == Charge.UNPLANNED || charge == Charge.OTHER)))
                        .isPresent();
    }

    private static boolean earlierPartIsGone(Evaluation plan, LedgerRow row) {
        return row.during().start().isBefore(plan.now())
                || plan.plan()
                        .reservation(row.key().item())
                        .filter(Reservation::isLocked)
                        .isPresent();
    }

    /** A row's committed money leaves out what lies before the period, and all that a commitment pays for. */
    private static Total avoidable(Evaluation plan, LedgerRow row) {
        if (isNeverNew(plan.ledger(), row)) {
            return Total.ZERO;
        }
        if (row.expensed() == null) {
            return row.committed().complete() ? Total.UNKNOWN : Total.ZERO;
        }

        return row.expensedTotal()
                .minus(row.committed())
                .minus(Total.of(plan.ledger().paidBeyondCommitted(row)))
                .minus(earlierPartIsGone(plan, row) ? Total.of(row.expensed().before()) : Total.ZERO);
    }
}
