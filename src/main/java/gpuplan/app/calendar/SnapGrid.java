package gpuplan.app.calendar;

import gpuplan.model.rules.Terms;
import gpuplan.model.time.Dates;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** The steps in which the calendar moves things: whole days, or hours when zoomed in. */
public record SnapGrid(Duration step, ZoneId zone) {
    private static final Duration DAY = Duration.ofDays(1);

    /** An option with a fixed clock time moves in days at any zoom. */
    public SnapGrid forTerms(Terms terms) {
        return terms.startTime() == null ? this : new SnapGrid(DAY, zone);
    }

    Duration rounded(Duration shift) {
        return step.multipliedBy(Math.round((double) shift.toSeconds() / step.toSeconds()));
    }

    /** A length under half a step becomes one step. */
    Duration atLeastAStep(Duration length) {
        return length.compareTo(step.dividedBy(2)) < 0 ? step : length;
    }

    /** The nearest midnight or hour. */
    Instant nearest(Instant instant) {
        return instant.plus(step.dividedBy(2))
                .atZone(zone)
                .truncatedTo(step.equals(DAY) ? ChronoUnit.DAYS : ChronoUnit.HOURS)
                .toInstant();
    }

    Instant nearestStart(Terms terms, Instant instant) {
        return terms.nearestStart(terms.startTime() == null ? nearest(instant) : instant);
    }

    /** The date, with the time of day only if the grid moves in hours. */
    String text(Instant instant) {
        return step.equals(DAY) ? Dates.day(instant, zone) : Dates.dayAndTime(instant, zone);
    }
}
