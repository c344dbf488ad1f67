package gpuplan.engine.checks;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.util.List;
import java.util.stream.IntStream;

/** Whether work of so many hours has all of its GPUs at once, in one run after another. */
final class JobChecks extends CheckGroup {
    private final Workload workload;
    private final List<ResolvedRun> runs;
    private final List<List<ResolvedRun>> stages;

    JobChecks(Scope scope, ResolvedWorkload workload) {
        super(scope, workload.id());
        this.workload = workload.stated();
        this.runs = workload.runs();
        this.stages = workload.stages();
    }

    /** Runs that are over are left out: they may have had the GPUs that the workload asked for at the time. */
    void runsGiveTheGpusNeeded() {
        stages.stream()
                .filter(stage -> !stage.stream().allMatch(run -> run.stated().hours() != null && run.endsBy(now)))
                .mapToLong(stage -> stage.stream()
                        .mapToLong(run -> requireNonNullElse(run.stated().gpus(), workload.gpus()))
                        .sum())
                .filter(gpus -> gpus != workload.gpus())
                .findFirst()
                .ifPresent(gpus -> report(
                        FindingCode.WRONG_GPU_COUNT,
                        "needs " + Words.count(workload.gpus(), "GPU")
                                + " at once, but the runs that start together give it " + Words.number(gpus) + "."));
    }

    /** Recorded progress is left out: it is entered for one run at a time. */
    void runsSideBySideEndTogether() {
        for (List<ResolvedRun> stage : stages) {
            Window ends = stage.stream()
                    .map(run -> new Window(run.end(), run.end()))
                    .reduce(Window::span)
                    .orElseThrow();
            if (ends.length().toMinutes() > 0
                    && ends.end().isAfter(now)
                    && stage.stream().allMatch(run -> run.stated().actual() == null && run.speed() != null)) {
                report(
                        FindingCode.WRONG_GPU_COUNT,
                        "needs its " + Words.count(workload.gpus(), "GPU")
                                + " at once, but one of the runs that start together ends "
                                + Hours.inDays(ends.length()) + " before another.");
                return;
            }
        }
    }

    void resumesOnlyFromCheckpoints() {
        boolean stops = IntStream.range(1, stages.size())
                .anyMatch(next -> !stages.get(next)
                        .get(0)
                        .onlyReprices(stages.get(next - 1).get(0)));
        if (!workload.checkpoints() && (stops || runs.stream().anyMatch(ResolvedRun::pauses))) {
            String where = stages.size() > 1 ? "across " + stages.size() + " runs" : "between segments";
            report(
                    FindingCode.NEEDS_CHECKPOINTS,
                    "stops and resumes " + where + ", but keeps no checkpoints to resume from.");
        }
    }

    void runsDoNotOverlap() {
        if (IntStream.range(1, stages.size())
                .anyMatch(next -> stages.get(next - 1).stream()
                        .flatMap(run -> run.counted().stream())
                        .anyMatch(stages.get(next).get(0).window()::overlaps))) {
            report(FindingCode.RUNS_OVERLAP, "has a run that starts before the one before it has ended.");
        }
    }
}
