package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Speed;
import gpuplan.engine.schedule.Unconfirmed;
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
import java.util.List;
import java.util.Optional;

/** Stretches, shortens or unplaces one run. */
public record ReshapeRun(PlanningInputs inputs, SnapGrid grid, ResolvedRun run) {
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
        Instant now = inputs.now();
        Workload workload = run.workload();
        String note = run.elapsed(now).isPresent() ? "What has not run yet goes back to the tray" : "Back to the tray";
        return refusalFor(run, now)
                .orElseGet(() -> new ProposedEdit(
                        "Unplace " + workload.title(), run.stoppedAt(now), run.window(), note, workload.id(), 0));
    }

    /** Changes whatever sets the run's length: its own hours, the workload's hours, or a service's deadline. */
    public ProposedEdit resize(Duration shift) {
        return refusalFor(run, inputs.now()).orElseGet(() -> resized(grid.rounded(shift)));
    }

    private ProposedEdit resized(Duration change) {
        Workload workload = run.workload();
        Duration time = run.runningTime().plus(change);
        if (time.compareTo(Duration.ZERO) <= 0) {
            return ProposedEdit.refused(run.window(), "A run cannot end before it starts.");
        }
        Window window = new Window(run.start(), run.end().plus(change));
        if (run.hasStarted(inputs.now()) && window.end().isBefore(inputs.now())) {
            return ProposedEdit.refused(
                    run.window(), "It has run until now. If it ended earlier, mark it as finished.");
        }
        Edit edit;
        String note;
        if (change.isZero()) {
            edit = Edit.all();
            note = "Runs for " + Hours.text(time);
        } else if (run.stated().hours() != null || workload.runs().size() > 1) {
            edit = run.replacedBy(List.of(run.stated().lasting(Hours.of(time))));
            note = "This run stops after " + Hours.text(time);
        } else if (workload.requirement().spansItsDates()) {
            Moment deadline = deadlineAfter(change, window.end());
            edit = new PutItem(workload.with(copy -> copy.deadline(deadline)));
            note = "Runs until " + Dates.lastDay(deadline.end(grid.zone()), grid.zone());
        } else {
            BigDecimal hours = Hours.of(
                            requireNonNullElse(run.speed(), Speed.SAME).workIn(time))
                    .setScale(2, RoundingMode.HALF_UP);
            edit = new PutItem(workload.withHours(hours));
            note = "Work: " + Words.number(hours, 2) + " h, was " + Words.number(requireNonNull(workload.hours()), 2)
                    + " h";
        }
        return new ProposedEdit("Resize " + workload.title(), edit, window, note, workload.id(), run.index());
    }

    /** A deadline that is a date stays a date, as long as the change is whole days. */
    private Moment deadlineAfter(Duration change, Instant newEnd) {
        Moment stated = run.workload().deadline();
        if (stated instanceof Moment.Exact || change.toHoursPart() != 0) {
            return Moment.of(newEnd);
        }
        LocalDate last = requireNonNullElse(stated, inputs.plan().period().to()).date(grid.zone());
        return Moment.of(last.plusDays(change.toDays()));
    }
}
