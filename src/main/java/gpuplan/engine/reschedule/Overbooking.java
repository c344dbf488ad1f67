package gpuplan.engine.reschedule;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A moment at which a change has left a reservation with more work than GPUs.
 *
 * @param latecomer the run that must give way: of the runs that have not started, the last to start
 * @param others the runs of other workloads that are on the reservation at that moment
 */
record Overbooking(
        Schedule schedule,
        ResolvedReservation reservation,
        long gpusWanted,
        ResolvedRun latecomer,
        List<ResolvedRun> others) {
    /** Skips reservations that were overfull before the change, because the change did not cause that. */
    static Optional<Overbooking> firstIn(Schedule schedule, Schedule before) {
        return schedule.reservations().stream()
                .filter(reservation -> reservation.machine() != null && !wasOverfull(before, reservation))
                .flatMap(reservation ->
                        overfullSteps(schedule, reservation).flatMap(step -> at(schedule, reservation, step).stream()))
                .findFirst();
    }

    private static boolean wasOverfull(Schedule before, ResolvedReservation reservation) {
        return before.supply()
                .find(reservation.firstPieceId())
                .flatMap(was -> overfullSteps(before, was).findAny())
                .isPresent();
    }

    private static Optional<Overbooking> at(Schedule schedule, ResolvedReservation reservation, Load.Step step) {
        List<ResolvedRun> runs =
                Lists.without(schedule.runsOn(reservation), run -> !run.window().overlaps(step.window()));
        Comparator<ResolvedRun> byStart = Comparator.comparing(run -> run.start());
        return runs.stream()
                .filter(run -> !run.hasStarted(schedule.now()))
                .max(byStart.thenComparing(run -> run.workload().priority()))
                .map(last -> {
                    String id = last.workload().id();
                    List<ResolvedRun> others =
                            Lists.without(runs, run -> run.workload().id().equals(id));
                    return new Overbooking(schedule, reservation, step.count(), last, others);
                });
    }

    private static Stream<Load.Step> overfullSteps(Schedule schedule, ResolvedReservation reservation) {
        return schedule.demandOn(reservation).stream().filter(step -> step.count() > reservation.gpus());
    }

    /** When the first of the other runs ends; empty if the latecomer cannot wait, or waiting cannot help. */
    Optional<Instant> freeAt() {
        return latecomer.gpus() > reservation.gpus()
                        || latecomer.workload().requirement().spansItsDates()
                        || latecomer.workload().runs().size() > 1
                ? Optional.empty()
                : others.stream()
                        .map(run -> Instants.roundUp(run.end(), ChronoUnit.MINUTES))
                        .min(Comparator.naturalOrder());
    }

    /** Gives a draft enough nodes for all its work; empty if the reservation is no draft, or so many are not sold. */
    Optional<Edit> widened(PlanningInputs inputs) {
        Machine machine = requireNonNull(reservation.machine());
        int nodes = reservation.nodesFor(gpusWanted);
        Reservation draft = reservation.stated();
        return schedule.supply().isPlainDraft(reservation) && (long) nodes * machine.gpus() >= gpusWanted
                ? Optional.of(new PutItem(
                        ReservationEdits.withoutStalePrice(inputs, draft, draft.with(copy -> copy.nodes(nodes)))))
                : Optional.empty();
    }
}
