package gpuplan.model.demand;

import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * When a job repeats. It is stored once, and {@link #occurrencesIn} is the one place that expands it.
 *
 * @param rule an iCalendar RRULE, counted from the workload's earliest start; see {@link RepeatRule}
 * @param at the time of day, in the plan's time zone, from which each occurrence may start
 * @param withinHours how long after that it must have ended; null for when the next may start
 */
public record Recurrence(
        String rule, LocalTime at, @Nullable BigDecimal withinHours) {
    /** Every edit lays every series out again, and the library takes far longer over a rule than all the rest. */
    private static final Map<Expansion, List<Occurrence>> EXPANDED = new ConcurrentHashMap<>();

    private static final int MOST_EXPANSIONS_KEPT = 500;

    private record Expansion(Recurrence recurrence, Window dates, ZoneId zone) {}

    public Recurrence {
        rule = RepeatRule.parse(rule).rrule();
        Require.that(at.equals(at.truncatedTo(ChronoUnit.MINUTES)), "at", "Give hours and minutes, such as 02:00.");
        withinHours = Require.hours("withinHours", withinHours);
    }

    /** From midnight, with until the next occurrence to finish. */
    public static Recurrence of(RepeatRule days) {
        return new Recurrence(days.rrule(), LocalTime.MIDNIGHT, null);
    }

    public RepeatRule days() {
        return RepeatRule.parse(rule);
    }

    /** One occurrence for each start from a workload's earliest start up to its deadline, in order. */
    public List<Occurrence> occurrencesIn(Window dates, ZoneId zone) {
        if (EXPANDED.size() > MOST_EXPANSIONS_KEPT) {
            EXPANDED.clear();
        }
        return EXPANDED.computeIfAbsent(new Expansion(this, dates, zone), any -> expand(dates, zone));
    }

    private List<Occurrence> expand(Window dates, ZoneId zone) {
        RepeatRule repeats = days();
        List<LocalDate> days =
                repeats.daysFrom(LocalDate.ofInstant(dates.start(), zone), LocalDate.ofInstant(dates.end(), zone));
        Instant end = Instants.earlier(
                dates.end(), repeats.until(zone).map(last -> last.plusNanos(1)).orElse(dates.end()));
        List<Occurrence> occurrences = new ArrayList<>();
        for (int index = 0; index < days.size() && occurrences.size() < repeats.count(); index++) {
            Instant opens = opening(days.get(index), zone);
            Instant next = index + 1 < days.size() ? opening(days.get(index + 1), zone) : dates.end();
            if (!opens.isBefore(dates.start()) && opens.isBefore(end)) {
                Instant due = withinHours == null ? next : opens.plus(Hours.toDuration(withinHours));
                occurrences.add(new Occurrence(days.get(index), Window.between(opens, due)));
            }
        }
        return List.copyOf(occurrences);
    }

    /** The starts of a run that takes some occurrences: its own start, and then the same local time in each later window. */
    public List<Instant> startsOf(List<Occurrence> taken, Instant first, ZoneId zone) {
        if (taken.isEmpty()) {
            return List.of();
        }
        Duration afterOpening = Duration.between(
                LocalDateTime.ofInstant(taken.get(0).window().start(), zone), LocalDateTime.ofInstant(first, zone));
        List<Instant> starts = new ArrayList<>(List.of(first));
        for (Occurrence later : taken.subList(1, taken.size())) {
            Instant start =
                    later.day().atTime(at).plus(afterOpening).atZone(zone).toInstant();
            // On the day that the clocks go forward, a window can open later than its usual time.
            starts.add(
                    afterOpening.isNegative()
                            ? start
                            : Instants.later(start, later.window().start()));
        }
        return starts;
    }

    /** A time that the clocks skip, such as 02:00 on one day of March, moves on by as much as they do. */
    private Instant opening(LocalDate day, ZoneId zone) {
        return day.atTime(at).atZone(zone).toInstant();
    }

    /**
     * Such as "every night" or "every Monday". A job that may start every day from 20:00 or before 06:00 is nightly.
     * Midnight is also the start of a job with no time of its own, so it counts only if the job is due by noon.
     */
    public String frequencyText() {
        String days = days().text();
        boolean atNight = at.equals(LocalTime.MIDNIGHT)
                ? withinHours != null && withinHours.doubleValue() <= LocalTime.NOON.getHour()
                : at.getHour() < 6 || at.getHour() >= 20;
        return atNight ? days.replaceFirst("^every day\\b", "every night") : days;
    }

    /** Such as "every night from 02:00, within 6 h". */
    public String text() {
        return frequencyText()
                + (at.equals(LocalTime.MIDNIGHT) ? "" : " from " + at)
                + (withinHours == null ? "" : ", within " + Hours.text(Hours.toDuration(withinHours)));
    }
}
