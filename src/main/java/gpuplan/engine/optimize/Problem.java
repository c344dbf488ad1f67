package gpuplan.engine.optimize;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.edit.Lists;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What is to be placed, where it can go, and what limits it.
 *
 * @param jobs each after those that it follows
 * @param budgets empty if there are none; otherwise the plan's first
 */
record Problem(Leeway leeway, List<Job> jobs, List<Site> sites, List<Resource> resources, List<Budget> budgets) {
    static final int PLAN_BUDGET = 0;
    static final int NO_BUDGET = -1;

    /**
     * What the fixed part of the plan leaves of a budget, in dollars.
     *
     * @param costCenter "" for the plan's
     */
    record Budget(String costCenter, double left) {}

    Set<Job> admittedIn(Evaluation evaluation) {
        return jobs.stream()
                .filter(job -> evaluation.schedule().progress(job.workload.id()).isPlaced())
                .collect(Collectors.toSet());
    }

    /** Some jobs and all that they follow, each after its forerunners. */
    List<Job> withForerunners(Collection<Job> wanted) {
        Set<Job> needed = new HashSet<>(wanted);
        for (int index = jobs.size() - 1; index >= 0; index--) {
            if (needed.contains(jobs.get(index))) {
                needed.addAll(jobs.get(index).before);
            }
        }
        return Lists.without(jobs, job -> !needed.contains(job));
    }

    static List<Budget> budgetsOf(Plan plan, Ledger ledger) {
        if (plan.budget() == null && plan.budgets().isEmpty()) {
            return List.of();
        }
        List<Budget> budgets = new ArrayList<>();
        budgets.add(new Budget(
                "",
                plan.budget() == null
                        ? Double.POSITIVE_INFINITY
                        : left(plan.budget(), ledger.expensedInPeriod(any -> true))));
        plan.budgets()
                .forEach((center, budget) -> budgets.add(new Budget(
                        center,
                        left(
                                budget,
                                ledger.expensedInPeriod(
                                        account -> account.costCenter().equals(center))))));
        return budgets;
    }

    private static double left(BigDecimal budget, Total spent) {
        return budget.subtract(spent.known().dollars()).doubleValue();
    }

    static int positionOf(String costCenter, List<Budget> budgets) {
        return IntStream.range(1, budgets.size())
                .filter(index -> budgets.get(index).costCenter().equals(costCenter))
                .findFirst()
                .orElse(NO_BUDGET);
    }
}
