package gpuplan.model.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.Locale;

/** Dates and times as they read on screen and in findings. */
public final class Dates {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.US);
    private static final DateTimeFormatter FULL = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.US);
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.US);
    private static final DateTimeFormatter ZONE = DateTimeFormatter.ofPattern("zzz", Locale.US);
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM uuuu", Locale.US);

    private Dates() {}

    /** Such as "UTC" or "Pacific time". */
    public static String zoneName(ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC)
                ? "UTC"
                : zone.getDisplayName(TextStyle.FULL, Locale.US).replace(" Time", " time");
    }

    /** Such as {@code 1 Feb}. */
    public static String day(Instant instant, ZoneId zone) {
        return DAY.format(instant.atZone(zone));
    }

    /** The last day included by a limit that ends at {@code end}: midnight belongs to the day before. */
    public static String lastDay(Instant end, ZoneId zone) {
        return day(end.minusNanos(1), zone);
    }

    /** Such as {@code 1 Feb 2027}. */
    public static String full(LocalDate date) {
        return FULL.format(date);
    }

    /** Such as {@code 11:30}. */
    public static String clock(Instant instant, ZoneId zone) {
        return CLOCK.format(instant.atZone(zone));
    }

    /** Such as {@code UTC} or {@code PST}. */
    public static String zone(Instant instant, ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : ZONE.format(instant.atZone(zone));
    }

    /** Such as {@code 1 Feb, 11:30 UTC}. */
    public static String dayAndTime(Instant instant, ZoneId zone) {
        return day(instant, zone) + ", " + clock(instant, zone) + " " + zone(instant, zone);
    }

    /** Such as {@code 1 Feb to 22 Feb}, or {@code 1 Feb, 09:00 to 15:00}. */
    public static String range(Window window, ZoneId zone) {
        String first = day(window.start(), zone);
        return window.length().toDays() == 0 && first.equals(day(window.end(), zone))
                ? first + ", " + clock(window.start(), zone) + " to " + clock(window.end(), zone)
                : first + " to " + day(window.end(), zone);
    }

    /** The days on which some work runs. Like {@link #range}, but work that ends at midnight ends on the day before. */
    public static String daysOfWork(Window window, ZoneId zone) {
        String first = day(window.start(), zone);
        String last = lastDay(window.end(), zone);
        return window.length().toDays() == 0 ? range(window, zone) : first.equals(last) ? first : first + " to " + last;
    }

    /** Such as {@code February}. */
    public static String monthName(YearMonth month) {
        return month.getMonth().getDisplayName(TextStyle.FULL, Locale.US);
    }

    /** Such as {@code Feb 2027}. */
    public static String month(YearMonth month) {
        return MONTH.format(month);
    }
}
