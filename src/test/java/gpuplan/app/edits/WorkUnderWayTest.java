package gpuplan.app.edits;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static gpuplan.app.edits.Edited.MID_JANUARY;
import static gpuplan.app.edits.Edited.RUNNING;
import static gpuplan.app.edits.Edited.after;
import static gpuplan.app.edits.Edited.cost;
import static gpuplan.app.edits.Edited.inJanuary;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.ProgressReport;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

/** The edits that could reach hours which have already run. */
class WorkUnderWayTest {
    @Test
    void moreGpusApplyFromNowUnlessThePastIsCorrectedToo() {
        Evaluation before = inJanuary(RUNNING);
        Workload wider = before.plan().workloads().get(0).with(copy -> copy.gpus(16));
        FollowUp result = (FollowUp) ChangeWorkload.of(before, "Change gpus", wider);
        assertThat(after(before, result.first()).plan().workloads().get(0).runs())
                .extracting(Run::gpus)
                .containsExactly(8, null);
        // 400 h × 2 nodes × $55.04.
        assertThat(cost(after(before, result.second()))).isEqualTo("$44,032.00");
    }

    @Test
    void unplacingStopsNowUnlessItNeverRan() {
        Evaluation before = inJanuary(RUNNING);
        FollowUp result = (FollowUp) Unplace.workload(before.schedule().workload("w"), MID_JANUARY);
        assertThat(cost(after(before, result.first()))).isEqualTo("$9,246.72");
        assertThat(cost(after(before, result.second()))).isEqualTo("$0.00");
    }

    @Test
    void aRunGoesAtOnceBeforeItsStartAndNotAtAllAfterItsEnd() {
        ResolvedWorkload workload = evaluate(RUNNING).schedule().workload("w");
        ResolvedRun planned = workload.runs().get(0);
        assertThat(Unplace.run(workload, planned, NOW)).isInstanceOf(Change.class);
        assertThat(((FollowUp) Unplace.run(workload, planned, at("03-01T00:00"))).first())
                .isNull();
    }

    @Test
    void lostHoursThatOutlastABlockAreOfferedAnExtension() {
        Evaluation before = evaluateAt(
                at("02-04T11:30"),
                plan(
                        reservations(reservation(
                                "r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':60000")),
                        workloads(h100s("w", 64, 160, runs(run("r", "02-01T11:30"))))));
        RecordProgress record = new RecordProgress(
                before.inputs(), before.schedule().workload("w").runs().get(0));
        ProgressReport report = new ProgressReport(at("02-01T11:30"), BigDecimal.valueOf(52), BigDecimal.valueOf(20));
        // 160 h of work and 20 h lost.
        assertThat(record.finishAfter(report)).isEqualTo(at("02-08T23:30"));
        Evaluation recorded = after(before, record.of(report));
        FollowUp room = record.makeRoom(recorded).orElseThrow();
        // 8 nodes × 24 h × $47.757.
        assertThat(room.prompt()).isEqualTo("Extend by 1 day, $9,169");
        assertThat(errors(after(recorded, room.second()))).isEmpty();
    }

    @Test
    void workWhoseBookingFellThroughMovesAndTheBookingStays() {
        Evaluation before = evaluate(
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':9000")),
                workloads(h100s("w", 8, 100, runs(run("r", "02-01T11:30")), fallbacks(VIRGINIA))));
        FallbackChain chain = FallbackChain.of(
                        before.market(), before.schedule().workload("w"))
                .orElseThrow();
        Change change = (Change) RecordFallThrough.of(before, chain);
        assertThat(change.news())
                .isEqualTo(
                        "w moves to AWS On demand, p5.48xlarge, us-east-1. Its booking stays in the plan until you cancel it.");
        // $9,000, and 100 h × $55.04.
        assertThat(cost(after(before, change))).isEqualTo("$14,504.00");
    }
}
