package gpuplan.app.scenarios;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.scenario.Levers;
import gpuplan.engine.scenario.MovedWork;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Spelling;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.function.Consumer;

/** Applies a scenario's levers to a copy of the plan, and simulates both on the same draws of luck. */
public final class TryScenario {
    private static final int MOST_NAMED = 8;

    private TryScenario() {}

    /** The simulations of a plan and of its scenario. They are the same object while no lever changes anything. */
    public record Risks(SimulationResult plan, SimulationResult scenario) {}

    /**
     * Applies the saved scenario that has this name.
     *
     * @param source names the plan in messages
     * @param warnings is told of each lever that can do nothing, of what the levers assume, and of work that a search leaves out
     * @throws BadInputException if the plan has no such scenario, or its levers lead to no valid plan
     */
    public static ScenarioResult saved(PlanningInputs inputs, String name, String source, Consumer<String> warnings) {
        List<Scenario> saved = inputs.plan().scenarios();
        Scenario scenario = saved.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElse(null);
        if (scenario == null) {
            String suggestion =
                    Spelling.suggestion(name, saved.stream().map(Scenario::name).toList());
            throw new BadInputException(
                    source, "", "The plan has no scenario called " + Words.quoted(name) + "." + suggestion);
        }
        scenario.levers().stream()
                .filter(Lever::on)
                .flatMap(lever -> Levers.whyIdle(inputs, lever).stream())
                .forEach(why -> warnings.accept("A lever does nothing. " + why));
        ScenarioResult result = ScenarioResult.of(Evaluation.of(inputs), scenario.levers());
        if (!result.refusal().isEmpty()) {
            throw new BadInputException(
                    source, "", "The scenario " + Words.quoted(name) + " leads to no valid plan. " + result.refusal());
        }
        result.notes().forEach(warnings);
        List<String> undone = result.moves().stream()
                .filter(move -> move.effect() == MovedWork.Effect.LEFT_OUT || move.effect() == MovedWork.Effect.TRIMMED)
                .map(MovedWork::title)
                .toList();
        if (!undone.isEmpty() && scenario.levers().stream().anyMatch(Lever::searches)) {
            warnings.accept("The scenario leaves out all or part of " + Words.someOf(undone, MOST_NAMED) + ".");
        }
        return result;
    }

    /** Simulates the plan and its scenario with the usual seed. */
    public static Risks simulate(ScenarioResult result, int trials) {
        SimulationResult plan = new Simulation(result.plan()).run(trials, Simulation.USUAL_SEED);
        return new Risks(
                plan, result.changesAnything() ? result.simulation().run(trials, Simulation.USUAL_SEED) : plan);
    }
}
