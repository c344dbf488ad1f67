package gpuplan.engine.offers;

import gpuplan.engine.billing.ItemCost;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.time.Flow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What commitments do to an offer's cost.
 *
 * @param lines to be added to the cost of the capacity; those for covered use are negative
 * @param credited the nodes that the plan's own commitments have room for, over time
 * @param missingRate a committed rate without which the cost is unknown
 */
public record Deal(
        List<ItemCost.Line> lines,
        Flow credited,
        @Nullable Pledge pledge,
        @Nullable RateKey missingRate) {
    static final Deal NONE = new Deal(List.of(), Flow.NONE, null, null);
}
