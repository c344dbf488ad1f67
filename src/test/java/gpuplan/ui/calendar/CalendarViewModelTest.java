package gpuplan.ui.calendar;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.SPOT;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.DateScale;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.geometry.LaneLayoutModel;
import gpuplan.ui.calendar.geometry.Patch;
import gpuplan.ui.calendar.geometry.ScenarioChange;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.geometry.Zoom;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.Selection;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CalendarViewModelTest {
    private static final String ON_SPOT = h100s("a", 8, 10, runs(run(SPOT, "02-01T00:00")));
    private static final String ON_AZURE = h100s("b", 8, 10, runs(run(AZURE, "03-01T00:00")));

    private static CalendarViewModel showing(Evaluation evaluation) {
        CalendarViewModel model = new CalendarViewModel(evaluation, () -> {});
        model.resize(1200, 600, 0);
        return model;
    }

    private static List<String> laneOptions(CalendarViewModel model) {
        return model.layout().lanes().stream().map(lane -> lane.option().id()).toList();
    }

    /** Sixty runs at once take a row each. The first starts when it is told to. */
    private static Evaluation crowd(String firstStart) {
        return evaluate(workloads(IntStream.range(0, 60)
                .mapToObj(index -> h100s("w" + index, 8, 10, runs(run(SPOT, index == 0 ? firstStart : "03-01T00:00"))))
                .toArray(String[]::new)));
    }

    private static boolean showsSelection(CalendarViewModel model) {
        model.revealSelection();
        Frame frame = model.frame();
        Bar bar = model.selectedBar().orElseThrow();
        return frame.isOverLanes(frame.y(bar.middle()))
                && bar.window().overlaps(frame.axis().visible());
    }

    @Test
    void aLaneStaysWhenItsLastRunIsTakenOffUntilEmptyLanesAreHidden() {
        CalendarViewModel model = showing(evaluate(workloads(ON_SPOT, ON_AZURE)));
        model.show(evaluate(workloads(h100s("a", 8, 10), ON_AZURE)));
        assertThat(laneOptions(model)).hasSize(2).contains("aws-spot");

        model.changeLanes(LaneLayoutModel::hideEmpty);
        assertThat(laneOptions(model)).hasSize(1).doesNotContain("aws-spot");
    }

    @Test
    void aProviderHasALaneFromWhenItIsAddedOrTurnedOnUntilItGoes() {
        CalendarViewModel model = showing(evaluate());
        Evaluation added = evaluate(
                "'clouds':['aws','coreweave']",
                "'providers':[{'id':'acme','machines':[{'machine':'hgx','accelerator':'H100','gpus':8}]}]");
        model.show(added);
        model.changeLanes(lanes -> lanes.welcomeProviders(added));
        assertThat(model.layout().lanes())
                .extracting(lane -> lane.option().id() + " " + lane.offering().machine())
                .containsExactly("acme-contract hgx", "coreweave-on-demand hgx-h100");

        model.show(evaluate());
        assertThat(laneOptions(model)).isEmpty();
    }

    @Test
    void undoingAWholePlanLeavesNoLanes() {
        CalendarViewModel model = showing(evaluate(workloads(ON_SPOT, ON_AZURE)));
        model.show(evaluate(workloads(h100s("a", 8, 10), h100s("b", 8, 10))));
        assertThat(laneOptions(model)).isEmpty();
    }

    @Test
    void onlyAYoungPlanGetsLanesToStartFrom() {
        CalendarViewModel young = showing(evaluate());
        young.changeLanes(lanes -> lanes.suggestLanes(evaluate()));
        assertThat(laneOptions(young))
                .contains("aws-capacity-block", "aws-on-demand", "gcp-calendar")
                .doesNotContain("aws-spot");

        CalendarViewModel grown = showing(crowd("03-01T00:00"));
        grown.changeLanes(lanes -> lanes.suggestLanes(crowd("03-01T00:00")));
        assertThat(laneOptions(grown)).containsExactly("aws-spot");
    }

    @Test
    void theViewGoesWithTheSelectionWhenAnEditPacksItIntoAnotherRow() {
        CalendarViewModel model = showing(crowd("03-01T00:00"));
        model.select(Optional.of(Selection.of("w0")));
        assertThat(showsSelection(model)).isTrue();
        assertThat(model.frame().scroll()).isZero();

        // A day later it starts after all the others, and so comes last in its lane.
        model.show(crowd("03-02T00:00"));
        assertThat(showsSelection(model)).isTrue();
        assertThat(model.frame().scroll()).isGreaterThan(1000);

        model.show(crowd("03-01T00:00"));
        assertThat(showsSelection(model)).isTrue();
    }

    @Test
    void theViewStaysWhereTheUserHasScrolledOrPannedTo() {
        CalendarViewModel model = showing(crowd("03-01T00:00"));
        model.select(Optional.of(Selection.of("w0")));
        model.scrollBy(500);
        model.show(crowd("03-01T00:00"));
        assertThat(showsSelection(model)).isFalse();
        assertThat(model.frame().scroll()).isEqualTo(500);

        model.scrollBy(-500);
        model.zoomTo(Zoom.WEEK);
        assertThat(showsSelection(model)).isTrue();
        model.page(1);
        assertThat(showsSelection(model)).isFalse();

        model.select(Optional.of(Selection.of("w59")));
        assertThat(showsSelection(model)).isTrue();
    }

    @Test
    void unfoldingAProviderLeavesItsHeadingUnderThePointer() {
        CalendarViewModel model = showing(crowd("03-01T00:00"));
        CalendarLayout.Group aws = model.layout().groups().get(0);
        model.scrollBy(10);
        model.changeLanes(lanes -> lanes.toggle(aws.provider()));
        model.resize(1200, 600, 0);
        assertThat(model.frame().scroll()).isZero();

        model.changeLanes(lanes -> lanes.toggle(aws.provider()));
        assertThat(model.frame().scroll()).isZero();
    }

    @Test
    void theFirstAcceleratorWaitsAtTheFootUntilScrollingReachesIt() {
        CalendarViewModel model = showing(crowd("03-01T00:00"));
        Frame top = model.frame();
        assertThat(top.coverageAt(600, 590).orElseThrow().coverage().accelerator())
                .isEqualTo("H100");
        assertThat(top.laneAt(600, 590)).isEmpty();
        assertThat(top.isOverCoverageHeading(top.lanesBottom())).isTrue();
        assertThat(top.coverageAt(600, top.lanesBottom() - 1)).isEmpty();

        model.scrollTo(model.layout().coverageTop());
        Frame end = model.frame();
        assertThat(end.y(end.layout().lanes().get(0).bottom())).isEqualTo(end.lanesBottom());
        assertThat(end.coverageAt(600, 590)).isPresent();
    }

    @Test
    void anEditPacksOnlyTheLanesThatItTouches() {
        CalendarViewModel model = showing(evaluate(workloads(ON_SPOT, ON_AZURE)));
        List<Lane> before = model.layout().lanes();
        Evaluation renamed =
                evaluate(workloads(ON_SPOT, h100s("b", 8, 10, "'name':'B'", runs(run(AZURE, "03-01T00:00")))));
        model.show(renamed);
        assertThat(model.layout().lanes().get(0)).isSameAs(before.get(0));
        assertThat(model.layout().lanes().get(1).lone().get(0).workload().title())
                .isEqualTo("B");

        model.show(evaluate(workloads(ON_SPOT, ON_AZURE, ON_SPOT.replace("'a'", "'c'"))));
        List<Lane> grown = model.layout().lanes();
        assertThat(grown.get(1).top()).isEqualTo(grown.get(0).bottom() + CalendarLayout.GROUP_HEIGHT);
    }

    @Test
    void aScenarioOutlinesOnlyTheRunsThatItChangesEachInItsOwnLane() {
        String pool = "{'id':'pool','kind':'batch','accelerator':'H100','gpus':16,'gpuHours':9000,%s}";
        Function<String, Evaluation> onAzure = size -> evaluate(workloads(pool.formatted(
                runs(run(SPOT, "02-01T00:00", "'gpus':8,'hours':100"), run(AZURE, "03-01T00:00", size)))));
        Evaluation planned = onAzure.apply("'gpus':8,'hours':36");
        CalendarLayout layout = showing(planned).layout();
        Function<Evaluation, Optional<ScenarioChange>> under =
                scenario -> ScenarioChange.of(planned.schedule().workload("pool"), scenario.schedule(), layout);
        Bar second = layout.bar("pool", 1).orElseThrow();

        ScenarioChange longer =
                under.apply(onAzure.apply("'gpus':8,'hours':60")).orElseThrow();
        assertThat(longer.words()).isEqualTo("pool ends 3 Mar");
        assertThat(longer.outlines())
                .containsExactly(new Patch(
                        Window.of(second.window().start(), Duration.ofHours(60)), second.top(), second.bottom()));
        assertThat(under.apply(onAzure.apply("'gpus':16,'hours':36"))
                        .orElseThrow()
                        .words())
                .isEqualTo("pool gets 288 more GPU-hours");
        assertThat(under.apply(planned)).isEmpty();
        assertThat(ScenarioChange.adding(evaluate(workloads(ON_SPOT)).schedule().workload("a"), layout)
                        .outlines())
                .extracting(Patch::window)
                .containsExactly(Window.of(at("02-01T00:00"), Duration.ofHours(10)));
        assertThat(under.apply(evaluate()).orElseThrow().removed()).hasSize(2);
    }

    @Test
    void aCloserViewOpensOnTodayOnceThePeriodHasBegun() {
        Instant today = at("02-10T00:00");
        CalendarViewModel model =
                showing(evaluateAt(today, plan(workloads(serving("s", 8, runs(run(ON_DEMAND, "01-01T00:00")))))));
        model.zoomTo(Zoom.WEEK);
        assertThat(model.frame().axis().visible().contains(today)).isTrue();

        model.zoomTo(Zoom.QUARTER);
        model.select(Optional.of(Selection.of("s")));
        model.zoomTo(Zoom.MONTH);
        assertThat(model.frame().axis().visible().contains(today)).isTrue();

        CalendarViewModel before = showing(evaluate());
        before.zoomTo(Zoom.WEEK);
        assertThat(before.frame().axis().visible().contains(at("01-07T00:00"))).isTrue();
    }

    @Test
    void aSidePanelMovesNothingToAnotherRow() {
        CalendarViewModel model =
                showing(evaluate(workloads(ON_SPOT, h100s("b", 8, 10, runs(run(SPOT, "03-02T00:00"))))));
        double top = model.layout().barsOf("a").get(0).top();
        assertThat(model.layout().barsOf("b").get(0).top()).isEqualTo(top);

        model.resize(892, 600, 308);
        assertThat(model.layout().barsOf("b").get(0).top()).isEqualTo(top);

        model.resize(892, 600, 0);
        assertThat(model.layout().barsOf("b").get(0).top())
                .as("in a window that narrow")
                .isGreaterThan(top);
    }

    @Test
    void threeYearsAreLabelledByQuarter() {
        Window years = new Window(at("01-01T00:00"), Instant.parse("2029-12-31T00:00:00Z"));
        DateScale scale = new DateScale(new TimeAxis(years, 200, 1200), ZoneOffset.UTC);

        assertThat(scale.ticks()).map(scale::labelOf).hasSize(12).startsWith("Jan", "Apr", "Jul", "Oct", "Jan");
    }

    @Test
    void dragsMoveInDaysOverAQuarterAndInHoursOverAWeek() {
        CalendarViewModel model = showing(evaluate());
        assertThat(model.grid().step()).isEqualTo(Duration.ofDays(1));
        model.zoomTo(Zoom.WEEK);
        assertThat(model.grid().step()).isEqualTo(Duration.ofHours(1));
    }

    @Test
    void theUpAndDownKeysReachTheNextLaneAndStopAtTheLast() {
        CalendarLayout layout = showing(evaluate(workloads(ON_SPOT, ON_AZURE))).layout();
        Bar upper = layout.barsOf("a").get(0);
        Bar lower = layout.barsOf("b").get(0);

        assertThat(layout.barBeyond(upper, 1)).contains(lower);
        assertThat(layout.barBeyond(lower, -1)).contains(upper);
        assertThat(layout.barBeyond(lower, 1)).isEmpty();
        assertThat(layout.lanesBeyond(lower, -1))
                .extracting(lane -> lane.option().id())
                .containsExactly("aws-spot");
        assertThat(layout.lanesBeyond(upper, -1)).isEmpty();
    }
}
