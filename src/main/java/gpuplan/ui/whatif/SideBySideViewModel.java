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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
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

        String notes() {
            SimulationResult risk = figures.risk();
            return risk == null ? "" : String.join(" ", risk.fullCost().cautions());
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
        List<Scenario> wanted = new ArrayList<>(shown());
        if (!wanted.remove(scenario)) {
            wanted.add(scenario);
        }
        open.plan().scenarios().forEach(saved -> hidden.add(saved.name()));
        wanted.stream().skip(Math.max(0, wanted.size() - MOST_COLUMNS)).forEach(kept -> hidden.remove(kept.name()));
    }

    /** Works out the columns in the background. The plan's comes first. */
    void simulate(Consumer<List<Column>> receiver) {
        Evaluation plan = open.evaluation();
        List<Scenario> shown = shown();
        background.runWhile(
                wanted -> Stream.concat(Stream.of(new Scenario("The plan", List.of())), shown.stream())
                        .takeWhile(any -> wanted.getAsBoolean())
                        .map(scenario -> columnOf(plan, scenario, () -> !wanted.getAsBoolean()))
                        .toList(),
                receiver);
    }

    private static Column columnOf(Evaluation plan, Scenario scenario, BooleanSupplier stopped) {
        ScenarioResult result = ScenarioResult.of(plan, scenario.levers(), stopped);
        SimulationResult risk = result.simulation().run(Simulation.USUAL_TRIALS, Simulation.USUAL_SEED);
        return new Column(scenario, result, new Measure.Version(result.scenario(), risk));
    }
}
