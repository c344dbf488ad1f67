package gpuplan.engine.billing;

import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Status;

/**
 * Whom and what a ledger row is charged to. Whatever does not apply is "".
 *
 * @param cloud the provider that bills it: a cloud's id, or the user's name for their own capacity
 */
public record LedgerKey(
        String costCenter,
        String team,
        String workload,
        String item,
        String cloud,
        Offering offering,
        String status,
        Charge charge) {
    LedgerKey charged(Charge other) {
        return new LedgerKey(costCenter, team, workload, item, cloud, offering, status, other);
    }

    /** Charges an item's cost to a payer, which is the item itself or a workload on it. Only workloads have a team. */
    static LedgerKey of(Item payer, Item item, String cloud, Offering offering, String status, Charge charge) {
        String workload = payer instanceof Workload || payer instanceof TokenWorkload ? payer.id() : "";
        return new LedgerKey(payer.costCenter(), payer.team(), workload, item.id(), cloud, offering, status, charge);
    }

    /** For what a workload pays for itself, outside any reservation. */
    public static LedgerKey ofOwn(Workload workload, Provider provider, Offering offering, Charge charge) {
        return of(workload, workload, provider.id(), offering, Status.DRAFT.id(), charge);
    }
}
