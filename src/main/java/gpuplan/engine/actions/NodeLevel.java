package gpuplan.engine.actions;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The nodes that somebody has to keep running through a window. */
record NodeLevel(Window window, int nodes) {
    /**
     * A run's levels in order, from its start to its end. A service has one for each step of its ramp, with no nodes
     * while other runs give all that it needs. A daily shape counts at its peak, and a series as one level.
     */
    static List<NodeLevel> of(ResolvedRun run, ZoneId zone) {
        Machine machine = run.machine();
        if (run.isSteady()
                || machine == null
                || !(run.workload().requirement() instanceof Requirement.Service service)) {
            return List.of(new NodeLevel(run.window(), run.nodes()));
        }
        Load asked = new Load().add(run.asked());
        Stream<Instant> changes = service.shape() == null
                ? run.asked().stream().flatMap(step -> edgesOf(step.window()))
                : Stream.concat(
                        service.ramp().stream().map(step -> step.from().start(zone)),
                        run.workload().runs().stream().flatMap(NodeLevel::edgesOf));
        List<Instant> cuts = Stream.concat(edgesOf(run.window()), changes.filter(run.window()::contains))
                .distinct()
                .sorted()
                .toList();
        return joined(Window.cutAt(cuts).stream()
                .map(window -> new NodeLevel(window, machine.nodesFor((int) asked.peakIn(window))))
                .toList());
    }

    /**
     * What starts a run from a moment on: a series' next occurrence, or else the next nodes that the run needs, from
     * when it first asks for GPUs until it ends.
     */
    static NodeLevel firstAfter(Instant moment, ResolvedRun run, ZoneId zone) {
        Optional<Window> next = run.asked().stream()
                .map(Load.Step::window)
                .filter(window -> window.end().isAfter(moment))
                .findFirst();
        if (run.repeats() || next.isEmpty()) {
            return new NodeLevel(next.orElse(Window.of(run.start(), run.longestStretch())), run.nodes());
        }
        Instant start = next.get().start();
        int nodes = of(run, zone).stream()
                .filter(level -> level.nodes > 0 && level.window.end().isAfter(start))
                .map(NodeLevel::nodes)
                .findFirst()
                .orElse(run.nodes());
        return new NodeLevel(new Window(start, run.end()), nodes);
    }

    private static Stream<Instant> edgesOf(Window window) {
        return Stream.of(window.start(), window.end());
    }

    private static Stream<Instant> edgesOf(Run run) {
        BigDecimal hours = run.hours();
        return hours == null ? Stream.of(run.start()) : edgesOf(Window.of(run.start(), Hours.toDuration(hours)));
    }

    /** Joins neighbours of one size. A level of under a minute comes from the rounding of hours, and is dropped. */
    static List<NodeLevel> joined(List<NodeLevel> levels) {
        List<NodeLevel> joined = new ArrayList<>();
        for (NodeLevel level : levels) {
            NodeLevel last = joined.isEmpty() ? null : Lists.last(joined);
            if (last != null
                    && (last.nodes == level.nodes || level.window.length().toMinutes() == 0)) {
                joined.set(joined.size() - 1, new NodeLevel(last.window.span(level.window), last.nodes));
            } else {
                joined.add(level);
            }
        }
        return joined;
    }

    Instant start() {
        return window.start();
    }

    /** Such as "1 node" or "no nodes". */
    String nodesText() {
        return nodes == 0 ? "no nodes" : Words.count(nodes, "node");
    }
}
