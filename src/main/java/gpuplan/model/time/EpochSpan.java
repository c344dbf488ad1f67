package gpuplan.model.time;

import java.time.Instant;

/** A half-open stretch of time in whole seconds since 1970, for searches that a {@link Window} would slow down. */
public record EpochSpan(long start, long end) {
    public static final long MINUTE = 60;
    public static final long HOUR = 3600;
    public static final long DAY = 24 * HOUR;
    public static final EpochSpan ALWAYS = new EpochSpan(Long.MIN_VALUE / 4, Long.MAX_VALUE / 4);

    /** The whole seconds that lie inside a window. */
    public static EpochSpan inside(Window window) {
        return new EpochSpan(secondUp(window.start()), window.end().getEpochSecond());
    }

    /** The whole seconds that a window touches. */
    public static EpochSpan around(Window window) {
        return new EpochSpan(window.start().getEpochSecond(), secondUp(window.end()));
    }

    public static long secondUp(Instant instant) {
        return Instants.toTheSecond(instant).getEpochSecond();
    }

    public static long roundUp(long time, long step) {
        return -Math.floorDiv(-time, step) * step;
    }

    public static long roundDown(long time, long step) {
        return Math.floorDiv(time, step) * step;
    }

    public long length() {
        return end - start;
    }

    public long overlap(long from, long to) {
        return Math.max(0, Math.min(end, to) - Math.max(start, from));
    }

    public Window window() {
        return new Window(Instant.ofEpochSecond(start), Instant.ofEpochSecond(end));
    }
}
