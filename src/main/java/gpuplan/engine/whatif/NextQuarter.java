package gpuplan.engine.whatif;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.money.Money;
import gpuplan.model.plan.OtherCost;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanPeriod;
import gpuplan.model.time.Moment;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;

/**
 * The plan for the three months after another. Items that reach into them are carried over whole, with their own dates, and each plan counts only
 * what falls in its period, so together they count every dollar once.
 *
 * @param between what carried items expense before the new period that the old plan does not count: a provider's month can end hours after the plan's
 */
public record NextQuarter(Plan plan, Money between) {
    public static NextQuarter after(Evaluation old) {
        Plan before = old.plan();
        LocalDate first = before.period().to().date(before.timeZone()).plusDays(1);
        PlanPeriod period = new PlanPeriod(
                before.period().to() instanceof Moment.Day
                        ? Moment.of(first)
                        : before.period().to(),
                Moment.of(first.plusMonths(3).minusDays(1)));
        Carrying carrying = new Carrying(old, period);
        Plan next = before.with(copy -> {
            copy.name =
                    before.name().replace(before.period().label(before.timeZone()), period.label(before.timeZone()));
            copy.period = period;
            copy.reservations = carrying.reservations();
            copy.workloads = carrying.workloads();
            copy.commitments = carrying.commitments();
            copy.tokenWorkloads = carrying.tokenWorkloads();
            copy.otherCosts = otherCosts(before, period);
            copy.scenarios = List.of();
            copy.baselines = List.of();
        });
        // Over the whole plan, since a commitment that would have gone unused in those hours may cover them.
        Plan uncut = before.with(copy -> copy.workloads = before.workloads().stream()
                .map(workload -> carrying.goesOn(workload.id())
                        ? next.workload(workload.id()).orElseThrow().with(longer -> longer.deadline = period.to())
                        : workload)
                .toList());
        Money between = Evaluation.of(old.situation().with(uncut))
                .totals()
                .expensed()
                .known()
                .minus(old.totals().expensed().known());
        return new NextQuarter(next, between);
    }

    /** A plan charges them whole for each month that it touches, so a month that both plans touch is left to the first. */
    private static List<OtherCost> otherCosts(Plan before, PlanPeriod next) {
        ZoneId zone = before.timeZone();
        YearMonth shared = next.in(zone).months(zone).get(0);
        return before.otherCosts().stream()
                .map(cost -> cost.isChargedIn(shared)
                                && before.period().in(zone).months(zone).contains(shared)
                        ? cost.startingIn(shared.plusMonths(1).atDay(1))
                        : cost)
                .toList();
    }
}
