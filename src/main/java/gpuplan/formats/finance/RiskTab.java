package gpuplan.formats.finance;

import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.risk.WorkAtRisk;
import gpuplan.formats.finance.Tab.Column;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** The workbook's simulated figures: the cost of getting all the work done, and the work that is at risk. */
final class RiskTab {
    private RiskTab() {}

    /** The Summary sheet's section. */
    static void summarize(Tab tab, Report report) {
        SimulationResult risk = report.risk().orElse(null);
        if (risk == null) {
            return;
        }
        FullCost cost = risk.fullCost();
        tab.section(FullCost.NAME + report.afterCredits());
        tab.explained(
                "Likely (P50)", cost.p50(), "Half of the trials cost no more. A refusal is paid for by the next way.");
        tab.explained("High (P90)", cost.p90(), "9 in 10 trials cost no more. Overruns are paid for too.");
        cost.overBudgetText()
                .ifPresent(chance -> tab.explained("Chance of going over budget", Words.capitalized(chance), ""));
        tab.explained(
                "Chance that all is on time",
                risk.allOnTimeIsUnknown() ? SimulationResult.UNKNOWN : chance(risk.allOnTime()),
                "With only the plan and its fallbacks. The Risk sheet lists the work.");
        cost.notes().forEach(tab::note);
        tab.note(basis(risk));
    }

    static void write(Book book, Report report) {
        SimulationResult risk = report.risk().orElse(null);
        if (risk == null) {
            return;
        }
        List<Column<WorkAtRisk>> columns = List.of(
                new Column<>("Workload", 30, work -> work.workload().title()),
                new Column<>("Team", 16, work -> work.workload().team()),
                new Column<>(
                        ">Chance not done",
                        13,
                        work -> work.inDoubt() ? SimulationResult.UNKNOWN : chance(work.notDone())),
                new Column<>(
                        ">Chance late", 13, work -> work.inDoubt() ? SimulationResult.UNKNOWN : chance(work.late())),
                new Column<>(">GPU-hours to come", 15, work -> gpuHours(work.gpuHours())),
                new Column<>(
                        ">GPU-hours missed, on average",
                        17,
                        work -> work.inDoubt() ? SimulationResult.UNKNOWN : gpuHours(work.gpuHoursMissed())),
                new Column<>("Why, or the next way and how often", 64, WorkAtRisk::remark));
        Tab tab = book.addFitting("Risk", columns);
        tab.title("Work that may not get done, or not on time", report.subtitle());
        tab.note("With only the plan and its fallbacks. " + basis(risk));
        tab.skip();
        List<WorkAtRisk> atRisk = risk.atRisk();
        tab.table(columns, atRisk);
        if (atRisk.isEmpty()) {
            tab.note("All the work was on time in every trial.");
        }
    }

    private static String basis(SimulationResult risk) {
        return "Simulated over " + Words.count(risk.trials(), "trial") + " on the plan's assumptions, not measured.";
    }

    private static Tab.Formatted chance(double share) {
        return new Tab.Formatted(BigDecimal.valueOf(share).setScale(4, RoundingMode.HALF_UP), "0.0%");
    }

    private static Tab.Formatted gpuHours(double amount) {
        return new Tab.Formatted(BigDecimal.valueOf(Math.round(amount)), "#,##0");
    }
}
