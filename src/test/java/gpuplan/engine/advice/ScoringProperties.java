package gpuplan.engine.advice;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.RandomPlans;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.edit.PutRate;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.OwnRate;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ScoringProperties {
    private static Advice adviceFrom(long seed, Plan plan) {
        Random random = new Random(seed);
        Comparison comparison =
                Comparison.of(new PlanningInputs(plan, CATALOG, NOW), new RandomPlans(seed).demand("job"));
        return Advice.of(
                comparison, Weights.of(1 + random.nextInt(9), random.nextInt(9), random.nextInt(9), random.nextInt(9)));
    }

    private static String leader(Advice advice) {
        return advice.best().orElseThrow().optionKey();
    }

    @Property(tries = 40, seed = "8")
    void anAlternativeThatIsNoBetterAtAnythingChangesNobodysScore(@ForAll long seed) {
        Advice advice = adviceFrom(seed, plan());
        List<Scored> all = advice.scored();
        List<Scored> undominated = all.stream()
                .filter(one -> all.stream()
                        .noneMatch(other -> other.score(Criterion.COST) > one.score(Criterion.COST)
                                && Arrays.stream(Criterion.values())
                                        .allMatch(criterion -> other.score(criterion) >= one.score(criterion))))
                .toList();
        assertThat(Scoring.of(
                        advice.comparison().inputs(),
                        undominated.stream().map(Scored::offer).toList()))
                .isEqualTo(undominated);
        assertThat(advice.ranking()).extracting(Scored::optionKey).doesNotHaveDuplicates();
    }

    @Property(tries = 45, seed = "9")
    void aBreakEvenIsWhereTheAnswerChanges(@ForAll long seed) {
        Advice advice = adviceFrom(seed, plan());
        for (BreakEvens.BreakEven change : BreakEvens.of(advice)) {
            if (change instanceof BreakEvens.ByWeight weight) {
                IntFunction<String> leaderAt = percent -> leader(
                        Advice.of(advice.comparison(), advice.weights().with(weight.criterion(), percent / 100.0)));
                assertThat(leaderAt.apply(weight.percent()))
                        .isEqualTo(change.rival().optionKey());
                assertThat(leaderAt.apply(weight.until()))
                        .isEqualTo(change.rival().optionKey());
                int justShort = weight.percent() + (weight.upward() ? -1 : 1);
                if (Math.abs(weight.percent() - 100 * advice.weights().of(weight.criterion())) >= 1) {
                    assertThat(leaderAt.apply(justShort)).isEqualTo(leader(advice));
                }
            } else if (change instanceof BreakEvens.ByPrice price) {
                Function<BigDecimal, String> leaderAt = rate -> leader(adviceFrom(
                        seed,
                        new PutRate(new OwnRate(change.rival().offer().offering(), rate, null, null)).applyTo(plan())));
                assertThat(leaderAt.apply(price.rate()))
                        .isEqualTo(change.rival().optionKey());
                assertThat(leaderAt.apply(price.rate().add(new BigDecimal("0.02"))))
                        .isNotEqualTo(change.rival().optionKey());
            }
        }
    }
}
