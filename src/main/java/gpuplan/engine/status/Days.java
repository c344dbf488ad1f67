package gpuplan.engine.status;

import gpuplan.model.time.Dates;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** Dates as a status words them. */
final class Days {
    private static final int NEAR_MONTHS = 6;

    private Days() {}

    /** Such as "13 Feb", with the year if it is over half a year away. */
    static String text(LocalDate day, LocalDate today) {
        return Math.abs(ChronoUnit.MONTHS.between(today, day)) < NEAR_MONTHS
                ? Dates.day(day.atStartOfDay(ZoneOffset.UTC).toInstant(), ZoneOffset.UTC)
                : Dates.full(day);
    }

    /** The last day of a time that ends at {@code end}: midnight belongs to the day before. */
    static LocalDate last(Instant end, ZoneId zone) {
        return LocalDate.ofInstant(end.minusNanos(1), zone);
    }
}
