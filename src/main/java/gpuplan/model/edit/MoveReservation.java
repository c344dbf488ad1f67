package gpuplan.model.edit;

import java.time.Instant;
import gpuplan.model.time.Instants;
import java.util.List;
import gpuplan.model.demand.Recurrence;

import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import java.time.Duration;

/** Replaces a reservation, and shifts the runs on it by as much as its start has moved. */
public record MoveReservation(Reservation moved) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        Duration shift = plan.reservation(moved.id())
                .map(old -> Duration.between(old.start(), moved.start()))
                .orElse(Duration.ZERO);
        return new PutItem(moved).applyTo(plan.withEachWorkload(workload -> takenAlong(plan, workload, shift)));
    }

    private Workload takenAlong(Plan plan, Workload workload, Duration shift) {
        if (shift.isZero() || workload.runs().stream().noneMatch(this::isOnIt)) {
            return workload;
        }
        return workload.withEachRun(run -> isOnIt(run) ? shifted(plan, workload, run, shift) : run);
    }

    /** A series keeps its days and its time of day, and starts with its first turn in the moved reservation. */
    private Run shifted(Plan plan, Workload workload, Run run, Duration shift) {
        Recurrence repeats = workload.repeats();
        if (repeats == null) {
            return run.shiftedBy(shift);
        }
        List<Instant> openings = repeats.occurrencesIn(plan.datesOf(workload), plan.timeZone()).stream()
                .map(occurrence -> occurrence.window().start())
                .toList();
        Duration delay = openings.stream()
                .filter(opening -> !opening.isAfter(run.start()))
                .reduce(Instants::later)
                .map(opening -> Duration.between(opening, run.start()))
                .orElse(Duration.ZERO);
        Instant dayBefore = run.start().plus(shift).minus(Duration.ofDays(1));
        return openings.stream()
                .map(opening -> opening.plus(delay))
                .filter(start -> start.isAfter(dayBefore) && !start.isBefore(moved.start()))
                .findFirst()
                .map(run::startingAt)
                .orElse(run.shiftedBy(shift));
    }

    private boolean isOnIt(Run run) {
        return moved.id().equals(run.reservation());
    }
}
