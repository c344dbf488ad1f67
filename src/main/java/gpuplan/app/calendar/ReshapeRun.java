package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Stretches, shortens or unplaces one run. The parts of a job that spans a cluster change together. */
public record ReshapeRun(Schedule schedule, SnapGrid grid, ResolvedRun run) {
    /** Refuses to touch a run that is over, or one on a reservation that may or may not have been bought. */
    static Optional<ProposedEdit> refusalFor(ResolvedRun run, Instant now) {
        if (run.reservation() != null && Unconfirmed.is(run.reservation(), now)) {
            return Optional.of(ProposedEdit.refused(run.window(), DragReservation.IN_DOUBT));
        }
        if (run.stated().finished() || (run.hasStarted(now) && run.endsBy(now))) {
            String why = "It has run. If it ran at other times, correct them in the inspector.";
            return Optional.of(ProposedEdit.refused(run.window(), why));
        }
        return Optional.empty();
    }

    /** Sends the run back to the tray. Hours that have already run stay. */
    public ProposedEdit unplace() {
        Instant now = schedule.now();
        Workload workload = run.workload();
        String note = run.elapsed(now).isPresent() ? "What has not run yet goes back to the tray" : "Back to the tray";
        return refusalFor(run, now)
                .orElseGet(() -> new ProposedEdit(
                        "Unplace " + workload.title(),
                        KeepOtherRuns.after(
                                new PutItem(PickedRuns.stopped(schedule, PickedRuns.movingWith(schedule, run))),
                                schedule,
                                run),
                        run.window(),
                        note,
                        workload.id(),
                        0));
    }

    /**
     * Changes whatever sets the run's length: its own hours, the workload's hours, a service's deadline, or how many
     * occurrences a series takes.
     */
    public ProposedEdit resize(Duration shift) {
        Duration change = grid.rounded(shift);
        return refusalFor(run, schedule.now())
                .orElseGet(() -> run.repeats()
                        ? new ResizeSeries(schedule, run).endingAt(run.end().plus(change))
                        : resized(change));
    }

    /** Makes it longer (1) or shorter (-1) by one step of the grid, or by one occurrence. */
    public ProposedEdit step(int direction) {
        return run.repeats()
                ? refusalFor(run, schedule.now()).orElseGet(() -> new ResizeSeries(schedule, run).step(direction))
                : resize(grid.step().multipliedBy(direction));
    }

    private ProposedEdit resized(Duration change) {
        Workload workload = run.workload();
        Duration time = run.runningTime().plus(change);
        if (time.compareTo(Duration.ZERO) <= 0) {
            return ProposedEdit.refused(run.window(), "A run cannot end before it starts.");
        }
        Window window = new Window(run.start(), run.end().plus(change));
        if (run.hasStarted(schedule.now()) && window.end().isBefore(schedule.now())) {
            return ProposedEdit.refused(
                    run.window(), "It has run until now. If it ended earlier, mark it as finished.");
        }
        if (run.window().isEmpty() && run.start().isBefore(schedule.now())) {
            return ProposedEdit.refused(run.window(), "Its start has passed. Move it first.");
        }
        List<ResolvedRun> parts = PickedRuns.movingWith(schedule, run);
        Edit edit;
        String note;
        if (change.isZero()) {
            edit = Edit.all();
            note = "Runs for " + Hours.text(time);
        } else if (workload.requirement() instanceof Requirement.Pool) {
            edit = lasting(parts, time);
            BigDecimal gpuHours = Hours.of(time).multiply(BigDecimal.valueOf(run.gpus()));
            note = run.gpusText() + " for " + Hours.text(time) + ": " + Words.number(gpuHours, 0) + " GPU-hours";
        } else if (run.stated().hours() != null || workload.runs().size() > parts.size()) {
            edit = lasting(parts, time);
            note = "This run stops after " + Hours.text(time);
        } else if (workload.requirement().spansItsDates()) {
            Moment deadline = deadlineAfter(change, window.end());
            edit = new PutItem(workload.with(copy -> copy.deadline(deadline)));
            note = "Runs until " + Dates.lastDay(deadline.end(grid.zone()), grid.zone());
        } else {
            BigDecimal hours = Hours.of(run.speedOrSame().workIn(time)).setScale(2, RoundingMode.HALF_UP);
            edit = new PutItem(workload.withHours(hours));
            note = "Work: " + Words.number(hours, 2) + " h, was " + Words.number(requireNonNull(workload.hours()), 2)
                    + " h";
        }
        return new ProposedEdit(
                "Resize " + workload.title(),
                change.isZero() ? edit : KeepOtherRuns.after(edit, schedule, run),
                window,
                note,
                workload.id(),
                run.index());
    }

    private Edit lasting(List<ResolvedRun> parts, Duration time) {
        List<Run> runs = new ArrayList<>(run.workload().runs());
        parts.forEach(part -> runs.set(part.index(), part.stated().lasting(Hours.of(time))));
        return new PutItem(run.workload().withRuns(runs));
    }

    /** A deadline that is a date stays a date, as long as the change is whole days. */
    private Moment deadlineAfter(Duration change, Instant newEnd) {
        Moment stated = run.workload().deadline();
        if (stated instanceof Moment.Exact || change.toHoursPart() != 0) {
            return Moment.of(newEnd);
        }
        LocalDate last =
                requireNonNullElse(stated, schedule.plan().period().to()).date(grid.zone());
        return Moment.of(last.plusDays(change.toDays()));
    }
}
