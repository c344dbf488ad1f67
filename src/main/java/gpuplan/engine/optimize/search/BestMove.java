package gpuplan.engine.optimize.search;

import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The move with the least weight, of those offered so far that fit. */
final class BestMove {
    private final Solution solution;
    private @Nullable Move best;
    private long toBeat;

    /** Placements to remove and then to add. {@code weight} is the change that they make to the solution's weight. */
    record Move(List<Placement> out, List<Placement> in, long weight) {}

    BestMove(Solution solution, long toBeat) {
        this.solution = solution;
        this.toBeat = toBeat;
    }

    long toBeat() {
        return toBeat;
    }

    @Nullable
    Move best() {
        return best;
    }

    /** Offers two moves as one, if there is a second. Both are known to fit together. */
    void offerBoth(Move first, @Nullable Move second) {
        if (second != null) {
            offer(new Move(
                    Lists.concat(second.out(), first.out()),
                    Lists.concat(second.in(), first.in()),
                    second.weight() + first.weight()));
        }
    }

    private void offer(Move move) {
        if (move.weight() < toBeat) {
            best = move;
            toBeat = move.weight();
        }
    }

    /**
     * Offers one placement for each group of runs, instead of those {@code replaced}. Returns whether they all fit.
     */
    boolean offer(List<List<PlannedRun>> groups, List<Placement> replaced) {
        int mark = solution.mark();
        long before = solution.weight();
        replaced.forEach(solution::remove);
        List<Placement> placements = new ArrayList<>(groups.size());
        boolean fits = true;
        for (int group = 0; fits && group < groups.size(); group++) {
            List<PlannedRun> runs = groups.get(group);
            Placement placement =
                    solution.pricing.covering(runs.get(0).candidate().source(), runs);
            fits = placement != null && placements.add(placement) && solution.addAndCheck(placement);
        }
        fits &= solution.isWithinBudgets();
        if (fits) {
            offer(new Move(replaced, placements, solution.weight() - before));
        }
        solution.rollBack(mark);
        return fits;
    }
}
