package gpuplan.engine.optimize.problem;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.offers.Market;
import gpuplan.engine.optimize.deals.DealCharges;
import gpuplan.engine.optimize.deals.Deals;
import gpuplan.engine.optimize.deals.Tally;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a plan is expected to leave of a budget, after the period's expense and the work that spot will redo. Both are
 * after credits, and with any shortfall.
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
        List<Budget> budgets = new ArrayList<>();
        budgets.add(new Budget("", left(plan.budget(), any -> true, market, ledger)));
        plan.budgets()
                .forEach((center, dollars) ->
                        budgets.add(new Budget(center, left(dollars, center::equals, market, ledger))));
        Tally redone = redoneOnDeals(market, ledger);
        return IntStream.range(0, budgets.size())
                .mapToObj(index -> new Budget(
                        budgets.get(index).costCenter(), budgets.get(index).left() + redone.offBudget(index)))
                .toList();
    }

    /** What a plan is expected to leave of its credits and shortfalls, for the same budgets in the same order. */
    static Deals dealsOf(Market market, Ledger ledger) {
        return redoneOnDeals(market, ledger).asFixed();
    }

    private static Tally redoneOnDeals(Market market, Ledger ledger) {
        List<String> costCenters = List.copyOf(market.inputs().plan().budgets().keySet());
        Deals deals = Deals.of(ledger, costCenters);
        DealCharges bills = new DealCharges(deals);
        market.schedule().runs().forEach(run -> {
            int cloud = deals.positionOf(run.option().provider());
            if (cloud != Deals.NONE) {
                int budget = 1 + costCenters.indexOf(run.workload().costCenter());
                EpochSpan ahead = EpochSpan.around(run.window().intersect(aheadOf(run, market.inputs())));
                bills.add(cloud, budget, false, ahead, dollarsRedone(market, run));
            }
        });
        Tally tally = new Tally(deals);
        tally.count(bills, 1);
        return tally;
    }

    private static Window aheadOf(ResolvedRun run, PlanningInputs inputs) {
        return inputs.billingPeriod(run.option().provider()).from(inputs.now());
    }

    private static double left(
            @Nullable BigDecimal budget, Predicate<String> costCenters, Market market, Ledger ledger) {
        if (budget == null) {
            return Double.POSITIVE_INFINITY;
        }
        Total spent = ledger.expensedInPeriod(key -> costCenters.test(key.costCenter()));
        double redone = market.schedule().workloads().stream()
                .filter(workload -> costCenters.test(workload.stated().costCenter()))
                .flatMap(workload -> workload.runs().stream())
                .mapToDouble(run -> dollarsRedone(market, run))
                .sum();
        return budget.subtract(spent.known().dollars()).doubleValue() - redone;
    }

    /** What reclaims are expected to add to the hours that a spot run has still to run in the period. */
    private static double dollarsRedone(Market market, ResolvedRun run) {
        Speed speed = run.speed();
        Machine machine = run.machine();
        if (!run.purchaseModel().canBeReclaimed() || speed == null || machine == null) {
            return 0;
        }
        Window ahead = aheadOf(run, market.inputs());
        double nodeHours = run.asked().stream()
                .mapToDouble(step -> machine.nodesFor((int) step.count())
                        * Hours.of(step.window().intersect(ahead).length()).doubleValue())
                .sum();
        double rate = market.prices()
                .rate(run)
                .map(price -> price.dollars().doubleValue())
                .orElse(0.0);
        return rate
                * nodeHours
                * Reclaims.of(market, run.workload(), run.offering(), machine, speed)
                        .lossShare();
    }
}
