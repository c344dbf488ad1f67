package gpuplan.engine.optimize.problem;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.fallback.Extension;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * The part of a started workload that stays, where auto-plan may place the rest. No hour that has run is changed: a run
 * is only cut where its reservation ends, a service's run is held to its reservation where the service will outgrow that,
 * and only a pool and a recurring job give up what they have not begun.
 *
 * @param kept the workload with the runs that stay
 * @param released the runs of a pool or a recurring job that are to be placed afresh
 * @param running a job's last runs, side by side, which could carry on without a break; empty for other work
 * @param end when a job's rest may start, in epoch seconds; now for other work
 */
public record StartedPart(Workload kept, List<ResolvedRun> released, List<ResolvedRun> running, long end) {
    /** Empty if the workload has nothing left that auto-plan could place. */
    static Optional<StartedPart> of(Schedule schedule, ResolvedWorkload workload) {
        if (!isUnderWay(schedule, workload)) {
            return Optional.empty();
        }
        Optional<StartedPart> part = runsAsAJob(workload.stated())
                ? ofJob(schedule, workload)
                : Optional.of(
                        workload.stated().repeats() != null
                                ? ofSeries(schedule, workload)
                                : ofOverlappingRuns(schedule, workload));
        return part.filter(found ->
                Need.leftBy(schedule.layOut(found.kept), schedule.inputs()).gpuSeconds() > 0);
    }

    /** Whether it is a job, or a service that has hours of its own, whose runs follow one another in the same way. */
    static boolean runsAsAJob(Workload workload) {
        Requirement requirement = workload.requirement();
        return requirement instanceof Requirement.Job
                || (requirement instanceof Requirement.Service && !requirement.spansItsDates());
    }

    /** Whether it has started, is not pinned, and has time left in which more could be done for it. */
    static boolean isUnderWay(Schedule schedule, ResolvedWorkload workload) {
        Instant now = schedule.now();
        return workload.hasStarted(now)
                && !workload.stated().pinned()
                && !workload.isFinished()
                && workload.runs().stream().allMatch(ResolvedRun::hasKnownLength)
                && (schedule.plan().deadlineOf(workload.stated()).isAfter(now)
                        || workload.runs().stream().anyMatch(run -> !run.endsBy(now)));
    }

    /** Whether a run goes on after its reservation's usable time. */
    static boolean overruns(Schedule schedule, ResolvedRun run) {
        return run.reservation() != null
                && !run.outside().isZero()
                && run.end()
                        .isAfter(schedule.supply().usableSpan(run.reservation()).end());
    }

    /** Until when a run has its GPUs. A draft extension that is too short for it does not count, and is drafted anew. */
    private static Instant heldUntil(Schedule schedule, ResolvedRun run) {
        if (!overruns(schedule, run)) {
            return run.end();
        }
        ResolvedReservation last = schedule.supply().lastPiece(requireNonNull(run.reservation()));
        return !last.isFirstPiece() && MovablePart.isPlainDraft(last, schedule.now())
                ? last.neededFrom()
                : schedule.supply().usableSpan(last).end();
    }

    private static Stream<Run> until(ResolvedRun run, Instant end) {
        return end.isAfter(run.start())
                ? Stream.of(run.stated().lasting(Hours.of(run.timeUntil(end))))
                : Stream.empty();
    }

    private static Optional<StartedPart> ofJob(Schedule schedule, ResolvedWorkload job) {
        Instant now = schedule.now();
        List<ResolvedRun> last = Lists.last(job.stages());
        boolean overruns = last.stream().anyMatch(run -> overruns(schedule, run));
        Instant end = Collections.min(
                last.stream().map(run -> heldUntil(schedule, run)).toList());
        List<Run> runs = job.runsAsListed().stream()
                .flatMap(run -> overruns && last.contains(run) ? until(run, end) : Stream.of(run.stated()))
                .toList();
        boolean unbroken = !end.isBefore(now) && end.isAfter(last.get(0).start());
        boolean changesThePast = overruns
                && end.isBefore(now)
                && (runs.isEmpty()
                        || last.stream()
                                .anyMatch(run -> heldUntil(schedule, run).isAfter(end)));
        boolean carriesOn =
                unbroken && last.stream().allMatch(run -> !overruns(schedule, run) || canBeExtended(schedule, run));
        if (changesThePast || runs.isEmpty() || !(carriesOn || job.stated().canPause())) {
            return Optional.empty();
        }
        Workload kept = job.stated().withRuns(runs);
        Instant resumes = schedule.layOut(kept).window().orElseThrow().end();
        return Optional.of(new StartedPart(
                kept, List.of(), unbroken ? last : List.of(), EpochSpan.secondUp(Instants.later(resumes, now))));
    }

    private static boolean canBeExtended(Schedule schedule, ResolvedRun run) {
        return Extension.of(schedule, run).isPresent()
                || heldUntil(schedule, run)
                        .isBefore(schedule.supply()
                                .usableSpan(requireNonNull(run.reservation()))
                                .end());
    }

    /** A pool's runs that stay are given their hours, so that none of them grows to do the work of those released. */
    private static StartedPart ofOverlappingRuns(Schedule schedule, ResolvedWorkload workload) {
        Instant now = schedule.now();
        boolean pool = workload.stated().requirement() instanceof Requirement.Pool;
        List<ResolvedRun> released =
                workload.runs().stream().filter(run -> isReleased(run, now)).toList();
        List<Run> runs = workload.runsAsListed().stream()
                .filter(run -> !released.contains(run))
                .flatMap(run -> {
                    Stream<Run> stays = Stream.of(run.stated());
                    if (overruns(schedule, run) && !run.endsBy(now)) {
                        stays = until(run, Instants.later(heldUntil(schedule, run), now));
                    } else if (pool && run.stated().hours() == null) {
                        stays = until(run, run.end());
                    }
                    OptionalInt most = pool ? OptionalInt.empty() : gpusThatFit(schedule, run);
                    return stays.map(each -> most.isPresent() ? each.using(most.getAsInt()) : each);
                })
                .toList();
        return new StartedPart(workload.stated().withRuns(runs), released, List.of(), EpochSpan.secondUp(now));
    }

    /**
     * The GPUs that a service's run can keep beside other fixed work, if it will come to ask its reservation for more.
     * Empty if it never will, or if it has had more than that already.
     */
    private static OptionalInt gpusThatFit(Schedule schedule, ResolvedRun run) {
        Instant now = schedule.now();
        ResolvedReservation reservation = run.reservation();
        if (reservation == null) {
            return OptionalInt.empty();
        }
        Load others = new Load();
        schedule.runsOn(reservation).stream()
                .filter(other -> !other.workload().id().equals(run.workload().id())
                        && MovablePart.isFixed(
                                schedule.workload(other.workload().id()), now)
                        && !isReleased(other, now))
                .forEach(other -> others.add(other.demand()));
        long had = 1;
        long fit = run.gpus();
        for (Load.Step step : run.demand()) {
            had = step.window().start().isBefore(now) ? Math.max(had, step.count()) : had;
            long free = reservation.gpus() - others.peakIn(step.window().from(now));
            fit = step.window().end().isAfter(now) && free < step.count() ? Math.min(fit, free) : fit;
        }
        return fit < run.gpus() && fit >= had ? OptionalInt.of((int) fit) : OptionalInt.empty();
    }

    private static boolean isReleased(ResolvedRun run, Instant now) {
        return run.workload().requirement() instanceof Requirement.Pool
                && !run.workload().pinned()
                && run.start().isAfter(now)
                && !MovablePart.mayHaveBegun(run, now);
    }

    /** Each run that stays is told how many occurrences it takes, so that none takes those that are released. */
    private static StartedPart ofSeries(Schedule schedule, ResolvedWorkload series) {
        List<Run> kept = series.runsAsListed().stream()
                .filter(run -> occurrencesThatStay(schedule, run) > 0)
                .map(run -> run.stated().taking(occurrencesThatStay(schedule, run)))
                .toList();
        return new StartedPart(
                series.stated().withRuns(kept),
                comingRunsOf(schedule, series),
                List.of(),
                EpochSpan.secondUp(schedule.now()));
    }

    /** A started series' runs, each from its first occurrence that may be placed afresh. */
    public static List<ResolvedRun> comingRunsOf(Schedule schedule, ResolvedWorkload series) {
        List<Run> coming = new ArrayList<>();
        for (ResolvedRun run : series.runsAsListed()) {
            int stay = occurrencesThatStay(schedule, run);
            if (stay < run.stretches().size()) {
                coming.add(run.stated()
                        .recording(null)
                        .startingAt(run.stretches().get(stay).start())
                        .taking(run.stretches().size() - stay));
            }
        }
        return schedule.layOut(series.stated().withRuns(coming)).runs();
    }

    /** Those that have begun, those that it is too late to start elsewhere, and those on a draft that may have been bought. */
    private static int occurrencesThatStay(Schedule schedule, ResolvedRun run) {
        Instant now = schedule.now();
        Duration each =
                ((Requirement.Recurring) run.workload().requirement()).length().length();
        boolean mayBeBought = run.reservation() != null && Unconfirmed.is(run.reservation(), now);
        int stay = 0;
        for (Window turn : run.stretches()) {
            boolean stays = turn.start().isBefore(now)
                    || (stay == 0 && run.hasStarted(now))
                    || run.stated().finished()
                    || !run.occurrences().get(stay).isStillOpen(now, each)
                    || (mayBeBought && !turn.end().isAfter(heldUntil(schedule, run)));
            if (!stays) {
                break;
            }
            stay++;
        }
        return stay;
    }

    /** Whether a workload has GPUs after now that auto-plan leaves as they are, other than an occurrence under way. */
    public static boolean staysAhead(ResolvedWorkload workload, Instant now) {
        return MovablePart.isFixed(workload, now)
                && (workload.stated().pinned() || workload.stated().repeats() == null)
                && workload.runs().stream().anyMatch(run -> !run.endsBy(now) && !isReleased(run, now));
    }

    /** Whether a run that stays has fewer GPUs than it had, so that other work may have been given the rest. */
    public boolean isNarrowerThan(Workload stated) {
        return kept.runs().stream()
                .anyMatch(run -> stated.runs().stream()
                        .noneMatch(was -> was.start().equals(run.start()) && Objects.equals(was.gpus(), run.gpus())));
    }

    /** The job with its last runs going on until its work is done. */
    public Workload carriedOn() {
        Workload job = running.get(0).workload();
        List<Run> runs = new ArrayList<>(job.runs());
        running.forEach(run -> runs.set(run.index(), run.stated().lasting(null)));
        return job.withRuns(runs);
    }
}
