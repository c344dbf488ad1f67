package gpuplan.engine.optimize;

import static gpuplan.Fixtures.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.RealisticQuarters;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.bound.SolutionQuality;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** The same plan, now and seed give the same proposal, however many cores there are and however slow they are. */
class RepeatabilityTest {
    private static final Duration AMPLE = Duration.ofHours(1);
    private static final double LITTLE_EFFORT = 0.02;

    /** The budget leaves work out, so that admitting and further attempts take part. */
    private final Evaluation start =
            evaluate(new RealisticQuarters(2).plan(12).with(copy -> copy.budget(BigDecimal.valueOf(250_000))));

    /** Stalls the search at every report, as a busy computer would. */
    private static final class Stalling implements AutoPlanner.Watcher {
        @Override
        public void found(Goal goal, SolutionQuality quality) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    /** A parallel stream that is started in a pool stays in that pool, in place of the common one. */
    private List<Object> outcomeOn(int threads, AutoPlanner.Watcher watcher) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(threads);
        try {
            Proposal made = pool.submit(
                            () -> new AutoPlanner(start, 7).plan(Goal.BALANCED, LITTLE_EFFORT, AMPLE, watcher))
                    .get();
            assertThat(made.cutShort()).isFalse();
            assertThat(made.leftOut()).isNotEmpty();
            return List.of(
                    made.plan(),
                    made.quality(),
                    made.leftOut(),
                    made.risk().trials(),
                    made.risk().cost().p90(),
                    made.risk().allRan());
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void oneSlowCoreAndFourQuickOnesAgree() throws Exception {
        assertThat(outcomeOn(1, new Stalling())).isEqualTo(outcomeOn(4, AutoPlanner.Watcher.NONE));
    }

    @Test
    void aLimitThatIsReachedIsOwnedUpTo() {
        Proposal hurried = new AutoPlanner(evaluate(new RealisticQuarters(2).plan(5)), 7)
                .plan(Goal.CHEAPEST, Duration.ZERO, AutoPlanner.Watcher.NONE);
        assertThat(hurried.cutShort()).isTrue();
        assertThat(hurried.cautions()).anyMatch(caution -> caution.startsWith("The time limit cut the search short"));
    }
}
