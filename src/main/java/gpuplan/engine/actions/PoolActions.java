package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.catalog.Machine;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Starting a pool and changing its width. A pool may have dozens of runs, so each place that it uses has one entry: the
 * next thing to do there, which lists the changes after it.
 */
record PoolActions(Launches launches) {
    private static final int MOST_CHANGES_NAMED = 12;

    List<Action> all() {
        return launches.workload().runs().stream()
                .filter(run -> !run.window().isEmpty())
                .collect(Collectors.groupingBy(Launches.Place::of, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(runs ->
                        (runs.get(0).purchaseModel().waitsInQueue() ? nextRequest(runs) : nextChange(runs)).stream())
                .toList();
    }

    /** In a queue each run is a request of its own, which ends by itself. */
    private Optional<Action> nextRequest(List<ResolvedRun> runs) {
        List<ResolvedRun> ahead = runs.stream().filter(launches::isAhead).toList();
        List<NodeLevel> later = ahead.stream()
                .skip(1)
                .map(run -> new NodeLevel(run.window(), run.nodes()))
                .toList();
        return ahead.stream()
                .findFirst()
                .map(run -> launches.launch(
                        run, Orders.of(run, launches.zone()), afterwards("Its later requests are for ", later)));
    }

    private Optional<Action> nextChange(List<ResolvedRun> runs) {
        ResolvedRun first = runs.get(0);
        Order launch = Orders.of(first, launches.zone());
        Instant now = launches.now();
        boolean launched = runs.stream().anyMatch(run -> run.hasStarted(now));
        List<NodeLevel> levels = levelsOf(runs);
        for (int index = launched ? 1 : 0; index < levels.size(); index++) {
            NodeLevel level = levels.get(index);
            if (launched ? !level.start().isBefore(now) : level.window().end().isAfter(now)) {
                List<NodeLevel> later = levels.subList(index + 1, levels.size());
                String more = afterwards("It then has ", later)
                        + (later.isEmpty()
                                ? ""
                                : "It ends here on "
                                        + Dates.dayAndTime(
                                                Lists.last(later).window().end(), launches.zone()) + ". ");
                Order order = launch.at(launch.key(), level);
                return Optional.of(
                        launched
                                ? launches.resize(
                                        launches.keyOf(first),
                                        first,
                                        new Subject.Resize(
                                                order, levels.get(index - 1).nodes()),
                                        more)
                                : launches.launch(first, order, more));
            }
        }
        return Optional.empty();
    }

    /** Runs on a reservation may share a node. Any other run pays for whole nodes of its own. */
    private static List<NodeLevel> levelsOf(List<ResolvedRun> runs) {
        Machine shared = runs.get(0).reservation() == null ? null : runs.get(0).machine();
        Load load = new Load();
        runs.forEach(run -> load.add(run.window(), shared == null ? run.nodes() : run.gpus()));
        return NodeLevel.joined(load.steps().stream()
                .map(step -> new NodeLevel(
                        step.window(), shared == null ? (int) step.count() : shared.nodesFor((int) step.count())))
                .toList());
    }

    private String afterwards(String opening, List<NodeLevel> later) {
        ZoneId zone = launches.zone();
        List<String> changes = later.stream()
                .map(level -> level.nodesText() + " from " + Dates.day(level.start(), zone) + " at "
                        + Dates.clock(level.start(), zone))
                .toList();
        return later.isEmpty()
                ? ""
                : opening + Words.someOf(changes, MOST_CHANGES_NAMED) + ". This entry moves on to each in turn. ";
    }
}
