package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.fallback.Extension;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.RunChange;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether one run can happen where it is placed. */
final class RunChecks extends CheckGroup {
    private final ResolvedRun run;
    private final Workload workload;

    RunChecks(Scope scope, ResolvedRun run) {
        super(scope, run.workload().id());
        this.run = run;
        this.workload = run.workload();
    }

    void capacitySuitsTheWorkload() {
        if (run.reservation() != null) {
            Eligibility.toReservation(inputs, workload, run.reservation()).forEach(this::reportUnlessPast);
            return;
        }
        BuyingOption option = run.option();
        market.offerings()
                .whyNotSold(run.offering())
                .ifPresent(unsold -> report(FindingCode.NOT_OFFERED, "cannot run as planned. " + unsold.sentence()));
        Eligibility.toMachine(inputs, workload, option, run.machine()).forEach(this::reportUnlessPast);
        Eligibility.toRegion(plan, workload, option, run.offering().region()).ifPresent(this::reportUnlessPast);
        Eligibility.toRunLength(workload, option, run.longestStretch()).ifPresent(tooLong -> report(tooLong, split()));
    }

    void fitsTheLimitOnOneJob() {
        BuyingOption option = run.option();
        Duration longestJob = option.longestJob();
        if (longestJob != null
                && workload.requirement().isAmountOfWork()
                && !isPool()
                && run.longestStretch().compareTo(longestJob) > 0) {
            report(
                    FindingCode.JOB_TIME_LIMIT,
                    "runs for " + Hours.inDays(run.longestStretch()) + ", but one job on " + option.title()
                            + " lasts at most " + Hours.inDays(longestJob)
                            + ". It will have to be resubmitted from a checkpoint.");
        }
    }

    private boolean isPool() {
        return workload.requirement() instanceof Requirement.Pool;
    }

    private @Nullable Fix split() {
        // Another run that starts among the requests would take up their work.
        boolean overlapped = workload.runs().stream()
                .anyMatch(other ->
                        other.start().isAfter(run.start()) && run.window().contains(other.start()));
        boolean divisible = isPool()
                || (workload.checkpoints()
                        && !run.repeats()
                        && run.stated().gpus() == null
                        && !(overlapped && run.hasStarted(now)));
        if (!divisible || run.endsBy(now)) {
            return null;
        }
        List<Window> requests =
                run.window().inPiecesOf(requireNonNull(run.option().longestRun()));
        return new Fix(
                "Split into " + requests.size() + " requests",
                () -> run.replacedBy(requests.stream().map(this::partIn).toList()));
    }

    /** The first part keeps the recorded progress, and the last goes on until the work is done if the whole did. */
    private Run partIn(Window part) {
        Run whole = run.stated();
        boolean first = part.start().equals(run.start());
        boolean untilDone = part.end().equals(run.end()) && whole.hours() == null;
        return whole.recording(first ? whole.actual() : null)
                .startingAt(part.start())
                .lasting(untilDone ? null : Hours.of(part.length()));
    }

    void staysInsideItsReservation() {
        ResolvedReservation reservation = run.reservation();
        if (reservation == null || run.outside().isZero()) {
            return;
        }
        Window usable = schedule.supply().usableSpan(reservation);

        String noun = "its " + reservation.option().noun();
        if (run.repeats()) {
            reportOccurrencesOutside(noun);
        } else if (reservation.status() == Status.CANCELLED) {
            report(
                    FindingCode.OUTSIDE_RESERVATION,
                    "has " + Hours.text(run.outside()) + " on " + noun + ", which is cancelled.",
                    new Fix("Take it off", this::takenOff));
        } else if (run.start().isBefore(usable.start())) {
            report(
                    FindingCode.OUTSIDE_RESERVATION,
                    "starts " + Hours.inDays(Duration.between(run.start(), usable.start())) + " before " + noun
                            + " does.",
                    usable.start().isBefore(now) ? null : startAt(usable.start()));
        } else {
            report(
                    FindingCode.OUTSIDE_RESERVATION,
                    "runs " + Hours.inDays(run.outside()) + " past " + noun + ", which is usable until "
                            + dayAndTime(usable.end()) + ".",
                    cover(reservation, usable));
        }
    }

    /** The fix keeps the unbroken row of occurrences that fit, if none outside it has begun. The others are then work left. */
    private void reportOccurrencesOutside(String noun) {
        List<Window> held = Window.joined(run.counted());
        List<Window> outside = Lists.without(
                run.stretches(), stretch -> stretch.intersect(held).equals(List.of(stretch)));
        List<Window> inside = run.stretches().stream()
                .dropWhile(outside::contains)
                .takeWhile(stretch -> !outside.contains(stretch))
                .toList();
        List<Run> kept = inside.isEmpty()
                ? List.of()
                : List.of(run.stated().startingAt(inside.get(0).start()).taking(inside.size()));
        boolean losesThePast = run.counted().stream()
                .anyMatch(stretch -> stretch.start().isBefore(now)
                        && stretch.intersect(inside).isEmpty());
        report(
                FindingCode.OUTSIDE_RESERVATION,
                "has " + Words.count(outside.size(), "occurrence") + " outside " + noun + ", the first on "
                        + dayAndTime(outside.get(0).start()) + ".",
                losesThePast
                        ? null
                        : new Fix(
                                inside.isEmpty()
                                        ? "Take it off"
                                        : "Keep the " + Words.number(inside.size()) + " that fit",
                                () -> replacedBy(kept)));
    }

    /** The hours that it ran before the cancellation stay. */
    private Edit takenOff() {
        Run planned = run.stated().unfinished();
        return replacedBy(
                run.ranBy(now).isZero()
                        ? List.of()
                        : List.of(planned.lasting(
                                Hours.of(run.timeUntil(Lists.last(run.counted()).end())))));
    }

    /** The work that the run gives up is left to place. */
    private Edit replacedBy(List<Run> less) {
        return new PutItem(RunChange.of(schedule.workload(workload.id()), run::equals, any -> less));
    }

    private @Nullable Fix cover(ResolvedReservation reservation, Window usable) {
        Instant latestStart = usable.end().minus(run.runningTime()).truncatedTo(ChronoUnit.MINUTES);
        if (canStartSooner(reservation, usable, latestStart)) {
            return startAt(latestStart);
        }
        ResolvedReservation last = schedule.supply().lastPiece(reservation);
        if (Unconfirmed.is(last, now)) {
            return null;
        }
        if (last.status() == Status.DRAFT) {
            Window longer = last.shortestUntil(run.end()).orElse(null);
            if (longer != null && longer.length().compareTo(Limits.LONGEST_WINDOW) <= 0) {
                return resize("Extend to " + SaleableShapes.lengthText(last.terms(), longer), last.stated(), longer);
            }
        }
        Extension extension = Extension.of(schedule, run).orElse(null);
        if (extension != null) {
            return new Fix(extension.label(), extension::edit);
        }
        Duration covered = Window.totalLength(run.counted());
        boolean othersGoOn =
                workload.requirement().spansItsDates() && workload.runs().size() > 1;
        return (workload.canPause() || othersGoOn) && covered.toMinutes() > 0
                ? new Fix(
                        "Stop when it ends",
                        () -> replacedBy(List.of(run.stated().lasting(Hours.of(covered)))))
                : null;
    }

    /** Whether the workload is ready and the GPUs are free at an earlier start, which would cost nothing. */
    private boolean canStartSooner(ResolvedReservation reservation, Window usable, Instant start) {
        Window gained = Window.between(start, run.start());
        // A service's run with no hours lasts until the deadline, whenever it starts.
        boolean endsSooner =
                run.stated().hours() != null || !workload.requirement().spansItsDates();
        return endsSooner
                && workload.runs().size() == 1
                && run.stated().actual() == null
                && !start.isBefore(Instants.later(usable.start(), Instants.later(now, schedule.readyAt(workload))))
                && !gained.isEmpty()
                && schedule.demandOn(reservation).stream()
                        .noneMatch(step ->
                                step.window().overlaps(gained) && step.count() + run.gpus() > reservation.gpus());
    }

    private Fix startAt(Instant start) {
        return new Fix(
                "Start on " + dayAndTime(start),
                () -> run.replacedBy(List.of(run.stated().startingAt(start))));
    }

    /** A run that is over may have had the accelerator that its workload asked for at the time. */
    private void reportUnlessPast(Objection objection) {
        boolean over = run.stated().hours() != null && run.endsBy(now);
        if (!over || objection.code() != FindingCode.WRONG_ACCELERATOR) {
            report(objection, null);
        }
    }
}
