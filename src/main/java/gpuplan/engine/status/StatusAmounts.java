package gpuplan.engine.status;

import static java.util.Objects.requireNonNullElse;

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
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The amounts of a status that {@link Totals} lacks. All but {@code idle} and {@code toBook} are after credits.
 *
 * @param approved the latest baseline's expense; null without one
 * @param billsThrough the last day that a bill of the period covers; null without one
 * @param soFar the forecast up to the end of yesterday: bills where there are any, and the plan elsewhere
 * @param unbilled the part of {@code soFar} that is on no bill; zero if that is under a dollar
 * @param beyondApproved what bills show, less what was approved for the same time, or planned if nothing was. With no
 *     bill it is {@code soFar} less the baseline's, or null without one.
 * @param committedLater the part of {@link Totals#committed} that falls after the period
 * @param toDecide the forecast less what is committed in the period; unknown while a draft may have been bought
 * @param toBook what the period expenses on the items that are still to be bought, whose ids are {@code unbought}
 */
public record StatusAmounts(
        @Nullable Total approved,
        @Nullable LocalDate billsThrough,
        Total soFar,
        Money unbilled,
        @Nullable Total beyondApproved,
        Total committedLater,
        Total toDecide,
        Total toBook,
        Set<String> unbought,
        Idle idle) {

    /** Paid idle time from now to the period's end. */
    public record Idle(Total cost, BigDecimal gpuHours) {}

    /** A row's part of {@code toBook}. */
    public static Total toBook(Ledger ledger, LedgerRow row, Set<String> unbought) {
        return unbought.contains(row.key().item()) || unbought.contains(ledger.commitmentOf(row))
                ? ledger.expensedInPeriod(row)
                : Total.ZERO;
    }

    /** A row's part of the cost of {@code idle}. */
    public static Total idleAhead(Evaluation evaluation, LedgerRow row) {
        return row.key().charge() == Charge.IDLE ? expensedIn(ahead(evaluation), evaluation.ledger(), row) : Total.ZERO;
    }

    /** What a row expenses in the part of the period that lies in a window. */
    public static Total expensedIn(Window window, Ledger ledger, LedgerRow row) {
        BigDecimal share = row.shareOfPeriodIn(window);
        Total whole = ledger.expensedInPeriod(row);
        return share.signum() == 0
                ? Total.ZERO
                : new Total(new Money(whole.known().dollars().multiply(share)), whole.complete());
    }

    private static Window ahead(Evaluation evaluation) {
        return new Window(evaluation.now(), Instant.MAX);
    }

    static StatusAmounts of(Evaluation evaluation, SpendLines spend, List<Action> open) {
        Totals totals = evaluation.totals();
        Ledger ledger = evaluation.ledger();
        List<Baseline> baselines = evaluation.plan().baselines();
        Total approved =
                baselines.isEmpty() ? null : Lists.last(baselines).figures().expensed();
        Total soFar = new Total(spend.soFar(spend.forecast()), isThePastKnown(evaluation));
        Money unbilled = soFar.known().minus(requireNonNullElse(totals.spent(), Money.ZERO));
        Total beyondApproved = totals.spent() != null
                ? Variance.of(evaluation, null, null).difference()
                : approved == null ? null : soFar.minus(new Total(spend.soFar(spend.approved()), approved.complete()));
        Total later = ledger.sum(row -> committedAfterPeriod(evaluation, row));
        Total toDecide = totals.expensed().minus(totals.committed().minus(later));
        Set<String> unbought = open.stream()
                .filter(action -> action.kind() == ActionKind.BOOK)
                .map(Action::item)
                .collect(Collectors.toSet());
        return new StatusAmounts(
                approved,
                spend.daysBilled() == 0 ? null : spend.firstDay().plusDays(spend.daysBilled() - 1L),
                soFar,
                unbilled.dollars().compareTo(BigDecimal.ONE) < 0 ? Money.ZERO : unbilled,
                beyondApproved,
                later,
                totals.mayFall()
                        ? Total.UNKNOWN
                        : toDecide.known().signum() < 0 ? new Total(Money.ZERO, toDecide.complete()) : toDecide,
                ledger.sum(row -> toBook(ledger, row, unbought)),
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

    /** A row's part of what is committed inside the period. */
    public static Total committedInPeriod(Evaluation evaluation, LedgerRow row) {
        return isOwedWhole(evaluation, row)
                ? evaluation.ledger().expensedInPeriod(row)
                : row.committed().minus(committedAfterPeriod(evaluation, row));
    }

    /** Whether a booked commitment pays for a row. */
    private static boolean isOwedWhole(Evaluation evaluation, LedgerRow row) {
        return evaluation
                .plan()
                .item(evaluation.ledger().commitmentOf(row))
                .filter(Item::isLocked)
                .isPresent();
    }

    /** A row's earliest hours are its committed ones. A credit's row is negative. */
    private static Total committedAfterPeriod(Evaluation evaluation, LedgerRow row) {
        Ledger ledger = evaluation.ledger();
        Money after = ledger.expensedAfterPeriod(row).known();
        if (after.signum() == 0 || isOwedWhole(evaluation, row)) {
            return Total.of(after);
        }
        BigDecimal beyond =
                row.committed().minus(ledger.expensedInPeriod(row)).known().dollars();
        return Total.of(new Money(beyond.max(after.dollars().min(BigDecimal.ZERO))
                .min(after.dollars().max(BigDecimal.ZERO))));
    }

    private static Idle idleAhead(Evaluation evaluation) {
        Ledger ledger = evaluation.ledger();
        BigDecimal gpuHours = ledger.rows().stream()
                .filter(row -> row.key().charge() == Charge.IDLE)
                .map(row -> row.gpuHoursInPeriod().multiply(row.shareOfPeriodIn(ahead(evaluation))))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        boolean unmeasured = Phase.of(evaluation.inputs()) != Phase.AFTER
                && evaluation.findings().stream().anyMatch(finding -> finding.code() == FindingCode.UNKNOWN_THROUGHPUT);
        return new Idle(
                ledger.sum(row -> idleAhead(evaluation, row)).plus(unmeasured ? Total.UNKNOWN : Total.ZERO),
                gpuHours.setScale(0, RoundingMode.HALF_UP));
    }
}
