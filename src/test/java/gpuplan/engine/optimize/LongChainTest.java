package gpuplan.engine.optimize;

import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Chains;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.ProblemBuilder;
import gpuplan.engine.optimize.problem.SafetyMargin;
import gpuplan.engine.optimize.problem.SizeLimit;
import gpuplan.engine.optimize.search.Sequencer;
import gpuplan.engine.optimize.search.Solution;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class LongChainTest {
    private static final String ONE_REGION = "'clouds':['aws'],'regions':['us-east-2']";

    /** A stack this small overflows after a few hundred calls, so a short chain shows any recursion along it. */
    private static final long STACK_BYTES = 256 * 1024;

    @Test
    void aChainIsPlacedAndTakenOutAgainWithoutRecursion() throws Exception {
        Problem problem = new ProblemBuilder(MovablePart.of(evaluate(Chains.unplaced(2000, ONE_REGION))))
                .build(any -> SafetyMargin.NONE, false);
        Solution solution = new Solution(problem, List.of());
        FutureTask<Integer> work = new FutureTask<>(() -> {
            new Sequencer(solution, new Random(1))
                    .placeAll(List.of(problem.workloads().get(1999)), 0);
            return solution.takeFollowers(problem.workloads().get(0)).size();
        });
        new Thread(null, work, "chain", STACK_BYTES).start();
        assertThat(work.get()).isEqualTo(1999);
    }

    @Test
    void everyLinkThatIsLeftOutHasAReason() {
        // Ten hours at $55.04.
        Proposal proposal = new AutoPlanner(evaluate(Chains.unplaced(60, ONE_REGION, "'budget':551")), 1)
                .plan(Goal.CHEAPEST, Duration.ZERO, AutoPlanner.Watcher.NONE);
        assertThat(proposal.leftOut()).hasSize(50);
        assertThat(proposal.leftOut().get(0).text())
                .isEqualTo("The budget does not reach. $55 more budget would admit it.");
        assertThat(proposal.leftOut().get(49).text()).isEqualTo("It follows w58, which has no GPUs.");
    }

    @Test
    void theLimitCountsOnlyWorkThatMayMove() {
        Plan plan = Chains.placed(2501);
        assertThat(SizeLimit.exceededBy(evaluate(plan)))
                .hasValueSatisfying(why -> assertThat(why).contains("at most 2,500 workloads", "has 2,501"));
        assertThat(SizeLimit.exceededBy(evaluateAt(at("01-01T00:30"), plan))).isEmpty();
    }
}
