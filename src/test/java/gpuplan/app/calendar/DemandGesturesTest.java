package gpuplan.app.calendar;

import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.app.edits.PlanImpact;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Gestures on pools, recurring jobs, services and jobs that span a cluster. */
class DemandGesturesTest {

    private static final SnapGrid DAYS = new SnapGrid(Duration.ofDays(1), ZoneOffset.UTC);
    private static final Offering ON_DEMAND_LANE = new Offering("aws-on-demand", "p5.48xlarge", "us-east-2");
    private static final Offering BLOCK_LANE = new Offering("aws-capacity-block", "p5.48xlarge", "us-east-2");

    /** 32 GPUs for the 672 hours of February. */
    private static final String FEBRUARY = reservation(
            "r", CALENDAR, 4, "02-01T00:00", "03-01T00:00", "'status':'booked','rate':40,'purchased':'2026-12-20'");

    private static final String NIGHTLY = "'kind':'batch','repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':6}";
    private static final String RAMP = "'ramp':[{'from':'2027-02-15','gpus':64}]";

    private Evaluation evaluation;

    private static String pool(String... runs) {
        return "{'id':'w','kind':'batch','accelerator':'H100','minGpus':8,'gpus':64,'gpuHours':30000," + runs(runs)
                + "}";
    }

    private void open(Instant now, String... fields) {
        evaluation = evaluateAt(now, plan(fields));
    }

    private ResolvedWorkload work() {
        return evaluation.schedule().workload("w");
    }

    private ResolvedReservation held(String id) {
        return evaluation.schedule().supply().reservation(id);
    }

    private DragRun fromTray() {
        return new DragRun(evaluation, DAYS, work());
    }

    private DragRun drag(int index) {
        return new DragRun(evaluation, DAYS, work().run(index).orElseThrow());
    }

    private ReshapeRun reshape(int index) {
        return new ReshapeRun(evaluation.schedule(), DAYS, work().run(index).orElseThrow());
    }

    /** Makes the edit, and gives its note. */
    private String drop(ProposedEdit proposal) {
        assertThat(proposal.edit()).as(proposal.note()).isNotNull();
        evaluation = evaluateAt(evaluation.now(), proposal.edit().applyTo(evaluation.plan()));
        return proposal.note();
    }

    @Test
    void aPoolFromTheTrayFillsAReservationAroundItsOtherWork() {
        open(NOW, reservations(FEBRUARY), workloads(pool(), h100s("job", 16, 100, runs(run("r", "02-10T00:00")))));

        assertThat(drop(fromTray().into(held("r"), at("02-20T00:00"))))
                .as("32 × 672 less 16 × 100, of 30,000")
                .endsWith("with 19,904 GPU-hours and leaves 10,096 to place");
        assertThat(evaluation.ledger().item("r").idle().exact()).isEqualTo("$0.00");
    }

    @Test
    void aPoolsRunMovesAndResizesByItself() {
        open(
                NOW,
                reservations(FEBRUARY),
                workloads(pool(
                        run("r", "02-01T00:00", "'gpus':16,'hours':48"),
                        run("r", "02-01T00:00", "'gpus':8,'hours':96"))));
        Run other = work().stated().runs().get(1);

        drop(drag(0).step(1));
        assertThat(drop(reshape(0).step(1))).isEqualTo("16 GPUs for 72 h: 1,152 GPU-hours");

        assertThat(work().run(0).orElseThrow().window()).isEqualTo(new Window(at("02-02T00:00"), at("02-05T00:00")));
        assertThat(work().stated().runs().get(1)).isEqualTo(other);
        assertThat(work().stated().gpuHours()).isEqualByComparingTo("30000");
    }

    @Test
    void aPoolsRunWithNoHoursDoesNotGrowIntoThePastWhenAnotherIsTakenOff() {
        open(
                at("02-10T00:00"),
                workloads(pool(
                        run(ON_DEMAND, "01-01T00:00", "'gpus':40"),
                        run(ON_DEMAND, "03-01T00:00", "'gpus':40,'hours':500"))));

        drop(reshape(1).unplace());

        assertThat(work().runs().get(0).runningTime())
                .as("30,000 less 40 × 500, on 40 GPUs")
                .isEqualTo(Duration.ofHours(250));
        assertThat(work().gpuHoursLeft()).isEqualByComparingTo("20000");
    }

    @Test
    void aMoveThatStrandsHoursDoesNotClaimToCostNothing() {
        open(NOW, reservations(FEBRUARY), workloads(h100s("w", 32, 240, runs(run("r", "02-19T00:00")))));

        ProposedEdit later = drag(0).step(1);

        assertThat(later.noteWith(PlanImpact.of(evaluation, later.edit()))).contains("change in cost unknown");
    }

    @Test
    void aJobThatIsTooWideSpansTheClusterAndItsPartsChangeTogether() {
        open(NOW, reservations(FEBRUARY, FEBRUARY.replace("'r'", "'s'")), workloads(h100s("w", 64, 240)));

        assertThat(drop(fromTray().into(held("s"), at("02-05T00:00")))).startsWith("Across ");
        drop(drag(1).step(1));
        drop(reshape(0).step(1));

        assertThat(work().runs())
                .hasSize(2)
                .allMatch(part -> part.gpus() == 32)
                .extracting(ResolvedRun::window)
                .containsOnly(new Window(at("02-06T00:00"), at("02-17T00:00")));
        assertThat(errors(evaluation)).isEmpty();

        drop(drag(0).onto(ON_DEMAND_LANE, at("02-06T00:00")));
        assertThat(work().stated().runs()).containsExactly(Run.on(ON_DEMAND_LANE, at("02-06T00:00")));
    }

    @Test
    void aSeriesMovesAsAWholeAndNoFurtherThanItsWindowsAllow() {
        open(NOW, workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00")))));

        assertThat(drop(drag(0).step(1))).isEqualTo("Every run starts at 03:00 from 1 Jan");
        drop(drag(0).onto(ON_DEMAND_LANE, drag(0).startAfter(at("02-01T00:00"), Duration.ofDays(9))));

        assertThat(work().runs().get(0).stretches())
                .hasSize(90)
                .allMatch(night -> night.start().atZone(ZoneOffset.UTC).getHour() == 4);
        assertThat(drag(0).step(1).note()).startsWith("It can move only within its windows");
    }

    @Test
    void aReservationTakesTheNightsThatItCoversAndTheOthersStay() {
        open(NOW, reservations(FEBRUARY), workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00")))));

        assertThat(drop(drag(0).into(held("r"), at("02-10T00:00")))).startsWith("28 runs in ");
        assertThat(work().runs()).extracting(run -> run.stretches().size()).containsExactly(31, 28, 31);
        assertThat(errors(evaluation)).isEmpty();

        drop(reshape(work().runs().get(1).index()).unplace());
        assertThat(work().workLeft()).as("January's run does not spread").isEqualTo(Duration.ofHours(28 * 4));
    }

    @Test
    void theEndOfASeriesCountsOccurrencesAndKeepsThoseThatHaveRun() {
        open(at("01-10T12:00"), workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00")))));

        assertThat(drop(reshape(0).resize(Duration.ofDays(-31)))).isEqualTo("59 runs, the last on 28 Feb");
        assertThat(drop(reshape(0).step(1))).isEqualTo("60 runs, the last on 1 Mar");
        assertThat(drop(reshape(0).resize(Duration.ofDays(-80)))).isEqualTo("10 runs, the last on 10 Jan");
    }

    @Test
    void aServiceDroppedOnASmallReservationBecomesItsBase() {
        open(NOW, reservations(FEBRUARY), workloads(serving("w", 16, RAMP, runs(run(ON_DEMAND, "01-01T00:00")))));

        assertThat(drop(drag(0).into(held("r"), at("02-10T00:00")))).contains("as a base of 32 GPUs");

        assertThat(errors(evaluation)).isEmpty();
        assertThat(Load.hoursOf(evaluation.schedule().demandOn(held("r"))))
                .as("16 GPUs for 14 days, and then 32")
                .isEqualByComparingTo("16128");
        assertThat(work().unmet()).isEmpty();
    }

    @Test
    void aServiceTakesASecondBaseThatIsJustLikeItsFirst() {
        String half = run("r", "02-01T00:00", "'gpus':16,'hours':672");
        open(NOW, reservations(FEBRUARY), workloads(serving("w", 32, runs(half, run(ON_DEMAND, "01-01T00:00")))));

        drop(drag(1).into(held("r"), at("02-10T00:00")));

        assertThat(Load.hoursOf(evaluation.schedule().demandOn(held("r"))))
                .as("32 GPUs for 672 h")
                .isEqualByComparingTo("21504");
        assertThat(work().unmet()).isEmpty();
    }

    @Test
    void aServiceFromTheTrayTakesABaseAndThenItsOverflow() {
        String february = "'earliestStart':'2027-02-01','deadline':'2027-02-28'";
        open(NOW, reservations(FEBRUARY), workloads(serving("w", 16, february, RAMP)));

        drop(fromTray().into(held("r"), at("02-10T00:00")));
        drop(fromTray().onto(ON_DEMAND_LANE, at("02-03T00:00")));

        assertThat(errors(evaluation)).isEmpty();
        assertThat(work().runs())
                .filteredOn(run -> run.reservation() == null)
                .flatExtracting(ResolvedRun::asked)
                .containsExactly(new Load.Step(new Window(at("02-15T00:00"), at("03-01T00:00")), 32));
    }

    @Test
    void noGestureChangesTheGpusThatWorkHasAlreadyHad() {
        int made = 0;
        List<String> rewritten = new ArrayList<>();
        for (int seed = 0; seed < Seeds.count(12); seed++) {
            evaluation = evaluateAt(at("02-10T03:00"), new RandomPlans(seed).withEveryKind());
            Map<String, List<Load.Step>> past = pastOf(evaluation.schedule());
            for (Supplier<ProposedEdit> gesture : everyGesture()) {
                try {
                    ProposedEdit proposal = gesture.get();
                    if (proposal.edit() != null) {
                        Schedule after = new Schedule(
                                evaluation.inputs().with(proposal.edit().applyTo(evaluation.plan())));
                        if (!pastOf(after).equals(past)) {
                            rewritten.add("Seed " + seed + ", " + proposal.itemId() + ": " + proposal.note());
                        }
                        made++;
                    }
                } catch (InvalidValueException beyondLimits) {
                    // The calendar shows this as a refusal.
                }
            }
        }
        assertThat(rewritten).isEmpty();
        assertThat(made).isGreaterThan(100);
    }

    private List<Supplier<ProposedEdit>> everyGesture() {
        List<Supplier<ProposedEdit>> gestures = new ArrayList<>();
        List<DragRun> drags = new ArrayList<>();
        for (ResolvedWorkload workload : evaluation.schedule().workloads()) {
            if (workload.hasWorkLeft()) {
                drags.add(new DragRun(evaluation, DAYS, workload));
            }
            for (ResolvedRun run : workload.runs()) {
                DragRun drag = new DragRun(evaluation, DAYS, run);
                ReshapeRun reshape = new ReshapeRun(evaluation.schedule(), DAYS, run);
                drags.add(drag);
                gestures.addAll(List.of(
                        () -> drag.step(1),
                        () -> drag.step(-1),
                        () -> drag.toLane(ON_DEMAND_LANE),
                        () -> reshape.step(1),
                        () -> reshape.step(-1),
                        reshape::unplace));
            }
        }
        for (DragRun drag : drags) {
            Instant start = drag.startAfter(at("02-14T00:00"), Duration.ofDays(2));
            gestures.addAll(List.of(() -> drag.onto(ON_DEMAND_LANE, start), () -> drag.onto(BLOCK_LANE, start)));
            evaluation.schedule().reservations().forEach(there -> gestures.add(() -> drag.into(there, start)));
        }
        return gestures;
    }

    /** Hours are stored to nine decimals, which can move an end by some microseconds. */
    private static Window toTheSecond(Window window) {
        return new Window(
                window.start().plusMillis(1).truncatedTo(ChronoUnit.SECONDS),
                window.end().plusMillis(1).truncatedTo(ChronoUnit.SECONDS));
    }

    /** By workload and offering, the GPUs that started runs had up to a minute ago. */
    private static Map<String, List<Load.Step>> pastOf(Schedule schedule) {
        Window before = new Window(Instant.EPOCH, schedule.now().minusSeconds(60));
        Map<String, Load> loads = new TreeMap<>();
        schedule.runs()
                .filter(run -> run.hasStarted(schedule.now()))
                .forEach(run -> run.demand()
                        .forEach(step -> loads.computeIfAbsent(
                                        run.workload().id() + " on " + run.offering(), any -> new Load())
                                .add(toTheSecond(step.window()).intersect(before), step.count())));
        Map<String, List<Load.Step>> past = new TreeMap<>();
        loads.forEach((key, load) -> past.put(key, Load.positive(load.steps())));
        past.values().removeIf(List::isEmpty);
        return past;
    }
}
