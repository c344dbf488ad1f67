package gpuplan.engine.billing;

import gpuplan.model.time.Flow;

/**
 * Use that commitments may cover.
 *
 * @param units over time: nodes, or whatever other usage counts
 * @param gpusPerUnit 0 where it has no GPUs
 * @param late whether it falls in hours that the plan before this one counted without it, so that it gets only what commitments had to spare
 */
public record Usage(LedgerKey key, Meter meter, Flow units, int gpusPerUnit, boolean late) {

    public Usage(LedgerKey key, Meter meter, Flow units, int gpusPerUnit) {
        this(key, meter, units, gpusPerUnit, false);
    }

    Usage withUnits(Flow other, boolean isLate) {
        return new Usage(key, meter, other, gpusPerUnit, isLate);
    }
}
