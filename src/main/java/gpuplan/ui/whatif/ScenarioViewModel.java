package gpuplan.ui.whatif;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.edits.DefaultOffering;
import gpuplan.app.scenarios.TryScenario;
import gpuplan.app.scenarios.TryScenario.Risks;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.scenario.Levers;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The levers as they stand, and what has been worked out for them so far: the exact totals first, then a rough
 * simulation, then each lever's effect, and last the full simulation.
 */
final class ScenarioViewModel {
    private static final int ROUGH_TRIALS = 500;

    private final OpenPlan open;
    private final LatestOnly totals;
    private final LatestOnly details;
    private final List<Runnable> listeners = new ArrayList<>();
    private List<Lever> levers = List.of();
    private String name = "";
    private @Nullable ScenarioResult result;
    private List<String> effects = List.of();
    private @Nullable Risks risks;

    ScenarioViewModel(OpenPlan open) {
        this.open = open;
        totals = open.background();
        details = open.slowBackground();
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

    /** The name of the saved scenario that the levers came from; "" if none. */
    String name() {
        return name;
    }

    /** Empty until the first totals are worked out. It may be a moment behind the levers. */
    Optional<ScenarioReportViewModel> report() {
        return Optional.ofNullable(result).map(known -> new ScenarioReportViewModel(known, risks, levers));
    }

    String effectOf(int lever) {
        return lever < effects.size() ? effects.get(lever) : "";
    }

    Optional<Scenario> saved(String scenarioName) {
        return open.plan().scenarios().stream()
                .filter(saved -> saved.name().equals(scenarioName))
                .findFirst();
    }

    void load(Scenario scenario) {
        name = scenario.name();
        effects = List.of();
        set(scenario.levers());
    }

    void reset() {
        startFrom(List.of());
    }

    /** Starts a scenario that is not saved. */
    void startFrom(List<Lever> first) {
        name = "";
        effects = List.of();
        set(first);
    }

    void set(List<Lever> changed) {
        effects = changed.size() == levers.size() ? effects : List.of();
        levers = changed;
        recompute();
    }

    /**
     * Adds a lever with likely settings, or returns why it cannot be added. A lever that names a workload takes the
     * selected one, or else the dearest. One that names a market takes that of the dearest run that is not yet sure.
     */
    Optional<String> add(Lever.Kind kind, Optional<String> selectedId) {
        Evaluation evaluation = open.evaluation();
        Comparator<ResolvedWorkload> byCost =
                Comparator.comparing(workload -> evaluation.costOf(workload).known());
        List<ResolvedWorkload> dearestFirst = evaluation.schedule().workloads().stream()
                .sorted(byCost.reversed())
                .toList();
        if (levers.size() == Limits.LEVERS) {
            return Optional.of("A scenario has at most " + Limits.LEVERS + " levers.");
        }
        if (kind.namesWorkload() && dearestFirst.isEmpty()) {
            return Optional.of("Add a workload first.");
        }
        Offering exposed = firstUnsure(dearestFirst, evaluation);
        GpuMarket market = GpuMarket.of(evaluation.inputs(), exposed);
        String target = switch (kind) {
            case SLIP, GROW, DROP ->
                selectedId
                        .flatMap(evaluation.schedule()::find)
                        .orElse(dearestFirst.get(0))
                        .id();
            case PRICE -> exposed.option();
            case NO_CAPACITY ->
                market.provider().sellsContracts() ? market.provider().id() : market.region();
            case LONGER, BUDGET -> "";
        };
        String accelerator = kind == Lever.Kind.NO_CAPACITY ? market.accelerator() : "";
        set(Lists.plus(levers, new Lever(kind, target, accelerator, likelyAmount(kind, evaluation), true)));
        return Optional.empty();
    }

    private static Offering firstUnsure(List<ResolvedWorkload> workloads, Evaluation evaluation) {
        BuyingOption anyOption = DefaultOffering.options(evaluation.inputs(), PurchaseModel::sellsGpus)
                .get(0);
        return workloads.stream()
                .flatMap(workload -> workload.runs().stream())
                .filter(run -> run.purchaseModel().isBought())
                .filter(run -> !evaluation.market().odds().chanceOf(run).isSettled())
                .map(ResolvedRun::offering)
                .findFirst()
                .orElseGet(() -> new DefaultOffering(evaluation).likely(anyOption));
    }

    /** In the lever's own unit: days, percent or dollars. */
    private static BigDecimal likelyAmount(Lever.Kind kind, Evaluation evaluation) {
        BigDecimal expensed = evaluation.totals().expensed().known().dollars().setScale(0, RoundingMode.UP);
        return switch (kind) {
            case SLIP -> BigDecimal.valueOf(5);
            case GROW, LONGER -> BigDecimal.valueOf(20);
            case PRICE -> BigDecimal.valueOf(15);
            case DROP, NO_CAPACITY -> BigDecimal.ZERO;
            case BUDGET ->
                requireNonNullElse(
                        evaluation.plan().budget(),
                        expensed.max(BigDecimal.ZERO).min(Limits.AMOUNT));
        };
    }

    /** Saves a scenario with the plan, in place of any that has its name. */
    static Edit saving(Scenario scenario) {
        Predicate<Scenario> namesake = saved -> saved.name().equals(scenario.name());
        return new ChangePlan(plan -> plan.scenarios(Lists.put(plan.scenarios(), namesake, scenario)));
    }

    /** Makes the scenario the plan. It is worked out afresh, because the report may be a moment behind. */
    Edit applying() {
        return plan -> Levers.applied(open.inputs().with(plan), levers);
    }

    String newsOfApplying() {
        boolean closesAMarket = levers.stream().anyMatch(lever -> lever.on() && lever.kind() == Lever.Kind.NO_CAPACITY);
        return "The scenario is now the plan. Nothing has been booked or cancelled."
                + (closesAMarket ? " Fallbacks in a closed market are gone." : "");
    }

    void recompute() {
        Evaluation plan = open.evaluation();
        List<Lever> asked = levers;
        details.cancel();
        tell();
        totals.run(() -> ScenarioResult.of(plan, asked), fresh -> {
            result = fresh;
            tell();
            simulate(fresh, ROUGH_TRIALS, () -> explainLevers(fresh));
        });
    }

    private void explainLevers(ScenarioResult scenario) {
        details.run(scenario::effects, sentences -> {
            effects = sentences;
            tell();
            simulate(scenario, Simulation.USUAL_TRIALS, () -> {});
        });
    }

    private void simulate(ScenarioResult scenario, int trials, Runnable next) {
        details.run(() -> TryScenario.simulate(scenario, trials), fresh -> {
            risks = fresh;
            tell();
            next.run();
        });
    }
}
