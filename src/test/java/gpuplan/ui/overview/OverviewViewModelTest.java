package gpuplan.ui.overview;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.app.edits.EditResult;
import gpuplan.app.ledger.LedgerQuery;
import gpuplan.app.overview.BoughtAsPlanned;
import gpuplan.app.overview.FigureRows;
import gpuplan.app.overview.FillIdleAhead;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.status.Phase;
import gpuplan.engine.status.PlanStatus;
import gpuplan.engine.status.SpendLines;
import gpuplan.model.demand.Run;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.providers.Providers;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.overview.OutlookViewModel.End;
import gpuplan.ui.overview.OutlookViewModel.Point;
import gpuplan.ui.overview.OverviewViewModel.Tone;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OverviewViewModelTest {
    private static final String BOOKED = "'status':'booked','fee':9600,'purchased':'2026-12-20'";
    /** Each is 8 GPUs for 240 hours, at $40 an hour. */
    private static final String TWO_BLOCKS = reservations(
            reservation("feb", BLOCK, 1, "02-01T00:00", "02-11T00:00", BOOKED),
            reservation("mar", BLOCK, 1, "03-01T00:00", "03-11T00:00", BOOKED));

    private static OverviewViewModel on(String time, Plan plan) {
        return OverviewViewModel.of(PlanStatus.of(evaluateAt(at(time), plan), Map.of(), Providers::toolsOf));
    }

    private static String sum(OverviewViewModel model, LedgerQuery query) {
        Evaluation evaluation = model.status().evaluation();
        return Total.sum(evaluation.ledger().rows(), row -> query.amount().apply(evaluation, row))
                .exact();
    }

    @Test
    void theRowsBehindATileAreThePartOfTheLedgerThatItCounts() {
        OverviewViewModel model = on("02-05T00:00", plan(TWO_BLOCKS));
        FigureRows rows = new FigureRows(model.status());
        assertThat(sum(model, rows.forecast())).isEqualTo("$19,200.00");
        assertThat(sum(model, rows.spent().orElseThrow())).as("96 h").isEqualTo("$3,840.00");
        assertThat(sum(model, rows.idle())).as("144 h and 240 h").isEqualTo("$15,360.00");
    }

    @Test
    void beforeThePeriodTheSecondTileOpensWhatIsStillToBook() {
        Plan plan = plan(reservations(
                reservation("feb", BLOCK, 1, "02-01T11:30", "02-11T11:30", BOOKED),
                reservation("mar", BLOCK, 1, "03-01T11:30", "03-11T11:30", "'status':'quoted','fee':7000")));
        OverviewViewModel model = on("01-01T00:00", plan);
        assertThat(sum(model, new FigureRows(model.status()).spent().orElseThrow()))
                .isEqualTo("$7,000.00");
    }

    @Test
    void aPoolFillsSeveralReservationsAndDoesItsWorkOnce() {
        Plan plan = plan(
                TWO_BLOCKS, workloads("{'id':'pool','kind':'batch','accelerator':'H100','gpus':8,'gpuHours':2400}"));
        OverviewViewModel model = on("01-20T00:00", plan);
        assertThat(model.canFill()).isTrue();
        EditResult.Change change =
                (EditResult.Change) FillIdleAhead.of(model.status().evaluation().schedule());
        assertThat(change.news()).isEqualTo("pool takes 2,400 GPU-hours that were idle, in 2 reservations.");
        assertThat(on("01-20T00:00", change.edit().applyTo(plan))
                        .status()
                        .figures()
                        .idle()
                        .gpuHours())
                .isEqualByComparingTo("1440");
    }

    @Test
    void draftsWhoseStartHasPassedAreOneQuestionWithOneAnswer() {
        Plan plan = plan(
                reservations(
                        reservation("a", BLOCK, 1, "01-05T11:30", "01-06T11:30", "'fee':1000"),
                        reservation("b", BLOCK, 1, "02-01T11:30", "02-11T11:30", "'fee':7000"),
                        reservation("ahead", BLOCK, 1, "03-01T11:30", "03-02T11:30", "'fee':500")),
                workloads(h100s("w", 8, 200, runs(run("b", "02-01T11:30")))));
        PlanStatus asked = on("02-05T00:00", plan).status();
        assertThat(asked.headline()).endsWith("with 2 purchases to confirm");
        assertThat(asked.deadlines().get(0).badge()).isEqualTo("Unknown");
        assertThat(asked.unavoidable().note()).isEqualTo("Without the drafts in doubt");
        assertThat(asked.update())
                .contains("\"+ ?\" means incomplete: a draft", "$8,000: 2 drafts may have been bought.");

        PlanStatus answered = on(
                        "02-05T00:00",
                        new BoughtAsPlanned(asked.evaluation())
                                .fix()
                                .edit()
                                .get()
                                .applyTo(plan))
                .status();
        assertThat(List.of(
                        answered.forecast().amount().whole(),
                        answered.unavoidable().amount().whole(),
                        answered.unavoidable().note()))
                .containsExactly("$8,500", "$8,000", "$500 is still yours to decide");
    }

    @Test
    void idleTimeIsLeftForAJobThatCouldUseIt() {
        String job = h100s("job", 8, 100);
        assertThat(FillIdleAhead.isWantedByOtherWork(evaluateAt(at("01-20T00:00"), plan(TWO_BLOCKS, workloads(job)))
                        .schedule()))
                .isTrue();
        assertThat(FillIdleAhead.isWantedByOtherWork(evaluateAt(
                                at("01-20T00:00"), plan(TWO_BLOCKS, workloads(job.replace("H100", "B200"))))
                        .schedule()))
                .isFalse();
    }

    @Test
    void withNoPoolTheIdlestReservationMakesOneAndPastTimeCannotBeFilled() {
        Plan plan = plan(TWO_BLOCKS);
        EditResult.Change change = (EditResult.Change)
                FillIdleAhead.of(evaluateAt(at("02-05T00:00"), plan).schedule());
        assertThat(change.edit().applyTo(plan).workloads().get(0).runs())
                .extracting(Run::reservation)
                .containsOnly("mar");
        assertThat(on("03-20T00:00", plan).canFill()).isFalse();
    }

    @Test
    void theListIsShortUntilAllAreAskedForAndNothingIsGreenBeforeTheTrials() {
        String[] jobs = IntStream.range(0, 7)
                .mapToObj(job ->
                        h100s("job" + job, 8, 10, "'deadline':'2027-03-01'", runs(run(ON_DEMAND, "02-10T00:00"))))
                .toArray(String[]::new);
        OverviewViewModel model = on("01-20T00:00", plan(workloads(jobs)));
        assertThat(model.deadlines(false)).hasSize(5);
        assertThat(model.deadlines(true))
                .hasSize(7)
                .extracting(OverviewViewModel::toneOf)
                .containsOnly(Tone.PLAIN);
        assertThat(model.simulated(() -> false)).isEmpty();
        assertThat(model.day(LocalDate.of(2028, 2, 3))).isEqualTo("3 Feb 2028");
    }

    @Test
    void onlyBilledDaysAreDrawnAsActual() {
        SpendLines lines = new SpendLines(
                LocalDate.of(2027, 1, 1),
                List.of(10.0, 20.0, 30.0),
                2,
                1,
                false,
                List.of(9.0, 18.0, 35.0),
                null,
                List.of(),
                List.of());
        OutlookViewModel chart = new OutlookViewModel(lines, Phase.DURING, true, false);
        assertThat(chart.lines().get("actual")).containsExactly(new Point(0, 0), new Point(1, 10));
        assertThat(chart.lines().get("forecast")).containsExactly(new Point(1, 10), new Point(2, 20), new Point(3, 30));
        assertThat(chart.today()).hasValue(2);
        assertThat(chart.ends())
                .containsExactly(new End("approved", "Approved", 35, false), new End("forecast", "Forecast", 30, true));
        assertThat(chart.legend()).containsEntry("elapsed", "Bills, and the plan where there are none");
    }

    @Test
    void theNamesOfLinesThatEndTogetherAreMovedApart() {
        assertThat(OutlookViewModel.apart(new double[] {20, 21, 90}, 16, 100)).containsExactly(20, 36, 90);
        assertThat(OutlookViewModel.apart(new double[] {98, 99, 100}, 16, 100)).containsExactly(68, 84, 100);
    }

    @Test
    void largeAmountsAreRoundedWhereRoomIsShort() {
        assertThat(Charts.withRoundedAmounts("about $12,548,300 + ? of $999,600, $45,678 and $9,999"))
                .isEqualTo("about $12.5M + ? of $1M, $45.7k and $9,999");
    }
}
