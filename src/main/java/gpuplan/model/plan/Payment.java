package gpuplan.model.plan;

import gpuplan.model.text.Keyword;

/** When a commitment is paid. */
public enum Payment implements Keyword {
    MONTHLY,
    PARTIAL,
    UPFRONT
}
