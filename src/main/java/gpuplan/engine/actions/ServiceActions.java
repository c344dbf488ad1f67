package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.Requirement;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Starting each part of a service when it first has GPUs to supply, and resizing it whenever its nodes change. */
record ServiceActions(Launches launches, Requirement.Service service) {

    /** A level, and the run that it belongs to. */
    private record Step(ResolvedRun run, NodeLevel level) {}

    List<Action> all() {
        return launches.chains(ServiceActions::carriesOn).stream()
                .flatMap(chain -> actionsOf(chain).stream())
                .toList();
    }

    private static boolean carriesOn(ResolvedRun run, ResolvedRun before) {
        return Launches.Place.of(run).equals(Launches.Place.of(before))
                && Duration.between(before.end(), run.start()).abs().toMinutes() == 0;
    }

    private List<Action> actionsOf(List<ResolvedRun> chain) {
        ZoneId zone = launches.zone();
        Instant now = launches.now();
        List<Step> steps = chain.stream()
                .filter(run -> !run.window().isEmpty())
                .flatMap(run -> NodeLevel.of(run, zone).stream().map(level -> new Step(run, level)))
                .dropWhile(step -> step.run.machine() != null && step.level.nodes() == 0)
                .toList();
        if (steps.isEmpty()) {
            return List.of();
        }
        List<Action> actions = new ArrayList<>();
        ResolvedRun first = steps.get(0).run;
        Order launch = Orders.of(first, zone);
        for (int index = 1; index < steps.size(); index++) {
            Step step = steps.get(index);
            int before = steps.get(index - 1).level.nodes();
            if (step.level.nodes() != before && !step.level.start().isBefore(now)) {
                Order order = Orders.of(step.run, zone).at(launch.key(), step.level);
                actions.add(launches.resize(
                        launches.keyOf(first) + "/" + index,
                        step.run,
                        new Subject.Resize(order, before),
                        offPeak(step)));
            }
        }
        if (launches.isAhead(first) || !launch.window().start().isBefore(now)) {
            String until = actions.isEmpty()
                    ? ""
                    : "That is its size until " + Dates.day(actions.get(0).due(), zone) + ". ";
            actions.add(launches.launch(first, launch, until + offPeak(steps.get(0))));
        }
        return actions;
    }

    /** A sentence for a run that is paid for as it goes and follows a daily shape; otherwise "". */
    private String offPeak(Step step) {
        DailyShape shape = service.shape();
        Machine machine = step.run.machine();
        if (shape == null || machine == null || step.run.reservation() != null) {
            return "";
        }
        Window window = step.level.window();
        Load asked = new Load().add(step.run.asked());
        asked.add(window, 0);
        int least = machine.nodesFor((int)
                asked.stepsIn(window).stream().mapToLong(Load.Step::count).min().orElse(0));
        return least == step.level.nodes()
                ? ""
                : String.format(
                        Locale.ROOT,
                        "That is for its peak, from %02d:00 to %02d:00. At other times the plan pays for %s, so let it scale by itself. ",
                        shape.peakFrom(),
                        shape.peakTo(),
                        new NodeLevel(window, least).nodesText());
    }
}
