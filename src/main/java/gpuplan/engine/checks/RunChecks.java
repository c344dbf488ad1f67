package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.eligibility.Sales;
import gpuplan.engine.fallback.Extension;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether one run can happen where it is placed. */
final class RunChecks {
    private final Schedule schedule;
    private final Situation situation;
    private final Sales sales;
    private final Stay stay;
    private final Workload workload;
    private final Consumer<Finding> findings;

    RunChecks(Schedule schedule, Sales sales, Stay stay, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.situation = schedule.situation();
        this.sales = sales;
        this.stay = stay;
        this.workload = stay.workload();
        this.findings = findings;
    }

    void run() {
        Holding holding = stay.holding();
        BuyingOption option = stay.option();
        if (holding == null) {
            sales.whyNotSold(stay.offering())
                    .ifPresent(unsold -> report(Code.NOT_OFFERED, "cannot run as planned. " + unsold.sentence(), null));
            Fitness.toMachine(
                            situation,
                            workload,
                            option,
                            stay.machine(),
                            option.way().assurance())
                    .forEach(this::report);
            Fitness.toRegion(situation.plan(), workload, option, stay.offering().region())
                    .ifPresent(this::report);
            Fitness.toRunLength(workload, option, stay.window().length())
                    .ifPresent(tooLong -> findings.accept(new Finding(tooLong, workload.id(), split())));
        } else {
            Fitness.toReservation(situation, workload, holding).forEach(this::report);
            if (!stay.outside().isZero()) {
                reportOutside(holding);
            }
        }
        Duration longestJob = option.longestJob();
        if (longestJob != null
                && workload.kind().isAmountOfWork()
                && stay.runningTime().compareTo(longestJob) > 0) {
            report(
                    Code.JOB_TIME_LIMIT,
                    "runs for " + Hours.inDays(stay.runningTime()) + ", but one job on " + option.title()
                            + " lasts at most " + Hours.inDays(longestJob)
                            + ". It will have to be resubmitted from a checkpoint.",
                    null);
        }
    }

    private @Nullable Fix split() {
        // Another run that starts among the requests would take up their work.
        boolean overlapped = workload.runs().stream()
                .anyMatch(other -> other.start().isAfter(stay.window().start())
                        && stay.window().contains(other.start()));
        if (!workload.checkpoints()
                || stay.run().gpus() != null
                || stay.endsBy(situation.now())
                || (overlapped && stay.hasStarted(situation.now()))) {
            return null;
        }
        List<Window> requests =
                stay.window().inPiecesOf(requireNonNull(stay.option().longestRun()));
        return new Fix(
                "Split into " + requests.size() + " requests",
                () -> stay.replacedBy(requests.stream()
                        .map(request -> stay.run()
                                .recording(
                                        request.start().equals(stay.window().start())
                                                ? stay.run().actual()
                                                : null)
                                .startingAt(request.start())
                                .lasting(
                                        request.end().equals(stay.window().end())
                                                        && stay.run().hours() == null
                                                ? null
                                                : Hours.of(request.length())))
                        .toList()));
    }

    private void reportOutside(Holding holding) {
        Window usable = schedule.supply().usableSpan(holding);
        ZoneId zone = situation.zone();
        String noun = "its " + holding.option().noun();
        if (holding.status() == Status.CANCELLED) {
            report(
                    Code.OUTSIDE_RESERVATION,
                    "has " + Hours.text(stay.outside()) + " on " + noun + ", which is cancelled.",
                    new Fix("Take it off", this::takenOff));
        } else if (stay.window().start().isBefore(usable.start())) {
            report(
                    Code.OUTSIDE_RESERVATION,
                    "starts " + Hours.inDays(Duration.between(stay.window().start(), usable.start())) + " before "
                            + noun + " does.",
                    usable.start().isBefore(situation.now()) ? null : startAt(usable.start()));
        } else {
            report(
                    Code.OUTSIDE_RESERVATION,
                    "runs " + Hours.inDays(stay.outside()) + " past " + noun + ", which is usable until "
                            + Dates.dayAndTime(usable.end(), zone) + ".",
                    cover(holding, usable));
        }
    }

    /** The hours that it ran before the cancellation stay. */
    private Edit takenOff() {
        Run planned = stay.run().unfinished();
        return stay.ranBy(situation.now()).isZero()
                ? stay.replacedBy(List.of())
                : stay.replacedBy(List.of(planned.lasting(Hours.of(stay.timeUntil(
                        stay.counted().get(stay.counted().size() - 1).end())))));
    }

    private @Nullable Fix cover(Holding holding, Window usable) {
        Instant latestStart = usable.end().minus(stay.runningTime()).truncatedTo(ChronoUnit.MINUTES);
        if (canStartSooner(holding, usable, latestStart)) {
            return startAt(latestStart);
        }
        Holding last = schedule.supply().lastPiece(holding);
        Instant finish = stay.window().end();
        if (Unconfirmed.is(last, situation.now())) {
            return null;
        }
        if (last.status() == Status.DRAFT) {
            Instant start = last.window().start();
            Window longer = Shapes.shortestHolding(last.terms(), start, Duration.between(start, finish))
                    .orElse(null);
            if (longer != null && longer.length().compareTo(Limits.LONGEST_WINDOW) <= 0) {
                return new Fix(
                        "Extend to " + Shapes.lengthText(last.terms(), longer),
                        () -> new PutReservation(Reshape.over(situation, last.reservation(), longer)));
            }
        }
        Extension extension = Extension.of(schedule, stay).orElse(null);
        if (extension != null) {
            return new Fix(extension.label(), extension::edit);
        }
        Duration covered = Window.totalLength(stay.counted());
        return workload.checkpoints() && covered.toMinutes() > 0
                ? new Fix(
                        "Stop when it ends",
                        () -> stay.replacedBy(List.of(stay.run().lasting(Hours.of(covered)))))
                : null;
    }

    /** Starting sooner costs nothing, so it comes before buying more, where the workload is ready and the GPUs are free. */
    private boolean canStartSooner(Holding holding, Window usable, Instant start) {
        Window gained = Window.between(start, stay.window().start());
        return workload.runs().size() == 1
                && stay.run().actual() == null
                && !start.isBefore(
                        Instants.later(usable.start(), Instants.later(situation.now(), schedule.readyAt(workload))))
                && !gained.isEmpty()
                && schedule.demandOn(holding).stream()
                        .noneMatch(
                                step -> step.window().overlaps(gained) && step.count() + stay.gpus() > holding.gpus());
    }

    private Fix startAt(Instant start) {
        return new Fix(
                "Start on " + Dates.dayAndTime(start, situation.zone()),
                () -> stay.replacedBy(List.of(stay.run().startingAt(start))));
    }

    /** A run that is over may have had the accelerator that its workload asked for at the time. */
    private void report(Objection objection) {
        if (objection.code() == Code.WRONG_ACCELERATOR && stay.run().hours() != null && stay.endsBy(situation.now())) {
            return;
        }
        findings.accept(new Finding(objection, workload.id(), null));
    }

    private void report(Code code, String predicate, @Nullable Fix fix) {
        findings.accept(new Finding(code, workload.id(), workload.title() + " " + predicate, fix));
    }
}
