package gpuplan.engine.compare;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An offer's cost as lines that add up to it exactly. */
public final class Breakdown {
    private Breakdown() {}

    /** Such as "Work" and "8 nodes × 300 h × $41.60". The amount is null where it is unknown. */
    public record Line(
            String label, String arithmetic, @Nullable Money amount) {
        Line(String label, Formula formula) {
            this(label, formula.text(), formula.amount());
        }
    }

    private record Use(String label, int nodes) {}

    public static List<Line> of(Offer offer) {
        List<Line> lines = new ArrayList<>();
        if (offer.idleIn() == null
                && offer.purchaseModel().paysAsItGoes()
                && !offer.workload().requirement().isFlat()) {
            offer.legs()
                    .forEach(leg -> leg.formulas(offer.rate())
                            .forEach(level ->
                                    lines.add(new Line(lines.isEmpty() ? "At its peak" : "At its floor", level))));
        } else if (offer.idleIn() == null) {
            timeByUse(offer).forEach((use, time) -> {
                if (use.nodes() > 0 && !time.isZero()) {
                    lines.add(new Line(use.label(), new Formula.NodeHours(use.nodes(), time, offer.rate())));
                }
            });
        }
        offer.commitmentEffect().lines().forEach(line -> lines.add(new Line(line.label(), line.formula())));
        if (offer.transfer() != null) {
            lines.add(new Line("Moving the data", offer.transfer()));
        }
        Money cost = offer.cost();
        Money sum = lines.stream().map(Line::amount).filter(Objects::nonNull).reduce(Money.ZERO, Money::plus);
        if (cost != null && !cost.equals(sum)) {
            lines.add(new Line("Rounding", "", cost.minus(sum)));
        }
        return lines;
    }

    /** Splits what is paid for into the work, the wait before it, and what rounding up to a shape on sale adds. */
    private static Map<Use, Duration> timeByUse(Offer offer) {
        Map<Use, Duration> time = new LinkedHashMap<>();
        int gpus = offer.workload().gpus();
        int working = offer.machine().nodesFor(gpus);
        int nodes = offer.nodes();
        long spareGpus = (long) working * offer.machine().gpus() - gpus;
        String workLabel =
                spareGpus == 0 ? "Work" : "Work, in whole nodes with " + Words.count(spareGpus, "GPU") + " spare";
        // Legs that lie side by side share their windows, and count as one stage with all their nodes.
        Set<Window> stages = new HashSet<>();
        for (Leg leg : offer.legs()) {
            if (stages.add(leg.paid())) {
                Duration work = leg.running().length();
                Duration waiting =
                        Duration.between(leg.paid().start(), leg.running().start());
                Duration after = offer.option()
                        .billedFor(leg.paid().length())
                        .minus(waiting)
                        .minus(work);
                time.merge(new Use(workLabel, working), work, Duration::plus);
                time.merge(
                        new Use(
                                offer.purchaseModel().isHeldUntilReleased()
                                        ? "Held idle from today"
                                        : "Paid idle before it",
                                nodes),
                        waiting,
                        Duration::plus);
                time.merge(new Use("Paid idle after it", nodes), after, Duration::plus);
                time.merge(new Use("Extra nodes that must be bought", nodes - working), work, Duration::plus);
            }
        }
        return time;
    }
}
