package gpuplan.engine.optimize.bound;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Reservation;

/**
 * What a plan costs, in the three ways that a proposal is read.
 *
 * @param cost over every item's whole life, less what commitments leave unused outside the period
 * @param expensed in the period, which is what the budget limits
 * @param newSpend the part of the cost that can still be avoided
 */
public record Spend(Total cost, Total expensed, Total newSpend) {
    /** The figures are marked incomplete if work runs at a time that has no known cost. */
    public static Spend of(Evaluation plan) {
        Ledger ledger = plan.ledger();
        boolean more = plan.hasCostsBeyondLedger() || plan.schedule().runs().anyMatch(ResolvedRun::outlastsCosting);
        Total unknown = more ? Total.UNKNOWN : Total.ZERO;
        return new Spend(
                ledger.wholeLifeOfThisPlan().plus(unknown),
                plan.totals().expensed(),
                ledger.sum(row -> avoidable(plan, row)).plus(unknown));
    }

    /** A row's committed money leaves out what lies before the period, and all that a commitment pays for. */
    private static Total avoidable(Evaluation plan, LedgerRow row) {
        Ledger ledger = plan.ledger();
        Charge charge = row.key().charge();
        boolean noPartOfIt = charge == Charge.PURCHASE
                || ledger.commitment(ledger.commitmentOf(row))
                        .filter(use -> use.commitment().stated().isLocked()
                                || (row.covered() == null && (charge == Charge.UNPLANNED || charge == Charge.OTHER)))
                        .isPresent();
        if (noPartOfIt) {
            return Total.ZERO;
        }
        if (row.expensed() == null) {
            return row.committed().complete() ? Total.UNKNOWN : Total.ZERO;
        }
        boolean earlierPartIsGone = row.during().start().isBefore(plan.now())
                || plan.plan()
                        .reservation(row.key().item())
                        .filter(Reservation::isLocked)
                        .isPresent();
        return row.expensedTotal()
                .minus(row.committed())
                .minus(earlierPartIsGone ? Total.of(row.expensed().before()) : Total.ZERO);
    }
}
