package gpuplan.ui.finance.actuals;

import static java.util.Objects.requireNonNull;

import gpuplan.app.bills.AssignRows;
import gpuplan.app.bills.BillWords;
import gpuplan.app.closing.ReopenMonth;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.matching.BillTotal;
import gpuplan.engine.matching.ItemActual;
import gpuplan.engine.matching.MatchedBy;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.variance.BillGroup;
import gpuplan.engine.variance.Cause;
import gpuplan.engine.variance.ItemVariance;
import gpuplan.engine.variance.Variance;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillId;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Closing;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The Actuals page's figures and words, for one month or the whole period.
 *
 * @param month null for the whole period
 */
record ActualsViewModel(Evaluation evaluation, @Nullable YearMonth month, Variance variance) {
    /** The id of the last row. No item can have it. */
    private static final String TOTAL = "=";

    /**
     * Costs the baseline again, so call it in the background.
     *
     * @param baseline null for the latest, or for the one that a closed month was closed against
     */
    static ActualsViewModel of(Evaluation evaluation, @Nullable YearMonth month, @Nullable Baseline baseline) {
        Variance all = Variance.of(evaluation, month, baseline);
        List<ItemVariance> items = Lists.without(all.items(), ActualsViewModel::saysNothing);
        return new ActualsViewModel(evaluation, month, new Variance(month, all.baseline(), items, all.notes()));
    }

    /** Such as adjustments that only move a closed month's cost between items. */
    private static boolean saysNothing(ItemVariance item) {
        return item.isAsPlanned()
                && item.lines().isEmpty()
                && item.gpuHours() == null
                && item.actual().complete()
                && item.actual().known().signum() == 0;
    }

    /** A month with no bill has no cost to compare yet, though it may hold adjustments. */
    String headline() {
        Money adjustments = variance.parts().getOrDefault(Cause.ADJUSTMENTS, Money.ZERO);
        boolean onlyAdjustments = variance.items().size() == 1 && adjustments.signum() != 0;
        return month != null && onlyAdjustments && !isClosed() && bills().isEmpty()
                ? Dates.month(month) + " has no bill yet, and " + adjustments.whole() + " of adjustments"
                : variance.headline();
    }

    /** The month to open on: the next to close if it has a bill, else the latest that has one or is closed. */
    static Optional<YearMonth> firstShown(PlanningInputs inputs) {
        Plan plan = inputs.plan();
        List<YearMonth> known = plan.months().stream()
                .filter(month -> plan.closing(month).isPresent()
                        || inputs.bills().all().stream()
                                .anyMatch(bill -> bill.id().month().equals(month)))
                .toList();
        return known.contains(plan.firstOpenMonth())
                ? Optional.of(plan.firstOpenMonth())
                : known.stream().max(Comparator.naturalOrder());
    }

    BillWords words() {
        return new BillWords(evaluation.inputs());
    }

    List<YearMonth> months() {
        return month == null ? evaluation.plan().months() : List.of(month);
    }

    Waterfall waterfall() {
        Map<String, Total> steps = new LinkedHashMap<>();
        variance.parts().forEach((cause, amount) -> steps.put(cause.label(), Total.of(amount)));
        return Waterfall.of(variance.startLabel(), variance.approved(), steps, variance.actual());
    }

    /** What the waterfall measures, and where its axis starts if that is not zero. */
    String axisNote() {
        Waterfall waterfall = waterfall();
        return "expensed" + (variance.baseline().isEmpty() ? "" : ", against " + Words.quoted(variance.baseline()))
                + (waterfall.isCut()
                        ? "; the axis starts at " + new Money(BigDecimal.valueOf(waterfall.floor())).whole()
                        : "");
    }

    /** The items that differ, then those that are only guessed or, if unfolded, all others, and then the total. */
    List<ItemVariance> rows(boolean unfolded) {
        Set<String> guessed = guessedItems();
        Map<Boolean, List<ItemVariance>> listed = variance.items().stream()
                .collect(Collectors.partitioningBy(
                        item -> unfolded || !item.isAsPlanned() || guessed.contains(item.id())));
        List<ItemVariance> rows = new ArrayList<>(requireNonNull(listed.get(true)));
        List<ItemVariance> rest = requireNonNull(listed.get(false));
        if (rest.size() == 1) {
            rows.addAll(rest);
        } else {
            new Variance(month, "", rest, List.of()).asPlanned().ifPresent(rows::add);
        }
        boolean hasHours = variance.gpuHours().signum() != 0;
        rows.add(new ItemVariance(
                TOTAL,
                "Total",
                variance.approved(),
                variance.actual(),
                Map.of(),
                hasHours ? variance.gpuHours() : null,
                "",
                "",
                List.of()));
        return rows;
    }

    static boolean isTotal(ItemVariance row) {
        return row.id().equals(TOTAL);
    }

    /** Whether a row stands for several items that are as planned. */
    boolean isFolded(ItemVariance row) {
        return !isTotal(row)
                && variance.items().stream().noneMatch(item -> item.id().equals(row.id()));
    }

    Set<String> guessedItems() {
        return evaluation.ledger().actuals().items().stream()
                .filter(item -> item.matchedBy() == MatchedBy.GUESS && months().contains(item.month()))
                .map(ItemActual::item)
                .collect(Collectors.toSet());
    }

    /** The rows of an item that the user can place: the unmatched ones, or those that are only guessed. */
    List<AssignRows.Alike> assignable(ItemVariance row) {
        AssignRows assign = new AssignRows(evaluation);
        return row.isUnmatched() ? assign.unmatched(months()) : assign.guessedFor(row.id(), months());
    }

    /** A typed invoice names its items by tags, but the user has set none. */
    String matchedBy(ItemVariance row) {
        Predicate<BillGroup> typed = group -> bills().stream()
                .map(BillTotal::bill)
                .filter(bill -> bill.id().provider().equals(group.provider()))
                .allMatch(bill -> bill.status() == Bill.Status.TYPED_IN);
        boolean tagged = !row.lines().isEmpty()
                && row.lines().stream().allMatch(group -> group.charge().tag().equals(row.id()));
        return tagged && !bills().isEmpty() && row.lines().stream().allMatch(typed) ? "Typed invoice" : row.matchedBy();
    }

    /** Such as "A guess", for a narrow column. The card of the item's bill rows says the rest. */
    String matchedByInShort(ItemVariance row) {
        return matchedBy(row).replaceFirst(",.*", "");
    }

    boolean asksIfItRan(ItemVariance row) {
        return row.part(Cause.NOT_RUN).signum() != 0
                && row.lines().isEmpty()
                && evaluation.plan().item(row.id()).isPresent();
    }

    /** Why an item's bill rows do not add up to its actual cost; "" if they do. */
    String beyondItsRows(ItemVariance row) {
        Money gap = row.lines().stream()
                .map(BillGroup::expensed)
                .reduce(row.actual().known(), Money::minus);
        if (gap.dollars().abs().compareTo(BigDecimal.ONE) < 0) {
            return "";
        }
        List<ItemActual> spread = evaluation.ledger().actuals().items().stream()
                .filter(item -> item.item().equals(row.id())
                        && months().contains(item.month())
                        && item.feeSpread().signum() != 0)
                .toList();
        Money fees = spread.stream().map(ItemActual::feeSpread).reduce(Money.ZERO, Money::plus);
        if (gap.minus(fees).dollars().abs().compareTo(BigDecimal.ONE) < 0) {
            return fees.exact() + " of its cost is a prepaid fee, spread over its hours."
                    + (spread.stream().anyMatch(ItemActual::feeAssumed)
                            ? " The fee is the plan's, since none of these bills has it."
                            : "");
        }
        return row.lines().isEmpty() || evaluation.plan().closings().stream().noneMatch(Closing::stands)
                ? ""
                : "These rows are from the bills as they are now. A closed month keeps the figures that it was closed with.";
    }

    /** The month's bills; for the period, every bill that is kept. */
    List<BillTotal> bills() {
        return evaluation.ledger().actuals().bills().stream()
                .filter(total -> month == null || total.bill().id().month().equals(month))
                .toList();
    }

    /** Its provider, with the end of its account's number if that provider has several. */
    String nameOf(Bill bill) {
        BillId id = bill.id();
        boolean several = bills().stream()
                .map(other -> other.bill().id())
                .anyMatch(other -> other.provider().equals(id.provider())
                        && other.month().equals(id.month())
                        && !other.equals(id));
        return words().provider(id.provider())
                + (several
                        ? " …" + id.account().substring(Math.max(0, id.account().length() - 4))
                        : "");
    }

    static Total gpuSpend(BillTotal bill) {
        return bill.tellsGpus() ? Total.of(bill.matched().plus(bill.unmatched())) : Total.UNKNOWN;
    }

    /** A sentence that ties the GPU spend to the bills' own totals. */
    String outside() {
        if (bills().isEmpty()) {
            return "None for this month yet. Choose Add bills, or drop the files on the window.";
        }
        Money outside = bills().stream().map(BillTotal::outside).reduce(Money.ZERO, Money::plus);
        Money total = bills().stream().map(BillTotal::total).reduce(Money.ZERO, Money::plus);
        Money credit = BillWords.creditOn(bills().stream().map(BillTotal::bill));
        return (outside.signum() == 0
                        ? "The bills total "
                        : "With " + outside.whole()
                                + " that is outside the plan, such as storage and tax, the bills total ")
                + total.exact()
                + (credit.signum() > 0 ? ". All this is after " + credit.whole() + " of credits." : ".");
    }

    boolean isClosed() {
        return month != null && evaluation.plan().closing(month).isPresent();
    }

    /** Each closing and reopening of the months on show, the oldest month first. */
    List<String> closingRecord() {
        return months().stream()
                .flatMap(each -> new ReopenMonth(evaluation.inputs(), each)
                        .history().stream().map(entry -> (month == null ? Dates.month(each) + ": " : "") + entry))
                .toList();
    }
}
