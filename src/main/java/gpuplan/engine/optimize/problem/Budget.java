package gpuplan.engine.optimize.problem;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.offers.ExpectedDisruption;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a plan is expected to leave of a budget, after the period's expense and the work that spot will redo.
 *
 * @param costCenter "" for the plan's own budget
 * @param left in dollars
 */
public record Budget(String costCenter, double left) {
    /** The position of the plan's own budget in a list of budgets. */
    public static final int WHOLE_PLAN = 0;

    public static final int NONE = -1;

    /** The position of a cost center's budget in a list, or {@link #NONE}. */
    static int positionOf(String costCenter, List<Budget> budgets) {
        return IntStream.range(1, budgets.size())
                .filter(index -> budgets.get(index).costCenter().equals(costCenter))
                .findFirst()
                .orElse(NONE);
    }

    /**
     * Empty if the plan has no budgets. Otherwise the plan's own is first, and infinite if only cost centers have one.
     */
    public static List<Budget> leftBy(Market market, Ledger ledger) {
        Plan plan = market.inputs().plan();
        if (plan.budget() == null && plan.budgets().isEmpty()) {
            return List.of();
        }
        Map<String, Double> redone = new HashMap<>();
        market.schedule().workloads().stream()
                .flatMap(workload -> workload.runs().stream())
                .forEach(run -> redone.merge(run.workload().costCenter(), dollarsRedone(market, run), Double::sum));
        double allRedone =
                redone.values().stream().mapToDouble(Double::doubleValue).sum();
        List<Budget> budgets = new ArrayList<>();
        budgets.add(new Budget("", left(plan.budget(), ledger.expensedInPeriod(any -> true)) - allRedone));
        plan.budgets().forEach((center, budget) -> {
            Total spent = ledger.expensedInPeriod(key -> key.costCenter().equals(center));
            budgets.add(new Budget(center, left(budget, spent) - redone.getOrDefault(center, 0.0)));
        });
        return budgets;
    }

    private static double left(@Nullable BigDecimal budget, Total spent) {
        return budget == null
                ? Double.POSITIVE_INFINITY
                : budget.subtract(spent.known().dollars()).doubleValue();
    }

    /** What reclaims are expected to add to the hours that a spot run has still to run in the period. */
    private static double dollarsRedone(Market market, ResolvedRun run) {
        PlanningInputs inputs = market.inputs();
        Speed speed = run.speed();
        ExpectedDisruption disruption =
                ExpectedDisruption.of(market.odds(), run.option(), run.offering(), run.workload(), run.nodes());
        if (disruption.spot() == null || speed == null) {
            return 0;
        }
        Window ahead = Window.between(inputs.now(), run.window().end())
                .intersect(run.window())
                .intersect(inputs.billingPeriod(run.option().provider()));
        double wholeJob =
                Hours.of(speed.timeFor(Schedule.workOf(inputs, run.workload()))).doubleValue();
        double rate = market.prices()
                .rate(run)
                .map(price -> price.dollars().doubleValue())
                .orElse(0.0);
        return rate * run.nodes() * Hours.of(ahead.length()).doubleValue() * disruption.lossShare(wholeJob);
    }
}
