package gpuplan.engine.billing;

import gpuplan.model.time.Flow;

/**
 * Use that commitments may cover.
 *
 * @param units over time: nodes, or whatever other usage counts
 * @param gpusPerUnit 0 for use without GPUs
 * @param late whether the previous plan already shared out these hours' commitments, leaving this use only the spare
 */
public record Usage(LedgerKey key, Meter meter, Flow units, int gpusPerUnit, boolean late) {

    public Usage(LedgerKey key, Meter meter, Flow units, int gpusPerUnit) {
        this(key, meter, units, gpusPerUnit, false);
    }

    Usage withUnits(Flow other, boolean isLate) {
        return new Usage(key, meter, other, gpusPerUnit, isLate);
    }
}
