package gpuplan.engine.rollover;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ClosedMonths;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.model.basics.Item;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.plan.BillRule;
import gpuplan.model.plan.FrozenRow;
import gpuplan.model.plan.Handover;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Makes the plan for the three months after another plan. Items that reach into those months are carried over with
 * their own dates. Each plan counts only what falls in its period, so together they count every dollar once.
 */
public final class NextQuarter {
    private NextQuarter() {}

    /** Where the work that goes on cannot stay on its reservation. The next plan has that part of it still to place. */
    public static List<NoRoom> lacksOfRoom(Evaluation old) {
        return new CarryOver(old, periodAfter(old.plan())).lacksOfRoom();
    }

    private static PlanPeriod periodAfter(Plan before) {
        LocalDate first = before.period().to().date(before.timeZone()).plusDays(1);
        return new PlanPeriod(
                before.period().to() instanceof Moment.Day
                        ? Moment.of(first)
                        : before.period().to(),
                Moment.of(first.plusMonths(3).minusDays(1)));
    }

    public static Plan after(Evaluation old) {
        Plan before = old.plan();
        PlanPeriod period = periodAfter(before);
        CarryOver carryOver = new CarryOver(old, period);
        CarriedDeals deals = new CarriedDeals(old);
        Plan next = before.with(copy -> {
            copy.name(before.name().replace(before.period().label(before.timeZone()), period.label(before.timeZone())));
            copy.period(period);
            copy.dismissed(List.of());
            copy.reservations(carryOver.reservations().stream()
                    .map(new BilledFees(old)::appliedTo)
                    .toList());
            copy.workloads(carryOver.workloads());
            copy.commitments(carryOver.commitments());
            copy.tokenWorkloads(carryOver.tokenWorkloads());
            copy.otherCosts(Lists.without(
                    before.otherCosts(),
                    cost -> cost.to() != null
                            && !Moment.of(cost.to())
                                    .end(before.timeZone())
                                    .isAfter(period.from().start(before.timeZone()))));
            copy.credits(deals.credits());
            copy.spendCommitments(deals.spendCommitments());
            copy.scenarios(List.of());
            copy.baselines(List.of());
            copy.closings(List.of());
        });
        List<BillRule> rules = Lists.without(
                before.billRules(),
                rule -> !rule.item().isEmpty() && next.item(rule.item()).isEmpty());
        return PriceKeeping.across(
                old.inputs(),
                next.with(copy -> copy.handover(handover(old, next)).billRules(rules)));
    }

    /** How far past its own midnight the old plan counted each item that is carried. */
    private static Handover handover(Evaluation old, Plan next) {
        Instant midnight = next.period().from().start(next.timeZone());
        Map<String, Instant> counted = new HashMap<>();
        for (LedgerRow row : old.ledger().items().stream()
                .flatMap(item -> item.rows().stream())
                .toList()) {
            if (row.key().charge() != Charge.CREDIT
                    && row.during().start().isBefore(row.period().end())) {
                // A charge that falls at one instant has been counted once that instant has passed.
                Instant end = row.during().isEmpty()
                        ? row.during().end().plusSeconds(1)
                        : row.during().end();
                counted.merge(
                        row.key().item(), Instants.earlier(end, row.period().end()), Instants::later);
            }
        }
        old.ledger()
                .commitments()
                .forEach(use -> counted.put(use.commitment().id(), use.period().end()));
        counted.keySet().retainAll(next.items().map(Item::id).collect(Collectors.toSet()));
        counted.values().removeIf(until -> !until.isAfter(midnight));
        return new Handover(midnight, counted, adjustments(old));
    }

    /** What has changed since the period's last month was closed. The old plan shows it after its period, so the next one counts it. */
    static List<FrozenRow> adjustments(Evaluation old) {
        ClosedMonths closed = new ClosedMonths(old.ledger(), old.inputs());
        YearMonth last = Lists.last(old.plan().months());
        return old.ledger().rows().stream()
                .filter(row -> ClosedMonths.isAdjustment(row) && row.month().isAfter(last))
                .map(row -> closed.frozen(row).withAmounts(row.gpuHours(), row.billedTotal(), row.expensedTotal()))
                .toList();
    }
}
