package gpuplan.engine.optimize;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.offers.Market;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Speed;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Way;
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
        Plan plan = market.situation().plan();
        if (plan.budget() == null && plan.budgets().isEmpty()) {
            return List.of();
        }
        Map<String, Double> redone = new HashMap<>();
        market.schedule().workloads().stream()
                .flatMap(progress -> progress.stays().stream())
                .forEach(stay -> redone.merge(stay.workload().costCenter(), dollarsRedone(market, stay), Double::sum));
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
                                                account -> account.costCenter().equals(center)))
                                - redone.getOrDefault(center, 0.0))));
        return budgets;
    }

    private static double left(BigDecimal budget, Total spent) {
        return budget.subtract(spent.known().dollars()).doubleValue();
    }

    /** For the hours that a spot job has still to run in the period. A service makes up for nothing that it loses. */
    private static double dollarsRedone(Market market, Stay stay) {
        Situation situation = market.situation();
        Speed speed = stay.speed();
        if (stay.option().way() != Way.SPOT || stay.workload().hours() == null || speed == null) {
            return 0;
        }
        Window ahead = Window.between(situation.now(), stay.window().end())
                .intersect(stay.window())
                .intersect(situation.billingPeriod(stay.option().cloud()));
        double wholeJob = Hours.of(speed.timeFor(Schedule.workOf(situation, stay.workload())))
                .doubleValue();
        int gpus = stay.workload().gpus();
        return market.prices()
                        .rate(stay)
                        .map(rate -> rate.dollars().doubleValue())
                        .orElse(0.0)
                * stay.nodes()
                * Hours.of(ahead.length()).doubleValue()
                * market.odds().spot(stay.offering(), gpus, stay.nodes()).lossShare(wholeJob);
    }
}
