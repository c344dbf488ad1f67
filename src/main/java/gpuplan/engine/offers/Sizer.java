package gpuplan.engine.offers;

import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Works out the nodes and windows that a demand needs from one option and machine. */
final class Sizer {
    private final Situation situation;
    private final Demand demand;
    private final BuyingOption option;
    private final Machine machine;
    private final Terms terms;

    Sizer(Situation situation, Demand demand, BuyingOption option, Machine machine) {
        this.situation = situation;
        this.demand = demand;
        this.option = option;
        this.machine = machine;
        this.terms = option.termsFor(machine.family());
    }

    /** The first moment at which the work can start. */
    Instant start() {
        Instant notBefore = Instants.later(demand.notBefore(), situation.now().plus(terms.shortestLead()));
        return switch (option.way()) {
            case DATED -> Shapes.nextStart(terms, notBefore);
            case HELD -> Instants.later(notBefore, Shapes.nextStart(terms, situation.now()));
            default -> notBefore;
        };
    }

    Duration time(Speed speed) {
        return demand.timeFrom(start(), speed, situation.plan());
    }

    /** The work in one stretch; empty if no window on sale is long enough. */
    List<Leg> unbroken(Speed speed) {
        Window running = Window.of(start(), time(speed));
        Optional<Window> paid = switch (option.way()) {
            case DATED -> Shapes.shortestHolding(terms, running.start(), running.length());
            // A held reservation guarantees nothing until it exists, so it is paid for from now.
            case HELD -> Optional.of(new Window(Shapes.nextStart(terms, situation.now()), running.end()));
            default -> Optional.of(running);
        };
        return paid.map(window -> sideBySide(window, running)).orElse(List.of());
    }

    /** One leg, or several where the workload needs more nodes than one reservation holds. */
    private List<Leg> sideBySide(Window paid, Window running) {
        List<Leg> legs = new ArrayList<>();
        int gpusLeft = demand.workload().gpus();
        while (gpusLeft > 0) {
            int wanted = machine.nodesFor(gpusLeft);
            int nodes = option.way().reserves() ? Shapes.nodes(terms, machine, wanted) : wanted;
            int gpus = (int) Math.min(gpusLeft, (long) nodes * machine.gpus());
            legs.add(new Leg(nodes, gpus, paid, running));
            gpusLeft -= gpus;
        }
        return legs;
    }
}
