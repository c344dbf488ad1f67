package gpuplan.engine.schedule;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fileOf;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.read;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How pools, recurring jobs and ramps are laid out, billed and checked. A p5.48xlarge has 8 GPUs and costs $55.04 an hour. */
class DemandKindsTest {
    private static final String NIGHTLY = "'kind':'batch','repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':6}";
    private static final String RAMP = "'ramp':[{'from':'2027-02-15','gpus':32},{'from':'2027-03-15','gpus':64}]";

    private static String own(String id, int nodes, String start, String end) {
        return reservation(
                id,
                "'option':'own-capacity','machine':'hgx','region':'lab'",
                nodes,
                start,
                end,
                "'provider':'Lab','accelerator':'H100','status':'booked','fee':0,'gpus':" + 8 * nodes);
    }

    private static String pool(int gpuHours, String... more) {
        return "{'id':'pool','accelerator':'H100','minGpus':8,'gpus':64,'gpuHours':" + gpuHours + ","
                + String.join(",", more) + "}";
    }

    private static Finding finding(Evaluation evaluation, FindingCode code) {
        return evaluation.findings().stream()
                .filter(each -> each.code() == code)
                .findFirst()
                .orElseThrow();
    }

    private static Evaluation fixed(Evaluation evaluation, FindingCode code) {
        return evaluateAt(
                evaluation.now(), finding(evaluation, code).fix().edit().get().applyTo(evaluation.plan()));
    }

    @Test
    void aSeriesHasOneLedgerRowForEachMonth() {
        Evaluation evaluation = evaluate(workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00")))));

        assertThat(evaluation.ledger().rows().stream().map(LedgerRow::arithmetic))
                .containsExactly("124 node-hours × $55.04", "112 node-hours × $55.04", "124 node-hours × $55.04");
    }

    @Test
    void aRunTakesTheOccurrencesUpToTheNextRuns() {
        Evaluation evaluation = evaluate(
                reservations(own("lab", 1, "01-01T00:00", "02-01T00:00")),
                workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "02-01T03:30"), run("lab", "01-01T02:00")))));

        assertThat(errors(evaluation)).isEmpty();
        // February and March: 59 nights × 4 h × 55.04.
        assertThat(evaluation.totals().expensed().exact()).isEqualTo("$12,989.44");
        assertThat(evaluation.schedule().workload("w").run(0).orElseThrow().end())
                .isEqualTo(at("03-31T07:30"));
    }

    @Test
    void occurrencesBeforeTheFirstRunAreWorkLeftUntilTheyHavePassed() {
        Plan plan = plan(workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-11T02:00")))));

        assertThat(finding(evaluate(plan), FindingCode.WORK_LEFT).message())
                .contains("10 occurrences from 1 Jan", "320 GPU-hours");
        assertThat(errors(evaluateAt(at("01-10T04:01"), plan))).isEmpty();
    }

    @Test
    void aSeriesKeepsItsLocalTimeWhenTheClocksChange() {
        Evaluation evaluation = evaluate(
                "'timeZone':'America/New_York'",
                workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T07:00")))));

        // 02:00 does not exist on 14 March, so that night starts at 03:00, which is 07:00 UTC.
        assertThat(evaluation.schedule().runs().findFirst().orElseThrow().stretches().stream()
                        .map(Window::start))
                .hasSize(90)
                .containsSequence(at("03-13T07:00"), at("03-14T07:00"), at("03-15T06:00"));
        assertThat(errors(evaluation)).isEmpty();
    }

    @Test
    void aLateSeriesIsMendedFromNowOn() {
        Evaluation late = evaluateAt(
                at("01-10T12:00"), plan(workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T05:00"))))));

        Evaluation mended = fixed(late, FindingCode.MISSES_DEADLINE);

        assertThat(errors(mended)).isEmpty();
        assertThat(mended.schedule()
                        .runs()
                        .flatMap(run -> run.stretches().stream())
                        .map(Window::start))
                .hasSize(90)
                .containsSequence(at("01-10T05:00"), at("01-11T02:00"));
    }

    @Test
    void aSeriesThatOutlastsItsReservationKeepsWhatFits() {
        Evaluation evaluation = evaluate(
                reservations(own("lab", 1, "01-01T00:00", "02-01T00:00")),
                workloads(h100s("w", 8, 4, NIGHTLY, runs(run("lab", "01-01T02:00")))));

        assertThat(finding(evaluation, FindingCode.OUTSIDE_RESERVATION).message())
                .contains("59 occurrences outside");
        assertThat(fixed(evaluation, FindingCode.OUTSIDE_RESERVATION)
                        .schedule()
                        .workload("w")
                        .gpuHoursLeft())
                .isEqualByComparingTo("1888");
    }

    @Test
    void stoppingASeriesKeepsTheNightsThatHaveBegun() {
        Instant now = at("01-10T03:00");
        Evaluation running =
                evaluateAt(now, plan(workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00"))))));

        Plan stopped = running.schedule().workload("w").stoppedAt(now).applyTo(running.plan());

        assertThat(evaluateAt(now, read(fileOf(stopped))).totals().expensed().exact())
                .isEqualTo("$2,201.60");
    }

    @Test
    void twoSeriesAtDifferentHoursShareOneQuota() {
        String noon = "'repeats':{'rule':'FREQ=DAILY','at':'12:00'}";
        Evaluation evaluation = evaluate(
                "'quotas':[{'option':'aws-on-demand','region':'us-east-2','accelerator':'H100','gpus':8}]",
                workloads(
                        h100s("night", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00"))),
                        h100s("day", 8, 4, noon, runs(run(ON_DEMAND, "01-01T12:00")))));

        assertThat(errors(evaluation)).isEmpty();
    }

    @Test
    void aServicesRunsFillInTheOrderListed() {
        String reserved = run("lab", "01-01T00:00", "'gpus':32");
        String onDemand = run(VIRGINIA, "01-01T00:00", "'gpus':32");
        String lab = reservations(own("lab", 4, "01-01T00:00", "04-01T00:00"));

        // Only the last 17 days overflow: 4 nodes × 408 h × 55.04.
        assertThat(evaluate(lab, workloads(serving("w", 16, RAMP, runs(reserved, onDemand))))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$89,825.28");
        // (2 nodes × 45 days + 4 nodes × 45 days) × 24 h × 55.04.
        assertThat(evaluate(lab, workloads(serving("w", 16, RAMP, runs(onDemand, reserved))))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$356,659.20");
    }

    @Test
    void overflowMayStartWhenItIsNeededAndAServiceMayMove() {
        Evaluation evaluation = evaluate(
                reservations(own("a", 2, "01-01T00:00", "02-15T00:00"), own("b", 4, "02-15T00:00", "04-01T00:00")),
                workloads(serving(
                        "w",
                        16,
                        RAMP,
                        runs(
                                run("a", "01-01T00:00", "'hours':1080"),
                                run("b", "02-15T00:00", "'gpus':32"),
                                run(VIRGINIA, "03-15T00:00")))));

        assertThat(errors(evaluation)).isEmpty();
        assertThat(evaluation.totals().expensed().exact()).isEqualTo("$89,825.28");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
 16 | 32 | 'notes':'The overflow has nothing to supply'
 32 | 16 | 'shape':{'floorGpus':16,'peakFrom':8,'peakTo':20}
 """)
    void stoppingBaseAndOverflowKeepsWhatEachHasSupplied(int gpus, int base, String more) {
        Instant now = at("01-11T00:00");
        Evaluation running = evaluateAt(
                now,
                plan(workloads(serving(
                        "w",
                        gpus,
                        more,
                        runs(
                                run(ON_DEMAND, "01-01T00:00", "'gpus':" + base),
                                run(VIRGINIA, "01-01T00:00", "'gpus':32"))))));

        Evaluation stopped =
                evaluateAt(now, running.schedule().workload("w").stoppedAt(now).applyTo(running.plan()));

        // 2 nodes for 240 h, and with the shape 2 more for 120 h, at 55.04.
        assertThat(stopped.totals().expensed().exact()).isEqualTo(gpus == 16 ? "$26,419.20" : "$39,628.80");
    }

    @Test
    void aRampThatOutgrowsItsRunsSaysWhenAndByHowMuch() {
        Evaluation evaluation =
                evaluate(workloads(serving("w", 16, RAMP, runs(run(VIRGINIA, "01-01T00:00", "'gpus':32")))));

        assertThat(finding(evaluation, FindingCode.WRONG_GPU_COUNT).message())
                .isEqualTo("w needs 64 GPUs at once from 15 Mar, but its runs give it 32.");
        // 32 GPUs × 17 days × 24 h.
        assertThat(evaluation.schedule().workload("w").gpuHoursLeft()).isEqualByComparingTo("13056");
    }

    @Test
    void aRampThatOutgrowsItsReservationOverflowsInOneClick() {
        Evaluation overfull = evaluateAt(
                at("02-20T09:00"),
                plan(
                        reservations(own("lab", 4, "01-01T00:00", "04-01T00:00")),
                        workloads(
                                serving("w", 16, RAMP, "'clouds':['own','azure']", runs(run("lab", "01-01T00:00"))))));

        Evaluation mended = fixed(overfull, FindingCode.RESERVATION_OVERFULL);

        assertThat(errors(mended)).isEmpty();
        // Only the 32 GPUs above the reservation are bought, for 17 days.
        assertThat(mended.schedule()
                        .runs()
                        .filter(run -> !"own-capacity".equals(run.offering().option()))
                        .map(run -> Load.hoursOf(run.demand()).intValueExact()))
                .containsExactly(13_056);
    }

    @Test
    void theFixForAnUnplacedPoolUsesIdleTimeBeforeItBuys() {
        Evaluation placed = fixed(
                evaluate(reservations(own("lab", 1, "01-01T00:00", "01-11T00:00")), workloads(pool(5000, runs()))),
                FindingCode.UNPLACED);

        assertThat(errors(placed)).isEmpty();
        // 8 GPUs × 240 h.
        assertThat(Load.hoursOf(
                        placed.schedule().demandOn(placed.schedule().supply().reservation("lab"))))
                .isEqualByComparingTo("1920");
    }

    @Test
    void aFloorGrowsWithItsRampRoundedUp() {
        Evaluation evaluation = evaluate(workloads(serving(
                "w",
                16,
                "'shape':{'floorGpus':7,'peakFrom':8,'peakTo':20},'ramp':[{'from':'2027-03-01','gpus':20}]",
                runs(run(VIRGINIA, "01-01T00:00")))));

        // 59 days of 1 and 2 nodes, then 31 days of 9 GPUs (2 nodes) and 20 (3 nodes), 12 h of each: 3,984 × 55.04.
        assertThat(evaluation.totals().expensed().exact()).isEqualTo("$219,279.36");
    }

    @Test
    void aPoolsRunsCountByWidthHoursAndSpeed() {
        String h200 = "'option':'aws-on-demand','machine':'p5en.48xlarge','region':'us-east-2'";
        Evaluation evaluation = evaluate(workloads(pool(
                5000,
                "'priority':'could','alsoRunsOn':['H200'],'speeds':{'H200':1.5}",
                runs(
                        run(ON_DEMAND, "02-01T00:00", "'gpus':16,'hours':100"),
                        run(h200, "02-02T00:00", "'gpus':8,'hours':200")))));

        Finding left = finding(evaluation, FindingCode.WORK_LEFT);
        assertThat(left.message()).isEqualTo("pool has 1,000 of its 5,000 GPU-hours that no run covers.");
        assertThat(left.severity()).isEqualTo(Severity.WARNING);
        assertThat(errors(evaluation)).isEmpty();
    }

    @Test
    void aPoolsRunWithNoHoursDoesWhatTheOthersLeave() {
        Evaluation evaluation = evaluate(workloads(pool(
                4000,
                runs(
                        run(ON_DEMAND, "02-01T00:00", "'gpus':16"),
                        run(VIRGINIA, "03-01T00:00", "'gpus':8,'hours':100")))));

        assertThat(evaluation.schedule().workload("pool").run(0).orElseThrow().runningTime())
                .hasHours(200);
        assertThat(errors(evaluation)).isEmpty();
    }

    @Test
    void aPoolsRunMayNotBeNarrowerThanItsFewestGpus() {
        assertThat(errors(evaluate(workloads(pool(400, runs(run(ON_DEMAND, "02-01T00:00", "'gpus':4,'hours':100")))))))
                .containsExactly("wrong-gpu-count pool");
    }

    @Test
    void aJobsRunsSideBySideMustEndTogether() {
        Evaluation evaluation = evaluate(workloads(h100s(
                "w",
                16,
                100,
                "'kind':'batch'",
                runs(
                        run(ON_DEMAND, "02-01T00:00", "'gpus':8,'hours':50"),
                        run(ON_DEMAND, "02-01T00:00", "'gpus':8,'hours':150")))));

        assertThat(errors(evaluation)).containsExactly("wrong-gpu-count w");
    }

    @Test
    void aReservationOfUnknownZoneMayJoinEachClusterOfItsRegion() {
        Evaluation evaluation = evaluate(reservations(
                reservation("a", BLOCK, 1, "02-01T11:30", "02-02T11:30", "'zone':'us-east-2a'"),
                reservation("b", BLOCK, 1, "02-01T11:30", "02-02T11:30", "'zone':'us-east-2b'"),
                reservation("either", HELD, 1, "02-01T11:30", "02-02T11:30"),
                reservation("far", CALENDAR, 1, "02-01T11:30", "02-02T11:30")));

        assertThat(evaluation.schedule().supply().clusters().stream()
                        .map(cluster -> cluster.members().stream()
                                .map(ResolvedReservation::id)
                                .toList()
                                .toString()))
                .containsExactly("[a, either]", "[b, either]");
    }
}
