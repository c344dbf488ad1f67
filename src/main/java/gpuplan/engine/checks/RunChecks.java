package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.engine.fallback.Extension;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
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
    private final PlanningInputs inputs;
    private final OfferingIndex offerings;
    private final ResolvedRun run;
    private final Workload workload;
    private final Consumer<Finding> findings;

    RunChecks(Schedule schedule, OfferingIndex offerings, ResolvedRun run, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.inputs = schedule.inputs();
        this.offerings = offerings;
        this.run = run;
        this.workload = run.workload();
        this.findings = findings;
    }

    void run() {
        ResolvedReservation reservation = run.reservation();
        BuyingOption option = run.option();
        if (reservation == null) {
            offerings
                    .whyNotSold(run.offering())
                    .ifPresent(unsold ->
                            report(FindingCode.NOT_OFFERED, "cannot run as planned. " + unsold.sentence(), null));
            Eligibility.toMachine(
                            inputs,
                            workload,
                            option,
                            run.machine(),
                            option.purchaseModel().assurance())
                    .forEach(this::report);
            Eligibility.toRegion(inputs.plan(), workload, option, run.offering().region())
                    .ifPresent(this::report);
            Eligibility.toRunLength(workload, option, run.window().length())
                    .ifPresent(tooLong -> findings.accept(new Finding(tooLong, workload.id(), split())));
        } else {
            Eligibility.toReservation(inputs, workload, reservation).forEach(this::report);
            if (!run.outside().isZero()) {
                reportOutside(reservation);
            }
        }
        Duration longestJob = option.longestJob();
        if (longestJob != null
                && workload.requirement().isAmountOfWork()
                && run.runningTime().compareTo(longestJob) > 0) {
            report(
                    FindingCode.JOB_TIME_LIMIT,
                    "runs for " + Hours.inDays(run.runningTime()) + ", but one job on " + option.title()
                            + " lasts at most " + Hours.inDays(longestJob)
                            + ". It will have to be resubmitted from a checkpoint.",
                    null);
        }
    }

    private @Nullable Fix split() {
        // Another run that starts among the requests would take up their work.
        boolean overlapped = workload.runs().stream()
                .anyMatch(other -> other.start().isAfter(run.window().start())
                        && run.window().contains(other.start()));
        if (!workload.checkpoints()
                || run.stated().gpus() != null
                || run.endsBy(inputs.now())
                || (overlapped && run.hasStarted(inputs.now()))) {
            return null;
        }
        List<Window> requests =
                run.window().inPiecesOf(requireNonNull(run.option().longestRun()));
        return new Fix(
                "Split into " + requests.size() + " requests",
                () -> run.replacedBy(requests.stream()
                        .map(request -> run.stated()
                                .recording(
                                        request.start().equals(run.window().start())
                                                ? run.stated().actual()
                                                : null)
                                .startingAt(request.start())
                                .lasting(
                                        request.end().equals(run.window().end())
                                                        && run.stated().hours() == null
                                                ? null
                                                : Hours.of(request.length())))
                        .toList()));
    }

    private void reportOutside(ResolvedReservation reservation) {
        Window usable = schedule.supply().usableSpan(reservation);
        ZoneId zone = inputs.zone();
        String noun = "its " + reservation.option().noun();
        if (reservation.status() == Status.CANCELLED) {
            report(
                    FindingCode.OUTSIDE_RESERVATION,
                    "has " + Hours.text(run.outside()) + " on " + noun + ", which is cancelled.",
                    new Fix("Take it off", this::takenOff));
        } else if (run.window().start().isBefore(usable.start())) {
            report(
                    FindingCode.OUTSIDE_RESERVATION,
                    "starts " + Hours.inDays(Duration.between(run.window().start(), usable.start())) + " before " + noun
                            + " does.",
                    usable.start().isBefore(inputs.now()) ? null : startAt(usable.start()));
        } else {
            report(
                    FindingCode.OUTSIDE_RESERVATION,
                    "runs " + Hours.inDays(run.outside()) + " past " + noun + ", which is usable until "
                            + Dates.dayAndTime(usable.end(), zone) + ".",
                    cover(reservation, usable));
        }
    }

    /** The hours that it ran before the cancellation stay. */
    private Edit takenOff() {
        Run planned = run.stated().unfinished();
        return run.ranBy(inputs.now()).isZero()
                ? run.replacedBy(List.of())
                : run.replacedBy(List.of(planned.lasting(Hours.of(run.timeUntil(
                        run.counted().get(run.counted().size() - 1).end())))));
    }

    private @Nullable Fix cover(ResolvedReservation reservation, Window usable) {
        Instant latestStart = usable.end().minus(run.runningTime()).truncatedTo(ChronoUnit.MINUTES);
        if (canStartSooner(reservation, usable, latestStart)) {
            return startAt(latestStart);
        }
        ResolvedReservation last = schedule.supply().lastPiece(reservation);
        Instant finish = run.window().end();
        if (Unconfirmed.is(last, inputs.now())) {
            return null;
        }
        if (last.status() == Status.DRAFT) {
            Instant start = last.window().start();
            Window longer = SaleableShapes.shortestFor(last.terms(), start, Duration.between(start, finish))
                    .orElse(null);
            if (longer != null && longer.length().compareTo(Limits.LONGEST_WINDOW) <= 0) {
                return new Fix(
                        "Extend to " + SaleableShapes.lengthText(last.terms(), longer),
                        () -> new PutItem(ReservationEdits.over(inputs, last.stated(), longer)));
            }
        }
        Extension extension = Extension.of(schedule, run).orElse(null);
        if (extension != null) {
            return new Fix(extension.label(), extension::edit);
        }
        Duration covered = Window.totalLength(run.counted());
        return workload.checkpoints() && covered.toMinutes() > 0
                ? new Fix(
                        "Stop when it ends",
                        () -> run.replacedBy(List.of(run.stated().lasting(Hours.of(covered)))))
                : null;
    }

    /** Starting sooner costs nothing, so it comes before buying more, where the workload is ready and the GPUs are free. */
    private boolean canStartSooner(ResolvedReservation reservation, Window usable, Instant start) {
        Window gained = Window.between(start, run.window().start());
        return workload.runs().size() == 1
                && run.stated().actual() == null
                && !start.isBefore(
                        Instants.later(usable.start(), Instants.later(inputs.now(), schedule.readyAt(workload))))
                && !gained.isEmpty()
                && schedule.demandOn(reservation).stream()
                        .noneMatch(step ->
                                step.window().overlaps(gained) && step.count() + run.gpus() > reservation.gpus());
    }

    private Fix startAt(Instant start) {
        return new Fix(
                "Start on " + Dates.dayAndTime(start, inputs.zone()),
                () -> run.replacedBy(List.of(run.stated().startingAt(start))));
    }

    /** A run that is over may have had the accelerator that its workload asked for at the time. */
    private void report(Objection objection) {
        if (objection.code() == FindingCode.WRONG_ACCELERATOR
                && run.stated().hours() != null
                && run.endsBy(inputs.now())) {
            return;
        }
        findings.accept(new Finding(objection, workload.id(), null));
    }

    private void report(FindingCode code, String predicate, @Nullable Fix fix) {
        findings.accept(new Finding(code, workload.id(), workload.title() + " " + predicate, fix));
    }
}
