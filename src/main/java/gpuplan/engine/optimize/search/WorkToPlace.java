package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.model.time.EpochSpan;
import java.util.List;

/**
 * A workload, or a share of one, that is to run inside a window.
 *
 * @param share of the workload's hours, from 0 to 1
 * @param last whether the workload ends with this share
 * @param visited the sources of the workload's other shares
 */
public record WorkToPlace(
        MovableWorkload workload, double share, EpochSpan window, boolean last, List<CapacitySource> visited) {
    /** Parts last whole hundredths of an hour, as a plan file gives them. */
    public static final long HUNDREDTH = 36;

    static WorkToPlace whole(MovableWorkload workload, EpochSpan window) {
        return new WorkToPlace(workload, 1, window, true, List.of());
    }

    long seconds(Candidate candidate) {
        return share == 1
                ? candidate.seconds()
                : EpochSpan.roundUp((long) Math.ceil(share * candidate.seconds()), HUNDREDTH);
    }

    /** A run of so many seconds, which keeps its GPUs for {@code worstCase} seconds more. */
    PlannedRun run(Candidate candidate, long start, long seconds, long worstCase) {
        long end = start + seconds;
        long held = end + worstCase;
        boolean movesData = movesDataTo(candidate.source());
        return new PlannedRun(
                candidate,
                workload.gpus,
                start,
                end,
                held,
                held + candidate.delay(seconds),
                movesData,
                visited.isEmpty() && !workload.isBegun(),
                null);
    }

    boolean movesDataTo(CapacitySource source) {
        for (CapacitySource other : visited) {
            if (other.location().equals(source.location())) {
                return false;
            }
        }
        return true;
    }

    boolean holds(PlannedRun run) {
        return run.start() >= window.start() && run.slackEnd() <= window.end();
    }

    /** All of this work in one run, at the start of its window. */
    PlannedRun earliestRun(Candidate candidate) {
        long worstCase = last ? candidate.slack().worstCase() : 0;
        return run(candidate, workload.startFrom(window.start()), seconds(candidate), worstCase);
    }

    long leastWeight(Candidate candidate) {
        return Placement.weightOf((candidate.leastCost() - candidate.transfer()) * share
                + (movesDataTo(candidate.source()) ? candidate.transfer() : 0));
    }
}
