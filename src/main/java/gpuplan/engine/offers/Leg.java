package gpuplan.engine.offers;

import gpuplan.engine.billing.Formula;
import gpuplan.model.money.Price;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One reservation or pay-as-you-go request in an offer.
 *
 * @param gpus the workload's GPUs that run on it
 * @param paid the window that is paid for
 * @param running the window in which the work runs
 * @param billed the time that is charged at each count of nodes; one entry, unless the count follows a daily shape
 */
public record Leg(int nodes, int gpus, Window paid, Window running, Map<Integer, Duration> billed) {

    /** The most nodes first. */
    public List<Formula> formulas(@Nullable Price rate) {
        return billed.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
                .<Formula>map(level -> new Formula.NodeHours(level.getKey(), level.getValue(), rate))
                .toList();
    }

    /** The nodes of the legs that lie side by side. Each stage of a split has as many. */
    static int nodesAtOnce(List<Leg> legs) {
        int nodes = 0;
        for (Leg leg : legs) {
            nodes += leg.paid().equals(legs.get(0).paid()) ? leg.nodes() : 0;
        }
        return nodes;
    }

    /** From the first leg to the last, which are in order of time. */
    static Optional<Window> span(List<Leg> legs, Function<Leg, Window> window) {
        return legs.isEmpty()
                ? Optional.empty()
                : Optional.of(window.apply(legs.get(0)).span(window.apply(legs.get(legs.size() - 1))));
    }
}
