package gpuplan.engine.compare;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Formula;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An offer's cost as lines that add up to it exactly, such as "Work" and "8 nodes × 300 h × $41.60". */
public final class Breakdown {
    private Breakdown() {}

    private record TimeUse(String label, int nodes) {}

    public static List<ItemCost.Line> of(Offer offer) {
        List<ItemCost.Line> lines = new ArrayList<>();
        if (offer.idleIn() == null
                && offer.purchaseModel().paysAsItGoes()
                && !offer.workload().requirement().isFlat()) {
            for (Leg leg : offer.legs()) {
                for (Formula level : leg.formulas(offer.rate())) {
                    lines.add(new ItemCost.Line(lines.isEmpty() ? "At its peak" : "At its floor", level));
                }
            }
        } else if (offer.idleIn() == null) {
            timeByUse(offer).forEach((use, time) -> {
                if (use.nodes() > 0 && !time.isZero()) {
                    lines.add(new ItemCost.Line(use.label(), new Formula.NodeHours(use.nodes(), time, offer.rate())));
                }
            });
        }
        lines.addAll(offer.commitmentEffect().lines());
        if (offer.transfer() != null) {
            lines.add(new ItemCost.Line("Moving the data", offer.transfer()));
        }
        Money cost = offer.cost();
        Money sum = Total.sum(lines, line -> Total.of(line.formula().amount())).known();
        if (cost != null && !cost.equals(sum)) {
            lines.add(new ItemCost.Line("Rounding", new Formula.Rounding(cost.minus(sum))));
        }
        return lines;
    }

    /** Splits what is paid for into the work, the wait before it, and what rounding up to a shape on sale adds. */
    private static Map<TimeUse, Duration> timeByUse(Offer offer) {
        Map<TimeUse, Duration> time = new LinkedHashMap<>();
        int gpus = offer.workload().gpus();
        int working = offer.machine().nodesFor(gpus);
        int nodes = offer.nodes();
        long spareGpus = (long) working * offer.machine().gpus() - gpus;
        String workLabel =
                spareGpus == 0 ? "Work" : "Work, in whole nodes with " + Words.count(spareGpus, "GPU") + " spare";
        String waitLabel = offer.purchaseModel().isHeldUntilReleased() ? "Held idle from today" : "Paid idle before it";
        // Legs that lie side by side share their windows, and count as one stage with all their nodes.
        Set<Window> stages = new HashSet<>();
        for (Leg leg : offer.legs()) {
            if (stages.add(leg.paid())) {
                Duration work = leg.running().length();
                Duration waiting =
                        Duration.between(leg.paid().start(), leg.running().start());
                Duration billed = offer.option().billedFor(leg.paid().length());
                time.merge(new TimeUse(workLabel, working), work, Duration::plus);
                time.merge(new TimeUse(waitLabel, nodes), waiting, Duration::plus);
                time.merge(
                        new TimeUse("Paid idle after it", nodes),
                        billed.minus(waiting).minus(work),
                        Duration::plus);
                time.merge(new TimeUse("Extra nodes that must be bought", nodes - working), work, Duration::plus);
            }
        }
        return time;
    }
}
