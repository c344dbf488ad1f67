package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Replaces some of a workload's runs. The other runs of a pool or a series keep their lengths, where they would otherwise
 * take over that work unasked, and perhaps on days that have passed.
 */
public final class RunChange {
    private RunChange() {}

    /** {@code replacement} gives what takes the place of each run that {@code changes}, which may be nothing. */
    public static Workload of(
            ResolvedWorkload workload, Predicate<ResolvedRun> changes, Function<ResolvedRun, List<Run>> replacement) {
        Instant lastStart = workload.runs().get(workload.runs().size() - 1).start();
        return workload.stated()
                .withRuns(workload.runsAsListed().stream()
                        .flatMap(run -> (changes.test(run) ? replacement.apply(run) : kept(run, lastStart)).stream())
                        .toList());
    }

    public static Workload without(ResolvedWorkload workload, Predicate<ResolvedRun> goes) {
        return of(workload, goes, any -> List.of());
    }

    /** A run that does nothing goes, since it would come to life. The last run of a series has nothing to take over. */
    private static List<Run> kept(ResolvedRun run, Instant lastStart) {
        Run stated = run.stated();
        if (!run.repeats() && run.workload().gpuHours() == null) {
            return List.of(stated);
        }
        if (run.window().isEmpty()) {
            return List.of();
        }
        if (run.repeats()) {
            return List.of(
                    run.start().equals(lastStart)
                            ? stated
                            : stated.taking(run.stretches().size()));
        }
        return List.of(
                stated.using(run.gpus()).lasting(requireNonNullElse(stated.hours(), Hours.of(run.runningTime()))));
    }
}
