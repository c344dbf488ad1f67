package gpuplan.engine.billing;

import gpuplan.model.catalog.Offering;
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

    /** For what a workload pays for itself, outside any reservation. */
    public static LedgerKey ofOwn(Workload workload, Provider provider, Offering offering, Charge charge) {
        return new LedgerKey(
                workload.costCenter(),
                workload.team(),
                workload.id(),
                workload.id(),
                provider.id(),
                offering,
                Status.DRAFT.id(),
                charge);
    }
}
