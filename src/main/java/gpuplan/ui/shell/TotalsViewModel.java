package gpuplan.ui.shell;

import gpuplan.app.bills.BillWords;
import gpuplan.app.ledger.LedgerQuery;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.model.bills.Bill;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** The words and figures of the totals strip and the status bar, for the plan or for a drag's preview of it. */
record TotalsViewModel(Evaluation evaluation) {
    static final String INCOMPLETE = "+ ? means incomplete";
    private static final int MOST_COMMITTED_ITEMS_NAMED = 12;

    /**
     * One headline figure.
     *
     * @param remark goes beside the amount; "" for none
     * @param credits goes under the amount, and says how it stands to credits; "" in a plan that has none
     * @param ledger the rows behind the amount
     */
    record Figure(String name, Total amount, String remark, String credits, String explanation, LedgerQuery ledger) {}

    private Totals totals() {
        return evaluation.totals();
    }

    /** Such as "quarter". */
    private String period() {
        return evaluation.plan().period().noun(evaluation.plan().timeZone());
    }

    private boolean hasCredits() {
        return evaluation.hasCredits();
    }

    /** Such as "$88,490 before credits"; "" in a plan that has none. */
    private String beforeCredits(Total amount) {
        return hasCredits() ? amount.whole() + " before credits" : "";
    }

    /** Sentences on the credits and the shortfall that are in a figure; "" if neither is. */
    private String deals(Money credits) {
        Money shortfall = totals().shortfall();
        return (credits.signum() == 0 ? "" : " That is after " + credits.exact() + " of credits.")
                + (shortfall.signum() == 0
                        ? ""
                        : " It includes a shortfall of " + shortfall.exact() + " on spend commitments.");
    }

    /** With bills it is a forecast, and what has been spent takes the place of the words on credits. */
    Figure expensed() {
        Money spent = totals().spent();
        String name = (spent == null ? "Expensed in " : "Forecast for ") + period();
        Money budget = totals().budget();
        String meaning = spent == null
                ? " is spread over the hours held in the period."
                : " is the " + spent.exact() + " that bills show, and what the plan expenses where no bill covers it.";
        return new Figure(
                name,
                totals().expensed(),
                budget == null ? "no budget set" : "of " + budget.whole(),
                spent == null ? beforeCredits(totals().beforeCredits()) : spent.whole() + " spent",
                explained(totals().expensed(), meaning + deals(totals().credits())),
                LedgerQuery.expensedInPeriod(name, key -> true));
    }

    Figure billed() {
        String name = "Billed in " + period();
        String explanation = explained(
                totals().billed(),
                " is invoiced in the period. Prepaid blocks are billed when they are bought."
                        + deals(totals().creditsBilled()));
        LedgerQuery rows =
                LedgerQuery.behind(name, (latest, row) -> latest.ledger().billedInPeriod(row));
        return new Figure(
                name, totals().billed(), "", beforeCredits(totals().billedBeforeCredits()), explanation, rows);
    }

    Figure committed() {
        String explanation = totals().committed().exact()
                + " can no longer be avoided: what has been spent since the period began, and what would still be owed if everything were cancelled now."
                + evaluation.ledger().items().stream()
                        .filter(item -> !item.committed().equals(Total.ZERO))
                        .limit(MOST_COMMITTED_ITEMS_NAMED)
                        .map(item -> "\n" + evaluation.titleOf(item.id()) + ": "
                                + item.committed().exact())
                        .collect(Collectors.joining());

        return new Figure(
                "Committed",
                totals().committed(),
                "",
                hasCredits() ? "after credits" : "",
                explanation,
                LedgerQuery.committed());
    }

    Figure idle() {
        Total idle = totals().idle();
        Total expensed = totals().beforeCredits();
        boolean hasShare = expensed.known().signum() > 0 && idle.complete() && expensed.complete();
        return new Figure(
                "Paid idle",
                idle,
                hasShare ? Words.percent(totals().idleShare()) : "",
                hasCredits() ? "before credits" : "",
                explained(
                        idle,
                        " pays for reserved GPUs, commitments and provisioned units that nothing uses in the period."),
                LedgerQuery.expensedInPeriod("Paid idle", key -> key.charge() == Charge.IDLE));
    }

    /** It shares a tile, and so an explanation, with {@link #unplaced}. */
    Figure afterPeriod() {
        String name = "After the " + period();
        String explanation =
                "Neither is taken off the budget left. Unplaced work is an estimate: paid idle time first, and then each workload's cheapest offer.";
        LedgerQuery rows =
                LedgerQuery.behind(name, (latest, row) -> latest.ledger().expensedAfterPeriod(row));
        return new Figure(
                name,
                totals().afterPeriod(),
                "",
                "",
                explanation
                        + (unplacedPrice().isEmpty()
                                ? ""
                                : " It adds less than its price, because expiring credit or a shortfall would take the rest anyway.")
                        + (hasCredits() ? " What comes after the " + period() + " is after credits." : ""),
                rows);
    }

    private String explained(Total amount, String meaning) {
        String gaps = "\n\"+ ?\" marks a total that leaves something out: " + Words.list(totals().gaps(), "and") + ".";
        return amount.exact() + meaning + (totals().complete() ? "" : gaps);
    }

    String unplaced() {
        Total unplaced = totals().unplaced();
        String hedge =
                unplacedRelief().signum() > 0 ? "adds " : unplaced.known().signum() > 0 ? "about " : "";
        return hedge + unplaced.whole();
    }

    /** The price of unplaced work, where expiring credit or a shortfall would take some of it; otherwise "". */
    String unplacedPrice() {
        Money relief = unplacedRelief();
        return relief.signum() > 0
                ? "about " + totals().unplaced().plus(Total.of(relief)).whole()
                : "";
    }

    private Money unplacedRelief() {
        return Total.sum(
                        evaluation.cheapestForWorkLeft().values(),
                        offer -> Total.of(offer.cost()).minus(Total.of(offer.adds())))
                .known();
    }

    boolean isOverBudget() {
        return totals().budgetLeft().filter(left -> left.signum() < 0).isPresent();
    }

    /** Such as "$1,200 left" or "about $300 over"; "" with no budget. */
    String budgetLeft() {
        Money left = totals().budgetLeft().orElse(null);
        if (left == null) {
            return "";
        }
        return isOverBudget()
                ? (totals().mayFall() ? "about " : "") + Money.ZERO.minus(left).whole() + " over"
                : totals().hedgeOfLeft() + left.whole() + " left";
    }

    /** The share of the budget that is expensed, from 0 to 1; empty with no budget. */
    Optional<Double> budgetUsed() {
        Money spent = totals().expensed().known();
        return Optional.ofNullable(totals().budget())
                .map(budget ->
                        isOverBudget() ? 1 : Math.max(0, spent.shareOf(budget).doubleValue()));
    }

    String gaps() {
        return totals().complete() ? "" : INCOMPLETE + ": " + Words.list(totals().gaps(), "and");
    }

    /** The change in the expense since the latest baseline; "" with no baseline. */
    String drift() {
        List<Baseline> baselines = evaluation.plan().baselines();
        if (baselines.isEmpty()) {
            return "";
        }
        Baseline latest = baselines.get(baselines.size() - 1);
        Total change = evaluation.ledger().figures().minus(latest.figures()).expensed();
        return (change.equals(Total.ZERO)
                        ? "Same cost as "
                        : change.isUnknown() ? "Same known cost as " : change.signed() + " since ")
                + latest.name();
    }

    /** Such as "Bills through 8 Feb · January is closed"; "" with no bill and no closed month. */
    String billsAndClosing() {
        BillWords words = new BillWords(evaluation.inputs());
        Comparator<Bill> byEnd = Comparator.comparing(Bill::through);
        List<String> lastDays = evaluation.inputs().bills().all().stream()
                .collect(Collectors.toMap(bill -> bill.id().provider(), bill -> bill, BinaryOperator.maxBy(byEnd)))
                .values()
                .stream()
                .sorted(byEnd)
                .map(words::lastDay)
                .distinct()
                .toList();
        List<String> parts = new ArrayList<>();
        if (!lastDays.isEmpty()) {
            parts.add("Bills through " + Lists.last(lastDays)
                    + (lastDays.size() > 1 ? ", some only " + lastDays.get(0) : ""));
        }
        evaluation
                .plan()
                .closing(evaluation.plan().firstOpenMonth().minusMonths(1))
                .ifPresent(latest -> parts.add(Dates.monthName(latest.month()) + " is closed"));
        return String.join(" · ", parts);
    }

    /** The dates of the prices that can still change; "" if there are none. */
    String pricesInUse() {
        List<Price> prices = evaluation.ledger().items().stream()
                .flatMap(item -> item.lines().stream())
                .map(line -> line.formula().price())
                .filter(Objects::nonNull)
                .toList();
        NavigableSet<LocalDate> dates = prices.stream()
                .filter(price -> price.basis() != Basis.BOOKED)
                .map(Price::asOf)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(TreeSet::new));
        long estimated = prices.stream()
                .filter(price -> price.basis() == Basis.ESTIMATED)
                .count();
        return dates.isEmpty()
                ? ""
                : "Prices as of " + Dates.full(dates.first())
                        + (dates.size() > 1 ? " to " + Dates.full(dates.last()) : "")
                        + (estimated > 0 ? ", " + estimated + " estimated" : "");
    }
}
