package gpuplan.engine.reschedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.fallback.SideBySide;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Cuts out of a pool, a service or a recurring job what no longer fits, one run at a time. Elapsed hours stay. */
record Trimming(Schedule schedule, Crowding crowding, ResolvedWorkload workload) {

    /** The workload with its first run that does not fit cut down; empty if they all fit. */
    Optional<Workload> next() {
        for (List<ResolvedRun> group : SideBySide.groupsOf(workload)) {
            Workload cut = SideBySide.replaced(
                    workload.stated(), group, run -> run.repeats() ? fitting(run, group) : fitting(run));
            if (!cut.equals(workload.stated())) {
                return Optional.of(cut);
            }
        }
        return Optional.empty();
    }

    /** Keeps the occurrences that have begun, and those for which every reservation of the group has time and room. */
    private List<Run> fitting(ResolvedRun run, List<ResolvedRun> group) {
        Set<Window> lost = new HashSet<>();
        for (ResolvedRun part : group) {
            Load lacking = crowding.around(part);
            for (Window stretch : part.stretches()) {
                boolean covered = part.outside().isZero()
                        || Window.totalLength(stretch.intersect(part.counted())).equals(stretch.length());
                if (!stretch.start().isBefore(schedule.now()) && (!covered || lacking.peakIn(stretch) > 0)) {
                    lost.add(stretch);
                }
            }
        }
        return lost.isEmpty() ? List.of(run.stated()) : RunCuts.keeping(run, stretch -> !lost.contains(stretch));
    }

    private List<Run> fitting(ResolvedRun run) {
        Instant from = RunCuts.openFrom(run, schedule.now());
        Window ahead = run.window().from(from);
        Window allowed = allowedTime(run);
        Window early = Window.between(ahead.start(), Instants.earlier(allowed.start(), ahead.end()));
        Window late = ahead.from(allowed.end());
        if (!early.isEmpty() || !late.isEmpty()) {
            return RunCuts.narrowed(run, early.isEmpty() ? late : early, 0);
        }
        Load lacking = crowding.around(run);
        List<Load.Step> room = new ArrayList<>();
        for (Load.Step asked : RunShare.askedFrom(run, from)) {
            lacking.stepsIn(asked.window()).stream()
                    .filter(step -> step.count() > 0)
                    .forEach(step -> room.add(
                            new Load.Step(step.window().intersect(asked.window()), asked.count() - step.count())));
        }
        if (room.isEmpty()) {
            return List.of(run.stated());
        }
        // One narrower stretch for all the collisions, so that a nightly neighbour does not cut it into ninety runs.
        long gpus = room.stream().mapToLong(Load.Step::count).min().orElseThrow();
        int least = requireNonNullElse(workload.stated().minGpus(), 1);
        return RunCuts.narrowed(run, room.get(0).window().span(Lists.last(room).window()), gpus < least ? 0 : gpus);
    }

    /** The life of its reservation, and for a pool only until its deadline. */
    private Window allowedTime(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        Window held = reservation == null || run.outside().isZero()
                ? run.window()
                : schedule.supply().usableSpan(reservation);
        return workload.stated().gpuHours() == null
                ? held
                : Window.between(
                        held.start(),
                        Instants.earlier(held.end(), schedule.plan().deadlineOf(workload.stated())));
    }

    /**
     * A pool with the end of one run cut off, if its runs do more than all its work; otherwise empty. Pay-as-you-go hours go
     * first, since they save money, and of those the latest. A standing pool keeps its floor.
     */
    Optional<Workload> withLessSurplus() {
        Workload pool = workload.stated();
        int floor = pool.standing() ? pool.requirement().floorGpus() : 0;
        if (pool.gpuHours() == null || workload.surplus().toMinutes() == 0) {
            return Optional.empty();
        }
        return workload.runs().stream()
                .filter(run -> run.gpus() > floor && !run.endsBy(schedule.now()))
                .max(Comparator.comparing((ResolvedRun run) -> run.reservation() == null)
                        .thenComparing(ResolvedRun::end))
                .map(run -> {
                    Duration spare = run.speedOrSame()
                            .timeFor(
                                    workload.surplus().multipliedBy(pool.gpus()).dividedBy(run.gpus() - floor));
                    Instant from = Instants.later(run.end().minus(spare), RunCuts.openFrom(run, schedule.now()));
                    return SideBySide.replaced(
                            pool,
                            List.of(run),
                            any -> RunCuts.narrowed(run, run.window().from(from), floor));
                });
    }
}
