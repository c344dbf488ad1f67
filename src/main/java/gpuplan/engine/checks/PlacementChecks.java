package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackSuggestions;
import gpuplan.engine.fallback.Finish;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whether all of a workload's work has GPUs, in a way that it can use. */
final class PlacementChecks extends CheckGroup {
    private static final Duration TOLERATED_SURPLUS = Duration.ofHours(1);

    private final ResolvedWorkload resolved;
    private final Workload workload;
    private final List<ResolvedRun> runs;
    private final List<List<ResolvedRun>> stages;

    PlacementChecks(Scope scope, ResolvedWorkload workload) {
        super(scope, workload.id());
        this.resolved = workload;
        this.workload = workload.stated();
        this.runs = workload.runs();
        this.stages = workload.stages();
    }

    /** {@code cheapest} is the offer for the work that is left. The fix takes it only if {@code offersPlace}. */
    void allWorkHasGpus(@Nullable Offer cheapest, boolean offersPlace) {
        if (!resolved.isPlaced()) {
            add(about(workload.id(), FindingCode.UNPLACED, "has no GPUs" + urgency() + ".")
                    .withSeverity(workload.priority() == Priority.MUST ? Severity.ERROR : Severity.WARNING)
                    .withFix(offersPlace ? place(cheapest) : null));
        } else if (resolved.hasWorkLeft()) {
            report(
                    FindingCode.WORK_LEFT,
                    "has " + Hours.text(resolved.workLeft()) + " of work that no run covers.",
                    finish(cheapest, offersPlace));
        }
    }

    void mustWorkIsBookedOrHasAFallback() {
        boolean bookedOrOver = !resolved.hasWorkLeft()
                && (runs.stream().allMatch(this::isOnBookedCapacity)
                        || runs.stream().noneMatch(run -> run.end().isAfter(now)));
        if (workload.priority() == Priority.MUST
                && workload.fallbacks().isEmpty()
                && !bookedOrOver
                && !resolved.isFinished()) {
            report(
                    FindingCode.NO_FALLBACK,
                    "must run, but its capacity is not all booked and it has no fallback.",
                    new Fix(
                            "Suggest fallbacks",
                            () -> FallbackSuggestions.edit(
                                    market, FallbackChain.of(market, resolved).orElseThrow())));
        }
    }

    private boolean isOnBookedCapacity(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        return reservation != null
                && run.outside().isZero()
                && schedule.supply().piecesNeededUntil(reservation, run.end()).stream()
                        .allMatch(piece -> piece.status() == Status.BOOKED);
    }

    private String urgency() {
        Instant latest = plan.deadlineOf(workload).minus(resolved.workLeft());
        if (workload.requirement().spansItsDates()) {
            return " for " + day(plan.datesOf(workload).start()) + " onward";
        }
        return latest.isBefore(Demand.leftBy(schedule, resolved).notBefore())
                ? ", and too little time is left to finish on " + workload.accelerator() + " by its deadline"
                : " and must start by " + day(latest) + " to meet its deadline";
    }

    private @Nullable Fix place(@Nullable Offer cheapest) {
        // Until the workloads that it follows have GPUs, no start is known to be late enough.
        if (workload.after().stream()
                .anyMatch(before -> schedule.workload(before).hasWorkLeft())) {
            return null;
        }
        Offer idle = market.firstIdleOffer(Demand.leftBy(schedule, resolved)).orElse(null);
        if (idle != null) {
            return new Fix(
                    "Use idle time from " + day(idle.running().orElseThrow().start()), () -> idle.edit(plan));
        }
        return cheapest == null
                ? null
                : new Fix(
                        "Place on " + cheapest.option().title() + ", "
                                + requireNonNull(cheapest.cost()).whole(),
                        () -> cheapest.edit(plan));
    }

    private @Nullable Fix finish(@Nullable Offer cheapest, boolean offersPlace) {
        ResolvedRun last = Lists.last(runs);
        // Lengthening a run that is over would bill the time since it stopped.
        if (last.stated().hours() != null
                && !last.end().plusSeconds(1).isBefore(now)
                && last.reservation() == null
                && last.option().longestRun() == null) {
            return new Fix(
                    "Run until done",
                    () -> last.replacedBy(List.of(last.stated().lasting(null))));
        }
        return offersPlace && workload.checkpoints() ? place(cheapest) : null;
    }

    /** Leaves out work that has begun or has recorded progress: those runs lasted as long as they did. */
    void runsEndWithTheWork() {
        if (!workload.requirement().spansItsDates()
                && resolved.surplus().compareTo(TOLERATED_SURPLUS) > 0
                && runs.stream().noneMatch(run -> run.speed() == null || run.hasStarted(now))) {
            report(
                    FindingCode.RUNS_OUTLAST_WORK,
                    "has runs set to go on for " + Hours.text(resolved.surplus())
                            + " of work more than it has. That time is costed as used, not as idle.");
        }
    }

    void nothingRunsAfterTheFinish() {
        ResolvedRun finished =
                runs.stream().filter(run -> run.stated().finished()).findFirst().orElse(null);
        if (finished == null) {
            return;
        }
        List<ResolvedRun> later = runs.stream()
                .filter(run -> run.start().isAfter(finished.start()))
                .toList();
        if (!later.isEmpty()) {
            Fix removal = new Fix(
                    "Remove what is after it",
                    () -> Finish.expected(finished, now).edit(schedule));
            report(
                    FindingCode.RUNS_OUTLAST_WORK,
                    "finished on " + day(finished.end()) + ", but has " + Words.count(later.size(), "run")
                            + " after that.",
                    later.stream().anyMatch(run -> run.hasStarted(now)) ? null : removal);
        }
    }

    /** Runs that are over are left out: they may have had the GPUs that the workload asked for at the time. */
    void runsGiveTheGpusNeeded() {
        stages.stream()
                .filter(stage -> !stage.stream().allMatch(run -> run.stated().hours() != null && run.endsBy(now)))
                .mapToLong(stage -> stage.stream()
                        .mapToLong(run -> requireNonNullElse(run.stated().gpus(), workload.gpus()))
                        .sum())
                .filter(gpus -> gpus != workload.gpus())
                .findFirst()
                .ifPresent(gpus -> report(
                        FindingCode.WRONG_GPU_COUNT,
                        "needs " + Words.count(workload.gpus(), "GPU")
                                + " at once, but the runs that start together give it " + Words.number(gpus) + "."));
    }

    void resumesOnlyFromCheckpoints() {
        boolean stops = IntStream.range(1, stages.size())
                .anyMatch(next -> !stages.get(next)
                        .get(0)
                        .onlyReprices(stages.get(next - 1).get(0)));
        if (!workload.checkpoints() && (stops || runs.stream().anyMatch(ResolvedRun::pauses))) {
            String where = stages.size() > 1 ? "across " + stages.size() + " runs" : "between segments";
            report(
                    FindingCode.NEEDS_CHECKPOINTS,
                    "stops and resumes " + where + ", but keeps no checkpoints to resume from.");
        }
    }

    void runsDoNotOverlap() {
        if (IntStream.range(1, stages.size())
                .anyMatch(next -> stages.get(next - 1).stream()
                        .flatMap(run -> run.counted().stream())
                        .anyMatch(stages.get(next).get(0).window()::overlaps))) {
            report(FindingCode.RUNS_OVERLAP, "has a run that starts before the one before it has ended.");
        }
    }
}
