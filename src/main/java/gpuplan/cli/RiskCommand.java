package gpuplan.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.fallback.Chain;
import gpuplan.engine.fallback.Step;
import gpuplan.engine.odds.Figure;
import gpuplan.engine.risk.Risk;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.BadInputException;
import gpuplan.exchange.json.JsonText;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Workload;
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
    int run(Situation situation) {
        if (trials < 1 || trials > MOST_TRIALS) {
            throw new BadInputException(
                    "--trials",
                    "",
                    "Expected a number from 1 to " + Words.number(MOST_TRIALS) + ", but found " + trials + ".");
        }
        Simulation simulation = new Simulation(Evaluation.of(situation), planAsRead());
        Risk risk = simulation.run(trials, seed, program().progress());
        List<Simulation.Swing> swings =
                simulation.swings(seed, () -> true, program().progress());
        print(() -> json(risk, swings), () -> heading(situation) + summary(risk) + workloads(risk) + swings(swings));
        return 0;
    }

    private static ObjectNode json(Risk risk, List<Simulation.Swing> swings) {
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
            Optional<Risk.Fate> fate = risk.of(workload.id());
            ArrayNode chain = workloads
                    .addObject()
                    .put("id", workload.id())
                    .put("simulated", fate.isPresent())
                    .put("ran", fate.map(Risk.Fate::ran).orElse(null))
                    .put("onTime", fate.map(Risk.Fate::onTime).orElse(null))
                    .put(
                            "likeliestFallback",
                            fate.flatMap(Risk.Fate::likeliestFallback)
                                    .map(Step::number)
                                    .orElse(null))
                    .putArray("chain");
            fate.ifPresent(known -> addChain(chain, known, evaluation));
        }
        ArrayNode inputs = result.putArray("swings");
        swings.forEach(swing -> inputs.addObject()
                .put("input", swing.input().id())
                .put("range", swing.input().range())
                .put("costIfAllRan", swing.cost() == null ? null : swing.cost().dollars())
                .put("allOnTime", BigDecimal.valueOf(swing.allOnTime()).setScale(4, RoundingMode.HALF_UP)));
        return result;
    }

    private static void spread(ObjectNode json, String name, Risk.@Nullable Spread spread) {
        Optional<Risk.Spread> known = Optional.ofNullable(spread);
        json.putObject(name)
                .put("mean", known.map(costs -> costs.mean().dollars()).orElse(null))
                .put("p50", known.map(costs -> costs.p50().dollars()).orElse(null))
                .put("p90", known.map(costs -> costs.p90().dollars()).orElse(null));
    }

    private static void addChain(ArrayNode json, Risk.Fate fate, Evaluation evaluation) {
        Chain chain = fate.chain();
        step(
                        json,
                        chain.planned().offering(),
                        chain.chance(),
                        chain.plannedCost(evaluation.schedule(), evaluation.ledger()))
                .put(
                        "decideBy",
                        chain.decideBy(evaluation.situation())
                                .map(Instant::toString)
                                .orElse(null));
        for (Step step : chain.steps()) {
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
                            .put("endedOn", fate.shareOf(step)),
                    step.obstacles());
        }
    }

    private static ObjectNode step(ArrayNode json, Offering offering, Figure chance, Total cost) {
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

    private static String summary(Risk risk) {
        Totals totals = risk.evaluation().totals();
        TextTable table = new TextTable(1, 2, 3);
        table.row("Simulated cost", "Mean", "P50", "P90");
        BiConsumer<String, Risk.Spread> row = (name, costs) -> table.row(
                name,
                risk.marked(costs.mean()).whole(),
                risk.marked(costs.p50()).whole(),
                risk.marked(costs.p90()).whole());
        row.accept("All trials", risk.cost());
        Optional.ofNullable(risk.costIfAllRan()).ifPresent(costs -> row.accept("Where everything ran", costs));
        return table + "\nAs planned it expenses " + totals.expensed().whole() + ". Everything ran in "
                + Risk.percent(risk.allRan()) + " of " + Words.count(risk.trials(), "trial") + ", and was on time in "
                + Risk.percent(risk.allOnTime()) + "."
                + risk.overBudgetText()
                        .map(share -> " " + Words.capitalized(share) + " went over budget.")
                        .orElse("") + "\n"
                + (risk.unplaced().isEmpty()
                        ? ""
                        : "Unplaced work, about " + totals.unplaced().whole() + ", is not simulated.\n")
                + (totals.complete() ? "" : "The costs are incomplete: " + Words.list(totals.gaps(), "and") + ".\n");
    }

    private static String workloads(Risk risk) {
        Situation situation = risk.evaluation().situation();
        TextTable table = new TextTable(1, 5, 7);
        table.row("Workload", "On time", "Step", "Region", "Chance", "Cost", "Decide by", "Used in");
        for (Risk.Fate fate : risk.workloads()) {
            Chain chain = fate.chain();
            table.row(
                    chain.workload().title(),
                    Risk.percent(fate.onTime()),
                    chain.planned().option().title(),
                    chain.planned().offering().region(),
                    chain.chance().asChance(),
                    chain.plannedCost(
                                    risk.evaluation().schedule(),
                                    risk.evaluation().ledger())
                            .whole(),
                    chain.decideBy(situation)
                            .map(last -> Dates.day(last, situation.zone()))
                            .orElse(""),
                    "");
            chain.steps()
                    .forEach(step -> table.row(
                            "",
                            "",
                            step.number() + ". "
                                    + situation
                                            .option(step.fallback().offering())
                                            .title(),
                            step.fallback().offering().region(),
                            step.chance().asChance(),
                            step.cost().whole(),
                            !step.canBeTaken()
                                    ? "Unusable"
                                    : step.isTooLate()
                                            ? "Too late"
                                            : Dates.day(requireNonNull(step.decideBy()), situation.zone()),
                            Risk.percent(fate.shareOf(step))));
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
                Risk.points(swing.allOnTime())));
        return swings.isEmpty() ? "" : "\n" + table;
    }
}
