package gpuplan.engine.whatif;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Machine;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Reservation;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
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
record Crowding(Schedule schedule, Holding holding, long gpusWanted, Stay latecomer, List<Stay> others) {
    /** Reservations that were overfull before the change are the plan's own problem. */
    static Optional<Crowding> firstIn(Schedule schedule, Schedule before) {
        Instant now = schedule.situation().now();
        return schedule.supply().holdings().stream()
                .filter(holding -> holding.machine() != null
                        && before.supply().find(holding.chain()).stream()
                                .flatMap(was -> overfullSteps(before, was))
                                .findAny()
                                .isEmpty())
                .flatMap(holding -> overfullSteps(schedule, holding).flatMap(step -> {
                    List<Stay> there = Lists.without(
                            schedule.staysOn(holding), stay -> !stay.window().overlaps(step.window()));
                    return there.stream()
                            .filter(stay -> !stay.hasStarted(now))
                            .max(Comparator.comparing(
                                            (Stay stay) -> stay.window().start())
                                    .thenComparing(stay -> stay.workload().priority()))
                            .map(last -> new Crowding(
                                    schedule,
                                    holding,
                                    step.count(),
                                    last,
                                    Lists.without(
                                            there,
                                            stay -> stay.workload()
                                                    .id()
                                                    .equals(last.workload().id()))))
                            .stream();
                }))
                .findFirst();
    }

    private static Stream<Load.Step> overfullSteps(Schedule schedule, Holding holding) {
        return schedule.demandOn(holding).stream().filter(step -> step.count() > holding.gpus());
    }

    /** When the first of the others leaves; empty if waiting cannot help. */
    Optional<Instant> freeAt() {
        return latecomer.gpus() > holding.gpus()
                        || latecomer.workload().hours() == null
                        || latecomer.workload().runs().size() > 1
                ? Optional.empty()
                : others.stream()
                        .map(stay -> Instants.roundUp(stay.window().end(), ChronoUnit.MINUTES))
                        .min(Comparator.naturalOrder());
    }

    /** The draft with nodes enough; empty if it is no draft, or so many are not sold. */
    Optional<Edit> widened(Situation situation) {
        Machine machine = requireNonNull(holding.machine());
        int nodes = Shapes.nodes(holding.terms(), machine, machine.nodesFor((int) Math.min(gpusWanted, Limits.GPUS)));
        Reservation draft = holding.reservation();
        return schedule.supply().isPlainDraft(holding) && (long) nodes * machine.gpus() >= gpusWanted
                ? Optional.of(new PutReservation(
                        Reshape.withoutStalePrice(situation, draft, draft.with(copy -> copy.nodes = nodes))))
                : Optional.empty();
    }
}
