package gpuplan.ui.calendar.geometry;

import gpuplan.model.time.Window;

/** A rectangle on the calendar: some dates, between two heights in the layout's pixels. */
public record Patch(Window window, double top, double bottom) {

    public double height() {
        return bottom - top;
    }

    /** The smallest patch that holds both. */
    Patch span(Patch other) {
        return new Patch(window.span(other.window), Math.min(top, other.top), Math.max(bottom, other.bottom));
    }

    boolean spansHeightOf(Patch other) {
        return top <= other.top && other.bottom <= bottom;
    }
}
