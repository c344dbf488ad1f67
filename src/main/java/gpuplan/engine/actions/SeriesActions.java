package gpuplan.engine.actions;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Setting up a recurring job's schedule: one entry, however many runs it has, which lists each place with its dates. */
record SeriesActions(Launches launches, Recurrence repeats) {
    private static final int MOST_RANGES_NAMED = 12;

    /** What one set of commands starts: so many nodes in each of some places, for so long. */
    private record Setup(List<Launches.Place> places, List<Integer> nodes, Duration length) {
        static Setup of(List<ResolvedRun> parts) {
            return new Setup(
                    parts.stream().map(Launches.Place::of).toList(),
                    parts.stream().map(ResolvedRun::nodes).toList(),
                    parts.get(0).longestStretch());
        }
    }

    List<Action> all() {
        Map<Setup, List<List<ResolvedRun>>> bySetup = new LinkedHashMap<>();
        List<ResolvedRun> before = List.of();
        for (List<ResolvedRun> parts : Launches.startedTogether(
                Lists.without(launches.workload().runs(), run -> run.stretches().isEmpty()))) {
            Setup setup = Setup.of(parts);
            if (launches.isAhead(parts.get(0)) && (bySetup.containsKey(setup) || !keepsTheSchedule(parts, before))) {
                bySetup.computeIfAbsent(setup, any -> new ArrayList<>()).add(parts);
            }
            before = parts;
        }
        return bySetup.isEmpty() ? List.of() : List.of(schedule(List.copyOf(bySetup.values())));
    }

    /** Whether a run is one that was set up before, and was only cut in two, as at a change of price. */
    private boolean keepsTheSchedule(List<ResolvedRun> parts, List<ResolvedRun> before) {
        return !before.isEmpty()
                && Setup.of(parts).equals(Setup.of(before))
                && timeOf(parts.get(0)).equals(timeOf(before.get(0)));
    }

    /** Such as "at 02:00", or "at 02:00 (1 day after its usual day)" for a run that starts on a later day of its window. */
    private String timeOf(ResolvedRun run, String zoneName) {
        long days = ChronoUnit.DAYS.between(
                run.occurrences().get(0).day(), LocalDate.ofInstant(run.start(), launches.zone()));
        return "at " + Dates.clock(run.start(), launches.zone()) + zoneName
                + (days > 0 ? " (" + Words.count(days, "day") + " after its usual day)" : "");
    }

    private String timeOf(ResolvedRun run) {
        return timeOf(run, "");
    }

    /** {@code setups} has, for each setup, its runs in order, each with its parts. */
    private Action schedule(List<List<List<ResolvedRun>>> setups) {
        List<Subject.Series.Stay> stays = setups.stream()
                .map(runs -> new Subject.Series.Stay(placeOf(runs.get(0)), launches.subjectOf(runs.get(0))))
                .toList();
        long places = setups.stream()
                .map(runs -> Setup.of(runs.get(0)).places())
                .distinct()
                .count();
        ResolvedWorkload job = launches.workload();
        String detail = "It runs " + repeats.frequencyText()
                + ". Have your scheduler start each run, and stop its machines afterwards."
                + setups.stream().map(runs -> "\n\n" + paragraphOn(runs)).collect(Collectors.joining());
        return Action.of(
                ActionKind.LAUNCH,
                job.id(),
                setups.get(0).get(0).get(0).start(),
                "Schedule " + job.title()
                        + (places == 1 ? " on " + stays.get(0).place() : " in " + Words.count(places, "place")),
                detail,
                job.id(),
                stays.size() == 1 ? stays.get(0).launch() : new Subject.Series(stays));
    }

    private String placeOf(List<ResolvedRun> parts) {
        return Words.list(parts.stream().map(launches::placeOf).toList(), "and");
    }

    private String paragraphOn(List<List<ResolvedRun>> stays) {
        List<ResolvedRun> parts = stays.get(0);
        ResolvedRun first = parts.get(0);
        List<ResolvedRun> runs = stays.stream().map(stay -> stay.get(0)).toList();
        int times = runs.stream().mapToInt(run -> run.stretches().size()).sum();
        String dates =
                Words.someOf(runs.stream().map(run -> datesOf(run, first)).toList(), MOST_RANGES_NAMED);
        return placeOf(parts) + " has " + Words.count(times, "run") + ": " + dates + ". "
                + launches.machinesOf(parts) + " for " + Hours.text(first.longestStretch()) + ", starting "
                + timeOf(first, " " + Dates.zoneName(launches.zone())) + "."
                + (first.reservation() == null || first.purchaseModel().isBought()
                        ? " " + launches.warnings(parts)
                        : "");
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
