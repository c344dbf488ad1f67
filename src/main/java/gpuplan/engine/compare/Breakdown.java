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
    public record Component(
            String label, String arithmetic, @Nullable Money amount) {
        Component(String label, Formula formula) {
            this(label, formula.text(), formula.amount());
        }
    }

    private record TimeUse(String label, int nodes) {}

    public static List<Component> of(Offer offer) {
        List<Component> lines = new ArrayList<>();
        if (offer.idleIn() == null
                && offer.purchaseModel().paysAsItGoes()
                && !offer.workload().requirement().isFlat()) {
            for (Leg leg : offer.legs()) {
                for (Formula level : leg.formulas(offer.rate())) {
                    lines.add(new Component(lines.isEmpty() ? "At its peak" : "At its floor", level));
                }
            }
        } else if (offer.idleIn() == null) {
            timeByUse(offer).forEach((use, time) -> {
                if (use.nodes() > 0 && !time.isZero()) {
                    lines.add(new Component(use.label(), new Formula.NodeHours(use.nodes(), time, offer.rate())));
                }
            });
        }
        offer.commitmentEffect().lines().forEach(line -> lines.add(new Component(line.label(), line.formula())));
        if (offer.transfer() != null) {
            lines.add(new Component("Moving the data", offer.transfer()));
        }
        Money cost = offer.cost();
        Money sum =
                lines.stream().map(Component::amount).filter(Objects::nonNull).reduce(Money.ZERO, Money::plus);
        if (cost != null && !cost.equals(sum)) {
            lines.add(new Component("Rounding", "", cost.minus(sum)));
        }
        return lines;
    }

    /** What {@link Offer#expected} adds to that: later months, renewals, and work that spot makes it redo. */
    public static List<Component> expectedOnTop(Offer offer) {
        return offer.expected().lines().stream()
                .map(line -> new Component(line.label(), line.formula()))
                .toList();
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
