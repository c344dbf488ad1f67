package gpuplan.engine.optimize;

import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Instant;

/** A half-open stretch of time, in seconds since 1970. */
record Span(long start, long end) {
    static final long MINUTE = 60;
    static final long HOUR = 3600;
    static final long DAY = 24 * HOUR;
    static final Span ALWAYS = new Span(Long.MIN_VALUE / 4, Long.MAX_VALUE / 4);

    /** The whole seconds that lie inside a window. */
    static Span inside(Window window) {
        return new Span(secondUp(window.start()), window.end().getEpochSecond());
    }

    /** The whole seconds that a window touches. */
    static Span around(Window window) {
        return new Span(window.start().getEpochSecond(), secondUp(window.end()));
    }

    static long secondUp(Instant instant) {
        return Instants.toTheSecond(instant).getEpochSecond();
    }

    static long roundUp(long time, long step) {
        return -Math.floorDiv(-time, step) * step;
    }

    static long roundDown(long time, long step) {
        return Math.floorDiv(time, step) * step;
    }

    long length() {
        return end - start;
    }

    long overlap(long from, long to) {
        return Math.max(0, Math.min(end, to) - Math.max(start, from));
    }

    Window window() {
        return new Window(Instant.ofEpochSecond(start), Instant.ofEpochSecond(end));
    }
}
