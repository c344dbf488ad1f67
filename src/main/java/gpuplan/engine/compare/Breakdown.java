package gpuplan.engine.compare;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Formula;
import gpuplan.model.demand.Requirement;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** An offer's cost as lines that add up to it exactly, such as "Work" and "8 nodes × 300 h × $41.60". */
public final class Breakdown {

    private final Offer part;
    private final Requirement requirement;
    private final List<ItemCost.Line> lines = new ArrayList<>();

    private record TimeUse(String label, int nodes) {}

    private Breakdown(Offer part) {
        this.part = part;
        this.requirement = part.workload().requirement();
    }

    public static List<ItemCost.Line> of(Offer offer) {
        List<ItemCost.Line> lines = new ArrayList<>();
        for (Offer part : offer.parts()) {
            lines.addAll(new Breakdown(part).lines(!part.equals(offer)));
        }
        Money cost = offer.cost();
        Money sum = Total.sum(lines, line -> Total.of(line.formula().amount())).known();
        if (cost != null && !cost.equals(sum)) {
            lines.add(new ItemCost.Line("Rounding", new Formula.Rounding(cost.minus(sum))));
        }
        return lines;
    }

    /** {@code isRest} is for the part of an offer that does what the first part leaves. */
    private List<ItemCost.Line> lines(boolean isRest) {
        if (part.idleIn() == null && !part.legs().isEmpty()) {
            addCapacity(isRest);
        }
        List<Formula> changes =
                part.legs().stream().flatMap(leg -> leg.priceChanges().stream()).toList();
        for (Formula change : changes) {
            add(
                    change instanceof Formula.Part
                            ? "Less the hours after the price changes"
                            : "Those hours at the new price",
                    change);
        }
        lines.addAll(part.commitmentEffect().lines());
        if (part.transfer() != null) {
            add("Moving the data", part.transfer());
        }
        return lines;
    }

    private void addCapacity(boolean isRest) {
        boolean reserved = part.purchaseModel().reserves();
        if (requirement instanceof Requirement.Recurring) {
            addOccurrences();
        } else if (requirement.isFlat()
                && part.rest() == null
                && part.legs().stream().allMatch(Breakdown::isSteady)) {
            addSteadyWork(isRest ? "The rest" : "Work");
        } else if (reserved) {
            part.legs().forEach(this::addReservedLevel);
        } else {
            part.legs().forEach(leg -> addLevels(leg, isRest));
        }
    }

    private static boolean isSteady(Leg leg) {
        return leg.asked().equals(List.of(new Load.Step(leg.running(), leg.gpus())));
    }

    private void add(String label, Formula formula) {
        lines.add(new ItemCost.Line(label, formula));
    }

    private void add(String label, int nodes, Duration time) {
        if (nodes > 0 && !time.isZero()) {
            add(label, new Formula.NodeHours(nodes, time, part.rate()));
        }
    }

    private String withSpareGpus(String label, int gpus) {
        long spare = (long) part.machine().nodesFor(gpus) * part.machine().gpus() - gpus;
        return spare == 0 ? label : label + ", in whole nodes with " + Words.count(spare, "GPU") + " spare";
    }

    private String waitLabel() {
        return part.purchaseModel().isHeldUntilReleased() ? "Held idle from today" : "Paid idle before it";
    }

    /** Splits what is paid for into the work, the wait before it, and what rounding up to a shape on sale adds. */
    private void addSteadyWork(String work) {
        Map<List<Window>, List<Leg>> stages = new LinkedHashMap<>();
        // Legs that lie side by side share their windows, and count as one stage with all their nodes.
        part.legs()
                .forEach(leg -> stages.computeIfAbsent(List.of(leg.paid(), leg.running()), any -> new ArrayList<>())
                        .add(leg));
        Map<TimeUse, Duration> time = new LinkedHashMap<>();
        for (List<Leg> stage : stages.values()) {
            Leg leg = stage.get(0);
            int gpus = stage.stream().mapToInt(Leg::gpus).sum();
            int nodes = stage.stream().mapToInt(Leg::nodes).sum();
            int working = part.machine().nodesFor(gpus);
            Duration running = leg.running().length();
            Duration waiting =
                    Duration.between(leg.paid().start(), leg.running().start());
            Duration billed = part.option().billedFor(leg.paid().length());
            String label = requirement instanceof Requirement.Pool ? work + " on " + Words.count(gpus, "GPU") : work;
            time.merge(new TimeUse(withSpareGpus(label, gpus), working), running, Duration::plus);
            time.merge(new TimeUse(waitLabel(), nodes), waiting, Duration::plus);
            time.merge(
                    new TimeUse("Paid idle after it", nodes),
                    billed.minus(waiting).minus(running),
                    Duration::plus);
            time.merge(new TimeUse("Extra nodes that must be bought", nodes - working), running, Duration::plus);
        }
        time.forEach((use, length) -> add(use.label(), use.nodes(), length));
    }

    /** The occurrences themselves, and for a reservation all the rest of its time. */
    private void addOccurrences() {
        List<Window> occurrences = part.legs().stream()
                .flatMap(leg -> leg.asked().stream())
                .map(Load.Step::window)
                .distinct()
                .toList();
        boolean reserved = part.purchaseModel().reserves();
        Duration each = occurrences.get(0).length();
        Duration work = (reserved ? each : part.option().billedFor(each)).multipliedBy(occurrences.size());
        int working = part.machine().nodesFor(requirement.gpus());
        String label = Words.count(occurrences.size(), "occurrence") + " of " + Hours.text(each);
        add(withSpareGpus(label, requirement.gpus()), working, work);
        if (reserved) {
            Duration paid = Window.totalLength(
                    part.legs().stream().map(Leg::paid).distinct().toList());
            if (part.nodes() == working) {
                add("Paid idle around them", working, paid.minus(work));
            } else {
                BigDecimal busy = Hours.seconds(work).multiply(BigDecimal.valueOf(working));
                addNodeSeconds(
                        "Paid idle around them", part.billedNodes().total().subtract(busy));
            }
        }
    }

    private void addNodeSeconds(String label, BigDecimal nodeSeconds) {
        if (nodeSeconds.signum() > 0) {
            add(label, new Formula.Metered(nodeSeconds, "node-hours", part.rate()));
        }
    }

    /** One reservation of a service: the nodes that it uses at each level, and what it leaves idle. */
    private void addReservedLevel(Leg leg) {
        Map<Integer, Duration> used = new TreeMap<>(Comparator.reverseOrder());
        leg.asked()
                .forEach(step -> used.merge(
                        part.machine().nodesFor((int) step.count()),
                        step.window().length(),
                        Duration::plus));
        boolean oneOfSeveral = part.form() != Offer.Form.WHOLE;
        BigDecimal idle = BigDecimal.ZERO;
        for (Map.Entry<Integer, Duration> level : leg.billed().entrySet()) {
            idle = idle.add(Hours.seconds(level.getValue()).multiply(BigDecimal.valueOf(level.getKey())));
        }
        for (Map.Entry<Integer, Duration> level : used.entrySet()) {
            String label = !oneOfSeveral
                    ? levelLabel(level.getKey(), used.keySet())
                    : leg.equals(part.legs().get(0))
                            ? "Reserved floor"
                            : "Reserved step of " + Words.count(leg.gpus(), "GPU");
            add(label, level.getKey(), level.getValue());
            idle = idle.subtract(Hours.seconds(level.getValue()).multiply(BigDecimal.valueOf(level.getKey())));
        }
        addNodeSeconds(part.purchaseModel().isHeldUntilReleased() ? "Held idle" : "Paid idle", idle);
    }

    private void addLevels(Leg leg, boolean isRest) {
        leg.billed().entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
                .forEach(level -> add(
                        isRest
                                ? "Overflow of " + upTo(level.getKey())
                                : levelLabel(level.getKey(), leg.billed().keySet()),
                        level.getKey(),
                        level.getValue()));
    }

    /** A daily shape has two levels, which have names. A ramp's go by their size. */
    private String levelLabel(int nodes, Set<Integer> levels) {
        if (!part.workload().ramp().isEmpty() || part.workload().shape() == null || levels.size() > 2) {
            return "At " + upTo(nodes);
        }
        return nodes == Collections.max(levels) ? "At its peak" : "At its floor";
    }

    /** The most GPUs that the work takes on so many nodes. */
    private String upTo(int nodes) {
        return Words.count(
                part.legs().stream()
                        .flatMap(leg -> leg.asked().stream())
                        .mapToLong(Load.Step::count)
                        .filter(gpus -> part.machine().nodesFor((int) gpus) == nodes)
                        .max()
                        .orElse((long) nodes * part.machine().gpus()),
                "GPU");
    }
}
