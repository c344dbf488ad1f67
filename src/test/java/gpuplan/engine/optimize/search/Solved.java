package gpuplan.engine.optimize.search;

import gpuplan.Fixtures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.explain.Change;
import gpuplan.engine.optimize.explain.LeftOut;
import gpuplan.engine.optimize.explain.Obstacles;
import gpuplan.engine.optimize.explain.Trimmed;
import gpuplan.engine.optimize.problem.Effort;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.ProblemBuilder;
import gpuplan.engine.optimize.problem.SafetyMargin;
import gpuplan.engine.optimize.problem.TimeLimit;
import gpuplan.engine.schedule.ResolvedWorkload;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** A plan after a short search, with no bound and no simulation. */
record Solved(Problem problem, VerifiedSolution verified) {
    static Solved of(String... fields) {
        return of(Fixtures.evaluate(fields), 1, 100);
    }

    static Solved at(String now, String... fields) {
        return of(Fixtures.evaluateAt(Fixtures.at(now), Fixtures.plan(fields)), 1, 100);
    }

    static Solved of(Evaluation start, long seed, int moves) {
        Problem problem = new ProblemBuilder(MovablePart.of(start)).build(any -> SafetyMargin.USUAL, false);
        Random random = new Random(seed);
        Solution first =
                new Sequencer(SolutionFromPlan.solutionOf(problem, start), random).complete(problem.workloads());
        return new Solved(
                problem,
                VerifiedSolution.of(new Annealer(first, problem.workloads(), random)
                        .run(moves, new Effort(Long.MAX_VALUE, new TimeLimit(Duration.ofHours(1), () -> false)))));
    }

    Evaluation evaluation() {
        return verified.evaluation();
    }

    String cost() {
        return verified.cost().exact();
    }

    List<String> errors() {
        return Fixtures.errors(evaluation());
    }

    ResolvedWorkload workload(String id) {
        return evaluation().schedule().workload(id);
    }

    List<String> leftOut() {
        return new Obstacles(verified, evaluation())
                .leftOut().stream().map(LeftOut::text).toList();
    }

    List<Trimmed> trimmed() {
        return new Obstacles(verified, evaluation()).trimmed();
    }

    String changeOf(String id) {
        return Change.between(problem.movable().start(), evaluation()).stream()
                .filter(change -> change.subject().equals(id))
                .map(Change::details)
                .findFirst()
                .orElseThrow();
    }
}
