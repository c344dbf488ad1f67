package gpuplan.model.supply;

import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;

/** The most GPUs of one kind that the provider lets the user run at once in a region. */
public record Quota(String option, String region, String accelerator, int gpus) {
    public Quota {
        Require.name("region", region);
        Require.name("accelerator", accelerator);
        Require.count("gpus", gpus, 0, Limits.GPUS);
    }
}
