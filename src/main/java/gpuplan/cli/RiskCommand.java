package gpuplan.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.json.JsonText;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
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
    int run(PlanningInputs inputs) {
        if (trials < 1 || trials > MOST_TRIALS) {
            throw new BadInputException(
                    "--trials",
                    "",
                    "Expected a number from 1 to " + Words.number(MOST_TRIALS) + ", but found " + trials + ".");
        }
        Simulation simulation = new Simulation(Evaluation.of(inputs), planAsRead());
        SimulationResult risk = simulation.run(trials, seed, program().progress());
        List<Simulation.Swing> swings =
                simulation.swings(seed, () -> true, program().progress());
        print(() -> json(risk, swings), () -> heading(inputs) + summary(risk) + workloads(risk) + swings(swings));
        return 0;
    }

    private static ObjectNode json(SimulationResult risk, List<Simulation.Swing> swings) {
        Evaluation evaluation = risk.evaluation();
        ObjectNode result = JsonText.object()
                .put("trials", risk.trials())
                .put("seed", risk.seed())
                .put("complete", evaluation.totals().complete());
        spread(result, "cost", risk.cost());
        result.put("overBudget", risk.overBudget()).put("allRan", risk.allRan()).put("allOnTime", risk.allOnTime());
        spread(result, "costIfAllRan", risk.costIfAllRan());
        ArrayNode workloads = result.putArray("workloads");
        for (Workload workload : evaluation.plan().workloads()) {
            Optional<SimulationResult.WorkloadOutcome> outcome = risk.of(workload.id());
            ArrayNode chain = workloads
                    .addObject()
                    .put("id", workload.id())
                    .put("simulated", outcome.isPresent())
                    .put(
                            "ran",
                            outcome.map(SimulationResult.WorkloadOutcome::ran).orElse(null))
                    .put(
                            "onTime",
                            outcome.map(SimulationResult.WorkloadOutcome::onTime)
                                    .orElse(null))
                    .put(
                            "likeliestFallback",
                            outcome.flatMap(SimulationResult.WorkloadOutcome::likeliestFallback)
                                    .map(FallbackStep::number)
                                    .orElse(null))
                    .putArray("chain");
            outcome.ifPresent(known -> addChain(chain, known, evaluation));
        }
        ArrayNode inputs = result.putArray("swings");
        swings.forEach(swing -> inputs.addObject()
                .put("input", swing.input().id())
                .put("range", swing.input().range())
                .put("costIfAllRan", swing.cost() == null ? null : swing.cost().dollars())
                .put("allOnTime", BigDecimal.valueOf(swing.allOnTime()).setScale(4, RoundingMode.HALF_UP)));
        return result;
    }

    private static void spread(ObjectNode json, String name, SimulationResult.@Nullable Spread spread) {
        Optional<SimulationResult.Spread> known = Optional.ofNullable(spread);
        json.putObject(name)
                .put("mean", known.map(costs -> costs.mean().dollars()).orElse(null))
                .put("p50", known.map(costs -> costs.p50().dollars()).orElse(null))
                .put("p90", known.map(costs -> costs.p90().dollars()).orElse(null));
    }

    private static void addChain(ArrayNode json, SimulationResult.WorkloadOutcome outcome, Evaluation evaluation) {
        FallbackChain chain = outcome.chain();
        step(
                        json,
                        chain.planned().offering(),
                        chain.chance(),
                        chain.plannedCost(evaluation.schedule(), evaluation.ledger()))
                .put(
                        "decideBy",
                        chain.decideBy(evaluation.inputs())
                                .map(Instant::toString)
                                .orElse(null));
        for (FallbackStep step : chain.steps()) {
            WorkloadCommand.addReasons(
                    step(json, step.fallback().offering(), step.chance(), step.cost())
                            .put(
                                    "decideBy",
                                    step.decideBy() == null
                                            ? null
                                            : step.decideBy()
                                                    .truncatedTo(ChronoUnit.SECONDS)
                                                    .toString())
                            .put("extraCost", known(chain.extraCost(step, evaluation.schedule(), evaluation.ledger())))
                            .put("tooLate", step.isTooLate())
                            .put("endedOn", outcome.shareOf(step)),
                    step.obstacles());
        }
    }

    private static ObjectNode step(ArrayNode json, Offering offering, SourcedEstimate chance, Total cost) {
        return json.addObject()
                .put("option", offering.option())
                .put("machine", offering.machine())
                .put("region", offering.region())
                .put("chance", chance.value())
                .put("basis", chance.source().id())
                .put("observedOn", chance.asOf() == null ? null : chance.asOf().toString())
                .put("cost", known(cost));
    }

    private static @Nullable BigDecimal known(Total total) {
        return total.complete() ? total.known().dollars() : null;
    }

    private static String summary(SimulationResult risk) {
        Totals totals = risk.evaluation().totals();
        TextTable table = new TextTable(1, 2, 3);
        table.row("Simulated cost", "Mean", "P50", "P90");
        BiConsumer<String, SimulationResult.Spread> row = (name, costs) -> table.row(
                name,
                risk.marked(costs.mean()).whole(),
                risk.marked(costs.p50()).whole(),
                risk.marked(costs.p90()).whole());
        row.accept("All trials", risk.cost());
        Optional.ofNullable(risk.costIfAllRan()).ifPresent(costs -> row.accept("Where everything ran", costs));
        return table + "\nAs planned it expenses " + totals.expensed().whole() + ". Everything ran in "
                + SimulationResult.percent(risk.allRan()) + " of " + Words.count(risk.trials(), "trial")
                + ", and was on time in "
                + SimulationResult.percent(risk.allOnTime()) + "."
                + risk.overBudgetText()
                        .map(share -> " " + Words.capitalized(share) + " went over budget.")
                        .orElse("") + "\n"
                + (risk.unplaced().isEmpty()
                        ? ""
                        : "Unplaced work, about " + totals.unplaced().whole() + ", is not simulated.\n")
                + (totals.complete() ? "" : "The costs are incomplete: " + Words.list(totals.gaps(), "and") + ".\n");
    }

    private static String workloads(SimulationResult risk) {
        PlanningInputs inputs = risk.evaluation().inputs();
        TextTable table = new TextTable(1, 5, 7);
        table.row("Workload", "On time", "Step", "Region", "Chance", "Cost", "Decide by", "Used in");
        for (SimulationResult.WorkloadOutcome outcome : risk.workloads()) {
            FallbackChain chain = outcome.chain();
            table.row(
                    chain.workload().title(),
                    SimulationResult.percent(outcome.onTime()),
                    chain.planned().option().title(),
                    chain.planned().offering().region(),
                    chain.chance().asChance(),
                    chain.plannedCost(
                                    risk.evaluation().schedule(),
                                    risk.evaluation().ledger())
                            .whole(),
                    chain.decideBy(inputs)
                            .map(last -> Dates.day(last, inputs.zone()))
                            .orElse(""),
                    "");
            chain.steps()
                    .forEach(step -> table.row(
                            "",
                            "",
                            step.number() + ". "
                                    + inputs.option(step.fallback().offering()).title(),
                            step.fallback().offering().region(),
                            step.chance().asChance(),
                            step.cost().whole(),
                            !step.canBeTaken()
                                    ? "Unusable"
                                    : step.isTooLate()
                                            ? "Too late"
                                            : Dates.day(requireNonNull(step.decideBy()), inputs.zone()),
                            SimulationResult.percent(outcome.shareOf(step))));
        }
        return risk.workloads().isEmpty() ? "" : "\n" + table;
    }

    private static String swings(List<Simulation.Swing> swings) {
        TextTable table = new TextTable(2, 3);
        table.row("What matters most", "Moved", "Cost if all ran", "All on time");
        swings.forEach(swing -> table.row(
                swing.input().label(),
                swing.input().range(),
                swing.cost() == null ? "Unknown" : swing.cost().signed(),
                SimulationResult.points(swing.allOnTime())));
        return swings.isEmpty() ? "" : "\n" + table;
    }
}
