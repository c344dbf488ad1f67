package gpuplan.engine.sizing;

import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How far a workload's runs get. Work is measured in hours on the workload's own accelerator.
 *
 * @param stays in order of their starts
 * @param workLeft the work that no run even attempts
 * @param surplus the work that runs of stated lengths could do beyond what there is
 */
public record Progress(Workload workload, List<Stay> stays, Duration workLeft, Duration surplus) {
    public boolean isPlaced() {
        return !stays.isEmpty();
    }

    public boolean hasWorkLeft() {
        return !isPlaced() || !workLeft.isZero();
    }

    /** Whether the user has marked it as done, however many hours were planned. */
    public boolean isFinished() {
        return workload.runs().stream().anyMatch(Run::finished);
    }

    public boolean hasStarted(Instant now) {
        return stays.stream().anyMatch(stay -> stay.hasStarted(now));
    }

    /** The edit that takes away what is still to run, and leaves what has run. */
    public Edit stoppedAt(Instant now) {
        return new PutWorkload(workload.withRuns(runsKept(now, Instant.MIN)));
    }

    /** From its first start to its last finish; empty if it is unplaced. */
    public Optional<Window> window() {
        return stays.stream().map(Stay::window).reduce(Window::span);
    }

    /** The runs that end by {@code keptUntil} whole, and what the others have run by now. */
    public List<Run> runsKept(Instant now, Instant keptUntil) {
        return stays.stream()
                .flatMap(stay -> stay.endsBy(keptUntil) ? Stream.of(stay.run()) : stay.elapsed(now).stream())
                .toList();
    }

    /** The runs one after another, with those that lie side by side kept together. */
    public List<List<Stay>> stages() {
        List<List<Stay>> stages = new ArrayList<>();
        for (Stay stay : stays) {
            if (stages.isEmpty()
                    || !stay.run().isBeside(stages.get(stages.size() - 1).get(0).run())) {
                stages.add(new ArrayList<>());
            }
            stages.get(stages.size() - 1).add(stay);
        }
        return stages;
    }
}
