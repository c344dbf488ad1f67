package gpuplan.engine.offers;

import gpuplan.engine.billing.Metering;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Speed;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.engine.sizing.Splits;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Fits work to the nodes and windows that one option sells of one machine. Each kind of {@link Need} asks here. */
record Sizer(BuyingOption option, Machine machine, Terms terms, Speed speed, Instant orderedAt) {

    static Sizer of(PlanningInputs inputs, Demand demand, BuyingOption option, Machine machine, Speed speed) {
        Instant orderedAt = Instants.later(inputs.now(), demand.decidedAt());
        return new Sizer(option, machine, option.termsFor(machine.family()), speed, orderedAt);
    }

    boolean reserves() {
        return option.purchaseModel().reserves();
    }

    boolean hasFixedDates() {
        return option.purchaseModel().hasFixedDates();
    }

    /** When payment starts. {@code cannotWait} is for GPUs that must be there at {@code wanted} exactly. */
    Instant paidFrom(Instant wanted, boolean cannotWait) {
        return option.purchaseModel().paymentStart(terms, orderedAt, wanted, cannotWait);
    }

    /** The shortest window on sale from {@code paidFrom} that holds work until {@code end}; empty if none is long enough. */
    Optional<Window> paidUntil(Instant paidFrom, Instant end) {
        Window needed = new Window(paidFrom, end);
        return hasFixedDates() ? SaleableShapes.shortestFor(terms, paidFrom, needed.length()) : Optional.of(needed);
    }

    /**
     * Work at one width in parts that follow one another: the reservations with the fewest paid hours, or requests of
     * the longest length allowed. Empty where that comes to only one part.
     *
     * @param sizeOf what the run of each part states, given when it runs and whether it is the last
     */
    List<Leg> inParts(Window running, int gpus, BiFunction<Window, Boolean, Leg.RunSize> sizeOf) {
        List<Window> parts = hasFixedDates() ? datedParts(running) : requests(running);
        List<Leg> legs = new ArrayList<>();
        Duration left = running.length();
        for (Window paid : parts.size() > 1 ? parts : List.<Window>of()) {
            Duration usable = paid.length().minus(terms.closing());
            Window part = Window.of(paid.start(), left.compareTo(usable) < 0 ? left : usable);
            Leg.RunSize size = sizeOf.apply(part, paid.equals(Lists.last(parts)));
            legs.addAll(legs(paid, part, gpus, List.of(new Load.Step(part, gpus)), size));
            left = left.minus(part.length());
        }
        return legs;
    }

    private List<Window> datedParts(Window running) {
        List<Window> parts = new ArrayList<>();
        Instant start = running.start();
        for (long hours : Splits.cheapest(terms, running.length())) {
            parts.add(SaleableShapes.window(terms, start, hours));
            start = start.plus(Duration.ofHours(hours));
        }
        return parts;
    }

    private List<Window> requests(Window running) {
        Duration longest = option.longestRun();
        return longest == null ? List.of() : running.inPiecesOf(longest);
    }

    /** The nodes that are bought for so many GPUs: whole ones, and for a reservation a count that is on sale. */
    int nodesFor(int gpus) {
        int wanted = machine.nodesFor(gpus);
        return reserves() ? SaleableShapes.nodes(terms, machine, wanted) : wanted;
    }

    /** The GPUs of those nodes. They are fewer than asked for where one reservation cannot be that large. */
    int gpusBoughtFor(int gpus) {
        return Math.multiplyExact(nodesFor(gpus), machine.gpus());
    }

    /** One leg, or several side by side where {@code gpus} need more nodes than one reservation holds. */
    List<Leg> legs(Window paid, Window running, int gpus, List<Load.Step> asked, Leg.RunSize size) {
        if (gpusBoughtFor(gpus) >= gpus) {
            return List.of(leg(paid, running, gpus, asked, size));
        }
        List<Leg> legs = new ArrayList<>();
        int given = 0;
        while (given < gpus) {
            int before = given;
            int own = Math.min(gpus - before, gpusBoughtFor(gpus - before));
            List<Load.Step> share = asked.stream()
                    .filter(step -> step.count() > before)
                    .map(step -> new Load.Step(step.window(), Math.min(own, step.count() - before)))
                    .toList();
            legs.add(leg(paid, running, own, share, size.on(own)));
            given += own;
        }
        return legs;
    }

    private Leg leg(Window paid, Window running, int gpus, List<Load.Step> asked, Leg.RunSize size) {
        int nodes = nodesFor(gpus);
        Map<Integer, Duration> billed = reserves() ? Map.of(nodes, option.billedFor(paid.length())) : metered(asked);
        return new Leg(nodes, gpus, paid, running, asked, size, null, billed, List.of());
    }

    /** The time that pay-as-you-go bills at each count of nodes. */
    private Map<Integer, Duration> metered(List<Load.Step> asked) {
        Map<Integer, Duration> billed = new HashMap<>();
        for (Load.Step step : asked) {
            Duration length = step.window().length();
            if (length.compareTo(option.leastBilled()) < 0) {
                return Metering.nodesOf(asked, option, machine).steps().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                each -> each.level().intValue(),
                                each -> each.window().length(),
                                Duration::plus));
            }
            billed.merge(machine.nodesFor((int) step.count()), length, Duration::plus);
        }
        return Map.copyOf(billed);
    }

    /** The objection to work that no window on sale is long enough for. */
    Objection tooLong(Workload workload, Duration length) {
        return new Objection(
                FindingCode.ILLEGAL_DURATION,
                workload.title() + " needs " + Hours.inDays(length) + ", which is more than one " + option.noun()
                        + " holds.");
    }
}
