package gpuplan.model.time;

import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;

/** Converts between decimal hours and durations, which are kept to the nanosecond. */
public final class Hours {
    public static final BigDecimal SECONDS_PER_HOUR = BigDecimal.valueOf(3600);

    private static final Duration NINTH_DECIMAL = Duration.ofNanos(3600);

    private Hours() {}

    /**
     * Hours are stored to nine decimals, which cannot hold a third of an hour. A length that rounding left just short of
     * a whole second counts as that second: 0.333333333 hours is 20 minutes.
     */
    public static Duration toDuration(BigDecimal hours) {
        Duration length = ofSeconds(hours.multiply(SECONDS_PER_HOUR));
        return length.plus(NINTH_DECIMAL).toSeconds() > length.toSeconds()
                ? Duration.ofSeconds(length.toSeconds() + 1)
                : length;
    }

    /** Rounds down, so that work which exactly fits a window never pokes out of it. */
    public static Duration ofSeconds(BigDecimal seconds) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return Duration.ofSeconds(
                whole.longValueExact(),
                seconds.subtract(whole).movePointRight(9).longValue());
    }

    public static BigDecimal seconds(Duration length) {
        BigDecimal whole = BigDecimal.valueOf(length.toSeconds());
        return length.toNanosPart() == 0 ? whole : whole.add(BigDecimal.valueOf(length.toNanosPart(), 9));
    }

    /** The length in hours, to nine decimals. */
    public static BigDecimal of(Duration length) {
        return seconds(length).divide(SECONDS_PER_HOUR, 9, RoundingMode.DOWN);
    }

    /** Such as {@code 23.5 h}, to two decimals. */
    public static String text(Duration length) {
        return Words.number(of(length), 2) + " h";
    }

    /** The length as a factor that a reader can multiply out: {@code 504 h}, or {@code 19 h 35 min}. */
    public static String exactText(Duration length) {
        boolean hundredths = length.toNanosPart() == 0 && length.toSeconds() % 36 == 0;
        if (hundredths) {
            return text(length);
        }
        boolean wholeMinutes = length.toNanosPart() == 0 && length.toSecondsPart() == 0;
        return wholeMinutes
                ? Words.number(length.toHours()) + " h " + length.toMinutesPart() + " min"
                : Words.number(of(length), 6) + " h";
    }

    /** In the unit people book in: {@code 21 days}, {@code 12 days 12 h}, {@code 87 h} or {@code 30 min}. */
    public static String inDays(Duration length) {
        if (length.compareTo(Duration.ofHours(1)) < 0) {
            return Math.max(length.isZero() ? 0 : 1, length.toMinutes()) + " min";
        }
        Duration rest = length.minusDays(length.toDays());
        if (rest.isZero()) {
            return Words.count(length.toDays(), "day");
        }
        return length.toDays() < 4 ? text(length) : Words.count(length.toDays(), "day") + " " + text(rest);
    }

    /** A twelfth of a 365-day year for each, as providers reckon. */
    public static Duration ofMonths(int months) {
        return Duration.ofHours(730L * months);
    }
}
