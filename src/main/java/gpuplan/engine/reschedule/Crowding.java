package gpuplan.engine.reschedule;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.time.Load;
import java.util.List;

/**
 * Where a change has left reservations with more work than GPUs. A reservation that was overfull before the change is
 * left alone, because the change did not cause that.
 */
record Crowding(Schedule schedule, Schedule before) {

    /**
     * The GPUs that a reservation lacks, at the times when it lacks any.
     *
     * @param withPools false to leave out the pools' runs, which give way to all other work
     */
    List<Load.Step> lacking(ResolvedReservation reservation, boolean withPools) {
        if (reservation.machine() == null || !isOverfull(schedule, reservation) || wasOverfull(reservation)) {
            return List.of();
        }
        Load load = new Load();
        schedule.runsOn(reservation).stream()
                .filter(run -> withPools || run.workload().gpuHours() == null)
                .forEach(run -> load.add(run.demand()));
        return load.steps().stream()
                .filter(step -> step.count() > reservation.gpus())
                .map(step -> new Load.Step(step.window(), step.count() - reservation.gpus()))
                .toList();
    }

    /** The GPUs that are lacking while a run is on its reservation. Only a pool's run counts the pools' GPUs. */
    Load around(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        return new Load()
                .add(
                        reservation == null
                                ? List.of()
                                : lacking(reservation, run.workload().gpuHours() != null));
    }

    /** Whether any of a workload's runs is in a reservation while that lacks GPUs. */
    boolean squeezes(ResolvedWorkload workload) {
        return workload.runs().stream().anyMatch(run -> around(run).peakIn(run.window()) > 0);
    }

    private boolean wasOverfull(ResolvedReservation reservation) {
        return before.supply()
                .find(reservation.firstPieceId())
                .filter(was -> isOverfull(before, was))
                .isPresent();
    }

    private static boolean isOverfull(Schedule schedule, ResolvedReservation reservation) {
        return schedule.demandOn(reservation).stream().anyMatch(step -> step.count() > reservation.gpus());
    }
}
