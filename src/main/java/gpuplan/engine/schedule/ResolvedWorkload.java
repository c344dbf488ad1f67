package gpuplan.engine.schedule;

import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How far a workload's runs get. Work is measured in hours on the workload's own accelerator.
 *
 * @param runs in order of their starts
 * @param workLeft the work that no run even attempts
 * @param surplus the work that runs of stated lengths could do beyond what there is
 */
public record ResolvedWorkload(Workload stated, List<ResolvedRun> runs, Duration workLeft, Duration surplus) {
    public boolean isPlaced() {
        return !runs.isEmpty();
    }

    public String id() {
        return stated.id();
    }

    public String title() {
        return stated.title();
    }

    public boolean hasWorkLeft() {
        return !isPlaced() || !workLeft.isZero();
    }

    /** Whether the user has marked it as done, however many hours were planned. */
    public boolean isFinished() {
        return stated.runs().stream().anyMatch(Run::finished);
    }

    public boolean hasStarted(Instant now) {
        return runs.stream().anyMatch(run -> run.hasStarted(now));
    }

    /** The edit that takes away what is still to run, and leaves what has run. */
    public Edit stoppedAt(Instant now) {
        return new PutItem(stated.withRuns(runsKept(now, Instant.MIN)));
    }

    /** From its first start to its last finish; empty if it is unplaced. */
    public Optional<Window> window() {
        return runs.stream().map(ResolvedRun::window).reduce(Window::span);
    }

    /** The runs that end by {@code keptUntil} whole, and what the others have run by now. */
    public List<Run> runsKept(Instant now, Instant keptUntil) {
        return runs.stream()
                .flatMap(run -> run.endsBy(keptUntil) ? Stream.of(run.stated()) : run.elapsed(now).stream())
                .toList();
    }

    /** The runs one after another, with those that lie side by side kept together. */
    public List<List<ResolvedRun>> stages() {
        List<List<ResolvedRun>> stages = new ArrayList<>();
        for (ResolvedRun run : runs) {
            if (stages.isEmpty()
                    || !run.stated().isBeside(Lists.last(stages).get(0).stated())) {
                stages.add(new ArrayList<>());
            }
            Lists.last(stages).add(run);
        }
        return stages;
    }

    /** The run at this position among the workload's stated runs. {@link #runs} is in order of start instead. */
    public Optional<ResolvedRun> run(int index) {
        return runs.stream().filter(run -> run.index() == index).findFirst();
    }
}
