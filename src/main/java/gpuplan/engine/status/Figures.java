package gpuplan.engine.status;

import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.variance.Variance;
import gpuplan.model.basics.Item;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The amounts of a status that {@link Totals} lacks. All but {@code idle} and {@code toBook} are after credits.
 *
 * @param approved the latest baseline's expense; null without one
 * @param billsThrough the last day that a bill of the period covers; null without one
 * @param soFar the forecast up to the end of yesterday: bills where there are any, and the plan elsewhere
 * @param beyondApproved what bills show, less what was approved for the same time, or planned if nothing was. With no
 *     bill it is {@code soFar} less the baseline's, or null without one.
 * @param committedLater the part of {@link Totals#committed} that falls after the period
 * @param toBook what the period expenses on the items that are still to be bought, whose ids are {@code unbought}
 */
public record Figures(
        @Nullable Total approved,
        @Nullable LocalDate billsThrough,
        Total soFar,
        @Nullable Total beyondApproved,
        Total committedLater,
        Total toDecide,
        Total toBook,
        Set<String> unbought,
        Idle idle) {

    /**
     * Paid idle time from now to the period's end.
     *
     * @param items the ids of the reservations and commitments that have it, the dearest first
     */
    public record Idle(Total cost, BigDecimal gpuHours, List<String> items) {}

    public int purchases() {
        return unbought.size();
    }

    static Figures of(Evaluation evaluation, SpendLines spend, List<Action> open) {
        Totals totals = evaluation.totals();
        Ledger ledger = evaluation.ledger();
        List<Baseline> baselines = evaluation.plan().baselines();
        Total approved =
                baselines.isEmpty() ? null : Lists.last(baselines).figures().expensed();
        Total soFar = new Total(spend.soFar(spend.forecast()), isThePastKnown(evaluation));
        Total beyondApproved = totals.spent() != null
                ? Variance.of(evaluation, null, null).difference()
                : approved == null ? null : soFar.minus(new Total(spend.soFar(spend.approved()), approved.complete()));
        Total later = ledger.sum(row -> committedAfterPeriod(evaluation, row));
        Total toDecide = totals.expensed().minus(totals.committed().minus(later));
        Set<String> unbought = open.stream()
                .filter(action -> action.kind() == ActionKind.BOOK)
                .map(Action::item)
                .collect(Collectors.toSet());
        return new Figures(
                approved,
                spend.daysBilled() == 0 ? null : spend.firstDay().plusDays(spend.daysBilled() - 1L),
                soFar,
                beyondApproved,
                later,
                toDecide.known().signum() < 0 ? new Total(Money.ZERO, toDecide.complete()) : toDecide,
                ledger.sum(row -> unbought.contains(row.key().item()) || unbought.contains(ledger.commitmentOf(row))
                        ? ledger.expensedInPeriod(row)
                        : Total.ZERO),
                Set.copyOf(unbought),
                idleAhead(evaluation));
    }

    private static boolean isThePastKnown(Evaluation evaluation) {
        Ledger ledger = evaluation.ledger();
        return !evaluation.totals().mayFall()
                && ledger.rows().stream()
                        .allMatch(row -> ledger.expensedInPeriod(row).complete()
                                || !row.during().start().isBefore(evaluation.now()));
    }

    /** A row's earliest hours are its committed ones, and a booked commitment is owed whole. A credit's row is negative. */
    private static Total committedAfterPeriod(Evaluation evaluation, LedgerRow row) {
        Ledger ledger = evaluation.ledger();
        Money after = ledger.expensedAfterPeriod(row).known();
        if (after.signum() == 0
                || evaluation
                        .plan()
                        .item(ledger.commitmentOf(row))
                        .filter(Item::isLocked)
                        .isPresent()) {
            return Total.of(after);
        }
        BigDecimal beyond =
                row.committed().minus(ledger.expensedInPeriod(row)).known().dollars();
        return Total.of(new Money(beyond.max(after.dollars().min(BigDecimal.ZERO))
                .min(after.dollars().max(BigDecimal.ZERO))));
    }

    private static Idle idleAhead(Evaluation evaluation) {
        Ledger ledger = evaluation.ledger();
        Window ahead = new Window(evaluation.now(), Instant.MAX);
        Map<String, Total> byItem = new LinkedHashMap<>();
        BigDecimal gpuHours = BigDecimal.ZERO;
        for (LedgerRow row : ledger.rows()) {
            BigDecimal share = row.key().charge() == Charge.IDLE ? row.shareOfPeriodIn(ahead) : BigDecimal.ZERO;
            if (share.signum() > 0) {
                Total whole = ledger.expensedInPeriod(row);
                byItem.merge(
                        row.key().item(),
                        new Total(new Money(whole.known().dollars().multiply(share)), whole.complete()),
                        Total::plus);
                gpuHours = gpuHours.add(row.gpuHoursInPeriod().multiply(share));
            }
        }
        boolean unmeasured = Phase.of(evaluation.inputs()) != Phase.AFTER
                && evaluation.findings().stream().anyMatch(finding -> finding.code() == FindingCode.UNKNOWN_THROUGHPUT);
        return new Idle(
                Total.sum(byItem.values(), Function.identity()).plus(unmeasured ? Total.UNKNOWN : Total.ZERO),
                gpuHours.setScale(0, RoundingMode.HALF_UP),
                byItem.entrySet().stream()
                        .sorted(Comparator.comparing((Map.Entry<String, Total> each) ->
                                        each.getValue().known())
                                .reversed())
                        .map(Map.Entry::getKey)
                        .toList());
    }
}
