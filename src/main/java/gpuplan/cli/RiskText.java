package gpuplan.cli;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.DealFigures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.fallback.ExtraCost;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A simulation's result, as {@code risk} prints it for a person. */
final class RiskText {
    private RiskText() {}

    static String of(SimulationResult risk, List<Simulation.Swing> swings) {
        return summary(risk) + workloads(risk) + swings(swings);
    }

    private static String summary(SimulationResult risk) {
        Totals totals = risk.evaluation().totals();
        TextTable table = new TextTable(1, 2, 3);
        boolean hasCredits = !risk.evaluation().plan().credits().isEmpty();
        table.row(hasCredits ? "Simulated cost, after credits" : "Simulated cost", "Mean", "P50", "P90");
        BiConsumer<String, SimulationResult.Spread> row = (name, costs) -> table.row(
                name,
                risk.marked(costs.mean()).whole(),
                risk.marked(costs.p50()).whole(),
                risk.marked(costs.p90()).whole());
        row.accept("All trials", risk.cost());
        Optional.ofNullable(risk.costIfAllRan()).ifPresent(costs -> row.accept("Where everything ran", costs));
        SimulationResult.Deals deals = risk.deals();
        if (deals != null && hasCredits) {
            row.accept("All trials, before credits", deals.beforeCredits());
        }
        if (deals != null && !risk.evaluation().plan().spendCommitments().isEmpty()) {
            row.accept("Shortfall included, all trials", deals.shortfall());
        }
        return table + "\nAs planned it expenses " + totals.expensed().whole()
                + (hasCredits ? " after credits, and " + totals.beforeCredits().whole() + " before" : "")
                + ". Everything ran in "
                + SimulationResult.percent(risk.allRan()) + " of " + Words.count(risk.trials(), "trial")
                + ", and was on time in "
                + SimulationResult.percent(risk.allOnTime()) + "."
                + risk.fullCost()
                        .overBudgetText()
                        .map(share -> " " + Words.capitalized(share) + " went over budget.")
                        .orElse("")
                + "\n"
                + (risk.unplaced().isEmpty() ? "" : unplaced(risk.evaluation()))
                + (totals.complete() ? "" : "The costs are incomplete: " + Words.list(totals.gaps(), "and") + ".\n");
    }

    private static String unplaced(Evaluation evaluation) {
        Total price = DealFigures.unplacedAtItsPrices(evaluation);
        Total adds = evaluation.totals().unplaced();
        return "Unplaced work, about " + price.whole() + (adds.equals(price) ? "" : " (adds " + adds.whole() + ")")
                + ", is not simulated.\n";
    }

    private static String workloads(SimulationResult risk) {
        Evaluation evaluation = risk.evaluation();
        PlanningInputs inputs = evaluation.inputs();
        TextTable table = new TextTable(1, 5, 7);
        table.row("Workload", "On time", "Step", "Region", "Chance", "Cost", "Decide by", "Used in");
        for (WorkloadOutcome outcome : risk.workloads()) {
            FallbackChain chain = outcome.chain();
            table.row(
                    chain.workload().title(),
                    SimulationResult.percent(outcome.onTime()),
                    chain.planned().option().title(),
                    chain.planned().offering().region(),
                    chain.chance().asChance(),
                    chain.plannedCost(evaluation.schedule(), evaluation.ledger())
                            .whole(),
                    chain.decideBy(inputs)
                            .map(last -> Dates.day(last, inputs.zone()))
                            .orElse(""),
                    "");
            for (FallbackStep step : chain.steps()) {
                Offering offering = step.fallback().offering();
                table.row(
                        "",
                        "",
                        step.number() + ". " + inputs.option(offering).title(),
                        offering.region(),
                        step.chance().asChance(),
                        step.cost().whole(),
                        decideBy(step, inputs),
                        SimulationResult.percent(outcome.shareOf(step)));
            }
        }
        return risk.workloads().isEmpty() ? "" : "\n" + table + notes(risk);
    }

    private static String notes(SimulationResult risk) {
        String notes = risk.workloads().stream()
                .flatMap(outcome -> {
                    String note = (outcome.note() + " " + whichRun(outcome.chain(), risk.evaluation())).strip();
                    note = (note + reliefs(outcome.chain(), risk.evaluation())).strip();
                    return note.isEmpty()
                            ? Stream.empty()
                            : Stream.of(outcome.chain().workload().title() + ": " + note + "\n");
                })
                .collect(Collectors.joining());
        return notes.isEmpty() ? "" : "\n" + notes;
    }

    /** What each step really adds, where credits or shortfalls make that differ from its price. Each has a space before it. */
    private static String reliefs(FallbackChain chain, Evaluation evaluation) {
        StringBuilder sentences = new StringBuilder();
        for (FallbackStep step : evaluation.ledger().accounts().isEmpty() ? List.<FallbackStep>of() : chain.steps()) {
            ExtraCost extra = chain.extraCostOf(step, evaluation.schedule(), evaluation.ledger());
            if (!extra.why().isEmpty()) {
                sentences.append(" Step " + step.number() + " changes the cost by "
                        + ScenarioResult.signed(extra.adds()) + ". " + extra.why());
            }
        }
        return sentences.toString();
    }

    /** A workload whose runs fail one by one has a chain for each, and the table has room for only one. */
    private static String whichRun(FallbackChain chain, Evaluation evaluation) {
        int runs = chain.resolvedWorkload().runs().size();
        return !chain.isForOneShare() || runs == 1 || chain.isFinished()
                ? ""
                : "The steps are for its run from " + Dates.day(chain.planned().start(), evaluation.zone())
                        + ", one of " + Words.number(runs) + ".";
    }

    private static String decideBy(FallbackStep step, PlanningInputs inputs) {
        if (!step.canBeTaken()) {
            return "Unusable";
        }
        return step.isTooLate() ? "Too late" : Dates.day(requireNonNull(step.decideBy()), inputs.zone());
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
