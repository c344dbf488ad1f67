package gpuplan.model.supply;

import gpuplan.model.text.Keyword;

/** How far a purchase has come. */
public enum Status implements Keyword {
    DRAFT,
    QUOTED,
    BOOKED,
    CANCELLED
}
