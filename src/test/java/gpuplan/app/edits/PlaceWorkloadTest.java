package gpuplan.app.edits;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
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

import gpuplan.app.edits.PlaceWorkload.Place;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PlaceWorkloadTest {
    private static final String OHIO = "'clouds':['aws'],'regions':['us-east-2']";

    private static Place onDemand(PlaceWorkload placing) {
        return placing.places().stream()
                .filter(place -> place.offer().option().id().equals("aws-on-demand")
                        && place.offer().offering().machine().equals("p5.48xlarge"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void placingAgainKeepsTheHoursThatHaveRun() {
        Evaluation before = inJanuary(OHIO, RUNNING);
        PlaceWorkload placing = new PlaceWorkload(before, "w");
        assertThat(placing.refusal()).isEmpty();
        assertThat(placing.demand().work()).isEqualTo(Duration.ofHours(232));
        Place same = onDemand(placing);
        assertThat(same.costChange().exact()).isEqualTo("$0.00");
        Evaluation after = after(before, placing.on(same));
        assertThat(after.plan().workloads().get(0).runs()).hasSize(2);
        assertThat(after.plan().workloads().get(0).runs().get(0).hours()).isEqualByComparingTo("168");
        assertThat(cost(after)).isEqualTo("$22,016.00");
    }

    @Test
    void placingAgainTakesAwayTheDraftThatHeldNothingElse() {
        Evaluation before = evaluate(
                OHIO,
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'fee':9000")),
                workloads(h100s("w", 8, 100, runs(run("r", "02-01T11:30")))));
        PlaceWorkload placing = new PlaceWorkload(before, "w");
        PlanImpact impact = placing.on(onDemand(placing)).impactOn(before);
        assertThat(impact.after().plan().reservations()).isEmpty();
        // 100 h × $55.04 in place of $9,000.
        assertThat(impact.costChange().known().dollars()).isEqualByComparingTo("-3496");
        assertThat(onDemand(placing).costChange()).isEqualTo(impact.costChange());
        assertThat(impact.newErrors()).isEmpty();
    }

    @Test
    void workThatNoRunCoversIsAddedToTheRunsThatThereAre() {
        Evaluation before = evaluate(
                OHIO,
                workloads(h100s("w", 8, 100, "'checkpoints':true", runs(run(ON_DEMAND, "02-01T00:00", "'hours':40")))));
        PlaceWorkload placing = new PlaceWorkload(before, "w");
        assertThat(placing.replacesRuns()).isFalse();
        // 60 h × $55.04.
        assertThat(onDemand(placing).costChange().exact()).isEqualTo("$3,302.40");
    }

    @Test
    void workThatIsDoneOrCannotResumeIsRefused() {
        Plan noCheckpoints = plan(workloads(h100s("w", 8, 400, runs(run(ON_DEMAND, "01-11T00:00")))));
        assertThat(new PlaceWorkload(evaluateAt(MID_JANUARY, noCheckpoints), "w")
                        .refusal()
                        .orElseThrow()
                        .reason())
                .contains("keeps no checkpoints");
        assertThat(new PlaceWorkload(evaluateAt(at("03-01T00:00"), noCheckpoints), "w")
                        .refusal()
                        .orElseThrow()
                        .reason())
                .contains("is done");
    }

    @Test
    void movingOneRunLeavesItsElapsedHoursBehind() {
        Schedule schedule = inJanuary(RUNNING).schedule();
        Demand rest =
                PlaceWorkload.restOf(schedule, schedule.workload("w").runs().get(0));
        assertThat(rest.work()).isEqualTo(Duration.ofHours(232));
        assertThat(rest.notBefore()).isEqualTo(MID_JANUARY);
        assertThat(rest.workload().runs().get(0).hours()).isEqualByComparingTo("168");
    }
}
