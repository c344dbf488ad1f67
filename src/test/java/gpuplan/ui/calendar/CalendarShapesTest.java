package gpuplan.ui.calendar;

import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Coverage;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.Container;
import gpuplan.ui.calendar.geometry.CoverageLane;
import gpuplan.ui.calendar.geometry.Figure;
import gpuplan.ui.calendar.geometry.Zoom;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.calendar.words.BarText;
import gpuplan.ui.calendar.words.ReservationHeading;
import gpuplan.ui.calendar.words.WorkLabel;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shapes and words of each kind of work, with no window. */
class CalendarShapesTest {

    /** 32 GPUs for February, at $40 a node-hour. */
    private static final String FEBRUARY =
            reservation("r", CALENDAR, 4, "02-01T00:00", "03-01T00:00", "'status':'booked','rate':40");

    private static final String NIGHTLY = "'repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':6}";
    private static final String POOL = "{'id':'pool','kind':'batch','accelerator':'H100','gpus':32,'gpuHours':9000,";

    private CalendarViewModel model;

    private Frame show(String... fields) {
        model = new CalendarViewModel(evaluate(fields), () -> {});
        model.resize(1200, 900, 0);
        return model.frame();
    }

    private static List<Figure> figuresIn(Frame frame) {
        return frame.layout().lanes().stream()
                .flatMap(lane -> Stream.concat(
                        lane.containers().stream().flatMap(container -> container.figures().stream()),
                        lane.lone().stream()))
                .toList();
    }

    private static List<String> labelsIn(Frame frame) {
        return figuresIn(frame).stream()
                .map(figure -> WorkLabel.of(frame.evaluation(), figure.runs()))
                .map(label -> label.title() + ": " + label.details().get(0))
                .toList();
    }

    private static Window days(String from, String to) {
        return new Window(at(from + "T00:00"), at(to + "T00:00"));
    }

    @Test
    void aPoolsAdjoiningRunsAreOneShapeAndStillPickedOneByOne() {
        Frame frame = show(
                reservations(FEBRUARY),
                workloads(POOL
                        + runs(
                                run("r", "02-01T00:00", "'gpus':16,'hours':120"),
                                run("r", "02-06T00:00", "'gpus':32,'hours':120"),
                                run("r", "02-20T00:00", "'gpus':8,'hours':100"))
                        + "}"));

        assertThat(labelsIn(frame))
                .containsExactly("pool: 5,760 GPU-hours on 16 to 32 GPUs", "pool: 800 GPU-hours on 8 GPUs");
        assertThat(figuresIn(frame).get(0).rooms())
                .as("the lower half of both runs has room for a label")
                .anyMatch(room -> room.window().equals(days("02-01", "02-11")));
        Bar second = frame.layout().bar("pool", 1).orElseThrow();
        assertThat(frame.hitAt(frame.axis().x(at("02-08T00:00")), frame.y(second.middle())))
                .hasValueSatisfying(hit -> assertThat(hit.bar()).isEqualTo(second));
        assertThat(frame.hitAt(frame.axis().x(at("02-03T00:00")), frame.y(second.top() + 2)))
                .as("above the narrower run is idle time")
                .hasValueSatisfying(hit -> assertThat(hit.bar().id()).isEqualTo("r"));
    }

    @Test
    void aJobAcrossAClusterIsNumbered() {
        Frame frame = show(
                reservations(FEBRUARY, FEBRUARY.replace("'r'", "'s'")),
                workloads(h100s(
                        "Derisk",
                        64,
                        240,
                        runs(run("r", "02-03T00:00", "'gpus':32"), run("s", "02-03T00:00", "'gpus':32")))));

        assertThat(labelsIn(frame)).containsExactly("Derisk 1/2: 32 GPUs · 240 h", "Derisk 2/2: 32 GPUs · 240 h");
    }

    @Test
    void aSeriesIsOneRowWithACaptionInsideAReservationToo() {
        String february = "'earliestStart':'2027-02-01','deadline':'2027-02-28'";
        Frame frame = show(
                reservations(FEBRUARY),
                workloads(h100s("Evals", 8, 4, february, NIGHTLY, runs(run("r", "02-01T02:00")))));

        assertThat(labelsIn(frame))
                .as("28 × 4 h × $40")
                .containsExactly("Evals: 8 GPUs · 4 h each night · 28 runs · $4,480");
        assertThat(figuresIn(frame).get(0).caption()).isNotNull();
        assertThat(figuresIn(frame).get(0).silhouette().patches()).hasSize(28);
    }

    @Test
    void overflowIsDrawnOnlyWhereItSuppliesGpus() {
        String chat = serving(
                "Chat",
                16,
                "'earliestStart':'2027-02-01','deadline':'2027-02-28'",
                "'ramp':[{'from':'2027-02-08','gpus':32},{'from':'2027-02-22','gpus':48}]",
                runs(run("r", "02-01T00:00", "'gpus':32"), run(ON_DEMAND, "02-01T00:00", "'rate':50")));
        Frame frame = show(reservations(FEBRUARY), workloads(chat));

        assertThat(labelsIn(frame))
                .as("2 nodes × 168 h × $50")
                .containsExactlyInAnyOrder("Chat: 16 GPUs, rising to 32", "Chat overflow: 16 GPUs · $16,800");
        assertThat(frame.layout().bar("Chat", 1).orElseThrow().window()).isEqualTo(days("02-22", "03-01"));
        assertThat(labelsIn(show(reservations(FEBRUARY), workloads(chat.replace(":48", ":32")))))
                .hasSize(1);
    }

    @Test
    void aHeadingGivesGpusPriceAndShareUsed() {
        Frame frame = show(reservations(FEBRUARY), workloads(h100s("w", 16, 336, runs(run("r", "02-01T00:00")))));

        assertThat(ReservationHeading.of(
                                frame.evaluation(),
                                frame.evaluation().schedule().supply().reservation("r"))
                        .details())
                .as("4 × 672 h × $40, with half of the GPUs busy for half of the time")
                .startsWith("32 GPUs · 28 days · $107,520 · $5.00 a GPU-hour · 25% used");
    }

    @Test
    void idleTimeIsOneStretchUntilWorkFillsItForADay() {
        Frame frame = show(
                reservations(FEBRUARY),
                workloads(
                        h100s("long", 32, 120, runs(run("r", "02-06T00:00"))),
                        h100s("brief", 32, 6, runs(run("r", "02-20T00:00")))));

        List<Container.IdleStretch> idle =
                frame.idleIn(frame.layout().containerOf("r").orElseThrow());
        assertThat(idle)
                .extracting(Container.IdleStretch::window)
                .containsExactly(days("02-01", "02-06"), days("02-11", "03-01"));
        assertThat(BarText.describe(frame.evaluation(), idle.get(0))).startsWith("Idle here: 32 GPUs, 1 Feb");
    }

    @Test
    void eachAcceleratorHasALaneThatSaysWhereItsGpusAre() {
        Frame frame = show(
                reservations(FEBRUARY),
                workloads(
                        h100s("in", 24, 240, runs(run("r", "02-01T00:00"))),
                        h100s("out", 8, 240, runs(run(ON_DEMAND, "02-03T00:00"))),
                        POOL.replace("9000", "21600") + "'minGpus':8}",
                        h100s("other", 16, 4, NIGHTLY).replace("H100", "L4")));

        List<Coverage> coverage = frame.layout().coverageLanes().stream()
                .map(CoverageLane::coverage)
                .toList();
        assertThat(coverage).extracting(Coverage::accelerator).containsExactly("H100", "L4");
        assertThat(BarText.describe(coverage.get(0), at("02-05T00:00"), ZoneOffset.UTC))
                .as("the pool's 21,600 GPU-hours are 10 GPUs for the quarter's 2,160 h")
                .startsWith("H100: 32 held, 42 needed\n8 idle\n8 on pay-as-you-go\n10 for unplaced work\n3 Feb");
        assertThat(Load.hoursOf(coverage.get(1).needed().steps())).isEqualByComparingTo("5760");
    }

    @Test
    void theLineJoinsDailyPeaksOverAQuarterAndFollowsThemOverAMonth() {
        Frame quarter = show(workloads(serving("chat", 32, DAYTIME_PEAK, runs(run(ON_DEMAND, "01-01T00:00")))));
        assertThat(quarter.layout().coverageLanes().get(0).line())
                .extracting(Load.Step::count)
                .containsExactly(8L, 32L, 8L);

        model.zoomTo(Zoom.MONTH);
        assertThat(model.layout().coverageLanes().get(0).line()).hasSize(2 * 90 + 1);
    }
}
