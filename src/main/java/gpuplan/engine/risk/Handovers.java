package gpuplan.engine.risk;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Requirement;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the runs in a shared reservation hand its GPUs on to each other, which is how one overrun delays other work. */
final class Handovers {

    /** A run waits for this many of the runs that last left its reservation. Any earlier run delays it through them. */
    private static final int MOST_WAITED_FOR = 64;

    private final Schedule schedule;
    private final Map<String, NavigableMap<Instant, List<ResolvedRun>>> runsByEnd = new HashMap<>();
    private final Map<String, Load> loadOfPools = new HashMap<>();

    Handovers(Schedule schedule) {
        this.schedule = schedule;
    }

    /** The ids of the workloads that must have left before a run has room. Nothing waits for a pool: it gives way. */
    Stream<String> awaitedBy(ResolvedRun run, ResolvedReservation reservation, Instant start) {
        Window atStart = Window.of(start, Duration.ofNanos(1));
        long inUse = schedule.peakOn(reservation, atStart)
                - (isPool(run) ? 0 : poolsIn(reservation).peakIn(atStart));
        return runsByEnd
                .computeIfAbsent(
                        reservation.firstPieceId(),
                        any -> schedule.runsOn(reservation).stream()
                                .filter(other -> !isPool(other))
                                .collect(Collectors.groupingBy(ResolvedRun::end, TreeMap::new, Collectors.toList())))
                .headMap(start, true)
                .descendingMap()
                .values()
                .stream()
                .flatMap(List::stream)
                .limit(MOST_WAITED_FOR)
                .filter(other -> inUse + other.gpus() > reservation.gpus())
                .map(other -> other.workload().id());
    }

    /** When other work needs the GPUs of a pool's run, if that run went on past its end; empty for any other run. */
    Optional<Instant> givesWayAt(ResolvedRun run, ResolvedReservation reservation) {
        return !isPool(run)
                ? Optional.empty()
                : schedule.demandOn(reservation).stream()
                        .filter(step -> !step.window().start().isBefore(run.end())
                                && step.count() + run.gpus() > reservation.gpus())
                        .map(step -> step.window().start())
                        .findFirst();
    }

    private Load poolsIn(ResolvedReservation reservation) {
        return loadOfPools.computeIfAbsent(reservation.firstPieceId(), any -> {
            Load load = new Load();
            schedule.runsOn(reservation).stream().filter(Handovers::isPool).forEach(run -> load.add(run.demand()));
            return load;
        });
    }

    private static boolean isPool(ResolvedRun run) {
        return run.workload().requirement() instanceof Requirement.Pool;
    }
}
