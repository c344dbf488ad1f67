package gpuplan.engine.actions;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Setting up a recurring job's schedule: one entry for each place that it runs in, however often it runs there. */
record SeriesActions(Launches launches, Recurrence repeats) {
    private static final int MOST_RANGES_NAMED = 4;

    List<Action> all() {
        Map<List<Launches.Place>, List<List<ResolvedRun>>> byPlace = new LinkedHashMap<>();
        List<ResolvedRun> before = List.of();
        for (List<ResolvedRun> parts : Launches.startedTogether(
                Lists.without(launches.workload().runs(), run -> run.stretches().isEmpty()))) {
            List<Launches.Place> place = placesOf(parts);
            if (launches.isAhead(parts.get(0)) && (byPlace.containsKey(place) || !keepsTheSchedule(parts, before))) {
                byPlace.computeIfAbsent(place, any -> new ArrayList<>()).add(parts);
            }
            before = parts;
        }
        return byPlace.values().stream().map(this::schedule).toList();
    }

    private static List<Launches.Place> placesOf(List<ResolvedRun> parts) {
        return parts.stream().map(Launches.Place::of).toList();
    }

    /** Whether a run is one that was set up before, and was only cut in two, as at a change of price. */
    private boolean keepsTheSchedule(List<ResolvedRun> parts, List<ResolvedRun> before) {
        return placesOf(parts).equals(placesOf(before))
                && timeOf(parts.get(0)).equals(timeOf(before.get(0)))
                && parts.get(0).nodes() == before.get(0).nodes();
    }

    /** Such as "at 02:00", or "1 day later at 02:00" for a run that starts on a later day of its window. */
    private String timeOf(ResolvedRun run) {
        long days = ChronoUnit.DAYS.between(
                run.occurrences().get(0).day(), LocalDate.ofInstant(run.start(), launches.zone()));
        return (days > 0 ? Words.count(days, "day") + " later " : "") + "at "
                + Dates.clock(run.start(), launches.zone());
    }

    /** {@code stays} are the runs at one place in order, each with its parts. */
    private Action schedule(List<List<ResolvedRun>> stays) {
        List<ResolvedRun> parts = stays.get(0);
        ResolvedRun first = parts.get(0);
        ResolvedReservation reservation = first.reservation();
        String place = parts.size() > 1
                ? "across " + Words.count(parts.size(), "reservation")
                : "on "
                        + (reservation == null
                                ? first.option().title()
                                : launches.schedule().titleOf(reservation));
        List<ResolvedRun> runs = stays.stream().map(stay -> stay.get(0)).toList();
        int times = runs.stream().mapToInt(run -> run.stretches().size()).sum();
        String dates =
                Words.someOf(runs.stream().map(run -> datesOf(run, first)).toList(), MOST_RANGES_NAMED);
        String detail = launches.machinesOf(parts) + " for " + Hours.text(first.longestStretch()) + ", "
                + repeats.frequencyText() + ", starting " + timeOf(first) + " " + Dates.zoneName(launches.zone()) + ". "
                + "The plan has " + Words.count(times, "run") + " here: " + dates + ". "
                + "Have your scheduler start each one, and stop its machines afterwards. "
                + launches.warnings(parts);
        return launches.entry(
                first,
                first.start(),
                "Schedule " + launches.workload().title() + " " + place,
                detail,
                launches.subjectOf(parts));
    }

    /** The days of a run's first and last start, with its time if that is not the time of {@code usual}. */
    private String datesOf(ResolvedRun run, ResolvedRun usual) {
        ZoneId zone = launches.zone();
        return Dates.day(run.start(), zone)
                + (run.stretches().size() == 1
                        ? ""
                        : " to " + Dates.day(Lists.last(run.stretches()).start(), zone))
                + (timeOf(run).equals(timeOf(usual)) ? "" : " " + timeOf(run));
    }
}
