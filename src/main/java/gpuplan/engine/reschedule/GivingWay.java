package gpuplan.engine.reschedule;

import gpuplan.engine.fallback.FixedRuns;
import gpuplan.engine.fallback.SideBySide;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Takes a workload out of the way where reservations lack GPUs, and leaves it with that work to do. A pool or a service
 * narrows, a recurring job gives up occurrences, and a job stops: at the collision if it checkpoints, and otherwise whole.
 *
 * @param lacking by the id of a reservation's first piece, the GPUs that it lacks from now on
 */
public record GivingWay(Schedule schedule, Map<String, List<Load.Step>> lacking) {
    /** Each cut settles one collision of one run. */
    private static final int MOST_CUTS = 200;

    /** A run with more collisions narrows once for them all, so that a nightly job does not cut it into ninety. */
    private static final int MOST_COLLISIONS_APART = 4;

    public Workload of(ResolvedWorkload workload) {
        if (Demand.isOneAfterAnother(workload.stated().requirement())) {
            return stopped(workload);
        }
        ResolvedWorkload fixed = schedule.layOut(FixedRuns.of(workload));
        return workload.stated().repeats() != null ? withoutOccurrences(fixed) : narrowed(fixed);
    }

    /** What is still lacking once a workload has left its reservations. */
    public GivingWay without(ResolvedWorkload workload) {
        return after(workload, List.of());
    }

    /** What is still lacking once a workload has other runs. */
    public GivingWay after(ResolvedWorkload workload, List<ResolvedRun> runs) {
        Map<String, List<Load.Step>> left = new HashMap<>();
        lacking.forEach((id, steps) -> {
            List<Load.Step> rest = GpuSteps.less(steps, GpuSteps.less(useOf(id, workload.runs()), useOf(id, runs)));
            if (!rest.isEmpty()) {
                left.put(id, rest);
            }
        });
        return new GivingWay(schedule, left);
    }

    private static List<Load.Step> useOf(String reservation, List<ResolvedRun> runs) {
        Load use = new Load();
        runs.stream()
                .filter(run -> run.reservation() != null
                        && run.reservation().firstPieceId().equals(reservation))
                .forEach(run -> use.add(run.demand()));
        return use.steps();
    }

    public boolean isInTheWay(ResolvedWorkload workload) {
        return workload.runs().stream().anyMatch(run -> !collisionsOf(run).isEmpty());
    }

    /** The stretches in which a run is in the way, each with the GPUs that it could keep, which may be below 0. */
    private List<Load.Step> collisionsOf(ResolvedRun run) {
        List<Load.Step> steps =
                run.reservation() == null ? null : lacking.get(run.reservation().firstPieceId());
        if (steps == null) {
            return List.of();
        }
        Load lack = new Load().add(steps);
        List<Load.Step> collisions = new ArrayList<>();
        for (Load.Step used : Load.positive(run.demand())) {
            for (Load.Step step : GpuSteps.within(lack.stepsIn(used.window()), used.window())) {
                collisions.add(new Load.Step(step.window(), used.count() - step.count()));
            }
        }
        return collisions;
    }

    private Workload stopped(ResolvedWorkload job) {
        Instant first = job.runs().stream()
                .flatMap(run -> collisionsOf(run).stream())
                .map(step -> step.window().start())
                .reduce(Instant.MAX, Instants::earlier);
        List<Run> kept = new ArrayList<>();
        for (ResolvedRun run : job.stated().checkpoints() ? job.runsAsListed() : List.<ResolvedRun>of()) {
            if (run.endsBy(first)) {
                kept.add(run.stated());
            } else if (run.hasStarted(schedule.now())
                    || !run.start().plus(GpuSteps.SHORTEST_RUN).isAfter(first)) {
                kept.add(run.splitAt(first).get(0));
            }
        }
        return job.stated().withRuns(kept);
    }

    /** An occurrence that has begun stays whole. */
    private Workload withoutOccurrences(ResolvedWorkload series) {
        Load collisions = new Load();
        series.runs().forEach(run -> collisionsOf(run).forEach(step -> collisions.add(step.window(), 1)));
        return SideBySide.replaced(
                series.stated(),
                series.runs(),
                run -> RunCuts.keeping(
                        run, stretch -> stretch.start().isBefore(schedule.now()) || collisions.peakIn(stretch) == 0));
    }

    private Workload narrowed(ResolvedWorkload whole) {
        ResolvedWorkload workload = whole;
        for (int cut = 0; cut < MOST_CUTS; cut++) {
            Workload smaller = after(whole, workload.runs()).narrowedOnce(workload);
            if (smaller.equals(workload.stated())) {
                break;
            }
            workload = schedule.layOut(smaller);
        }
        return workload.stated();
    }

    private Workload narrowedOnce(ResolvedWorkload workload) {
        int fewest = Objects.requireNonNullElse(workload.stated().minGpus(), 1);
        for (ResolvedRun run : workload.runs()) {
            List<Load.Step> all = collisionsOf(run);
            if (!all.isEmpty()) {
                List<Load.Step> settled = all.size() > MOST_COLLISIONS_APART ? all : all.subList(0, 1);
                long gpus = settled.stream().mapToLong(Load.Step::count).min().orElseThrow();
                Window window = GpuSteps.spanOf(settled, run.start());
                return SideBySide.replaced(
                        workload.stated(),
                        List.of(run),
                        any -> RunCuts.narrowed(run, window, gpus < fewest ? 0 : gpus));
            }
        }
        return workload.stated();
    }
}
