package gpuplan.model.edit;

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
        return new PutItem(moved).applyTo(plan.withEachWorkload(workload -> takenAlong(workload, shift)));
    }

    private Workload takenAlong(Workload workload, Duration shift) {
        if (shift.isZero() || workload.runs().stream().noneMatch(this::isOnIt)) {
            return workload;
        }
        return workload.withEachRun(run -> isOnIt(run) ? run.shiftedBy(shift) : run);
    }

    private boolean isOnIt(Run run) {
        return moved.id().equals(run.reservation());
    }
}
