package gpuplan.engine.optimize;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.offers.Market;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a plan is expected to leave of its budgets: the ledger's expense in the period, and the work that spot's reclaims will make it redo. */
final class Budgets {
    private Budgets() {}

    /** Empty if the plan has no budgets. Otherwise the plan's comes first, and is infinite if only cost centers have one. */
    static List<Problem.Budget> leftBy(Market market, Ledger ledger) {
        Plan plan = market.inputs().plan();
        if (plan.budget() == null && plan.budgets().isEmpty()) {
            return List.of();
        }
        Map<String, Double> redone = new HashMap<>();
        market.schedule().workloads().stream()
                .flatMap(workload -> workload.runs().stream())
                .forEach(run -> redone.merge(run.workload().costCenter(), dollarsRedone(market, run), Double::sum));
        List<Problem.Budget> budgets = new ArrayList<>();
        budgets.add(new Problem.Budget(
                "",
                plan.budget() == null
                        ? Double.POSITIVE_INFINITY
                        : left(plan.budget(), ledger.expensedInPeriod(any -> true))
                                - redone.values().stream()
                                        .mapToDouble(Double::doubleValue)
                                        .sum()));
        plan.budgets()
                .forEach((center, budget) -> budgets.add(new Problem.Budget(
                        center,
                        left(
                                        budget,
                                        ledger.expensedInPeriod(
                                                key -> key.costCenter().equals(center)))
                                - redone.getOrDefault(center, 0.0))));
        return budgets;
    }

    private static double left(BigDecimal budget, Total spent) {
        return budget.subtract(spent.known().dollars()).doubleValue();
    }

    /** For the hours that a spot job has still to run in the period. A service makes up for nothing that it loses. */
    private static double dollarsRedone(Market market, ResolvedRun run) {
        PlanningInputs inputs = market.inputs();
        Speed speed = run.speed();
        if (!run.option().purchaseModel().canBeReclaimed()
                || run.workload().requirement().spansItsDates()
                || speed == null) {
            return 0;
        }
        Window ahead = Window.between(inputs.now(), run.window().end())
                .intersect(run.window())
                .intersect(inputs.billingPeriod(run.option().provider()));
        double wholeJob =
                Hours.of(speed.timeFor(Schedule.workOf(inputs, run.workload()))).doubleValue();
        int gpus = run.workload().gpus();
        return market.prices()
                        .rate(run)
                        .map(rate -> rate.dollars().doubleValue())
                        .orElse(0.0)
                * run.nodes()
                * Hours.of(ahead.length()).doubleValue()
                * market.odds().spot(run.offering(), gpus, run.nodes()).lossShare(wholeJob);
    }
}
