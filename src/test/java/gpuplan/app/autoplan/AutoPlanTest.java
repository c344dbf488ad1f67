package gpuplan.app.autoplan;

import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.Goal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AutoPlanTest {
    private final Evaluation start = evaluate(workloads(h100s(
            "w",
            64,
            160,
            "'clouds':['aws'],'regions':['us-east-2'],'earliestStart':'2027-02-01','assurance':'reserved'")));
    private final AutoPlan search = new AutoPlan(start, Goal.USUAL, 1, Duration.ofSeconds(8), 1);

    @Test
    void theFirstOfThreeGoalsGetsHalfOfTheTimeAndALoneGoalAllOfIt() {
        assertThat(Goal.USUAL)
                .extracting(goal -> search.timeFor(goal).toSeconds())
                .containsExactly(4L, 2L, 2L);
        assertThat(new AutoPlan(start, List.of(Goal.SAFEST), 1, Duration.ofSeconds(8), 1).timeFor(Goal.SAFEST))
                .hasSeconds(8);
    }

    @Test
    void everyGoalGetsAProposal() {
        search.run(() -> true, () -> {});
        assertThat(search.isRunning()).isFalse();
        // One week of 8 nodes: 8 × 168 × 47.757.
        assertThat(Goal.USUAL)
                .extracting(goal -> search.quality(goal).orElseThrow().cost().exact())
                .containsOnly("$64,185.41");
    }

    @Test
    void aStoppedSearchGivesOnlyTheFirstGoalsBest() {
        search.run(() -> true, search::stop);
        assertThat(Goal.USUAL)
                .filteredOn(goal -> search.proposal(goal).isPresent())
                .containsExactly(Goal.CHEAPEST);
    }

    @Test
    void proposalsKeepForAnHour() {
        assertThat(search.isOutdatedAt(NOW.plusSeconds(3600))).isFalse();
        assertThat(search.isOutdatedAt(NOW.plusSeconds(3601))).isTrue();
    }
}
