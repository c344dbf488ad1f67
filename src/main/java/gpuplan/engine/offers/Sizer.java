package gpuplan.engine.offers;

import gpuplan.engine.billing.Metering;
import gpuplan.engine.eligibility.Eligibility;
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
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Works out the nodes and windows that a demand needs from one option and machine. */
final class Sizer {
    private final PlanningInputs inputs;
    private final Demand demand;
    private final BuyingOption option;
    private final Machine machine;
    private final Terms terms;
    private final Instant paidFrom;

    /** When the work would run if nothing broke it up. */
    private final Window running;

    Sizer(PlanningInputs inputs, Demand demand, BuyingOption option, Machine machine, Speed speed) {
        this.inputs = inputs;
        this.demand = demand;
        this.option = option;
        this.machine = machine;
        this.terms = option.termsFor(machine.family());
        Instant orderedAt = Instants.later(inputs.now(), demand.decidedAt());
        this.paidFrom =
                option.purchaseModel().paymentStart(terms, orderedAt, demand.notBefore(), demand.spansItsDates());
        Instant start = Instants.later(paidFrom, demand.notBefore());
        this.running = Window.of(start, demand.timeFrom(start, speed, inputs.plan()));
    }

    /** What stands against the timing of some legs from {@link #unbroken} or {@link #split}. */
    List<Objection> objectionsTo(List<Leg> legs) {
        Workload workload = demand.workload();
        if (running.isEmpty()) {
            String reason =
                    workload.runs().isEmpty() ? " has no time left between its dates." : " has already finished.";
            return List.of(new Objection(FindingCode.MISSES_DEADLINE, workload.title() + reason));
        }
        List<Objection> objections = new ArrayList<>();
        if (legs.isEmpty()) {
            objections.add(new Objection(
                    FindingCode.ILLEGAL_DURATION,
                    workload.title() + " needs " + Hours.inDays(running.length()) + ", which is more than one "
                            + option.noun() + " holds."));
        }
        if (demand.spansItsDates() && running.length().compareTo(demand.work()) < 0) {
            String gap = Hours.inDays(demand.work().minus(running.length()));
            objections.add(new Objection(
                    FindingCode.WORK_LEFT, workload.title() + " would have no GPUs for " + gap + " of its dates."));
        }
        Instant finish = running.end();
        if (!legs.isEmpty()) {
            Eligibility.toRunLength(workload, option, legs.get(0).running().length())
                    .ifPresent(objections::add);
            finish = Lists.last(legs).running().end();
        }
        Eligibility.toFinish(inputs.plan(), workload, finish).ifPresent(objections::add);
        return objections;
    }

    /** The work in one stretch; empty if there is none, or no window on sale is long enough. */
    List<Leg> unbroken() {
        Window needed = new Window(paidFrom, running.end());
        Optional<Window> paid = option.purchaseModel().hasFixedDates()
                ? SaleableShapes.shortestFor(terms, paidFrom, needed.length())
                : Optional.of(needed);
        return running.isEmpty()
                ? List.of()
                : paid.map(window -> sideBySide(window, running)).orElse(List.of());
    }

    /** The work in parts that follow one another; empty unless it can resume, and splitting is cheaper or the only way. */
    List<Leg> split() {
        if (!demand.workload().checkpoints() || demand.spansItsDates()) {
            return List.of();
        }
        List<Window> parts = option.purchaseModel().hasFixedDates() ? datedParts() : requests();
        List<Leg> legs = new ArrayList<>();
        Duration left = running.length();
        for (Window paid : parts.size() > 1 ? parts : List.<Window>of()) {
            Duration usable = paid.length().minus(terms.closing());
            Duration done = left.compareTo(usable) < 0 ? left : usable;
            legs.addAll(sideBySide(paid, Window.of(paid.start(), done)));
            left = left.minus(done);
        }
        return legs;
    }

    private List<Window> datedParts() {
        List<Window> parts = new ArrayList<>();
        Instant start = paidFrom;
        for (long hours : Splits.cheapest(terms, running.length())) {
            parts.add(SaleableShapes.window(terms, start, hours));
            start = start.plus(Duration.ofHours(hours));
        }
        return parts;
    }

    private List<Window> requests() {
        Duration longest = option.longestRun();
        return longest == null ? List.of() : running.inPiecesOf(longest);
    }

    /** One leg, or several where the workload needs more nodes than one reservation holds. */
    private List<Leg> sideBySide(Window paid, Window work) {
        List<Leg> legs = new ArrayList<>();
        int gpusLeft = demand.workload().gpus();
        while (gpusLeft > 0) {
            int wanted = machine.nodesFor(gpusLeft);
            int nodes = option.purchaseModel().reserves() ? SaleableShapes.nodes(terms, machine, wanted) : wanted;
            int gpus = (int) Math.min(gpusLeft, (long) nodes * machine.gpus());
            legs.add(new Leg(nodes, gpus, paid, work, billed(nodes, paid), List.of()));
            gpusLeft -= gpus;
        }
        return legs;
    }

    private Map<Integer, Duration> billed(int nodes, Window paid) {
        if (option.purchaseModel().reserves() || demand.workload().requirement().isFlat()) {
            return Map.of(nodes, option.billedFor(paid.length()));
        }
        return Metering.nodesOf(demand.workload().requirement().demandIn(paid, inputs.zone()), option, machine)
                .steps()
                .stream()
                .collect(Collectors.toUnmodifiableMap(
                        step -> step.level().intValue(), step -> step.window().length(), Duration::plus));
    }
}
