package gpuplan.ui.whatif;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.edits.DefaultOffering;
import gpuplan.app.fit.TypedRequest;
import gpuplan.app.scenarios.TryScenario;
import gpuplan.app.scenarios.TryScenario.Risks;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.scenario.MovedWork;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The levers as they stand, and what has been worked out for them so far: the exact totals first, then a rough
 * simulation, then each lever's effect, and last the full simulation.
 */
final class ScenarioViewModel {
    private static final int ROUGH_TRIALS = 500;

    /** A search may start work at once, so its result does not keep for long. */
    private static final Duration SHELF_LIFE = Duration.ofMinutes(15);

    /** A new budget lever starts at this share of the expense, or of the budget if that is lower, so that it bites. */
    private static final BigDecimal LIKELY_SHARE_KEPT = new BigDecimal("0.9");

    private final OpenPlan open;
    private final LatestOnly totals;
    private final LatestOnly details;
    private final List<Runnable> listeners = new ArrayList<>();
    private List<Lever> levers = List.of();
    private String name = "";

    /** The evaluation and the levers of the latest request, whose result may be yet to come. */
    private @Nullable Evaluation base;

    private List<Lever> requested = List.of();
    private @Nullable ScenarioResult result;
    private List<MovedWork> moves = List.of();
    private boolean searching;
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

    /** The work that the levers of the {@link #report} move. */
    List<MovedWork> moves() {
        return moves;
    }

    /** What the levers of the {@link #report} assume. */
    List<String> notes() {
        return result == null ? List.of() : result.notes();
    }

    /** Whether work is being placed or planned again, so that the report may be seconds behind. */
    boolean isSearching() {
        return searching;
    }

    /** Reads a line against the plan and the requests that other levers add, so that it gets a name of its own. */
    TypedRequest read(String line) {
        PlanningInputs inputs = open.inputs();
        Plan plan = inputs.plan();
        for (Lever lever : levers) {
            Workload request = lever.request();
            if (request != null && plan.item(request.id()).isEmpty()) {
                plan = new PutItem(request.withAfter(List.of())).applyTo(plan);
            }
        }
        return TypedRequest.read(line, inputs.with(plan));
    }

    String effectOf(int lever) {
        return !searching && lever < effects.size() ? effects.get(lever) : "";
    }

    Optional<Scenario> saved(String scenarioName) {
        return open.plan().scenarios().stream()
                .filter(saved -> saved.name().equals(scenarioName))
                .findFirst();
    }

    void load(Scenario scenario) {
        name = scenario.name();
        effects = scenario.levers().equals(levers) ? effects : List.of();
        set(scenario.levers());
    }

    void reset() {
        startFrom(List.of());
    }

    /** Starts a scenario that is not saved. */
    void startFrom(List<Lever> first) {
        name = "";
        effects = List.of();
        base = null;
        set(first);
    }

    void set(List<Lever> changed) {
        effects = changed.size() == levers.size() ? effects : List.of();
        levers = changed;
        recompute();
    }

    /**
     * Adds a lever with likely settings, or returns why it cannot be added. A request is typed instead: see {@link #read}.
     * A lever that names a workload takes the selected one, or else the dearest. One that names a market takes that of
     * the dearest run that is not yet sure.
     */
    Optional<String> add(Lever.Kind kind, Optional<String> selectedId) {
        Evaluation evaluation = open.evaluation();
        Comparator<ResolvedWorkload> byCost =
                Comparator.comparing(workload -> evaluation.costOf(workload).known());
        List<ResolvedWorkload> dearestFirst = evaluation.schedule().workloads().stream()
                .sorted(byCost.reversed())
                .toList();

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
            case ADD_REQUEST, DEMAND, LONGER, ACCELERATOR, BUDGET -> "";
        };
        String accelerator = kind == Lever.Kind.NO_CAPACITY
                ? market.accelerator()
                : kind == Lever.Kind.ACCELERATOR ? otherThan(dearestFirst) : "";
        return add(new Lever(kind, target, accelerator, likelyAmount(kind, evaluation), true)
                .planningAgain(kind == Lever.Kind.BUDGET || kind == Lever.Kind.DEMAND));
    }

    /** Adds a lever, or returns why it cannot be added. */
    Optional<String> add(Lever lever) {
        if (levers.size() == Limits.LEVERS) {
            return Optional.of("A scenario has at most " + Limits.LEVERS + " levers.");
        }
        set(Lists.plus(levers, lever));
        return Optional.empty();
    }

    private static String otherThan(List<ResolvedWorkload> dearestFirst) {
        return !dearestFirst.isEmpty()
                        && dearestFirst.get(0).stated().accelerator().equals("B200")
                ? "H100"
                : "B200";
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
            case GROW, DEMAND, LONGER -> BigDecimal.valueOf(20);
            case PRICE -> BigDecimal.valueOf(15);
            case ADD_REQUEST, DROP, ACCELERATOR, NO_CAPACITY -> BigDecimal.ZERO;
            case BUDGET ->
                expensed.max(BigDecimal.ZERO)
                        .min(requireNonNullElse(evaluation.plan().budget(), Limits.AMOUNT))
                        .multiply(LIKELY_SHARE_KEPT)
                        .round(new MathContext(3))
                        .setScale(0, RoundingMode.HALF_UP);
        };
    }

    /** Saves a scenario with the plan, in place of any that has its name. */
    static Edit saving(Scenario scenario) {
        Predicate<Scenario> namesake = saved -> saved.name().equals(scenario.name());
        return new ChangePlan(plan -> plan.scenarios(Lists.put(plan.scenarios(), namesake, scenario)));
    }

    /** Makes the scenario that is shown the plan. Empty if it changes nothing, or is behind the levers or the plan. */
    Optional<Edit> applying() {
        return Optional.ofNullable(result)
                .filter(shown -> shown.levers().equals(levers)
                        && shown.changesAnything()
                        && withVersionsOf(open.plan(), shown.plan().plan()).equals(open.plan()))
                .map(shown -> plan -> withVersionsOf(plan, shown.scenario().plan()));
    }

    /** Saving a scenario or freezing a baseline leaves the figures of a scenario as they are. */
    private static Plan withVersionsOf(Plan source, Plan plan) {
        return plan.with(copy -> copy.scenarios(source.scenarios()).baselines(source.baselines()));
    }

    String newsOfApplying() {
        boolean closesAMarket = levers.stream().anyMatch(lever -> lever.on() && lever.kind() == Lever.Kind.NO_CAPACITY);
        return "The scenario is now the plan. Nothing has been booked or cancelled."
                + (closesAMarket ? " Fallbacks in a closed market are gone." : "");
    }

    void recompute() {
        List<Lever> asked = levers;
        boolean searches = asked.stream().anyMatch(Lever::searches);
        if (!searches || base == null || !standsFor(base, open.evaluation())) {
            base = open.evaluation();
        } else if (asked.equals(requested)) {
            tell();
            return;
        }
        requested = asked;
        Evaluation plan = base;
        totals.cancel();
        details.cancel();
        searching = searches;
        tell();
        // A search would hold up the evaluation of edits on the thread of the totals.
        (searching ? details : totals)
                .runWhile(
                        wanted -> {
                            ScenarioResult fresh = ScenarioResult.of(plan, asked, () -> !wanted.getAsBoolean());
                            return Map.entry(fresh, fresh.moves());
                        },
                        fresh -> show(fresh.getKey(), fresh.getValue()));
    }

    /** The clock brings a new evaluation each minute, which is no reason to search again or to change what is shown. */
    private static boolean standsFor(Evaluation earlier, Evaluation latest) {
        return withVersionsOf(latest.plan(), earlier.plan()).equals(latest.plan())
                && earlier.inputs()
                        .catalog()
                        .bundled()
                        .equals(latest.inputs().catalog().bundled())
                && earlier.inputs().bills().equals(latest.inputs().bills())
                && Duration.between(earlier.now(), latest.now()).abs().compareTo(SHELF_LIFE) < 0;
    }

    private void show(ScenarioResult fresh, List<MovedWork> moved) {
        result = fresh;
        moves = moved;
        effects = searching ? List.of() : effects;
        searching = false;
        tell();
        simulate(fresh, ROUGH_TRIALS, () -> explainLevers(fresh));
    }

    private void explainLevers(ScenarioResult scenario) {
        details.runWhile(wanted -> scenario.effects(() -> !wanted.getAsBoolean()), sentences -> {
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
