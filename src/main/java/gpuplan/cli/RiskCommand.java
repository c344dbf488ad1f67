package gpuplan.cli;

import static gpuplan.cli.WorkloadCommand.rounded;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import gpuplan.app.scenarios.TryScenario;
import gpuplan.cli.WorkloadCommand.Objections;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.ExtraCost;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.engine.risk.WorkAtRisk;
import gpuplan.engine.scenario.MovedWork;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Simulates the period many times over. */
@Command(
        name = "risk",
        description = "Simulate refusals, waits, reclaims and overruns, and show what they do to cost and deadlines.")
final class RiskCommand extends PlanCommand {
    private static final int MOST_TRIALS = 1_000_000;

    @Option(names = "--trials", paramLabel = "N", description = "The default is 10,000.")
    private int trials = Simulation.USUAL_TRIALS;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same result. The default is 1.")
    private long seed = Simulation.USUAL_SEED;

    @Override
    boolean appliesScenario() {
        return false;
    }

    @Override
    int run(PlanningInputs inputs) {
        String range = "a number from 1 to " + Words.number(MOST_TRIALS);
        require(trials >= 1 && trials <= MOST_TRIALS, "--trials", range, trials);
        ScenarioResult scenario = hasScenario()
                ? TryScenario.saved(inputs, scenarioName(), planArgument(), program()::warn)
                : ScenarioResult.of(Evaluation.of(inputs), List.of());
        Simulation simulation = scenario.simulation();
        SimulationResult risk = simulation.run(trials, seed, program().progress());
        List<Simulation.Swing> swings =
                simulation.swings(seed, () -> true, program().progress());
        List<MovedWork> moves = scenario.moves();
        print(
                () -> result(risk, swings, moves),
                () -> heading(inputs) + RiskText.of(risk, swings) + MovesOutput.text(moves, inputs.zone()));
        return 0;
    }

    private record Result(
            int trials,
            long seed,
            boolean complete,
            Costs cost,
            @Nullable Double overBudget,
            double allRan,
            double allOnTime,
            Costs costIfAllRan,
            List<Outcome> workloads,
            List<Swing> swings,
            Costs costBeforeCredits,
            Costs credits,
            Costs shortfall,
            List<MovesOutput.Move> moves,
            Full fullCost,
            List<AtRisk> atRisk) {}

    private record Full(
            Money planned,
            Money mean,
            Money p10,
            Money p50,
            Money p90,
            Money p90BeforeCredits,
            Money unplaced,
            Optional<Double> overBudget,
            Optional<Double> overBudgetWithoutUnplaced,
            boolean complete,
            List<String> notes) {
        static Full of(FullCost cost) {
            SimulationResult.Spread spread = cost.spread();
            return new Full(
                    cost.planned().known(),
                    spread.mean(),
                    spread.percentile(0.1),
                    spread.p50(),
                    spread.p90(),
                    cost.beforeCredits().spread().p90(),
                    cost.unplaced().known(),
                    cost.overBudget(),
                    cost.withoutUnplaced().overBudget(),
                    cost.isComplete(),
                    cost.notes());
        }
    }

    private record AtRisk(
            String id,
            @Nullable BigDecimal notDone,
            @Nullable BigDecimal late,
            BigDecimal gpuHours,
            BigDecimal gpuHoursMissed,
            String why) {
        static AtRisk of(WorkAtRisk work) {
            return new AtRisk(
                    work.workload().id(),
                    work.inDoubt() ? null : rounded(work.notDone(), 6),
                    work.inDoubt() ? null : rounded(work.late(), 6),
                    rounded(work.gpuHours(), 1),
                    rounded(work.gpuHoursMissed(), 1),
                    work.why());
        }
    }

    private record Costs(
            @Nullable Money mean,
            @Nullable Money p50,
            @Nullable Money p90) {
        static final Costs NOTHING = new Costs(Money.ZERO, Money.ZERO, Money.ZERO);

        static Costs of(SimulationResult.@Nullable Spread costs) {
            return costs == null ? new Costs(null, null, null) : new Costs(costs.mean(), costs.p50(), costs.p90());
        }
    }

    /** {@code chain} has a {@link PlannedStep}, and then a {@link LaterStep} for each fallback. */
    private record Outcome(
            String id,
            boolean simulated,
            Optional<Double> ran,
            Optional<Double> onTime,
            Optional<Integer> likeliestFallback,
            List<Record> chain,
            Optional<BigDecimal> gpuHoursDone,
            String note,
            String error,
            Optional<String> nextWay,
            Optional<Double> nextWayUsedIn) {}

    private record PlannedStep(@JsonUnwrapped Terms terms, Optional<Instant> decideBy) {}

    private record LaterStep(
            @JsonUnwrapped Terms terms,
            Optional<Instant> decideBy,
            @Nullable Money extraCost,
            boolean tooLate,
            double endedOn,
            @JsonUnwrapped Objections objections,
            @Nullable Money extraCostAtItsPrice,
            String why) {}

    private record Terms(
            String option,
            String machine,
            String region,
            BigDecimal chance,
            Keyword basis,
            @Nullable LocalDate observedOn,
            @Nullable Money cost) {
        static Terms of(Offering offering, SourcedEstimate chance, Total cost) {
            return new Terms(
                    offering.option(),
                    offering.machine(),
                    offering.region(),
                    chance.value(),
                    chance.source(),
                    chance.asOf(),
                    cost.ifComplete());
        }
    }

    private record Swing(
            Keyword input, String range, @Nullable Money costIfAllRan, BigDecimal allOnTime, Money fullCost) {
        static Swing of(Simulation.Swing swing) {
            return new Swing(
                    swing.input(),
                    swing.input().range(),
                    swing.cost(),
                    rounded(swing.allOnTime(), 4),
                    swing.fullCost());
        }
    }

    private static Result result(SimulationResult risk, List<Simulation.Swing> swings, List<MovedWork> moves) {
        SimulationResult.Deals deals = risk.deals();
        return new Result(
                risk.trials(),
                risk.seed(),
                risk.evaluation().totals().complete(),
                Costs.of(risk.cost()),
                risk.overBudget(),
                risk.allRan(),
                risk.allOnTime(),
                Costs.of(risk.costIfAllRan()),
                risk.evaluation().plan().workloads().stream()
                        .map(workload -> outcomeOf(workload.id(), risk))
                        .toList(),
                swings.stream().map(Swing::of).toList(),
                Costs.of(deals == null ? risk.cost() : deals.beforeCredits()),
                deals == null ? Costs.NOTHING : Costs.of(deals.credits()),
                deals == null ? Costs.NOTHING : Costs.of(deals.shortfall()),
                MovesOutput.json(moves),
                Full.of(risk.fullCost()),
                risk.atRisk().stream().map(AtRisk::of).toList());
    }

    private static Outcome outcomeOf(String workloadId, SimulationResult risk) {
        Optional<WorkloadOutcome> outcome = risk.of(workloadId);
        return new Outcome(
                workloadId,
                outcome.isPresent(),
                outcome.map(WorkloadOutcome::ran),
                outcome.map(WorkloadOutcome::onTime),
                outcome.flatMap(WorkloadOutcome::likeliestFallback).map(FallbackStep::number),
                outcome.map(simulated -> stepsOf(simulated, risk.evaluation())).orElse(List.of()),
                outcome.flatMap(WorkloadOutcome::gpuHoursDone),
                outcome.map(WorkloadOutcome::note).orElse(""),
                outcome.map(WorkloadOutcome::error).orElse(""),
                outcome.map(WorkloadOutcome::nextWay).filter(title -> !title.isEmpty()),
                outcome.map(WorkloadOutcome::nextWayShare));
    }

    private static List<Record> stepsOf(WorkloadOutcome outcome, Evaluation evaluation) {
        FallbackChain chain = outcome.chain();
        Total plannedCost = chain.plannedCost(evaluation.schedule(), evaluation.ledger());
        List<Record> steps = new ArrayList<>();
        steps.add(new PlannedStep(
                Terms.of(chain.planned().offering(), chain.chance(), plannedCost),
                chain.decideBy(evaluation.inputs())));
        for (FallbackStep step : chain.steps()) {
            ExtraCost extra = chain.extraCostOf(step, evaluation.schedule(), evaluation.ledger());
            steps.add(new LaterStep(
                    Terms.of(step.fallback().offering(), step.chance(), step.cost()),
                    Optional.ofNullable(step.decideBy()).map(last -> last.truncatedTo(ChronoUnit.SECONDS)),
                    extra.adds().ifComplete(),
                    step.isTooLate(),
                    outcome.shareOf(step),
                    Objections.of(step.obstacles()),
                    extra.atItsPrice().ifComplete(),
                    extra.why()));
        }
        return steps;
    }
}
