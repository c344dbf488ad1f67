package gpuplan.engine.billing;

import gpuplan.model.time.Flow;

/**
 * Use that commitments may cover.
 *
 * @param units over time: nodes, or whatever other usage counts
 * @param gpusPerUnit 0 where it has no GPUs
 */
public record Usage(Account account, Meter meter, Flow units, int gpusPerUnit) {}
