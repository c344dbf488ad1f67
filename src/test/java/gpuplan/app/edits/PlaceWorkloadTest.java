package gpuplan.app.edits;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.HELD;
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
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static gpuplan.app.edits.Edited.MID_JANUARY;
import static gpuplan.app.edits.Edited.RUNNING;
import static gpuplan.app.edits.Edited.after;
import static gpuplan.app.edits.Edited.cost;
import static gpuplan.app.edits.Edited.inJanuary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpuplan.app.edits.PlaceWorkload.Place;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(strings = {"2026-12-25T09:00", "01-18T09:00"})
    void everyPlaceCompletesEachTypeOfDemandForTheCostThatItShows(String now) {
        String booked = "'status':'booked','fee':16000,'zone':'us-east-2a'";
        Evaluation before = evaluateAt(
                at(now),
                plan(
                        OHIO,
                        reservations(
                                reservation(
                                        "own", HELD, 2, "01-01T00:00", "04-01T00:00", "'status':'booked','fee':100000"),
                                reservation("a", BLOCK, 2, "02-01T11:30", "02-08T11:30", booked),
                                reservation("b", BLOCK, 2, "02-02T11:30", "02-09T11:30", booked)),
                        workloads(
                                "{'id':'pool','kind':'batch','accelerator':'H100','gpuHours':20000,'minGpus':8,'gpus':32,"
                                        + runs(run(ON_DEMAND, "01-01T00:00", "'gpus':8", "'hours':900")) + "}",
                                h100s(
                                        "nightly",
                                        8,
                                        4,
                                        "'repeats':{'rule':'FREQ=DAILY','at':'02:00'}",
                                        runs(run(ON_DEMAND, "01-01T02:00"))),
                                serving(
                                        "ramp",
                                        16,
                                        "'ramp':[{'from':'2027-03-01','gpus':32}]",
                                        runs(run(ON_DEMAND, "01-01T00:00"))),
                                h100s("wide", 32, 120, "'earliestStart':'2027-02-01'"))));
        Set<String> forms = new HashSet<>();
        for (Workload workload : before.plan().workloads()) {
            PlaceWorkload placing = new PlaceWorkload(before, workload.id());
            assertThat(placing.refusal()).isEmpty();
            for (Place place : placing.places()) {
                PlanImpact impact = placing.on(place).impactOn(before);
                String story = workload.id() + " on " + place.title();
                forms.add(workload.id() + " " + place.offer().parts().size() + " "
                        + place.offer().reservations().size());
                assertThat(impact.newErrors()).as(story).isEmpty();
                assertThat(impact.after().schedule().workload(workload.id()).hasWorkLeft())
                        .as(story)
                        .isFalse();
                assertThat(place.costChange().known().dollars().doubleValue())
                        .as(story)
                        .isCloseTo(impact.costChange().known().dollars().doubleValue(), within(0.05));
            }
        }
        assertThat(forms)
                .as("base and overflow, and a job across a cluster")
                .anyMatch(form -> form.startsWith("ramp 2"))
                .anyMatch(form -> form.matches("wide 1 [23]"));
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
