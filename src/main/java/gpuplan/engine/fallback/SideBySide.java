package gpuplan.engine.fallback;

import gpuplan.engine.odds.RunShare;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.util.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Finds the runs that stand or fall together, such as those of a job that spans the reservations of a cluster. */
public final class SideBySide {

    private SideBySide() {}

    /** A run and those that share its job's GPUs with it. A run that is a {@link RunShare} of a pool or service is alone. */
    public static List<ResolvedRun> with(ResolvedWorkload workload, ResolvedRun run) {
        return standAlone(workload)
                ? List.of(run)
                : workload.runs().stream()
                        .filter(other ->
                                other.index() == run.index() || other.stated().isBeside(run.stated()))
                        .toList();
    }

    /** Each such group once, in order of start. */
    public static List<List<ResolvedRun>> groupsOf(ResolvedWorkload workload) {
        return standAlone(workload) ? workload.runs().stream().map(List::of).toList() : workload.stages();
    }

    private static boolean standAlone(ResolvedWorkload workload) {
        return RunShare.divides(workload) && workload.stated().repeats() == null;
    }

    /** The workload with each run of a group replaced, at its place in the list. */
    public static Workload replaced(
            Workload workload, List<ResolvedRun> group, Function<ResolvedRun, List<Run>> replacements) {
        List<Run> runs = workload.runs();
        for (ResolvedRun run : group.stream()
                .sorted(Comparator.comparingInt(ResolvedRun::index).reversed())
                .toList()) {
            runs = Lists.splice(runs, run.index(), replacements.apply(run));
        }
        return workload.withRuns(runs);
    }
}
