package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Fits a workload's runs to a change in its demand, so that they stay where they are: a series follows its new days
 * and time, a pool's runs narrow with it, and another type of demand takes over the first run. A run that cannot be
 * fitted is dropped, and its work is left to place.
 *
 * @param changed with the runs of {@code before}
 */
record RunRefit(Schedule schedule, ResolvedWorkload before, Workload changed) {
    List<ResolvedRun> runs() {
        return before.runsAsListed();
    }

    /** Whether the runs mean to the changed workload what they meant before. */
    boolean isSameType() {
        Requirement was = before.stated().requirement();
        Requirement is = changed.requirement();
        boolean jobOrService = Stream.of(was, is)
                .allMatch(each -> each instanceof Requirement.Job || each instanceof Requirement.Service);
        return was.getClass() == is.getClass()
                || (jobOrService
                        && !is.spansItsDates()
                        && (!was.spansItsDates() || before.runs().size() <= 1));
    }

    /** Whether it is so many hours in one go, as a job or a service with hours is, and its runs mean what they did. */
    boolean isTimed() {
        return isSameType() && !changed.runsOverlapFreely() && changed.repeats() == null;
    }

    /** The changed workload with all of its runs fitted, as if it had always been so. */
    Workload whole() {
        Instant from = before.hasStarted(schedule.now()) ? Instant.MIN : schedule.now();
        return changed.withRuns(runs().stream()
                .flatMap(run -> fitted(run, run.stated(), from, false).stream())
                .toList());
    }

    /** What is still to run of a run, fitted; empty if nothing is. */
    Optional<Run> rest(ResolvedRun run) {
        Instant now = schedule.now();
        boolean isSeries = run.repeats() && isSameType();
        // A run that had nothing to do on a day that has passed must not be given work there.
        boolean isOver = !run.end().isAfter(now) && run.start().isBefore(now);
        if (before.isFinished() || (isOver && !isSeries)) {
            return Optional.empty();
        }
        boolean hasBegun = !run.repeats() && run.start().isBefore(now);
        Run ahead = hasBegun ? run.splitAt(now).get(1).startingAt(Instants.toTheSecond(now)) : run.stated();
        return fitted(run, ahead, now, true);
    }

    private Optional<Run> fitted(ResolvedRun run, Run part, Instant from, boolean leavesThePast) {
        Requirement is = changed.requirement();
        if (!isSameType()) {
            boolean allSteady = before.runs().stream().allMatch(each -> each.isSteady() && !each.repeats());
            return is instanceof Requirement.Pool && allSteady ? inPool(run, from) : takenOver(run, from);
        }
        if (is instanceof Requirement.Recurring) {
            return new SeriesRefit(schedule, before, changed).fitted(run, from, leavesThePast);
        }
        boolean tooWide = is instanceof Requirement.Pool
                && changed.gpus() != before.stated().gpus()
                && requireNonNullElse(part.gpus(), 0) > changed.gpus();
        return Optional.of(tooWide ? part.using(changed.gpus()) : part);
    }

    /** A run at one width becomes one of the pool's, with that width and its hours. */
    private Optional<Run> inPool(ResolvedRun run, Instant from) {
        Instant start = Instants.later(run.start(), from);
        Duration length = run.runningTime().minus(run.timeUntil(start));
        if (length.compareTo(RunLayout.NEGLIGIBLE) < 0) {
            return Optional.empty();
        }
        Run part = start.equals(run.start()) ? run.stated() : bare(run).startingAt(Instants.toTheSecond(start));
        return Optional.of(part.lasting(Hours.of(length)).using(Math.min(run.gpus(), changed.gpus())));
    }

    /** The first run takes on all of the work, unless that would outlast its reservation. */
    private Optional<Run> takenOver(ResolvedRun run, Instant from) {
        boolean isFirst = runs().stream()
                .filter(each -> !each.endsBy(from))
                .findFirst()
                .filter(first -> first.index() == run.index())
                .isPresent();
        if (!isFirst) {
            return Optional.empty();
        }
        boolean followsTheCalendar =
                changed.repeats() != null || changed.requirement().spansItsDates();
        boolean mayStartSooner = followsTheCalendar && run.reservation() == null && !before.hasStarted(schedule.now());
        Instant earliest = Instants.later(mayStartSooner ? schedule.readyAt(changed) : run.start(), from);
        Recurrence repeats = changed.repeats();
        Optional<Instant> start = repeats == null
                ? Optional.of(Instants.toTheSecond(earliest))
                : repeats
                        .occurrencesIn(
                                schedule.plan().datesOf(changed),
                                schedule.inputs().zone())
                        .stream()
                        .map(occurrence -> occurrence.window().start())
                        .filter(opening -> !opening.isBefore(earliest))
                        .findFirst();
        return start.map(bare(run)::startingAt)
                .filter(whole -> schedule.layOut(changed.withRuns(List.of(whole)))
                        .runs()
                        .get(0)
                        .outside()
                        .isZero());
    }

    private static Run bare(ResolvedRun run) {
        return run.stated().lasting(null).using(null).taking(null).recording(null);
    }

    /**
     * A pool that has shrunk gives up the hours that it no longer needs: pay-as-you-go ones first, and the latest
     * first. Hours that have run stay, and so does a standing floor.
     */
    Workload withoutSurplus(Workload fitted) {
        BigDecimal was = before.stated().gpuHours();
        if (fitted.gpuHours() == null || (was != null && fitted.gpuHours().compareTo(was) >= 0)) {
            return fitted;
        }
        List<Run> inTurn = schedule.layOut(fitted).runs().stream()
                .sorted(Comparator.comparing((ResolvedRun run) -> run.reservation() != null)
                        .thenComparing(ResolvedRun::end, Comparator.reverseOrder()))
                .map(ResolvedRun::stated)
                .toList();
        Workload pool = fitted;
        for (Run run : inTurn) {
            ResolvedWorkload laidOut = schedule.layOut(pool);
            if (laidOut.surplus().compareTo(RunLayout.NEGLIGIBLE) < 0) {
                break;
            }
            Workload shorter =
                    shortened(laidOut, laidOut.run(pool.runs().indexOf(run)).orElseThrow());
            pool = schedule.layOut(shorter).unmet().equals(laidOut.unmet()) ? shorter : pool;
        }
        return pool;
    }

    private Workload shortened(ResolvedWorkload pool, ResolvedRun run) {
        Duration spare = run.speedOrSame()
                .timeFor(pool.surplus().multipliedBy(pool.stated().gpus()).dividedBy(run.gpus()));
        Duration needed = run.runningTime().minus(spare);
        Duration ran = run.timeUntil(Instants.earlier(schedule.now(), run.end()));
        Optional<Run> kept = needed.minus(ran).compareTo(RunLayout.NEGLIGIBLE) < 0
                ? run.elapsed(schedule.now())
                : Optional.of(run.stated().lasting(Hours.of(needed)));
        return pool.stated()
                .withRuns(Lists.splice(
                        pool.stated().runs(), run.index(), kept.stream().toList()));
    }
}
