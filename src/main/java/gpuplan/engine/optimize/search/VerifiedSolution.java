package gpuplan.engine.optimize.search;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.money.Money;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A layout that the ordinary engine has found no new error in.
 *
 * @param dropped the jobs that had to go for that, each with the error that it went for
 */
public record VerifiedSolution(Solution solution, Evaluation evaluation, Map<MovableWorkload, Finding> dropped) {
    /** The search's arithmetic is approximate under commitments, so work that the engine objects to is taken out, the least important first. */
    public static VerifiedSolution of(Solution found) {
        Solution solution = found.copy();
        MovablePart movable = solution.problem.movable();
        Map<MovableWorkload, Finding> dropped = new HashMap<>();
        while (true) {
            Evaluation evaluation = Evaluation.of(movable.inputs().with(new PlanFromSolution(solution).plan()));
            Finding fault = movable.faultsOf(evaluation).stream().findFirst().orElse(null);
            Optional<MovableWorkload> culprit = fault == null
                    ? Optional.empty()
                    : solution.problem.workloads().stream()
                            .filter(solution::isPlaced)
                            .min(Comparator.comparing((MovableWorkload workload) -> !concerns(
                                            fault, evaluation.schedule().workload(workload.stated.id())))
                                    .thenComparingLong(workload -> workload.worth)
                                    .thenComparingDouble(workload -> -workload.usualCost));
            if (culprit.isEmpty()) {
                return new VerifiedSolution(solution, evaluation, dropped);
            }
            for (MovableWorkload taken : solution.take(culprit.get())) {
                dropped.put(taken, requireNonNull(fault));
                solution.takeFollowers(taken).forEach(follower -> dropped.put(follower, fault));
            }
        }
    }

    private static boolean concerns(Finding fault, ResolvedWorkload workload) {
        return fault.subject().equals(workload.stated().id())
                || fault.subject().equals(workload.stated().costCenter())
                || workload.runs().stream()
                        .anyMatch(run -> fault.subject().equals(run.stated().reservation()));
    }

    public long worth() {
        return solution.score().worth();
    }

    public Money cost() {
        return evaluation.ledger().wholeLifeOfThisPlan().known();
    }
}
