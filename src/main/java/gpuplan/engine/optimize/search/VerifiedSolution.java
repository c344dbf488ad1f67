package gpuplan.engine.optimize.search;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.optimize.problem.Budget;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.money.Money;
import gpuplan.model.util.Lists;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A solution in which the ordinary checks find no new error.
 *
 * @param dropped the workloads that had to be removed for that, each with the error that it caused
 */
public record VerifiedSolution(Solution solution, Evaluation evaluation, Map<MovableWorkload, Finding> dropped) {
    private static final int MOST_TRIMS = 4;

    /**
     * Trims or removes the work that the checks object to, the least important first. That can be needed because the search's
     * arithmetic is approximate under commitments.
     */
    public static VerifiedSolution of(Solution found) {
        Solution solution = found.copy();
        MovablePart movable = solution.problem.movable();
        Map<MovableWorkload, Finding> dropped = new HashMap<>();
        for (int round = 0; ; round++) {
            Evaluation evaluation = Evaluation.of(movable.inputs().with(new PlanFromSolution(solution).plan()));
            List<Finding> faults = movable.faultsOf(evaluation);
            List<MovableWorkload> placed =
                    Lists.without(solution.problem.workloads(), each -> !solution.isPlaced(each));
            if (faults.isEmpty() || placed.isEmpty()) {
                return new VerifiedSolution(solution, evaluation, dropped);
            }
            Finding fault = faults.get(0);
            List<MovableWorkload> suspects = Lists.without(
                    placed, each -> !concerns(fault, evaluation.schedule().workload(each.stated.id())));
            MovableWorkload culprit =
                    Collections.min(suspects.isEmpty() ? placed : suspects, Neighbours.LEAST_WANTED_FIRST);
            boolean trims = fault.code() == FindingCode.OVER_BUDGET && culprit.mayBeTrimmed() && round < MOST_TRIMS;
            if (trims && trimmed(solution, culprit, evaluation)) {
                continue;
            }
            for (MovableWorkload taken : solution.take(culprit)) {
                dropped.put(taken, fault);
                solution.takeFollowers(taken).forEach(follower -> dropped.put(follower, fault));
            }
        }
    }

    /** Places a pool afresh within what the ledger says is left of each budget. If it cannot, no placement changes. */
    private static boolean trimmed(Solution solution, MovableWorkload pool, Evaluation evaluation) {
        List<Budget> budgets = Budget.leftBy(evaluation.market(), evaluation.ledger());
        for (int budget = 0; budget < budgets.size(); budget++) {
            double overAlready =
                    Math.min(0, solution.problem.budgets().get(budget).left());
            double left = budgets.get(budget).left() - overAlready;
            solution.correctBudget(budget, left < 0 ? left * 1.05 - 1 : left);
        }
        int mark = solution.mark();
        boolean placed = solution.take(pool).size() == 1
                && new Inserter(solution, new Random(0)).insert(pool, solution.windowOf(pool, List.of()), 0);
        if (!placed) {
            solution.rollBack(mark);
        }
        return placed;
    }

    private static boolean concerns(Finding fault, ResolvedWorkload workload) {
        return fault.subject().equals(workload.id())
                || fault.subject().equals(workload.stated().costCenter())
                || workload.runs().stream()
                        .anyMatch(run -> fault.subject().equals(run.stated().reservation()));
    }

    /** What the admitted work is worth, with each trimmed pool counted by the share that it gets. */
    public long worth() {
        return solution.problem.worthOf(evaluation);
    }

    public Money cost() {
        return evaluation.ledger().wholeLifeOfThisPlan().known();
    }
}
