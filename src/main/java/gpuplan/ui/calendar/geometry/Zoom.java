package gpuplan.ui.calendar.geometry;

import gpuplan.model.text.Keyword;

/** How much time the calendar shows. */
public enum Zoom implements Keyword {
    QUARTER,
    MONTH,
    WEEK
}
