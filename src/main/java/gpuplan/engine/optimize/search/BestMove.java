package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.CapacitySource;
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

    /** Offers a move together with one more placement. Both are known to fit. */
    void offerWith(Placement placement, @Nullable Move move) {
        if (move != null) {
            offer(new Move(move.out(), Lists.plus(move.in(), placement), move.weight() + placement.weight));
        }
    }

    private void offer(Move move) {
        if (move.weight() < toBeat) {
            best = move;
            toBeat = move.weight();
        }
    }

    /**
     * Offers one placement for each group of runs, instead of {@code replaced} if given. Returns whether they all fit.
     */
    boolean offer(CapacitySource source, List<List<PlannedRun>> groups, @Nullable Placement replaced) {
        int mark = solution.mark();
        long before = solution.score().weight();
        if (replaced != null) {
            solution.remove(replaced);
        }
        List<Placement> placements = new ArrayList<>(groups.size());
        boolean fits = true;
        for (int group = 0; fits && group < groups.size(); group++) {
            Placement placement = solution.pricing.covering(source, groups.get(group));
            fits = placement != null && placements.add(placement) && solution.addAndCheck(placement);
        }
        fits &= solution.isWithinBudgets();
        if (fits) {
            offer(new Move(
                    replaced == null ? List.of() : List.of(replaced),
                    placements,
                    solution.score().weight() - before));
        }
        solution.rollBack(mark);
        return fits;
    }
}
