package gpuplan.model.plan;

import gpuplan.model.text.Keyword;

/** How evenly requests arrive. */
public enum Traffic implements Keyword {
    STEADY,
    SPIKY
}
