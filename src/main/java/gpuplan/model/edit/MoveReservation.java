package gpuplan.model.edit;

import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Workload;
import java.time.Duration;
import java.util.List;

/** Replaces a reservation, and shifts the runs on it by as much as its start has moved. */
public record MoveReservation(Reservation moved) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        Duration shift = plan.reservation(moved.id())
                .map(old -> Duration.between(old.start(), moved.start()))
                .orElse(Duration.ZERO);
        List<Workload> workloads = plan.workloads().stream()
                .map(workload -> takenAlong(workload, shift))
                .toList();
        return new PutReservation(moved).applyTo(plan.with(copy -> copy.workloads = workloads));
    }

    private Workload takenAlong(Workload workload, Duration shift) {
        List<Run> runs = workload.runs().stream()
                .map(run -> moved.id().equals(run.reservation())
                        ? run.startingAt(run.start().plus(shift))
                        : run)
                .toList();
        return runs.equals(workload.runs()) ? workload : workload.withRuns(runs);
    }
}
