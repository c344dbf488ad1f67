package gpuplan.model.demand;

import gpuplan.model.text.Keyword;

/** How much it matters that a workload runs. */
public enum Priority implements Keyword {
    MUST,
    SHOULD,
    COULD
}
