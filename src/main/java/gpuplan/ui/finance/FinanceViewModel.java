package gpuplan.ui.finance;

import gpuplan.app.ledger.LedgerQuery;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ClosedMonths;
import gpuplan.engine.billing.LedgerKey;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.RowUse;
import gpuplan.engine.evaluation.SpendCurve;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.engine.pricing.Formula;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The Finance screen's state, which is a grouping and the figure that is open, and the words that go with it. */
final class FinanceViewModel {
    private final Supplier<Evaluation> evaluation;
    private Dimension dimension;
    private LedgerQuery figure;

    FinanceViewModel(Supplier<Evaluation> evaluation) {
        this.evaluation = evaluation;
        this.dimension = Dimension.usualFor(evaluation.get().plan());
        this.figure = allExpensed(evaluation.get().plan());
    }

    private static LedgerQuery allExpensed(Plan plan) {
        return LedgerQuery.expensedInPeriod("Expensed in the " + plan.period().noun(plan.timeZone()), key -> true);
    }

    Dimension dimension() {
        return dimension;
    }

    /** Also closes the open figure, which belongs to the old grouping. */
    void groupBy(Dimension chosen) {
        dimension = chosen;
        figure = allExpensed(evaluation.get().plan());
    }

    SummaryViewModel summary() {
        return new SummaryViewModel(evaluation.get(), dimension);
    }

    void open(LedgerQuery chosen) {
        figure = chosen;
    }

    String title() {
        return figure.title();
    }

    /** The ledger rows behind the open figure. */
    List<LedgerRow> rows() {
        Evaluation shown = evaluation.get();
        return shown.ledger().rows().stream()
                .filter(row -> figure.matches().test(shown, row))
                .toList();
    }

    /** What a row adds to the open figure. */
    Total amount(LedgerRow row) {
        return figure.amount().apply(evaluation.get(), row);
    }

    Total sum() {
        return rows().stream().map(this::amount).reduce(Total.ZERO, Total::plus);
    }

    /** Sentences on the credits in the open figure, and on the part of it that has no rows; "" if there is neither. */
    String remark() {
        Total credits = Total.sum(rows(), row -> row.key().charge() == Charge.CREDIT ? amount(row) : Total.ZERO);
        Total before = sum().minus(credits);
        String credited = credits.equals(Total.ZERO) || before.equals(Total.ZERO)
                ? ""
                : before.exact() + " before credits, less "
                        + Total.ZERO.minus(credits).exact() + " of credits. ";
        return (credited + figure.beyondRows().apply(evaluation.get())).strip();
    }

    String itemOf(LedgerRow row) {
        LedgerKey key = row.key();
        Evaluation shown = evaluation.get();
        return key.item().isEmpty()
                ? Dimension.CLOUD.nameOf(key.cloud(), shown.inputs().rules()) + " bill"
                : shown.titleOf(key.item());
    }

    String purposeOf(LedgerRow row) {
        LedgerKey key = row.key();
        if (ClosedMonths.isAdjustment(row)) {
            return "Adjustment";
        }
        return switch (key.charge()) {
            case CREDIT -> "Credit";
            case SHORTFALL -> "Shortfall";
            case ACTUAL -> "Bills less plan";
            case UNMATCHED -> "Unmatched";
            case PURCHASE -> "Up-front fee";
            case IDLE -> "Paid idle";
            case UNPLANNED -> "Not in this plan";
            case TRANSFER -> "Data transfer";
            case OTHER ->
                row.formulas().get(0) instanceof Formula.Rounding
                        ? "Rounding"
                        : key.cloud().isEmpty() ? "Monthly cost" : "Other usage";
            case USED ->
                key.item().equals(key.workload())
                        ? Dimension.OPTION.nameOf(
                                key.offering().option(),
                                evaluation.get().inputs().rules())
                        : evaluation.get().titleOf(key.workload());
        };
    }

    /** The working of a row that rests on no price, such as a credit or what a bill adds; empty for any other row. */
    Optional<String> inWords(LedgerRow row) {
        LedgerKey key = row.key();
        if (!(row.formulas().get(0) instanceof Formula.Stated)) {
            return Optional.empty();
        }
        boolean isSum = key.charge() == Charge.SHORTFALL || row.arithmetic().contains(" - ");
        if (isSum && !row.arithmetic().endsWith(": " + row.cost().exact())) {
            return Optional.of(row.arithmetic() + " = " + row.cost().exact());
        }
        boolean namesTeam = key.charge() == Charge.CREDIT && !key.team().isEmpty();
        return Optional.of((namesTeam ? "For the team " + key.team() + ". " : "") + row.arithmetic() + ".");
    }

    /** Sentences to go under a row's arithmetic: the work behind it, its other prices, and the part of it that the open figure counts. */
    List<String> notesOn(LedgerRow row) {
        Stream<String> otherPrices = row.formulas().stream()
                .map(Formula::price)
                .filter(price -> price != null && !price.equals(row.price()))
                .distinct()
                .map(price -> Money.rateText(price.dollars()) + ": " + Words.uncapitalized(price.evidence()) + ".");
        Total counted = amount(row);
        boolean partly = row.cost().complete()
                && !counted.equals(row.cost())
                && counted.known().signum() != 0;
        String part = counted.exact() + " of this falls in the time that the figure covers.";
        return Stream.of(workBehind(row).stream(), otherPrices, partly ? Stream.of(part) : Stream.<String>empty())
                .flatMap(notes -> notes)
                .toList();
    }

    /** A sentence on the pool, recurring job or ramp that a row is a month of. */
    private Optional<String> workBehind(LedgerRow row) {
        Evaluation shown = evaluation.get();
        RowUse use = RowUse.of(shown.schedule(), row);
        return shown.plan()
                .workload(row.key().workload())
                .filter(WorkloadLine::varies)
                .flatMap(workload -> use.span()
                        .map(span -> workload.title() + " needs " + WorkloadLine.needOf(workload, shown.zone())
                                + ". This row is for "
                                + (workload.repeats() == null
                                        ? ""
                                        : Words.count(use.nodes().size(), "run") + ", ")
                                + Dates.range(span, shown.zone()) + "."));
    }

    /** The words under the spend chart; "" if there is nothing to say. */
    String caption(SpendCurve curve) {
        Totals totals = evaluation.get().totals();
        List<String> sentences = new ArrayList<>();
        Money budget = totals.budget();
        if (budget != null && totals.expensed().known().exceeds(budget)) {
            sentences.add("The budget runs out on " + Dates.full(curve.dayOfPassing(budget)) + ".");
        }

        Total earlier = evaluation
                .get()
                .ledger()
                .sum(row -> row.billed() == null
                        ? Total.ZERO
                        : Total.of(row.billed().before()));
        if (earlier.known().signum() > 0) {
            sentences.add(earlier.whole() + " is billed before this chart begins.");
        }
        if (totals.shortfall().signum() > 0) {
            sentences.add("Shortfalls add " + totals.shortfall().whole() + " as their terms end.");
        }
        if (!totals.complete()) {
            sentences.add("Incomplete: " + Words.list(totals.gaps(), "and") + ".");
        }
        return String.join(" ", sentences);
    }
}
