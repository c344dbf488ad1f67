package gpuplan.engine.optimize;

import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lightest move that fits, of those offered so far. */
final class Choice {
    private final Layout layout;
    private @Nullable Move best;
    private long toBeat;

    /** Placements to remove and then to add. {@code weight} is the change that they make to the solution's weight. */
    record Move(List<Lot> out, List<Lot> in, long weight) {}

    Choice(Layout layout, long toBeat) {
        this.layout = layout;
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
    void offerWith(Lot lot, @Nullable Move move) {
        if (move != null) {
            offer(new Move(move.out(), Lists.plus(move.in(), lot), move.weight() + lot.weight));
        }
    }

    private void offer(Move move) {
        if (move.weight() < toBeat) {
            best = move;
            toBeat = move.weight();
        }
    }

    /** Offers a lot for each group of pieces, in the place of {@code replaced} if there is one. Says whether they fit. */
    boolean offer(Site site, List<List<Piece>> groups, @Nullable Lot replaced) {
        int mark = layout.mark();
        long before = layout.score().weight();
        if (replaced != null) {
            layout.remove(replaced);
        }
        List<Lot> lots = new ArrayList<>(groups.size());
        boolean fits = true;
        for (int group = 0; fits && group < groups.size(); group++) {
            Lot lot = layout.pricing.covering(site, groups.get(group));
            fits = lot != null && lots.add(lot) && layout.addAndCheck(lot);
        }
        fits &= layout.isWithinBudgets();
        if (fits) {
            offer(new Move(
                    replaced == null ? List.of() : List.of(replaced),
                    lots,
                    layout.score().weight() - before));
        }
        layout.rollBack(mark);
        return fits;
    }
}
