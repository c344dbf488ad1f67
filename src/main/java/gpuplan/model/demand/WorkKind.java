package gpuplan.model.demand;

import gpuplan.model.text.Keyword;

/** What a workload does. */
public enum WorkKind implements Keyword {
    TRAINING,
    FINE_TUNING,
    BATCH,
    SERVING,
    DEVELOPMENT;

    /** Whether it is an amount of work, which faster GPUs finish sooner, rather than a stretch of time. */
    public boolean isAmountOfWork() {
        return trains() || this == BATCH;
    }

    /** Whether its GPUs work on one model, and so need a fast network between nodes. */
    public boolean trains() {
        return this == TRAINING || this == FINE_TUNING;
    }
}
