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
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A moment at which a change has left a reservation with more work than GPUs, even without its pools.
 *
 * @param during the time for which it lasts
 * @param latecomer the run that must give way: of the runs that have not started, the last to start
 * @param others the runs of other workloads that are on the reservation at that moment
 */
record Overbooking(
        Schedule schedule,
        ResolvedReservation reservation,
        Window during,
        long gpusWanted,
        ResolvedRun latecomer,
        List<ResolvedRun> others) {
    static Optional<Overbooking> firstIn(Schedule schedule, Schedule before) {
        Crowding crowding = new Crowding(schedule, before);
        return schedule.reservations().stream()
                .flatMap(reservation -> crowding.lacking(reservation, false).stream()
                        .flatMap(step -> at(schedule, reservation, step).stream()))
                .findFirst();
    }

    private static Optional<Overbooking> at(Schedule schedule, ResolvedReservation reservation, Load.Step lacking) {
        Window during = lacking.window();
        List<ResolvedRun> runs = schedule.runsOn(reservation).stream()
                .filter(run -> run.workload().gpuHours() == null
                        && run.asked().stream().anyMatch(step -> step.window().overlaps(during)))
                .toList();
        Comparator<ResolvedRun> byStart =
                Comparator.comparing(run -> stretchOf(run, during).start());
        return runs.stream()
                .filter(run -> !run.hasStarted(schedule.now())
                        || (run.repeats() && !stretchOf(run, during).start().isBefore(schedule.now())))
                .max(byStart.thenComparing(run -> run.workload().priority()))
                .map(last -> {
                    String id = last.workload().id();
                    List<ResolvedRun> others =
                            Lists.without(runs, run -> run.workload().id().equals(id));
                    return new Overbooking(
                            schedule, reservation, during, reservation.gpus() + lacking.count(), last, others);
                });
    }

    /** A series comes and goes with each occurrence, so only the one that is there at the time counts. */
    private static Window stretchOf(ResolvedRun run, Window during) {
        return run.stretches().stream().filter(during::overlaps).findFirst().orElse(run.window());
    }

    /** When the first of the other runs ends; empty if the latecomer cannot wait, or waiting cannot help. */
    Optional<Instant> freeAt() {
        return latecomer.gpus() > reservation.gpus()
                        || latecomer.workload().requirement().spansItsDates()
                        || latecomer.repeats()
                        || schedule.workload(latecomer.workload().id()).stages().size() > 1
                ? Optional.empty()
                : others.stream()
                        .map(run -> Instants.roundUp(stretchOf(run, during).end(), ChronoUnit.MINUTES))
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
