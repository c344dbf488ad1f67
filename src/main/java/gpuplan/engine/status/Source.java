package gpuplan.engine.status;

import gpuplan.model.text.Keyword;

/** Where a figure about the past comes from. One from the plan is an assumption, and the others are measurements. */
public enum Source implements Keyword {
    USAGE,
    BILLS,
    PLAN
}
