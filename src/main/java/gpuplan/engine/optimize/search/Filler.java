package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Places a pool, a service or a recurring job run by run, each time taking the run that adds the least weight for the
 * work that it does. Time that is paid for anyway therefore goes first, the largest stretch before the smaller ones.
 */
final class Filler {
    /** The most runs that one workload is given. */
    private static final int MOST_RUNS = 120;

    /** A pool that may be trimmed takes small runs only until it has this many. */
    private static final int MOST_RUNS_WHEN_TRIMMED = 16;

    private final Solution solution;
    private final RandomGenerator random;

    Filler(Solution solution, RandomGenerator random) {
        this.solution = solution;
        this.random = random;
    }

    /**
     * Places what a workload has left, and returns whether it now has all that it must have. Otherwise nothing changes.
     *
     * @param trims whether a pool may be left short
     * @param first the candidate that takes the first run, whatever another would cost; null for the cheapest
     * @param noise the chance of overlooking each candidate
     */
    boolean fill(MovableWorkload workload, EpochSpan window, boolean trims, @Nullable Candidate first, double noise) {
        List<Candidate> seen = noise == 0
                ? workload.candidates
                : Lists.without(workload.candidates, any -> random.nextDouble() < noise);
        // The edges that a draft leaves need drafts of their own, unless the work may pay as it goes.
        boolean leavesEdges = workload.mayPayAsItGoes != (noise > 0 && random.nextDouble() < 3 * noise);
        if (fill(remainderOf(workload, window, leavesEdges), trims, first, seen)) {
            return true;
        }
        // Paid time can leave a pool slivers that are too narrow to use, and a service edges that nothing is sold for.
        List<Candidate> bought =
                Lists.without(workload.candidates, each -> each.source().idle() != null);
        return first == null && noise == 0 && fill(remainderOf(workload, window, false), trims, null, bought);
    }

    /** Places all of a remainder at the least weight, or nothing. */
    boolean fill(Remainder rest) {
        rest.leavesEdges = rest.workload.mayPayAsItGoes;
        return fill(rest, false, null, rest.workload.candidates);
    }

    private Remainder remainderOf(MovableWorkload workload, EpochSpan window, boolean leavesEdges) {
        Remainder rest = Remainder.of(workload, window);
        rest.leavesEdges = leavesEdges;
        solution.runsOf(workload).forEach(rest::take);
        return rest;
    }

    private boolean fill(Remainder rest, boolean trims, @Nullable Candidate first, List<Candidate> candidates) {
        int mark = solution.mark();
        if (first != null && !takeBest(rest, List.of(first), trims)) {
            return false;
        }
        while (!rest.isEmpty() && rest.runsTaken() < mostRuns(rest, trims)) {
            if (!takeBest(rest, candidates, trims)) {
                if (rest.takesSmallRuns) {
                    break;
                }
                rest.takesSmallRuns = true;
            }
        }
        boolean enough = rest.runsTaken() > 0 && (rest.isEmpty() || (trims && rest.mayStop()));

        if (!enough) {
            solution.rollBack(mark);
        }
        return enough;
    }

    private static int mostRuns(Remainder rest, boolean trims) {
        return trims && rest.takesSmallRuns && rest.mayStop() ? MOST_RUNS_WHEN_TRIMMED : MOST_RUNS;
    }

    private boolean takeBest(Remainder rest, List<Candidate> candidates, boolean trims) {
        NextRun next = new NextRun(solution, rest, trims);
        for (Candidate candidate : candidates) {
            if (!solution.draftsAt(candidate.source()).isEmpty()) {
                List.copyOf(solution.draftsAt(candidate.source()))
                        .forEach(draft -> next.offerIdlePart(candidate, draft));
            }
        }
        candidates.forEach(next::offer);
        return next.take();
    }
}
