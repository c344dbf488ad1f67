package gpuplan.engine.billing;

import gpuplan.model.catalog.Offering;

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
        Charge charge) {}
