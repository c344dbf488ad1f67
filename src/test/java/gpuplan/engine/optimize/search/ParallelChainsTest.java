package gpuplan.engine.optimize.search;

import static gpuplan.Fixtures.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.RealisticQuarters;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.problem.Effort;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.ProblemBuilder;
import gpuplan.engine.optimize.problem.SafetyMargin;
import gpuplan.engine.optimize.problem.TimeLimit;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;

class ParallelChainsTest {
    private final Evaluation start = evaluate(new RealisticQuarters(1).plan(25));

    private Plan annealedOn(int threads) throws Exception {
        Problem problem = new ProblemBuilder(MovablePart.of(start)).build(any -> SafetyMargin.USUAL, false);
        Effort effort = new Effort(10_000, new TimeLimit(Duration.ofHours(1), () -> false));
        Search search = new Search(problem, start, 1, effort);
        ForkJoinPool pool = new ForkJoinPool(threads);
        try {
            pool.submit(() -> search.annealWithAllThatIsLeft(effort, 4)).get();
        } finally {
            pool.shutdown();
        }
        assertThat(effort.left()).isZero();
        return new PlanFromSolution(search.best()).plan();
    }

    @Test
    void chainsGiveTheSamePlanInTurnAsAtOnce() throws Exception {
        assertThat(annealedOn(1)).isEqualTo(annealedOn(4));
    }
}
