package gpuplan.ui.whatif;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.ui.context.PlanContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The levers as they stand and what has been worked out for them so far: exact totals first, then a rough simulation, and then the full one. */
final class ScenarioViewModel {
    private static final int FIRST_TRIALS = 500;

    private final PlanContext context;
    private final LatestOnly totals;
    private final LatestOnly details;
    private final List<Runnable> listeners = new ArrayList<>();
    private List<Lever> levers = List.of();
    private String name = "";
    private @Nullable ScenarioResult result;
    private List<String> effects = List.of();
    private @Nullable Risks risks;

    /** Both are the same while no lever changes anything. */
    record Risks(SimulationResult plan, SimulationResult scenario) {}

    ScenarioViewModel(PlanContext context) {
        this.context = context;
        totals = context.background();
        details = context.slowBackground();
    }

    void onChange(Runnable listener) {
        listeners.add(listener);
    }

    private void tell() {
        listeners.forEach(Runnable::run);
    }

    List<Lever> levers() {
        return levers;
    }

    /** Of the saved scenario that the levers came from; "" if none. */
    String name() {
        return name;
    }

    /** Empty before the first is worked out. It may be a moment behind the levers. */
    Optional<ScenarioResult> result() {
        return Optional.ofNullable(result);
    }

    Optional<Risks> risks() {
        return Optional.ofNullable(risks);
    }

    /** Whether the simulation on show is of the levers and the plan as they stand. */
    boolean isFresh() {
        return result != null
                && risks != null
                && result.levers().equals(levers)
                && risks.scenario()
                        .evaluation()
                        .schedule()
                        .equals(result.scenario().schedule());
    }

    String effectOf(int lever) {
        return lever < effects.size() ? effects.get(lever) : "";
    }

    void load(Scenario scenario) {
        name = scenario.name();
        effects = List.of();
        set(scenario.levers());
    }

    void reset() {
        name = "";
        set(List.of());
    }

    void set(List<Lever> changed) {
        effects = changed.size() == levers.size() ? effects : List.of();
        levers = changed;
        recompute();
    }

    void recompute() {
        Evaluation plan = context.evaluation();
        List<Lever> asked = levers;
        details.cancel();
        tell();
        totals.run(() -> ScenarioResult.of(plan, asked), fresh -> {
            result = fresh;
            tell();
            simulate(fresh, FIRST_TRIALS);
        });
    }

    private void simulate(ScenarioResult of, int trials) {
        SimulationResult known = risks != null
                        && risks.plan().trials() == trials
                        && risks.plan().evaluation().schedule().equals(of.plan().schedule())
                ? risks.plan()
                : null;
        details.run(
                () -> {
                    SimulationResult plan =
                            known != null ? known : new Simulation(of.plan()).run(trials, Simulation.USUAL_SEED);
                    return new Risks(
                            plan, of.changesAnything() ? of.simulation().run(trials, Simulation.USUAL_SEED) : plan);
                },
                fresh -> {
                    risks = fresh;
                    tell();
                    if (trials == FIRST_TRIALS) {
                        details.run(of::effects, sentences -> {
                            effects = sentences;
                            tell();
                            simulate(of, Simulation.USUAL_TRIALS);
                        });
                    }
                });
    }
}
