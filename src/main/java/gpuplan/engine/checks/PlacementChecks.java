package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.Finish;
import gpuplan.engine.fallback.Suggestions;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whether all of a workload's work has GPUs, in a way that it can use. */
final class PlacementChecks {
    private static final Duration TOLERATED_SURPLUS = Duration.ofHours(1);

    private final Market market;
    private final Schedule schedule;
    private final ResolvedWorkload resolved;
    private final Workload workload;
    private final boolean offersPlaces;
    private final Consumer<Finding> findings;

    PlacementChecks(Market market, ResolvedWorkload workload, boolean offersPlaces, Consumer<Finding> findings) {
        this.offersPlaces = offersPlaces;
        this.market = market;
        this.schedule = market.schedule();
        this.resolved = workload;
        this.workload = workload.stated();
        this.findings = findings;
    }

    void run(@Nullable Offer cheapest) {
        if (!resolved.isPlaced()) {
            Severity severity = workload.priority() == Priority.MUST ? Severity.ERROR : Severity.WARNING;
            findings.accept(new Finding(
                    FindingCode.UNPLACED,
                    severity,
                    workload.id(),
                    workload.title() + " has no GPUs" + urgency() + ".",
                    place(cheapest)));
            return;
        }
        if (resolved.hasWorkLeft()) {
            report(
                    FindingCode.WORK_LEFT,
                    "has " + Hours.text(resolved.workLeft()) + " of work that no run covers.",
                    finish(cheapest));
        }
        checkStages();
        checkSurplus();
        checkAfterFinish();
        boolean allBooked = resolved.runs().stream().allMatch(this::isOnBookedCapacity) && !resolved.hasWorkLeft();
        boolean over = !resolved.hasWorkLeft()
                && !resolved.window()
                        .orElseThrow()
                        .end()
                        .isAfter(schedule.inputs().now());
        if (workload.priority() == Priority.MUST
                && workload.fallbacks().isEmpty()
                && !allBooked
                && !over
                && !resolved.isFinished()) {
            report(
                    FindingCode.NO_FALLBACK,
                    "must run, but its capacity is not all booked and it has no fallback.",
                    new Fix(
                            "Suggest fallbacks",
                            () -> Suggestions.edit(
                                    market, FallbackChain.of(market, resolved).orElseThrow())));
        }
    }

    private boolean isOnBookedCapacity(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        return reservation != null
                && run.outside().isZero()
                && schedule.supply().piecesNeededUntil(reservation, run.window().end()).stream()
                        .allMatch(piece -> piece.status() == Status.BOOKED);
    }

    private String urgency() {
        Instant latest = schedule.plan().deadlineOf(workload).minus(resolved.workLeft());
        if (workload.requirement().spansItsDates()) {
            return " for "
                    + Dates.day(
                            schedule.plan().datesOf(workload).start(),
                            schedule.inputs().zone()) + " onward";
        }
        return latest.isBefore(Demand.leftBy(schedule, resolved).notBefore())
                ? ", and too little time is left to finish on " + workload.accelerator() + " by its deadline"
                : " and must start by " + Dates.day(latest, schedule.inputs().zone()) + " to meet its deadline";
    }

    private @Nullable Fix place(@Nullable Offer cheapest) {
        // Until its forerunners have GPUs, no start is known to be late enough.
        if (!offersPlaces
                || workload.after().stream()
                        .anyMatch(before -> schedule.workload(before).hasWorkLeft())) {
            return null;
        }
        Offer idle = market.firstIdleOffer(Demand.leftBy(schedule, resolved)).orElse(null);
        if (idle != null) {
            return new Fix(
                    "Use idle time from "
                            + Dates.day(
                                    idle.running().orElseThrow().start(),
                                    schedule.inputs().zone()),
                    () -> idle.edit(schedule.plan()));
        }
        return cheapest == null
                ? null
                : new Fix(
                        "Place on " + cheapest.option().title() + ", "
                                + requireNonNull(cheapest.cost()).whole(),
                        () -> cheapest.edit(schedule.plan()));
    }

    private @Nullable Fix finish(@Nullable Offer cheapest) {
        ResolvedRun last = resolved.runs().get(resolved.runs().size() - 1);
        // Lengthening a run that is over would bill the time since it stopped.
        if (last.stated().hours() != null
                && !last.window()
                        .end()
                        .plusSeconds(1)
                        .isBefore(schedule.inputs().now())
                && last.reservation() == null
                && last.option().longestRun() == null) {
            return new Fix(
                    "Run until done",
                    () -> last.replacedBy(List.of(last.stated().lasting(null))));
        }
        return workload.checkpoints() ? place(cheapest) : null;
    }

    /** A run that is recorded, or has begun, lasted as long as it did. */
    private void checkSurplus() {
        if (!workload.requirement().spansItsDates()
                && resolved.surplus().compareTo(TOLERATED_SURPLUS) > 0
                && resolved.runs().stream()
                        .noneMatch(run -> run.speed() == null
                                || run.hasStarted(schedule.inputs().now()))) {
            report(
                    FindingCode.RUNS_OUTLAST_WORK,
                    "has runs set to go on for " + Hours.text(resolved.surplus())
                            + " of work more than it has. That time is costed as used, not as idle.",
                    null);
        }
    }

    private void checkAfterFinish() {
        resolved.runs().stream()
                .filter(run -> run.stated().finished())
                .findFirst()
                .ifPresent(finished -> {
                    List<ResolvedRun> later = resolved.runs().stream()
                            .filter(run -> run.window()
                                    .start()
                                    .isAfter(finished.window().start()))
                            .toList();
                    if (!later.isEmpty()) {
                        report(
                                FindingCode.RUNS_OUTLAST_WORK,
                                "finished on "
                                        + Dates.day(
                                                finished.window().end(),
                                                schedule.inputs().zone()) + ", but has "
                                        + Words.count(later.size(), "run") + " after that.",
                                later.stream()
                                                .anyMatch(run -> run.hasStarted(
                                                        schedule.inputs().now()))
                                        ? null
                                        : new Fix(
                                                "Remove what is after it",
                                                () -> Finish.expected(
                                                                finished,
                                                                schedule.inputs()
                                                                        .now())
                                                        .edit(schedule)));
                    }
                });
    }

    private void checkStages() {
        List<ResolvedRun> runs = resolved.runs();
        List<List<ResolvedRun>> byStage = resolved.stages();
        int stages = byStage.size();

        boolean overlap = IntStream.range(1, stages)
                .anyMatch(stage -> byStage.get(stage - 1).stream()
                        .flatMap(run -> run.counted().stream())
                        .anyMatch(byStage.get(stage).get(0).window()::overlaps));
        // A stage that is over may have had the GPUs that its workload asked for at the time.
        byStage.stream()
                .filter(stage -> !stage.stream()
                        .allMatch(run -> run.stated().hours() != null
                                && run.endsBy(schedule.inputs().now())))
                .mapToLong(stage -> stage.stream()
                        .mapToLong(run -> requireNonNullElse(run.stated().gpus(), workload.gpus()))
                        .sum())
                .filter(gpus -> gpus != workload.gpus())
                .findFirst()
                .ifPresent(gpus -> report(
                        FindingCode.WRONG_GPU_COUNT,
                        "needs " + Words.count(workload.gpus(), "GPU")
                                + " at once, but the runs that start together give it " + Words.number(gpus) + ".",
                        null));
        if (!workload.checkpoints()
                && (IntStream.range(1, stages)
                                .anyMatch(stage -> !byStage.get(stage)
                                        .get(0)
                                        .onlyReprices(byStage.get(stage - 1).get(0)))
                        || runs.stream().anyMatch(ResolvedRun::pauses))) {
            report(
                    FindingCode.NEEDS_CHECKPOINTS,
                    "stops and resumes" + (stages > 1 ? " across " + stages + " runs" : " between segments")
                            + ", but keeps no checkpoints to resume from.",
                    null);
        }
        if (overlap) {
            report(FindingCode.RUNS_OVERLAP, "has a run that starts before the one before it has ended.", null);
        }
        new LocationChecks(resolved, schedule.inputs().zone(), findings).run();
    }

    private void report(FindingCode code, String predicate, @Nullable Fix fix) {
        findings.accept(new Finding(code, workload.id(), workload.title() + " " + predicate, fix));
    }
}
