package gpuplan.ui.whatif;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.scenario.Levers;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which saved scenarios stand beside the plan, and their simulations. */
final class SideBySideViewModel {
    static final int MOST_COLUMNS = 4;

    private final OpenPlan open;
    private final LatestOnly background;
    private final Set<String> hidden = new HashSet<>();

    /** One scenario, or the plan itself as a scenario with no levers. */
    record Column(Scenario scenario, ScenarioResult result, Measure.Version figures) {
        String levers() {
            if (!result.refusal().isEmpty()) {
                return "Not applied. " + result.refusal();
            }
            return scenario.levers().stream()
                    .filter(Lever::on)
                    .map(lever -> Levers.describe(result.plan().inputs(), lever))
                    .collect(Collectors.joining("\n"));
        }

        String problems() {
            return Words.count(result.scenario().count(Severity.ERROR), "error") + ", "
                    + Words.count(result.scenario().count(Severity.WARNING), "warning");
        }
    }

    SideBySideViewModel(OpenPlan open) {
        this.open = open;
        background = open.slowBackground();
    }

    List<Scenario> shown() {
        return open.plan().scenarios().stream()
                .filter(scenario -> !hidden.contains(scenario.name()))
                .limit(MOST_COLUMNS)
                .toList();
    }

    /** Hides a scenario, or shows it. When the table is full, the first scenario makes way. */
    void toggle(Scenario scenario) {
        List<Scenario> shown = shown();
        if (shown.contains(scenario)) {
            hidden.add(scenario.name());
            return;
        }
        hidden.remove(scenario.name());
        if (shown.size() == MOST_COLUMNS) {
            hidden.add(shown.get(0).name());
        }
    }

    /** Works out the columns in the background. The plan's comes first. */
    void simulate(Consumer<List<Column>> receiver) {
        Evaluation plan = open.evaluation();
        List<Scenario> shown = shown();
        background.runWhile(
                wanted -> Stream.concat(Stream.of(new Scenario("The plan", List.of())), shown.stream())
                        .takeWhile(any -> wanted.getAsBoolean())
                        .map(scenario -> columnOf(plan, scenario))
                        .toList(),
                receiver);
    }

    private static Column columnOf(Evaluation plan, Scenario scenario) {
        ScenarioResult result = ScenarioResult.of(plan, scenario.levers());
        SimulationResult risk = result.simulation().run(Simulation.USUAL_TRIALS, Simulation.USUAL_SEED);
        return new Column(scenario, result, new Measure.Version(result.scenario(), risk));
    }
}
