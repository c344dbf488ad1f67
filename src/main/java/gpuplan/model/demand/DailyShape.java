package gpuplan.model.demand;

import gpuplan.model.basics.Editable;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Serving that needs all of its GPUs only at its peak, and {@code floorGpus} the rest of the time. Hours are in the plan's time zone.
 *
 * @param peakFrom the hour at which the peak begins, from 0 to 23
 * @param peakTo the hour at which it ends; on the next day unless it is above {@code peakFrom}
 * @param peakDays the days on which a peak begins
 */
@Editable
public record DailyShape(int floorGpus, int peakFrom, int peakTo, Set<DayOfWeek> peakDays) {
    public DailyShape {
        Require.count("floorGpus", floorGpus, 0, Limits.GPUS);
        Require.count("peakFrom", peakFrom, 0, 23);
        Require.count("peakTo", peakTo, 0, 24);
        Require.that(!peakDays.isEmpty(), "peakDays", "A peak needs at least one day.");
        peakDays = Collections.unmodifiableSet(EnumSet.copyOf(peakDays));
    }

    /** From 08:00 to 20:00 on every day. */
    public static DailyShape daytime(int floorGpus) {
        return new DailyShape(floorGpus, 8, 20, EnumSet.allOf(DayOfWeek.class));
    }

    public DailyShape withFloor(int gpus) {
        return new DailyShape(gpus, peakFrom, peakTo, peakDays);
    }

    /** Such as {@code mon}. */
    public static String nameOf(DayOfWeek day) {
        return day.name().substring(0, 3).toLowerCase(Locale.ROOT);
    }

    /** The share of a week that is at the peak. */
    public BigDecimal peakShare() {
        return BigDecimal.valueOf(
                        (long) peakDays.size() * (peakTo > peakFrom ? peakTo - peakFrom : peakTo + 24 - peakFrom))
                .divide(BigDecimal.valueOf(7 * 24), MathContext.DECIMAL64);
    }

    /** The peaks that fall in a window, in order. */
    public List<Window> peaksIn(Window window, ZoneId zone) {
        return window.intersect(LocalDate.ofInstant(window.start(), zone)
                .minusDays(1)
                .datesUntil(LocalDate.ofInstant(window.end(), zone).plusDays(1))
                .filter(day -> peakDays.contains(day.getDayOfWeek()))
                .map(day -> Window.between(
                        day.atStartOfDay().plusHours(peakFrom).atZone(zone).toInstant(),
                        day.atStartOfDay()
                                .plusHours(peakTo > peakFrom ? peakTo : peakTo + 24)
                                .atZone(zone)
                                .toInstant()))
                .toList());
    }
}
