package gpuplan.app.ledger;

import gpuplan.engine.billing.LedgerKey;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.basics.Item;
import gpuplan.model.money.Total;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;

/** The ledger rows behind a figure, and how each counts towards it. */
public record LedgerQuery(
        String title,
        BiPredicate<Evaluation, LedgerRow> matches,
        BiFunction<Evaluation, LedgerRow, Total> amount,
        Function<Evaluation, String> beyondRows) {

    public LedgerQuery(
            String title, BiPredicate<Evaluation, LedgerRow> matches, BiFunction<Evaluation, LedgerRow, Total> amount) {
        this(title, matches, amount, any -> "");
    }

    /** Adds a sentence about the part of the figure that has no rows. The sentence is "" when there is no such part. */
    public LedgerQuery noting(Function<Evaluation, String> sentence) {
        return new LedgerQuery(title, matches, amount, sentence);
    }

    /** The rows that add something, or something unknown, to a figure. */
    public static LedgerQuery behind(String title, BiFunction<Evaluation, LedgerRow, Total> amount) {
        return new LedgerQuery(
                title, (evaluation, row) -> !amount.apply(evaluation, row).equals(Total.ZERO), amount);
    }

    /** What the wanted rows expense over their whole lives. */
    public static LedgerQuery expensedInAll(String title, Predicate<LedgerKey> wanted) {
        return new LedgerQuery(
                title, (evaluation, row) -> wanted.test(row.key()), (evaluation, row) -> row.expensedTotal());
    }

    public static LedgerQuery expensedInPeriod(String title, Predicate<LedgerKey> wanted) {
        return behind(
                title,
                (evaluation, row) ->
                        wanted.test(row.key()) ? evaluation.ledger().expensedInPeriod(row) : Total.ZERO);
    }

    /** What can no longer be avoided. */
    public static LedgerQuery committed() {
        return behind("Spent or owed, from the period's start", (latest, row) -> row.committed())
                .noting(LedgerQuery::commitments);
    }

    /** Sentences on what commitments of either kind add to the committed figure, which is in no row. */
    private static String commitments(Evaluation evaluation) {
        Function<Item, Total> committed =
                item -> evaluation.ledger().item(item.id()).committed();
        Total booked = Total.sum(evaluation.plan().commitments(), committed::apply);
        Total promised = Total.sum(evaluation.plan().spendCommitments(), committed::apply);
        return ((booked.equals(Total.ZERO)
                                ? ""
                                : "Booked commitments add " + booked.exact()
                                        + " for the rest of their terms, whatever uses them. ")
                        + (promised.equals(Total.ZERO)
                                ? ""
                                : "Spend commitments add " + promised.exact()
                                        + ", which is owed as spend or as a shortfall."))
                .strip();
    }
}
