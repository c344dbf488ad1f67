package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Severity;
import gpuplan.engine.fallback.Chain;
import gpuplan.engine.fallback.Finish;
import gpuplan.engine.fallback.Suggestions;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.plan.Priority;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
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
    private final Progress progress;
    private final Workload workload;
    private final boolean offersPlaces;
    private final Consumer<Finding> findings;

    PlacementChecks(Market market, Progress progress, boolean offersPlaces, Consumer<Finding> findings) {
        this.offersPlaces = offersPlaces;
        this.market = market;
        this.schedule = market.schedule();
        this.progress = progress;
        this.workload = progress.workload();
        this.findings = findings;
    }

    void run(@Nullable Offer cheapest) {
        if (!progress.isPlaced()) {
            Severity severity = workload.priority() == Priority.MUST ? Severity.ERROR : Severity.WARNING;
            findings.accept(new Finding(
                    Code.UNPLACED,
                    severity,
                    workload.id(),
                    workload.title() + " has no GPUs" + urgency() + ".",
                    place(cheapest)));
            return;
        }
        if (progress.hasWorkLeft()) {
            report(
                    Code.WORK_LEFT,
                    "has " + Hours.text(progress.workLeft()) + " of work that no run covers.",
                    finish(cheapest));
        }
        checkStages();
        checkSurplus();
        checkAfterFinish();
        boolean allBooked = progress.stays().stream().allMatch(this::isOnBookedCapacity) && !progress.hasWorkLeft();
        boolean over = !progress.hasWorkLeft()
                && !progress.window()
                        .orElseThrow()
                        .end()
                        .isAfter(schedule.situation().now());
        if (workload.priority() == Priority.MUST
                && workload.fallbacks().isEmpty()
                && !allBooked
                && !over
                && !progress.isFinished()) {
            report(
                    Code.NO_FALLBACK,
                    "must run, but its capacity is not all booked and it has no fallback.",
                    new Fix(
                            "Suggest fallbacks",
                            () -> Suggestions.edit(
                                    market, Chain.of(market, progress).orElseThrow())));
        }
    }

    private boolean isOnBookedCapacity(Stay stay) {
        Holding holding = stay.holding();
        return holding != null
                && stay.outside().isZero()
                && schedule.supply().piecesNeededUntil(holding, stay.window().end()).stream()
                        .allMatch(piece -> piece.status() == Status.BOOKED);
    }

    private String urgency() {
        Instant latest = schedule.plan().deadlineOf(workload).minus(progress.workLeft());
        if (workload.hours() == null) {
            return " for "
                    + Dates.day(
                            schedule.plan().datesOf(workload).start(),
                            schedule.situation().zone()) + " onward";
        }
        return latest.isBefore(Demand.leftBy(schedule, progress).notBefore())
                ? ", and too little time is left to finish on " + workload.accelerator() + " by its deadline"
                : " and must start by " + Dates.day(latest, schedule.situation().zone()) + " to meet its deadline";
    }

    private @Nullable Fix place(@Nullable Offer cheapest) {
        // Until its forerunners have GPUs, no start is known to be late enough.
        if (!offersPlaces
                || workload.after().stream()
                        .anyMatch(before -> schedule.progress(before).hasWorkLeft())) {
            return null;
        }
        Offer idle = market.firstIdleOffer(Demand.leftBy(schedule, progress)).orElse(null);
        if (idle != null) {
            return new Fix(
                    "Use idle time from "
                            + Dates.day(
                                    idle.running().orElseThrow().start(),
                                    schedule.situation().zone()),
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
        Stay last = progress.stays().get(progress.stays().size() - 1);
        // Lengthening a run that is over would bill the time since it stopped.
        if (last.run().hours() != null
                && !last.window()
                        .end()
                        .plusSeconds(1)
                        .isBefore(schedule.situation().now())
                && last.holding() == null
                && last.option().longestRun() == null) {
            return new Fix(
                    "Run until done", () -> last.replacedBy(List.of(last.run().lasting(null))));
        }
        return workload.checkpoints() ? place(cheapest) : null;
    }

    /** A run that is recorded, or has begun, lasted as long as it did. */
    private void checkSurplus() {
        if (workload.hours() != null
                && progress.surplus().compareTo(TOLERATED_SURPLUS) > 0
                && progress.stays().stream()
                        .noneMatch(stay -> stay.speed() == null
                                || stay.hasStarted(schedule.situation().now()))) {
            report(
                    Code.RUNS_OUTLAST_WORK,
                    "has runs set to go on for " + Hours.text(progress.surplus())
                            + " of work more than it has. That time is costed as used, not as idle.",
                    null);
        }
    }

    private void checkAfterFinish() {
        progress.stays().stream()
                .filter(stay -> stay.run().finished())
                .findFirst()
                .ifPresent(finished -> {
                    List<Stay> later = progress.stays().stream()
                            .filter(stay -> stay.window()
                                    .start()
                                    .isAfter(finished.window().start()))
                            .toList();
                    if (!later.isEmpty()) {
                        report(
                                Code.RUNS_OUTLAST_WORK,
                                "finished on "
                                        + Dates.day(
                                                finished.window().end(),
                                                schedule.situation().zone()) + ", but has "
                                        + Words.count(later.size(), "run") + " after that.",
                                later.stream()
                                                .anyMatch(stay -> stay.hasStarted(
                                                        schedule.situation().now()))
                                        ? null
                                        : new Fix(
                                                "Remove what is after it",
                                                () -> Finish.expected(
                                                                finished,
                                                                schedule.situation()
                                                                        .now())
                                                        .edit(schedule)));
                    }
                });
    }

    private void checkStages() {
        List<Stay> stays = progress.stays();
        List<List<Stay>> byStage = progress.stages();
        int stages = byStage.size();

        boolean overlap = IntStream.range(1, stages)
                .anyMatch(stage -> byStage.get(stage - 1).stream()
                        .flatMap(stay -> stay.counted().stream())
                        .anyMatch(byStage.get(stage).get(0).window()::overlaps));
        // A stage that is over may have had the GPUs that its workload asked for at the time.
        byStage.stream()
                .filter(stage -> !stage.stream()
                        .allMatch(stay -> stay.run().hours() != null
                                && stay.endsBy(schedule.situation().now())))
                .mapToLong(stage -> stage.stream()
                        .mapToLong(stay -> requireNonNullElse(stay.run().gpus(), workload.gpus()))
                        .sum())
                .filter(gpus -> gpus != workload.gpus())
                .findFirst()
                .ifPresent(gpus -> report(
                        Code.WRONG_GPU_COUNT,
                        "needs " + Words.count(workload.gpus(), "GPU")
                                + " at once, but the runs that start together give it " + Words.number(gpus) + ".",
                        null));
        if (!workload.checkpoints()
                && (IntStream.range(1, stages)
                                .anyMatch(stage -> !byStage.get(stage)
                                        .get(0)
                                        .onlyReprices(byStage.get(stage - 1).get(0)))
                        || stays.stream().anyMatch(Stay::pauses))) {
            report(
                    Code.NEEDS_CHECKPOINTS,
                    "stops and resumes" + (stages > 1 ? " across " + stages + " runs" : " between segments")
                            + ", but keeps no checkpoints to resume from.",
                    null);
        }
        if (overlap) {
            report(Code.RUNS_OVERLAP, "has a run that starts before the one before it has ended.", null);
        }
        new LocationChecks(progress, schedule.situation().zone(), findings).run();
    }

    private void report(Code code, String predicate, @Nullable Fix fix) {
        findings.accept(new Finding(code, workload.id(), workload.title() + " " + predicate, fix));
    }
}
