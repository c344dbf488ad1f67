package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNull;

import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Fits a recurring job's runs to its new rule, time, dates or size. Each run keeps its days: one that took the Mondays
 * of January takes the nights of January, as far as its reservation reaches.
 */
record SeriesRefit(Schedule schedule, ResolvedWorkload before, Workload changed) {
    /**
     * The run for the occurrences that start at {@code from} or later; empty if it has none.
     *
     * @param leavesThePast whether to leave out the days up to the last on which the job has run
     */
    Optional<Run> fitted(ResolvedRun run, Instant from, boolean leavesThePast) {
        Run sized = resized(run);
        if (!leavesThePast && (run.occurrences().isEmpty() || !isRetimed())) {
            return Optional.of(sized);
        }
        if (run.occurrences().isEmpty()) {
            return Optional.empty();
        }
        LocalDate lastRun = leavesThePast ? lastDayRun() : LocalDate.MIN;
        List<Instant> wanted = onItsDays(run).stream()
                .filter(occurrence -> occurrence.day().isAfter(lastRun))
                .map(occurrence -> occurrence.window().start().plus(delay(run, occurrence)))
                .filter(start -> !start.isBefore(from))
                .toList();
        List<Instant> starts = Lists.without(wanted, start -> !reaches(run, start));
        boolean goesOn = sized.occurrences() == null && starts.size() == wanted.size();
        return starts.stream()
                .findFirst()
                .map(start -> sized.recording(null).startingAt(start).taking(goesOn ? null : starts.size()));
    }

    /** The day of the last occurrence to have begun. */
    LocalDate lastDayRun() {
        return before.occurrencesBegun(schedule.now()).stream()
                .map(Occurrence::day)
                .max(Comparator.naturalOrder())
                .orElse(LocalDate.MIN);
    }

    List<Occurrence> occurrencesOf(Workload workload) {
        return repeats(workload)
                .occurrencesIn(
                        schedule.plan().datesOf(workload), schedule.inputs().zone());
    }

    /** Hours and GPUs that a run states were for the old size. Runs that share the GPUs side by side keep their parts. */
    private Run resized(ResolvedRun run) {
        Run stated = run.stated();
        Workload was = before.stated();
        if (stated.finished()) {
            return stated;
        }
        boolean alone = was.runs().stream().filter(stated::isBeside).count() <= 1;
        return stated.lasting(eachOf(was).equals(eachOf(changed)) ? stated.hours() : null)
                .using(was.gpus() != changed.gpus() && alone ? null : stated.gpus());
    }

    private boolean isRetimed() {
        Recurrence was = repeats(before.stated());
        Set<Instant> openings = occurrencesOf(changed).stream()
                .map(occurrence -> occurrence.window().start())
                .collect(Collectors.toSet());
        return !was.rule().equals(repeats(changed).rule())
                || before.runs().stream()
                        .flatMap(run -> run.occurrences().stream().limit(1))
                        .anyMatch(first -> !openings.contains(first.window().start()));
    }

    /** The new occurrences from the run's first day up to the first that it did not take. */
    private List<Occurrence> onItsDays(ResolvedRun run) {
        List<Occurrence> old = occurrencesOf(before.stated());
        int first = old.indexOf(run.occurrences().get(0));
        int end = first + run.occurrences().size();
        LocalDate firstDay = first == 0 ? LocalDate.MIN : old.get(first).day();
        LocalDate endDay = end == old.size() ? LocalDate.MAX : old.get(end).day();
        return occurrencesOf(changed).stream()
                .filter(occurrence ->
                        !occurrence.day().isBefore(firstDay) && occurrence.day().isBefore(endDay))
                .toList();
    }

    /** A run that started some time after its window opened goes on doing so, unless the window has moved or is too short. */
    private Duration delay(ResolvedRun run, Occurrence occurrence) {
        Duration delay = Window.between(run.occurrences().get(0).window().start(), run.start())
                .length();
        boolean stays = repeats(before.stated()).at().equals(repeats(changed).at())
                && delay.plus(lengthOf(run)).compareTo(occurrence.window().length()) <= 0;
        return stays ? delay : Duration.ZERO;
    }

    /** A run that lay inside its reservation takes only the occurrences that do. */
    private boolean reaches(ResolvedRun run, Instant start) {
        ResolvedReservation reservation = run.reservation();
        Window stretch = Window.of(start, lengthOf(run));
        return reservation == null
                || !run.outside().isZero()
                || schedule.supply().usableSpan(reservation).intersect(stretch).equals(stretch);
    }

    private Duration lengthOf(ResolvedRun run) {
        return run.speedOrSame().timeFor(eachOf(changed));
    }

    private static Duration eachOf(Workload workload) {
        return workload.requirement().hours().orElseThrow().length();
    }

    private static Recurrence repeats(Workload workload) {
        return requireNonNull(workload.repeats());
    }
}
