package gpuplan.engine.advice;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.engine.compare.Availability;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import java.time.Instant;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AdviceProperties {

    @Property(tries = 8, seed = "17")
    void everyRankedOfferOfAnyKindCanBeExplainedAndTaken(@ForAll long seed) {
        Plan plan = new RandomPlans(seed).withEveryKind();
        Instant now = Fixtures.NOW.plus(Duration.ofDays(seed % 2 == 0 ? 0 : 40));
        PlanningInputs inputs = new PlanningInputs(plan, Fixtures.CATALOG, now);
        for (Workload workload : plan.workloads().stream().limit(2).toList()) {
            Comparison comparison = Comparison.of(inputs, workload);
            Advice advice =
                    Advice.of(comparison, WeightPreset.of(comparison, false).weights());
            assertThat(Workarounds.of(advice)).allMatch(sentence -> sentence.endsWith("."));
            for (Scored scored : advice.ranking()) {
                Offer offer = scored.offer();
                assertThat(new Wording(advice).why(scored) + Wording.arithmetic(offer))
                        .doesNotContain("null", " 0 nodes");
                assertThat(Cautions.about(comparison, offer)).allMatch(sentence -> sentence.endsWith("."));
                assertThat(new Availability(comparison, offer).facts()).isNotEmpty();
                Plan taken = comparison.take(offer).applyTo(plan);
                assertThat(new Schedule(inputs.with(taken))
                                .workload(workload.id())
                                .hasWorkLeft())
                        .as("%s %s %s", seed, offer.key(), taken.workload(workload.id()))
                        .isFalse();
            }
        }
    }
}
