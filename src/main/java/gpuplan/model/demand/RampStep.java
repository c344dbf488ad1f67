package gpuplan.model.demand;

import gpuplan.model.time.Moment;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;

/**
 * A change in a service's size.
 *
 * @param gpus what the service needs from then until its next step; 0 for a pause
 */
public record RampStep(Moment from, int gpus) {
    public RampStep {
        Require.time("from", from);
        Require.count("gpus", gpus, 0, Limits.GPUS);
    }
}
