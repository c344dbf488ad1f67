package gpuplan.app.edits;

import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static gpuplan.app.edits.Edited.MID_JANUARY;
import static gpuplan.app.edits.Edited.after;
import static gpuplan.app.edits.Edited.cost;
import static gpuplan.app.edits.Edited.inJanuary;
import static gpuplan.app.edits.Edited.item;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each type of demand under the use cases. A node of 8 GPUs is $55.04 an hour, and 17 nights have run by mid-January. */
class ChangeDemandTest {
    private static final String NIGHTS = "'repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':6}";
    private static final String NIGHTLY = workloads(h100s("w", 8, 4, NIGHTS, runs(run(ON_DEMAND, "01-01T02:00"))));
    private static final String HELD_NODES =
            reservations(reservation("r", HELD, 2, "01-01T00:00", "04-01T00:00", "'status':'booked','fee':100000"));
    private static final String RAMPED = workloads(serving(
            "w",
            16,
            "'ramp':[{'from':'2027-01-10','gpus':32}]",
            runs(run("r", "01-01T00:00", "'gpus':16"), run(ON_DEMAND, "01-01T00:00"))));
    private static final String POOL =
            workloads("{'id':'w','kind':'batch','accelerator':'H100','gpuHours':16000,'gpus':64,"
                    + runs(
                            run("r", "01-01T00:00", "'gpus':16", "'hours':500"),
                            run(ON_DEMAND, "01-11T00:00", "'gpus':16", "'hours':500"))
                    + "}");

    private static Workload workload(Evaluation evaluation) {
        return evaluation.plan().workload("w").orElseThrow();
    }

    private static EditResult change(Evaluation before, UnaryOperator<Workload> change) {
        return ChangeWorkload.of(before, "Change", change.apply(workload(before)));
    }

    private static EditResult convert(Evaluation before, DemandType type) {
        return change(before, old -> new ConvertDemand(before.inputs(), old).to(type));
    }

    private static Evaluation fromNow(Evaluation before, EditResult result) {
        Evaluation after = after(before, ((FollowUp) result).first());
        assertThat(errors(after)).isEmpty();
        return after;
    }

    private static UnaryOperator<Workload> repeating(String rule, int hour) {
        return old -> old.withRepeats(new Recurrence(rule, LocalTime.of(hour, 0), null));
    }

    @Test
    void aSeriesThatHasNotBegunTakesItsRunToItsNewDaysAndTime() {
        Evaluation before = evaluate(NIGHTLY);
        Evaluation after = after(before, change(before, repeating("FREQ=WEEKLY;BYDAY=MO", 9)));

        assertThat(workload(after).runs()).extracting(Run::start).containsExactly(at("01-04T09:00"));
        assertThat(errors(after)).isEmpty();
        // 13 Mondays × 4 h.
        assertThat(cost(after)).isEqualTo("$2,862.08");
    }

    @Test
    void longerAndWiderNightsBeginTonight() {
        Evaluation before = inJanuary(NIGHTLY);
        EditResult result =
                change(before, old -> old.withHours(BigDecimal.valueOf(6)).withGpus(16));

        // 17 × 4 node-hours, and 73 × 12.
        assertThat(cost(fromNow(before, result))).isEqualTo("$51,957.76");
        assertThat(fromNow(before, result).plan().workloads()).hasSize(1);
        // 90 × 12.
        assertThat(cost(after(before, ((FollowUp) result).second()))).isEqualTo("$59,443.20");
    }

    @Test
    void anotherRuleLeavesTheNightsThatHaveRunToAWorkloadOfTheirOwn() {
        Evaluation before = inJanuary(NIGHTLY);
        EditResult result = change(before, repeating("FREQ=WEEKLY;BYDAY=TU", 9));
        Evaluation after = fromNow(before, result);

        assertThat(after.titleOf("w-earlier")).isEqualTo("w, until 18 Jan");
        // 17 × 4 h, and 11 Tuesdays × 4 h.
        assertThat(after.ledger().costOfWorkload("w-earlier").exact()).isEqualTo("$3,742.72");
        assertThat(after.ledger().costOfWorkload("w").exact()).isEqualTo("$2,421.76");
        Evaluation corrected = after(after, ((FollowUp) result).second());
        assertThat(corrected.plan().workloads()).hasSize(1);
        assertThat(cost(corrected)).isEqualTo("$2,862.08");
    }

    @Test
    void aSplitDoesNotPayToMoveTheDataAgain() {
        Evaluation before = inJanuary(
                NIGHTLY.replace("'gpus':8", "'gpus':8,'data':{'cloud':'gcp','region':'us-central1','gb':1000}"));

        assertThat(cost(fromNow(before, change(before, repeating("FREQ=DAILY", 22)))))
                .isEqualTo(cost(before));
    }

    @Test
    void aStepThatHasPassedChangesFromNow() {
        Evaluation before = inJanuary(HELD_NODES, RAMPED);
        Moment tenth = Moment.of(LocalDate.of(2027, 1, 10));
        Evaluation after = fromNow(before, change(before, old -> old.withRamp(List.of(new RampStep(tenth, 48)))));

        assertThat(workload(after).ramp())
                .containsExactly(new RampStep(tenth, 32), new RampStep(Moment.of(MID_JANUARY), 48));
        // The fee, 2 nodes for 192 h, and 4 for 1,752 h.
        assertThat(cost(after)).isEqualTo("$506,855.68");
    }

    @Test
    void aNewFloorLeavesTheOldOneToTheDaysThatHavePassed() {
        Evaluation before = inJanuary(workloads(serving("w", 32, DAYTIME_PEAK, runs(run(ON_DEMAND, "01-01T00:00")))));
        Evaluation after = fromNow(before, change(before, old -> old.withShape(DailyShape.daytime(16))));

        // 17 days of 12 h × (4 + 1) nodes, and 73 of 12 h × (4 + 2).
        assertThat(after.ledger().costOfWorkload("w-earlier").exact()).isEqualTo("$56,140.80");
        assertThat(after.ledger().costOfWorkload("w").exact()).isEqualTo("$289,290.24");
    }

    @Test
    void aSizeThatIsWhollyPastCanOnlyBeCorrected() {
        FollowUp result = (FollowUp) change(inJanuary(HELD_NODES, RAMPED), old -> old.withGpus(8));

        assertThat(result.first()).isNull();
        assertThat(result.prompt()).isEqualTo("Correct the past");
    }

    @Test
    void overflowBecomesTheBaseFromNow() {
        Evaluation before = inJanuary(HELD_NODES, RAMPED);
        EditResult result = new ChangeRuns(before.schedule(), before.schedule().workload("w")).fillSooner(1);

        // As above: 2 nodes for 192 h, and then all 4 on demand.
        assertThat(cost(fromNow(before, result))).isEqualTo("$506,855.68");
        // 2 nodes for 216 h, and 4 for 1,944 h.
        assertThat(cost(after(before, ((FollowUp) result).second()))).isEqualTo("$551,768.32");
    }

    @Test
    void aSmallerBaseOverflowsFromNow() {
        Evaluation before = inJanuary(HELD_NODES, RAMPED);
        ChangeRuns runs = new ChangeRuns(before.schedule(), before.schedule().workload("w"));

        // 2 nodes for 192 h, and 3 for 1,752 h.
        assertThat(cost(fromNow(
                        before, runs.of(0, workload(before).runs().get(0).using(8)))))
                .isEqualTo("$410,425.60");
    }

    @ParameterizedTest
    @CsvSource({"12000, 250, 500", "10000, 168, 457", "100, 168, 408"})
    void aPoolThatShrinksGivesUpPaidHoursFirstAndNoneThatHaveRun(int gpuHours, int onDemand, int reserved) {
        Evaluation before = inJanuary(HELD_NODES, POOL);
        Evaluation after = after(before, change(before, old -> old.withGpuHours(BigDecimal.valueOf(gpuHours))));

        assertThat(workload(after).runs())
                .extracting(run -> run.hours().intValueExact())
                .containsExactly(reserved, onDemand);
    }

    @Test
    void aJobBecomesAPoolOfTheSameWorkInTheSamePlace() {
        Evaluation before = evaluate(Edited.RUNNING.replace("'checkpoints':true", "'worstCaseHours':500"));
        Change change = (Change) convert(before, DemandType.POOL);
        Evaluation after = after(before, change);

        assertThat(workload(after).gpuHours()).isEqualByComparingTo("3200");
        assertThat(cost(after)).isEqualTo("$22,016.00");
        assertThat(change.news()).isEqualTo("It is now a pool. It no longer has its worst case.");
    }

    @Test
    void everyTypeBecomesEveryOtherWithoutAnError() {
        Evaluation job = evaluate(workloads(h100s("w", 8, 4, runs(run(ON_DEMAND, "01-11T00:00")))));
        for (DemandType from : DemandType.values()) {
            Evaluation before = after(job, convert(job, from));
            for (DemandType to : DemandType.values()) {
                Evaluation after = after(before, convert(before, to));
                assertThat(DemandType.of(workload(after))).isEqualTo(to);
                assertThat(errors(after)).as(from + " to " + to).isEmpty();
            }
        }
    }

    @Test
    void removingALaterRunOfASeriesLeavesItsNightsToPlace() {
        Evaluation before = evaluate(
                reservations(reservation("r", HELD, 1, "03-01T00:00", "04-01T00:00")),
                workloads(h100s("w", 8, 4, NIGHTS, runs(run(ON_DEMAND, "01-01T02:00"), run("r", "03-01T02:00")))));
        ResolvedWorkload series = before.schedule().workload("w");

        for (EditResult removal :
                List.of(Unplace.run(series, series.runs().get(1), NOW), Delete.of(before, item(before, "r")))) {
            assertThat(after(before, removal).schedule().workload("w").workLeft())
                    .hasHours(31 * 4);
        }
    }

    @Test
    void aSeriesFinishesWithTheNightsThatHadBegunAndCanGoOnAgain() {
        Evaluation before = inJanuary(NIGHTLY);
        Evaluation finished = after(
                before, MarkFinished.at(before.schedule(), before.schedule().workload("w"), at("01-10T03:00")));

        // 10 × 4 h.
        assertThat(cost(finished)).isEqualTo("$2,201.60");
        assertThat(finished.schedule().workload("w").hasWorkLeft()).isFalse();
        assertThat(after(finished, MarkFinished.takenBack(workload(finished))).plan())
                .isEqualTo(before.plan());
    }

    @Test
    void aPoolAndAServiceFinishInEveryPlaceAtOnce() {
        // The fee, and 2 nodes on demand for 96 h or 120 h.
        Map.of(POOL, "$110,567.68", RAMPED, "$113,209.60").forEach((demand, cost) -> {
            Evaluation before = inJanuary(HELD_NODES, demand);
            Evaluation finished = after(
                    before, MarkFinished.at(before.schedule(), before.schedule().workload("w"), at("01-15T00:00")));
            assertThat(cost(finished)).isEqualTo(cost);
            assertThat(errors(finished)).isEmpty();
        });
    }

    @Test
    void aSeriesKeepsItsTimeOfDayWhenItsReservationOrTheTimeZoneMoves() {
        Plan plan = plan(
                reservations(reservation("r", HELD, 1, "02-01T00:00", "03-01T00:00")),
                workloads(h100s("w", 8, 4, NIGHTS, runs(run("r", "02-01T02:00")))));
        Reservation later = ReservationEdits.startingAt(plan.reservations().get(0), at("02-03T12:00"));

        assertThat(new MoveReservation(later).applyTo(plan).workloads().get(0).runs())
                .extracting(Run::start)
                .containsExactly(at("02-04T02:00"));
        assertThat(after(
                                evaluate(plan),
                                ChangePeriod.of(
                                        evaluate(plan).schedule(),
                                        "Zone",
                                        plan.with(copy -> copy.timeZone(ZoneId.of("America/New_York")))))
                        .plan()
                        .workloads()
                        .get(0)
                        .runs())
                .extracting(Run::start)
                .containsExactly(at("02-01T07:00"));
    }

    @Test
    void aServiceOfSoManyHoursDoesNotRunThemAgainAfterItsPeakChanges() {
        Evaluation before = inJanuary(
                workloads(serving("w", 16, "'hours':480", DAYTIME_PEAK, runs(run(ON_DEMAND, "01-08T00:00")))));
        Evaluation after = fromNow(before, change(before, old -> old.withShape(DailyShape.daytime(16))));

        // 10 days × 12 h × (1 + 2) nodes, and then 240 h × 2 nodes.
        assertThat(cost(after)).isEqualTo("$46,233.60");
    }

    @Test
    void thePartsOfAJobAcrossAClusterMoveTogether() {
        Evaluation before = evaluate(
                reservations(
                        reservation("a", HELD, 1, "02-01T00:00", "03-01T00:00"),
                        reservation("b", HELD, 1, "02-01T00:00", "03-01T00:00")),
                workloads(h100s(
                        "w", 16, 100, runs(run("a", "02-01T00:00", "'gpus':8"), run("b", "02-01T00:00", "'gpus':8")))));
        EditResult moved = new ChangeRuns(before.schedule(), before.schedule().workload("w"))
                .of(1, workload(before).runs().get(1).startingAt(at("02-05T00:00")));

        assertThat(workload(after(before, moved)).runs()).extracting(Run::start).containsOnly(at("02-05T00:00"));
        Map.of("02-03T00:00", "02-03T00:00", "01-20T00:00", "02-01T00:00").forEach((reserved, starts) -> {
            Reservation one =
                    ReservationEdits.startingAt(before.plan().reservations().get(0), at(reserved));
            assertThat(new MoveReservation(one)
                            .applyTo(before.plan())
                            .workloads()
                            .get(0)
                            .runs())
                    .extracting(Run::start)
                    .containsOnly(at(starts));
        });
    }
}
