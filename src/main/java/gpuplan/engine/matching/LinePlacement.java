package gpuplan.engine.matching;

import gpuplan.model.bills.BillCharge;
import org.jspecify.annotations.Nullable;

/** What a line is for. See {@link MatchedLine}. */
record LinePlacement(
        Standing standing, String item, @Nullable MatchedBy by) {
    static final LinePlacement OUTSIDE = new LinePlacement(Standing.OUTSIDE, "", null);
    private static final LinePlacement UNMATCHED = new LinePlacement(Standing.UNMATCHED, "", null);

    static LinePlacement on(String item, MatchedBy by) {
        return new LinePlacement(item.isEmpty() ? Standing.OUTSIDE : Standing.MATCHED, item, by);
    }

    /** For a line that matches no item. */
    static LinePlacement without(BillCharge charge) {
        return charge.onAccelerator() ? UNMATCHED : OUTSIDE;
    }
}
