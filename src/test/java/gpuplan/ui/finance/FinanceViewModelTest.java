package gpuplan.ui.finance;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.ledger.LedgerQuery;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.SpendCurve;
import gpuplan.ui.finance.SummaryViewModel.Column;
import gpuplan.ui.finance.SummaryViewModel.Group;
import gpuplan.ui.finance.SummaryViewModel.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A node costs $55.04 an hour: Big has 200 h in February, and Small 10 h in March. */
class FinanceViewModelTest {
    private static final String TWO_TEAMS = workloads(
            h100s(
                    "big",
                    8,
                    200,
                    "'name':'Big','team':'Vision','costCenter':'Research'",
                    runs(run(ON_DEMAND, "02-01T00:00"))),
            h100s("small", 8, 10, "'name':'Small','team':'Speech'", runs(run(ON_DEMAND, "03-01T00:00"))));

    private static FinanceViewModel model(String... fields) {
        Evaluation evaluation = evaluate(fields);
        return new FinanceViewModel(() -> evaluation);
    }

    private static List<String> texts(SummaryViewModel summary, int group, int column) {
        return summary.lines().stream()
                .map(summary.groups().get(group).columns().get(column).text())
                .toList();
    }

    @Test
    void theSummaryHasTheTotalFirstAndBudgetsOnlyByCostCenter() {
        FinanceViewModel model = model(TWO_TEAMS, "'budgets':{'Research':12000}");
        SummaryViewModel summary = model.summary();
        assertThat(summary.lines()).extracting(Line::name).containsExactly("Total", "Research", "No cost center");
        assertThat(summary.groups())
                .extracting(Group::heading)
                .containsExactly("In the quarter", "Jan 2027", "Feb 2027", "Mar 2027");
        assertThat(texts(summary, 0, 1)).containsExactly("$11,558", "$11,008", "$550");
        assertThat(texts(summary, 0, 2)).containsExactly("", "$12,000", "");
        assertThat(texts(summary, 3, 0)).containsExactly("$550", "–", "$550");
        model.groupBy(Dimension.TEAM);
        assertThat(model.summary().groups().get(0).columns())
                .extracting(Column::heading)
                .containsExactly("Billed", "Expensed");
    }

    @Test
    void thePeriodsMonthsComeBeforeThoseOutsideIt() {
        FinanceViewModel model = model(reservations("{'id':'held'," + Fixtures.HELD
                + ",'nodes':1,'start':'2026-11-05T00:00:00Z','end':'2027-04-20T00:00:00Z','status':'booked'}"));

        assertThat(model.summary().groups())
                .extracting(Group::heading)
                .containsExactly(
                        "In the quarter",
                        "Jan 2027",
                        "Feb 2027",
                        "Mar 2027",
                        "Before: Nov 2026",
                        "Before: Dec 2026",
                        "After: Apr 2027");
    }

    @Test
    void aFigureOpensItsRowsUntilTheGroupingChanges() {
        FinanceViewModel model = model(TWO_TEAMS);
        model.groupBy(Dimension.TEAM);
        SummaryViewModel summary = model.summary();
        Column expensedInMarch = summary.groups().get(3).columns().get(1);
        model.open(
                requireNonNull(expensedInMarch.behind()).apply(summary.lines().get(1)));
        assertThat(model.title()).isEqualTo("Speech, expensed in Mar 2027");
        assertThat(model.rows()).extracting(model::itemOf).containsExactly("Small");
        assertThat(model.sum().exact()).isEqualTo("$550.40");
        model.groupBy(Dimension.CLOUD);
        assertThat(model.title()).isEqualTo("Expensed in the quarter");
        assertThat(model.sum().exact()).isEqualTo("$11,558.40");
    }

    @Test
    void rowsSayWhatTheyAreFor() {
        FinanceViewModel model = model(
                reservations(reservation("block", BLOCK, 1, "02-01T11:30", "02-02T11:30")),
                workloads(h100s("job", 8, 10, "'name':'Job'", runs(run("block", "02-01T11:30")))),
                "'otherCosts':[{'id':'disk','monthly':5,'to':'2027-01-31'}]");
        model.open(LedgerQuery.expensedInAll("All", key -> true));
        assertThat(model.rows())
                .extracting(model::purposeOf)
                .containsExactly("Up-front fee", "Monthly cost", "Job", "Paid idle");
    }

    @Test
    void theSummaryGivesEachTotalBeforeAndAfterCredits() {
        FinanceViewModel model = model(
                TWO_TEAMS,
                "'credits':[{'id':'c','cloud':'aws','amount':11000,'expires':'2027-03-31'}]",
                "'spendCommitments':[{'id':'edp','cloud':'aws','amount':1000,'from':'2027-01-01','to':'2027-03-31'}]");
        SummaryViewModel summary = model.summary();
        assertThat(summary.lines())
                .extracting(Line::name)
                .startsWith("Before credits", "Credits", "Total after credits", "Of which shortfall", "Research");
        // $558.40 is left to pay after the credit, which is $441.60 short of the promise.
        assertThat(texts(summary, 0, 1)).startsWith("$12,000", "-$11,000", "$1,000", "$442", "$8");
        assertThat(model.remark()).isEqualTo("$12,000.00 before credits, less $11,000.00 of credits.");

        Column expensed = summary.groups().get(0).columns().get(1);
        model.open(requireNonNull(expensed.behind()).apply(summary.lines().get(1)));
        assertThat(model.rows()).extracting(model::purposeOf).containsExactly("Credit");
        model.open(requireNonNull(expensed.behind()).apply(summary.lines().get(3)));
        assertThat(model.inWords(model.rows().get(0))).contains("$1,000.00 promised - $558.40 in the plan = $441.60");
    }

    @Test
    void theCaptionSaysWhenTheBudgetRunsOut() {
        // $1,320.96 a day from 1 February passes $5,000 on the fourth day.
        Evaluation evaluation = evaluate(TWO_TEAMS, "'budget':5000");
        assertThat(new FinanceViewModel(() -> evaluation).caption(SpendCurve.of(evaluation)))
                .isEqualTo("The budget runs out on 4 Feb 2027.");
    }

    @Test
    void aMonthOfASeriesSaysHowManyRunsItIs() {
        Evaluation nightly = evaluate(workloads(h100s(
                "evals", 8, 4, "'repeats':{'rule':'FREQ=DAILY','at':'02:00'}", runs(run(ON_DEMAND, "01-01T02:00")))));
        FinanceViewModel months = new FinanceViewModel(() -> nightly);

        assertThat(months.rows()).hasSize(3);
        assertThat(months.notesOn(months.rows().get(1)))
                .containsExactly(
                        "evals needs 8 × H100 for 4 h, every night from 02:00. This row is for 28 runs, 1 Feb to 28 Feb.");
    }

    @Test
    void aPlanWithTeamsAndNoCostCentersOpensByTeam() {
        assertThat(new FinanceViewModel(() ->
                                Fixtures.evaluate(Fixtures.workloads(Fixtures.h100s("w", 8, 1, "'team':'Evals'"))))
                        .dimension())
                .isEqualTo(Dimension.TEAM);
        assertThat(new FinanceViewModel(() -> Fixtures.evaluate(
                                Fixtures.workloads(Fixtures.h100s("w", 8, 1, "'team':'Evals','costCenter':'Lab'"))))
                        .dimension())
                .isEqualTo(Dimension.COST_CENTER);
    }
}
