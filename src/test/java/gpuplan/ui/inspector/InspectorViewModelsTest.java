package gpuplan.ui.inspector;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.money.Total;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InspectorViewModelsTest {
    private static final String FORTNIGHT = reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-15T11:30"));
    private static final String WORK = workloads(h100s("w", 64, 300, runs(run("r", "02-01T11:30"))));

    private static CostViewModel costOf(String id, String... fields) {
        return new CostViewModel(evaluate(fields), Optional.empty(), id);
    }

    private static List<RunViewModel> runsAt(String now, String workload) {
        Schedule schedule = evaluateAt(at(now), plan(workloads(workload))).schedule();
        ResolvedWorkload resolved = schedule.workload("w");
        return resolved.runs().stream()
                .map(run -> new RunViewModel(schedule, resolved, run))
                .toList();
    }

    @Test
    void aReservationsPriceIsDividedBetweenItsWorkAndItsIdleTime() {
        CostViewModel cost = costOf("r", FORTNIGHT, WORK);

        assertThat(cost.workings).extracting(CostViewModel.Working::text).containsExactly("8 nodes × 336 h × $47.757");
        // 8 × 300 × 47.757, and 8 × 36 × 47.757 for 64 × 36 GPU-hours.
        assertThat(cost.remarks)
                .startsWith(Remark.fact("w", "$114,616.80"), Remark.fact("Paid idle, 2,304 GPU-h", "$13,754.02"));
        assertThat(cost.previewLabel).isEmpty();
    }

    @Test
    void aWorkloadBearsItsShareOfAReservationByGpuHours() {
        CostViewModel cost = costOf("w", FORTNIGHT, WORK);

        // 64 × 300 of 64 × 336.
        assertThat(cost.workings)
                .extracting(CostViewModel.Working::text)
                .containsExactly("19,200 ÷ 21,504 GPU-hours × $128,370.82");
        assertThat(cost.inAll.map(Total::exact)).contains("$114,616.80");
    }

    @Test
    void unplacedWorkHasAnEstimateAndNoTotal() {
        CostViewModel cost = costOf("w", workloads(h100s("w", 8, 100)));

        assertThat(cost.workings.get(0).label()).startsWith("Unplaced work, estimated as ");
        assertThat(cost.inAll).isEmpty();
        assertThat(costOf("w", workloads(h100s("w", 8, 5000))).remarks)
                .containsExactly(Remark.note("Unknown: nothing on sale can finish the unplaced work in time."));
    }

    @Test
    void aReservationShowsAPreviewOnlyIfTheDragChangesIt() {
        Evaluation planned = evaluate(FORTNIGHT, WORK);
        CostViewModel longer =
                new CostViewModel(planned, Optional.of(evaluate(FORTNIGHT.replace("02-15", "02-22"), WORK)), "r");

        assertThat(longer.previewLabel).isEqualTo("Previewing 21 days");
        assertThat(longer.workings)
                .extracting(CostViewModel.Working::text)
                .containsExactly("8 nodes × 504 h × $47.757");
        assertThat(longer.remarks).startsWith(Remark.fact("Before, 14 days", "$128,370.82"));
        assertThat(new CostViewModel(planned, Optional.of(evaluate(FORTNIGHT)), "r").previewLabel)
                .isEmpty();
    }

    @Test
    void aSavingsPlanThatCoversNothingLosesAllThatIsOwed() {
        List<Remark> remarks =
                costOf("c", commitments(commitment("c", "aws-compute-savings-plan", "'hourly':10"))).remarks;

        // 90 days × 24 h × $10.
        assertThat(remarks)
                .contains(
                        Remark.fact("Owed in the quarter", "$21,600.00"),
                        Remark.fact("Lost, against what is owed", "$21,600.00"),
                        Remark.note("It covers nothing in the quarter."));
    }

    @Test
    void onlyTheLatestRunToHaveBegunCanBeMarkedAsFinished() {
        String split = h100s(
                "w",
                8,
                400,
                "'checkpoints':true",
                runs(run(ON_DEMAND, "01-10T00:00", "'hours':150"), run(ON_DEMAND, "03-01T00:00")));

        assertThat(runsAt("01-05T00:00", split))
                .extracting(RunViewModel::canSetEnd)
                .containsExactly(false, false);
        assertThat(runsAt("01-20T00:00", split))
                .extracting(RunViewModel::canSetEnd)
                .containsExactly(true, false);
        assertThat(runsAt("03-02T00:00", split))
                .extracting(RunViewModel::canSetEnd)
                .containsExactly(false, true);
        assertThat(runsAt("01-05T00:00", split))
                .extracting(RunViewModel::canRecordProgress)
                .containsExactly(true, false);
        assertThat(runsAt("01-05T00:00", split).get(0).timing())
                .startsWith("150 h, until 16 Jan")
                .contains("06:00");
    }

    @Test
    void aSeriesIsOneEntryWithItsCount() {
        String nightly = h100s(
                "w",
                8,
                4,
                "'repeats':{'rule':'FREQ=DAILY','at':'02:00'}",
                runs(
                        run(ON_DEMAND, "01-01T02:00", "'occurrences':10"),
                        run(ON_DEMAND, "01-15T02:00", "'occurrences':20")));
        RunViewModel first = runsAt("01-18T00:00", nightly).get(0);

        assertThat(first.timing()).startsWith("10 runs × 8 GPUs × 4 h = 320 GPU-hours");
        assertThat(first.canRecordProgress() || first.canSetEnd()).isFalse();
        assertThat(new ProgressViewModel(first.schedule(), first.workload()).remarks())
                .startsWith(
                        Remark.fact("Placed", "30 of 90 runs"),
                        Remark.fact("Begun so far", "13 runs"),
                        Remark.fact("Missed", "4 runs"));
    }

    @Test
    void aPoolShowsWhatIsPlacedOfWhatIsWanted() {
        RunViewModel run = runsAt(
                        "01-02T00:00",
                        "{'id':'w','accelerator':'H100','gpuHours':4000,'gpus':64,"
                                + runs(run(ON_DEMAND, "01-01T00:00", "'gpus':16", "'hours':100")) + "}")
                .get(0);
        ProgressViewModel progress = new ProgressViewModel(run.schedule(), run.workload());

        assertThat(run.timing()).startsWith("16 GPUs × 100 h = 1,600 GPU-hours");
        assertThat(progress.sharePlaced()).isEqualTo(0.4);
        assertThat(progress.remarks())
                .containsExactly(
                        Remark.fact("Placed", "1,600 of 4,000 GPU-hours"),
                        Remark.fact("Run so far", "384 GPU-hours"),
                        Remark.fact("Left to place", "2,400 GPU-hours"));
    }

    @Test
    void aServicesRunsAreItsBaseAndItsOverflow() {
        List<RunViewModel> runs = runsAt(
                "01-02T00:00",
                serving(
                        "w",
                        16,
                        "'ramp':[{'from':'2027-03-01','gpus':40}]",
                        runs(run(VIRGINIA, "01-01T00:00", "'gpus':16"), run(ON_DEMAND, "01-01T00:00"))));

        assertThat(runs.get(0).title()).startsWith("Base: ");
        assertThat(runs.get(1).title()).startsWith("Overflow: ");
        // 24 GPUs for the 744 hours of March.
        assertThat(runs.get(1).timing()).contains("0 to 24 GPUs", "17,856 GPU-hours");
    }

    @Test
    void aReservationNamesItsClusterAndItsIdleTime() {
        Schedule schedule = evaluate(reservations(
                        reservation("a", HELD, 1, "02-01T00:00", "02-11T00:00", "'zone':'us-east-2a'"),
                        reservation("b", HELD, 2, "02-05T00:00", "02-20T00:00", "'name':'B','zone':'us-east-2a'"),
                        reservation("c", HELD, 4, "02-01T00:00", "02-20T00:00", "'zone':'us-east-2b'")))
                .schedule();
        RoomViewModel room = new RoomViewModel(schedule, schedule.supply().reservation("a"));

        assertThat(room.idleText()).startsWith("1,920 idle GPU-hours");
        assertThat(room.cluster())
                .containsExactly(
                        Remark.note(
                                "One job may span this and 1 other reservation: up to 24 GPUs together, 5 Feb to 11 Feb."),
                        Remark.fact("B", "16 GPUs"));
        assertThat(new RoomViewModel(schedule, schedule.supply().reservation("c")).cluster())
                .isEmpty();
    }

    @Test
    void aFallbackGivesItsExtraCostOverThePlannedCapacity() {
        Evaluation evaluation = evaluate(
                FORTNIGHT, workloads(h100s("w", 64, 300, runs(run("r", "02-01T11:30")), fallbacks(ON_DEMAND))));
        FallbacksViewModel model =
                new FallbacksViewModel(evaluation, evaluation.schedule().workload("w"));

        assertThat(model.summary()).extracting(Remark::words).containsExactly("Chance as planned");
        // 8 × 300 × 55.04 = 132,096, against the block's 128,370.82.
        assertThat(model.usableStep(0).map(model::costOf)).contains("+$3,725 · costs $132,096");
        assertThat(model.prospectsOf(0).get(1).words()).startsWith("Decide by ");
    }

    /** Of the first workload, beside 16 GPUs that are held for January and February. */
    private static ProgressViewModel progressOf(String... workloads) {
        Schedule schedule = evaluate(
                        reservations(reservation("r", HELD, 2, "01-01T00:00", "03-01T00:00")), workloads(workloads))
                .schedule();
        return new ProgressViewModel(schedule, schedule.workload("w"));
    }

    @Test
    void aRampThatOutgrowsAndOutlastsItsReservationIsNotAllPlaced() {
        ProgressViewModel progress =
                progressOf(serving("w", 16, "'ramp':[{'from':'2027-02-01','gpus':24}]", runs(run("r", "01-01T00:00"))));

        // 16 GPUs × 1,416 h are held. It lacks 8 × 672 h in February, and 24 × 744 h in March.
        assertThat(progress.remarks())
                .startsWith(
                        Remark.fact("Placed", "22,656 of 45,888 GPU-hours"),
                        Remark.fact("Without GPUs", "23,232 GPU-hours"));
        assertThat(progress.sharePlaced()).isEqualTo(22_656.0 / 45_888);
    }

    @Test
    void occurrencesThatAreCrowdedOutOrOutsideAreNotPlaced() {
        ProgressViewModel progress = progressOf(
                h100s("w", 8, 4, "'repeats':{'rule':'FREQ=DAILY','at':'02:00'}", runs(run("r", "01-01T02:00"))),
                h100s("other", 16, 48, runs(run("r", "01-10T00:00"))));

        // Two nights beside the other job, and the 31 of March.
        assertThat(progress.remarks())
                .startsWith(Remark.fact("Placed", "57 of 90 runs"), Remark.fact("Without GPUs", "up to 33 runs"));
    }

    @Test
    void theChanceOfAJobThatOutlastsItsReservationIsOnlyForThePlacedPart() {
        Evaluation evaluation = evaluate(
                reservations(reservation("r", HELD, 1, "02-01T00:00", "02-02T00:00", "'status':'booked'")),
                workloads(h100s("w", 8, 30, runs(run("r", "02-01T00:00")))));
        ResolvedWorkload job = evaluation.schedule().workload("w");

        assertThat(new FallbacksViewModel(evaluation, job).summary())
                .startsWith(
                        Remark.fact("Chance, placed part", "100%, booked"),
                        Remark.caution("That leaves out 48 GPU-hours with no GPUs."));
        assertThat(new ProgressViewModel(evaluation.schedule(), job).isShown()).isTrue();
    }
}
