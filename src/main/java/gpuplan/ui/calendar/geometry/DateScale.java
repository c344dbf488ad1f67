package gpuplan.ui.calendar.geometry;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The days that get a grid line and a label at one zoom. */
public record DateScale(TimeAxis axis, ZoneId zone) {
    private static final double PIXELS_FOR_A_TICK = 20;
    private static final double PIXELS_FOR_A_MONTH = 28;
    private static final double PIXELS_FOR_A_WEEKDAY = 56;
    private static final DateTimeFormatter WEEKDAY = DateTimeFormatter.ofPattern("EEE d", Locale.US);

    /** Every day if there is room, or else Mondays, or else the firsts of months. */
    public List<LocalDate> ticks() {
        LocalDate first = LocalDate.ofInstant(axis.visible().start(), zone).minusDays(7);
        Stream<LocalDate> days =
                first.datesUntil(LocalDate.ofInstant(axis.visible().end(), zone).plusDays(1));
        if (axis.pixelsPerDay() >= PIXELS_FOR_A_TICK) {
            return days.toList();
        }
        if (!countsInMonths()) {
            return days.filter(day -> day.getDayOfWeek() == DayOfWeek.MONDAY).toList();
        }
        int months = IntStream.of(1, 3, 6)
                .filter(step -> step * 28 * axis.pixelsPerDay() >= PIXELS_FOR_A_MONTH)
                .findFirst()
                .orElse(12);
        return days.filter(day -> day.getDayOfMonth() == 1 && (day.getMonthValue() - 1) % months == 0)
                .toList();
    }

    /** Whether weeks are too narrow to number. The scale then has years over months, in place of months over days. */
    public boolean countsInMonths() {
        return 7 * axis.pixelsPerDay() < PIXELS_FOR_A_TICK;
    }

    /** Such as "Mon 15", "15" or "Feb". */
    public String labelOf(LocalDate tick) {
        if (countsInMonths()) {
            return tick.getMonth().getDisplayName(TextStyle.SHORT, Locale.US);
        }
        return axis.pixelsPerDay() > PIXELS_FOR_A_WEEKDAY
                ? WEEKDAY.format(tick)
                : Integer.toString(tick.getDayOfMonth());
    }
}
