package gpuplan.model.demand;

import gpuplan.model.text.Keyword;

/** How evenly requests arrive. */
public enum Traffic implements Keyword {
    STEADY,
    SPIKY
}
