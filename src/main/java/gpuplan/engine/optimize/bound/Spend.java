package gpuplan.engine.optimize.bound;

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
 * @param cost over every item's whole life, less what commitments leave unused outside the period
 * @param expensed in the period, which is what the budget limits
 * @param newSpend the part of the cost that can still be avoided
 * @param newBeforePeriod the part of the new spend that is for time before the period
 */
public record Spend(Total cost, Total expensed, Total newSpend, Money newBeforePeriod) {
    /** The figures are marked incomplete if work runs at a time that has no known cost. */
    public static Spend of(Evaluation plan) {
        Ledger ledger = plan.ledger();
        boolean more = plan.hasCostsBeyondLedger() || plan.schedule().runs().anyMatch(ResolvedRun::outlastsCosting);
        Total unknown = more ? Total.UNKNOWN : Total.ZERO;
        return new Spend(
                ledger.wholeLifeOfThisPlan().plus(unknown),
                plan.totals().expensed(),
                ledger.sum(row -> avoidable(plan, row)).plus(unknown),
                ledger.sum(row -> row.expensed() == null || isNeverNew(ledger, row) || earlierPartIsGone(plan, row)
                                ? Total.ZERO
                                : Total.of(row.expensed().before()))
                        .known());
    }

    private static boolean isNeverNew(Ledger ledger, LedgerRow row) {
        Charge charge = row.key().charge();
        return charge == Charge.PURCHASE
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
                .minus(earlierPartIsGone(plan, row) ? Total.of(row.expensed().before()) : Total.ZERO);
    }
}
