package gpuplan.engine.advice;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.basics.Editable;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Require;

/**
 * Sizes one endpoint for many small models that are each called now and then. It assumes that they are called independently, by day, and that a busy
 * model takes a whole GPU.
 *
 * @param modelsPerGpu how many fit in one GPU's memory
 * @param busyShare the share of the day's peak hours in which any one model is busy, from 0 to 1
 */
@Editable
public record SharedEndpoint(int models, int modelsPerGpu, double busyShare) {
    private static final double SHARE_OF_TIME_SERVED = 0.99;
    private static final int MOST_MODELS = 100_000;

    public SharedEndpoint {
        Require.count("models", models, 1, MOST_MODELS);
        Require.count("modelsPerGpu", modelsPerGpu, 1, MOST_MODELS);
    }

    /** The GPUs that keep every model loaded. */
    public int floorGpus() {
        return (models + modelsPerGpu - 1) / modelsPerGpu;
    }

    /** Enough for the models that are busy at once, 99% of the time. */
    public int peakGpus() {
        if (busyShare >= 1) {
            return models;
        }
        // The binomial terms are kept as logarithms, because the first ones underflow for thousands of models.
        double logChance = models * Math.log1p(-busyShare);
        double served = Math.exp(logChance);
        int busy = 0;
        while (served < SHARE_OF_TIME_SERVED && busy < models) {
            logChance += Math.log((models - busy) * busyShare / ((busy + 1) * (1 - busyShare)));
            served += Math.exp(logChance);
            busy++;
        }
        return Math.max(floorGpus(), busy);
    }

    public Workload applyTo(Workload serving) {
        DailyShape hours = requireNonNullElse(serving.shape(), DailyShape.daytime(0));
        return serving.with(
                copy -> copy.gpus(peakGpus()).shape(peakGpus() == floorGpus() ? null : hours.withFloor(floorGpus())));
    }

    public String headline() {
        return "Share one endpoint: " + Words.count(floorGpus(), "GPU") + " at its floor and " + peakGpus()
                + " at its peak, in place of " + Words.number(models);
    }

    public String basis() {
        return "The floor keeps all " + Words.number(models) + " models loaded, " + modelsPerGpu
                + " to a GPU. The peak serves those that are busy at once 99% of the time, assuming that calls are independent and each takes a whole GPU.";
    }
}
