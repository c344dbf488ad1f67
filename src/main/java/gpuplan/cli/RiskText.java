package gpuplan.cli;

import static java.util.Objects.requireNonNull;

import gpuplan.cli.text.TextTable;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.ExtraCost;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.engine.risk.WorkAtRisk;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.finance.Report;
import gpuplan.model.catalog.Offering;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A simulation's result, as {@code risk} prints it for a person. */
final class RiskText {
    private RiskText() {}

    static String of(SimulationResult risk, List<Simulation.Swing> swings) {
        return summary(risk) + atRisk(risk) + workloads(risk) + swings(swings);
    }

    private static String summary(SimulationResult risk) {
        FullCost cost = risk.fullCost();
        boolean hasCredits = risk.evaluation().hasCredits();
        TextTable table = new TextTable(1, 2, 3, 4);
        table.row(FullCost.NAME, "As planned", "P10", "P50", "P90");
        table.row(
                hasCredits ? "After credits" : "Expensed",
                cost.planned().whole(),
                cost.p10().whole(),
                cost.p50().whole(),
                cost.p90().whole());
        if (hasCredits) {
            FullCost before = cost.beforeCredits();
            table.row(
                    "Before credits",
                    before.planned().whole(),
                    before.p10().whole(),
                    before.p50().whole(),
                    before.p90().whole());
        }
        SimulationResult.Deals deals = risk.deals();
        String shortfall = deals == null || deals.shortfall().p90().signum() == 0
                ? ""
                : "If refused work is left undone, the spend shortfall is "
                        + deals.shortfall().p50().whole() + " at P50 and "
                        + deals.shortfall().p90().whole() + " at P90.\n";
        return table + "\n"
                + cost.overBudgetText()
                        .map(chance -> "The chance of going over budget is " + chance + ".\n")
                        .orElse("")
                + cost.notes().stream().map(note -> note + "\n").collect(Collectors.joining())
                + Report.incomplete(cost.totals())
                        .map(warning -> warning + "\n")
                        .orElse("") + "With only the plan and its fallbacks, everything ran in "
                + SimulationResult.percent(risk.allRan())
                + " of " + Words.count(risk.trials(), "trial")
                + (risk.allOnTimeIsUnknown()
                        ? ". Whether it is all on time is unknown"
                        : ", and was on time in " + risk.allOnTimeText())
                + ".\n" + shortfall;
    }

    private static String atRisk(SimulationResult risk) {
        List<WorkAtRisk> atRisk = risk.atRisk();
        TextTable table = new TextTable(1, 2, 3);
        table.row("Work at risk", "Not done", "Late", "GPU-hours missed", "Why, or the next way and how often");
        for (WorkAtRisk work : atRisk) {

            table.row(work.workload().title(), work.notDoneText(), work.lateText(), work.gpuHoursText(), work.remark());
        }
        return atRisk.isEmpty() ? "" : "\n" + table;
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
                    outcome.onTimeText(),
                    chain.planned().option().title(),
                    chain.planned().offering().region(),
                    chain.chance().asChance(),
                    chain.plannedCost(evaluation.schedule(), evaluation.ledger())
                            .whole(),
                    chain.decideBy(inputs)
                            .map(last -> Dates.day(last, inputs.zone()))
                            .orElse(""),
                    "");
            for (FallbackStep step : chain.isFinished() ? List.<FallbackStep>of() : chain.steps()) {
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
                String change = extra.adds().isUnknown() ? "an unknown amount" : ScenarioResult.signed(extra.adds());
                sentences.append(" Step " + step.number() + " changes the cost by " + change + ". " + extra.why());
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
        table.row("What matters most", "Moved", "Mean cost", "All on time");
        swings.forEach(swing -> table.row(
                swing.input().label(), swing.input().range(), swing.fullCost().signed(), swing.allOnTimeText()));
        return swings.isEmpty() ? "" : "\n" + table;
    }
}
