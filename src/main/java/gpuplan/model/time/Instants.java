package gpuplan.model.time;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Comparing and rounding instants. */
public final class Instants {
    private Instants() {}

    public static Instant later(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }

    public static Instant earlier(Instant a, Instant b) {
        return a.isBefore(b) ? a : b;
    }

    public static Instant roundUp(Instant instant, ChronoUnit unit) {
        Instant down = instant.truncatedTo(unit);
        return down.equals(instant) ? instant : down.plus(1, unit);
    }

    /** For files, which have no use for fractions of a second. */
    public static Instant toTheSecond(Instant instant) {
        return roundUp(instant, ChronoUnit.SECONDS);
    }
}
