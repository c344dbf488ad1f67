package gpuplan.engine.reschedule;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Machine;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A moment at which a change has left a reservation with more work than GPUs.
 *
 * @param latecomer the run that must give way: the last to start, of those that have not
 * @param others those that it meets
 */
record Overbooking(
        Schedule schedule,
        ResolvedReservation reservation,
        long gpusWanted,
        ResolvedRun latecomer,
        List<ResolvedRun> others) {
    /** Reservations that were overfull before the change are the plan's own problem. */
    static Optional<Overbooking> firstIn(Schedule schedule, Schedule before) {
        Instant now = schedule.inputs().now();
        return schedule.supply().reservations().stream()
                .filter(reservation -> reservation.machine() != null
                        && before.supply().find(reservation.firstPieceId()).stream()
                                .flatMap(was -> overfullSteps(before, was))
                                .findAny()
                                .isEmpty())
                .flatMap(reservation -> overfullSteps(schedule, reservation).flatMap(step -> {
                    List<ResolvedRun> there = Lists.without(
                            schedule.runsOn(reservation), run -> !run.window().overlaps(step.window()));
                    return there.stream()
                            .filter(run -> !run.hasStarted(now))
                            .max(Comparator.comparing(
                                            (ResolvedRun run) -> run.window().start())
                                    .thenComparing(run -> run.workload().priority()))
                            .map(last -> new Overbooking(
                                    schedule,
                                    reservation,
                                    step.count(),
                                    last,
                                    Lists.without(
                                            there,
                                            run -> run.workload()
                                                    .id()
                                                    .equals(last.workload().id()))))
                            .stream();
                }))
                .findFirst();
    }

    private static Stream<Load.Step> overfullSteps(Schedule schedule, ResolvedReservation reservation) {
        return schedule.demandOn(reservation).stream().filter(step -> step.count() > reservation.gpus());
    }

    /** When the first of the others leaves; empty if waiting cannot help. */
    Optional<Instant> freeAt() {
        return latecomer.gpus() > reservation.gpus()
                        || latecomer.workload().requirement().spansItsDates()
                        || latecomer.workload().runs().size() > 1
                ? Optional.empty()
                : others.stream()
                        .map(run -> Instants.roundUp(run.window().end(), ChronoUnit.MINUTES))
                        .min(Comparator.naturalOrder());
    }

    /** The draft with nodes enough; empty if it is no draft, or so many are not sold. */
    Optional<Edit> widened(PlanningInputs inputs) {
        Machine machine = requireNonNull(reservation.machine());
        int nodes = SaleableShapes.nodes(
                reservation.terms(), machine, machine.nodesFor((int) Math.min(gpusWanted, Limits.GPUS)));
        Reservation draft = reservation.stated();
        return schedule.supply().isPlainDraft(reservation) && (long) nodes * machine.gpus() >= gpusWanted
                ? Optional.of(new PutItem(
                        ReservationEdits.withoutStalePrice(inputs, draft, draft.with(copy -> copy.nodes(nodes)))))
                : Optional.empty();
    }
}
