package gpuplan.engine.offers;

import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.model.money.Price;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reservation or pay-as-you-go request in an offer.
 *
 * @param gpus the workload's GPUs that run on it
 * @param paid the window that is paid for
 * @param running the window in which the work runs
 * @param billed the time that is charged at each count of nodes; one entry, unless the count follows a daily shape
 * @param priceChanges corrections for the hours that run after a new price has taken effect
 */
public record Leg(
        int nodes, int gpus, Window paid, Window running, Map<Integer, Duration> billed, List<Formula> priceChanges) {

    /** This leg with its node-hours in each stretch charged at that stretch's price, in place of {@code rate}. */
    Leg repriced(Price rate, Flow nodesOverTime, List<Prices.Stretch> stretches) {
        List<Formula> changes = new ArrayList<>();
        for (Prices.Stretch stretch : Lists.without(stretches, each -> rate.equals(each.price()))) {
            BigDecimal nodeSeconds = nodesOverTime.over(stretch.window());
            changes.add(
                    new Formula.Part(BigDecimal.ONE.negate(), new Formula.Metered(nodeSeconds, "node-hours", rate)));
            changes.add(new Formula.Metered(nodeSeconds, "node-hours", stretch.price()));
        }
        return new Leg(nodes, gpus, paid, running, billed, List.copyOf(changes));
    }

    /** The leg's cost: the time at each node count, the highest count first, and then any price changes. */
    public List<Formula> formulas(@Nullable Price rate) {
        return Stream.concat(
                        billed.entrySet().stream()
                                .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
                                .<Formula>map(level -> new Formula.NodeHours(level.getKey(), level.getValue(), rate)),
                        priceChanges.stream())
                .toList();
    }
}
