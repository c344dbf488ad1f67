package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNull;

import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Lays out work of so many hours. Each run takes up the work that those before it left. */
record JobLayout(RunLayout layout) {
    ResolvedWorkload resolve() {
        Workload workload = layout.workload();
        List<ResolvedRun> laidOut = new ArrayList<>();
        Duration undone = Schedule.workOf(layout.inputs(), workload);
        Duration unattempted = undone;
        Duration undoneAtStart = undone;
        Run previous = null;
        for (int index : layout.byStart()) {
            Run run = layout.run(index);
            if (previous == null || !run.isBeside(previous)) {
                undoneAtStart = undone.compareTo(RunLayout.NEGLIGIBLE) < 0 && previous != null ? Duration.ZERO : undone;
            }
            ResolvedRun resolved = layout.lasting(index, length(run, undoneAtStart));
            laidOut.add(resolved);
            undone = run.finished()
                    ? Duration.ZERO
                    : undone.minus(workDone(resolved, Window.totalLength(resolved.counted())));
            unattempted = unattempted.minus(workDone(resolved, resolved.runningTime()));
            previous = run;
        }
        if (layout.isFinished()) {
            return ResolvedWorkload.done(workload, laidOut);
        }
        boolean covered = !laidOut.isEmpty() && unattempted.compareTo(RunLayout.NEGLIGIBLE) < 0;
        Duration left = covered ? Duration.ZERO : unattempted;
        return new ResolvedWorkload(
                workload,
                List.copyOf(laidOut),
                left,
                Hours.of(left).multiply(workload.requirement().averageGpus()),
                unattempted.isNegative() ? unattempted.negated() : Duration.ZERO,
                List.of());
    }

    private Duration workDone(ResolvedRun run, Duration time) {
        Duration useful = time.minus(run.stated().lost());
        Duration work = run.speedOrSame().workIn(useful.isNegative() ? Duration.ZERO : useful);
        long whole = gpusForAllTheWork(run.stated());
        return run.gpus() == whole ? work : work.multipliedBy(run.gpus()).dividedBy(whole);
    }

    /**
     * The GPUs on which an hour of a run is an hour of work. A job needs all of its GPUs for that, while a service is
     * served at whatever size it had then.
     */
    private long gpusForAllTheWork(Run run) {
        Workload workload = layout.workload();
        return workload.requirement().isAmountOfWork() || run.gpus() == null || run.hours() == null
                ? workload.gpus()
                : workload.runs().stream()
                        .filter(run::isBeside)
                        .mapToLong(layout::gpusOf)
                        .sum();
    }

    private Duration length(Run run, Duration work) {
        if (run.hours() != null) {
            return Hours.toDuration(run.hours());
        }
        for (Run other : layout.workload().runs()) {
            if (other.finished() && other.isBeside(run)) {
                return Hours.toDuration(requireNonNull(other.hours()));
            }
        }
        return layout.speedOf(run).timeFor(work).plus(run.lost());
    }
}
