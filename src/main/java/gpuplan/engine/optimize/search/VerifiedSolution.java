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
 * A solution in which the ordinary checks find no new error.
 *
 * @param dropped the workloads that had to be removed for that, each with the error that it caused
 */
public record VerifiedSolution(Solution solution, Evaluation evaluation, Map<MovableWorkload, Finding> dropped) {
    /**
     * Removes the work that the checks object to, the least important first. That can be needed because the search's
     * arithmetic is approximate under commitments.
     */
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
