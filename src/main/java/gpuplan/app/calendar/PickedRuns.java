package gpuplan.app.calendar;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import java.util.List;
import java.util.stream.Stream;

/** Takes the runs that a gesture picks up out of their workload. */
final class PickedRuns {

    private PickedRuns() {}

    /** A run, with the runs beside it if they are parts of one job, which cannot run apart. */
    static List<ResolvedRun> movingWith(Schedule schedule, ResolvedRun run) {
        if (!(run.workload().requirement() instanceof Requirement.Job)) {
            return List.of(run);
        }
        return schedule.workload(run.workload().id()).runs().stream()
                .filter(other -> other.index() == run.index() || other.stated().isBeside(run.stated()))
                .toList();
    }

    /** The workload of some runs, with only their elapsed hours left of them. */
    static Workload stopped(Schedule schedule, List<ResolvedRun> runs) {
        Workload workload = runs.get(0).workload();
        List<Integer> picked = runs.stream().map(ResolvedRun::index).toList();
        return workload.withRuns(schedule.workload(workload.id()).runsAsListed().stream()
                .flatMap(run -> picked.contains(run.index()) ? run.elapsed(schedule.now()).stream() : kept(run, runs))
                .toList());
    }

    /**
     * A series goes on until its next run, so one before a run that is taken out must be told where to stop. If it took no
     * occurrence, it goes.
     */
    private static Stream<Run> kept(ResolvedRun run, List<ResolvedRun> takenOut) {
        if (!run.repeats()
                || run.stated().start().isAfter(takenOut.get(0).stated().start())) {
            return Stream.of(run.stated());
        }
        int count = run.occurrences().size();
        return count == 0 ? Stream.empty() : Stream.of(run.stated().taking(count));
    }
}
