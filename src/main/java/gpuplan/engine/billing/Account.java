package gpuplan.engine.billing;

import gpuplan.model.catalog.Offering;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Cloud;

/**
 * Whom and what a ledger row is charged to. Whatever does not apply is "".
 *
 * @param cloud the provider that bills it: a cloud's id, or the user's name for their own capacity
 */
public record Account(
        String costCenter,
        String team,
        String workload,
        String item,
        String cloud,
        Offering offering,
        String status,
        Charge charge) {
    Account charged(Charge other) {
        return new Account(costCenter, team, workload, item, cloud, offering, status, other);
    }

    /** For what a workload pays for itself, outside any reservation. */
    public static Account ofOwn(Workload workload, Cloud cloud, Offering offering, Charge charge) {
        return new Account(
                workload.costCenter(),
                workload.team(),
                workload.id(),
                workload.id(),
                cloud.id(),
                offering,
                Status.DRAFT.id(),
                charge);
    }
}
