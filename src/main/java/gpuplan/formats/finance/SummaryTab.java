package gpuplan.formats.finance;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Summary;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.findings.Severity;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The workbook's first sheet: the headline figures, the budgets, and what is still open. */
final class SummaryTab {
    private static final int MOST_PROBLEMS = 50;

    private SummaryTab() {}

    static Tab addTo(Book book) {
        return book.add("Summary", List.of(32, 24, 22, 22, 26));
    }

    /** {@code headlines} has the formula of each headline figure. */
    static void write(Tab tab, Report report, List<String> headlines) {
        tab.portrait();
        tab.title(report.plan().name(), report.subtitle());
        tab.warning(report.caveat());
        tab.section("Headline figures" + report.afterCredits());
        List<Report.Figure> figures = Lists.concat(report.headlineFigures(), report.furtherFigures());
        int expensedRow = tab.lastRow() + 1;
        for (int index = 0; index < figures.size(); index++) {
            Report.Figure figure = figures.get(index);
            tab.explained(
                    figure.name(),
                    Amount.of(figure.amount()).from(index < headlines.size() ? headlines.get(index) : ""),
                    (figure.credits() != null || figure.aside().isEmpty() ? "" : figure.aside() + ". ")
                            + figure.meaning());
        }
        if (report.totals().shortfall().signum() != 0) {
            tab.explained(
                    "Shortfall",
                    report.totals().shortfall(),
                    "Promised spend that is not reached. It is part of expensed and billed.");
        }
        Money budget = report.totals().budget();
        if (budget != null) {
            tab.explained(
                    "Budget",
                    budget,
                    "Compared with what is expensed in the " + report.period() + report.afterCredits() + ".");
            tab.explained(
                    "Budget left",
                    Amount.left(budget, report.totals().expensed())
                            .from("N(B" + tab.lastRow() + ")-N(B" + expensedRow + ")"),
                    "Before unplaced work, and before anything after the " + report.period() + ".");
        }
        RiskTab.summarize(tab, report);
        if (report.hasCredits()) {
            credits(tab, figures);
        }
        groups(tab, report);
        months(tab, report);
        problems(tab, report.problems());
    }

    private static void credits(Tab tab, List<Report.Figure> figures) {
        tab.section("Before and after credits");
        tab.header(List.of("Figure", ">" + Report.BEFORE_CREDITS, ">" + Report.PAID_BY_CREDITS, ">After credits"));
        for (Report.Figure figure : figures) {
            Money credits = figure.credits();
            if (credits != null) {
                tab.row(
                        figure.name(),
                        figure.amount().plus(Total.of(credits)),
                        credits,
                        Amount.of(figure.amount()).from("N(B#)-N(C#)"));
            }
        }
    }

    private static void groups(Tab tab, Report report) {
        Summary summary = report.summary();
        tab.section("In the " + report.period() + ", by "
                + Words.uncapitalized(summary.dimension().label()) + report.afterCredits());
        tab.header(List.of(summary.dimension().label(), ">Billed", ">Expensed", ">Budget", ">Budget left"));
        for (String group : report.groups()) {
            Summary.Cell cell = summary.cell(group, null);
            Money budget = report.budgetOf(group).orElse(null);
            tab.row(cellsOf(report.nameOf(group), cell.billedInPeriod(), cell.expensedInPeriod(), budget));
        }
        Totals totals = report.totals();
        tab.total(cellsOf("Whole plan", totals.billed(), totals.expensed(), totals.budget()));
    }

    private static Object[] cellsOf(String name, Total billed, Total expensed, @Nullable Money budget) {
        return new Object[] {
            name,
            billed,
            expensed,
            budget,
            budget == null ? null : Amount.left(budget, expensed).from("N(D#)-N(C#)")
        };
    }

    private static void months(Tab tab, Report report) {
        tab.section("By month" + report.afterCredits());
        tab.header(List.of(
                "Month",
                ">Billed",
                ">Expensed",
                ">Billed in the " + report.period(),
                ">Expensed in the " + report.period()));
        for (YearMonth month : report.summary().months()) {
            Summary.Cell cell = report.summary().cell(null, month);
            tab.row(month, cell.billed(), cell.expensed(), cell.billedInPeriod(), cell.expensedInPeriod());
        }
        Summary.Cell all = report.everything();
        tab.total("All months", all.billed(), all.expensed(), all.billedInPeriod(), all.expensedInPeriod());
        if (report.plan().handover() != null) {
            tab.note("Months before the " + report.period()
                    + " hold only the items that were carried over. The plan before this one has them whole.");
        }
    }

    private static void problems(Tab tab, List<Finding> problems) {
        tab.section("Open problems");
        if (problems.isEmpty()) {
            tab.note("The plan has no errors and no warnings.");
        }
        for (Finding finding : problems.subList(0, Math.min(MOST_PROBLEMS, problems.size()))) {
            if (finding.severity() == Severity.ERROR) {
                tab.warning("Error: " + finding.message());
            } else {
                tab.note("Warning: " + finding.message());
            }
        }
        if (problems.size() > MOST_PROBLEMS) {
            tab.note("And " + Words.number(problems.size() - (long) MOST_PROBLEMS) + " more.");
        }
    }
}
