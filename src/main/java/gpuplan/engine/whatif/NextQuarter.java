package gpuplan.engine.whatif;

import gpuplan.engine.billing.Amount;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.edit.Lists;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanPeriod;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Moment;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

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
            copy.name = before.name().contains(before.period().label(before.timeZone()))
                    ? before.name().replace(before.period().label(before.timeZone()), period.label(before.timeZone()))
                    : before.name();
            copy.period = period;
            copy.reservations = carrying.reservations();
            copy.workloads = carrying.workloads();
            copy.commitments = Lists.without(
                            before.commitments(),
                            commitment -> !commitment
                                    .term()
                                    .end()
                                    .isAfter(old.situation()
                                            .billingPeriod(old.situation()
                                                    .catalog()
                                                    .rules()
                                                    .option(commitment.option())
                                                    .cloud())
                                            .end()))
                    .stream()
                    .map(commitment -> commitment.with(kept -> kept.draftedFor = ""))
                    .toList();
            copy.tokenWorkloads = carrying.tokenWorkloads();
            copy.scenarios = List.of();
            copy.baselines = List.of();
        });
        Ledger ledger = Evaluation.of(old.situation().with(next)).ledger();
        Money between = Money.ZERO;
        for (Workload workload : Lists.without(next.workloads(), each -> !carrying.goesOn(each.id()))) {
            between = between.plus(expensed(ledger, workload.id(), Amount::before))
                    .minus(expensed(
                            old.ledger(),
                            workload.id(),
                            amount -> amount.before().plus(amount.inPeriod())));
        }
        return new NextQuarter(next, between);
    }

    private static Money expensed(Ledger ledger, String item, Function<Amount, Money> part) {
        return ledger.item(item).rows().stream()
                .map(LedgerRow::expensed)
                .filter(Objects::nonNull)
                .map(part)
                .reduce(Money.ZERO, Money::plus);
    }
}
