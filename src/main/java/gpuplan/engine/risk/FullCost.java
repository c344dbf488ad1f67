package gpuplan.engine.risk;

import gpuplan.engine.evaluation.DealFigures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.offers.relief.OfferRelief;
import gpuplan.engine.risk.SimulationResult.Spread;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The cost of getting all the work done, over a plan's trials. It is the period's expense after credits and with
 * shortfalls, in which work that luck leaves undone is paid for by its next way, and work that luck pushes past the
 * period's end still counts. With no bad luck it is {@link #planned}.
 *
 * @param planned the ledger's expense in the period, with the estimate for unplaced work
 * @param unplaced the estimate for unplaced work that every trial includes
 * @param withoutAWay the titles of the workloads for which some trial needed a next way, and none has a price. They count
 *     at their planned price, and the figures are marked as incomplete.
 * @param startedAgain the titles of the jobs that some trial pays for twice, because they keep no checkpoints
 * @param savings what makes a trial of this plan cheaper than planned, each as a phrase
 */
public record FullCost(
        Evaluation evaluation,
        Total planned,
        Spread spread,
        Spread spreadBeforeCredits,
        Total unplaced,
        List<String> withoutAWay,
        List<String> startedAgain,
        List<String> savings) {

    public static final String NAME = "Cost to get all the work done";

    private static final String UNKNOWN = "unknown";
    private static final double HALF_A_CENT = 0.005;
    private static final MathContext BEYOND_NOISE = new MathContext(4);
    private static final int MOST_NAMED = 3;

    public Totals totals() {
        return evaluation.totals();
    }

    /** The same trials before credits pay anything, for the unplaced work too. */
    public FullCost beforeCredits() {
        Money credit = evaluation.cheapestForWorkLeft().values().stream()
                .flatMap(offer -> offer.relief().shares().stream())
                .filter(OfferRelief.Share::isCredit)
                .map(OfferRelief.Share::amount)
                .reduce(Money.ZERO, Money::plus);
        Total estimate = unplaced.plus(Total.of(credit));
        Spread before = spreadBeforeCredits.plus(ModelUnits.dollars(credit));
        return new FullCost(
                evaluation,
                totals().beforeCredits().plus(estimate),
                before,
                before,
                estimate,
                withoutAWay,
                startedAgain,
                savings);
    }

    /** The same trials for the placed work alone, whose {@link #planned} is the ledger's expense. */
    public FullCost withoutUnplaced() {
        double estimate = ModelUnits.dollars(unplaced.known());
        return new FullCost(
                evaluation,
                new Total(
                        planned.known().minus(unplaced.known()),
                        totals().expensed().complete()),
                spread.plus(-estimate),
                spreadBeforeCredits.plus(-estimate),
                Total.ZERO,
                withoutAWay,
                startedAgain,
                savings);
    }

    public boolean isComplete() {
        return planned().complete() && withoutAWay.isEmpty();
    }

    public Total p10() {
        return rounded(spread.percentile(0.1));
    }

    public Total p50() {
        return rounded(spread.p50());
    }

    public Total p90() {
        return rounded(spread.p90());
    }

    /** To four significant digits, since further ones are noise, but never rounded across the planned cost. */
    public Total rounded(Money amount) {
        Money rounded = new Money(amount.dollars().round(BEYOND_NOISE));
        boolean crosses = rounded.compareTo(planned.known()) != amount.compareTo(planned.known());
        return new Total(crosses ? planned.known() : rounded, isComplete());
    }

    /** The share of the trials that pass the budget; empty without one. */
    public Optional<Double> overBudget() {
        return Optional.ofNullable(totals().budget())
                .map(budget -> spread.shareBetween(ModelUnits.dollars(budget) + HALF_A_CENT, Double.POSITIVE_INFINITY));
    }

    /** Such as "4%"; or "at least 4%" where something unpriced would add to the cost, and "unknown" for "at least 0%". */
    public Optional<String> overBudgetText() {
        return overBudget().map(share -> {
            String hedge = totals().mayFall() ? "about " : !isComplete() && share < 1 ? "at least " : "";
            return !isComplete() && share == 0 ? UNKNOWN : hedge + SimulationResult.percent(share);
        });
    }

    /** The P50 and the P90, in words. */
    public String sentence() {
        return "Getting all the work done is likely to cost " + p50().whole()
                + ". In 9 trials of 10 it costs no more than " + p90().whole() + ".";
    }

    /** What a reader must know beside the figures, in sentences; none for most plans. */
    public List<String> notes() {
        return Lists.without(Lists.concat(List.of(noteOnUnplaced()), cautions()), String::isEmpty);
    }

    /** The notes that say why the cost is incomplete, far above the plan's, or below it. */
    public List<String> cautions() {
        return Lists.without(List.of(noteOnGaps(), noteOnStartingAgain(), noteOnSavings()), String::isEmpty);
    }

    private String noteOnUnplaced() {
        Money atItsPrices = DealFigures.unplacedAtItsPrices(evaluation).known();
        if (atItsPrices.signum() == 0) {
            return "";
        }
        FullCost placed = withoutUnplaced();
        String without = " Without that, P90 is " + placed.p90().whole()
                + placed.overBudgetText()
                        .filter(chance -> !chance.equals(UNKNOWN))
                        .map(chance -> " and the chance of going over budget is " + chance)
                        .orElse("")
                + ".";
        return "It includes " + unplaced.known().whole() + " estimated for unplaced work"
                + (atItsPrices.equals(unplaced.known()) ? "" : " (" + atItsPrices.whole() + " at its prices)") + "."
                + (unplaced.known().signum() == 0 ? "" : without);
    }

    /** Why the figures are incomplete, beyond the gaps in the plan's own totals, each as a short phrase. */
    private List<String> gaps() {
        return Stream.of(
                        unplaced.complete() ? List.<String>of() : List.of("some unplaced work has no priced offer"),
                        withoutAWay.isEmpty()
                                ? List.<String>of()
                                : List.of("no other way to run " + some(withoutAWay) + " has a price"))
                .flatMap(List::stream)
                .toList();
    }

    private String noteOnGaps() {
        return gaps().isEmpty() ? "" : "The cost is incomplete: " + Words.list(gaps(), "and") + ".";
    }

    private String noteOnStartingAgain() {
        return startedAgain.isEmpty()
                ? ""
                : "If an extension is refused, " + some(startedAgain)
                        + " must start again for want of checkpoints, and the cost counts that.";
    }

    private String noteOnSavings() {
        return savings.isEmpty() || !planned().known().exceeds(p90().known())
                ? ""
                : "P90 is below the planned cost because " + Words.list(savings, "and") + ".";
    }

    /** Such as "A and B", or "A, B, C and 5 others". */
    static String some(List<String> titles) {
        return Words.someOf(titles, MOST_NAMED);
    }
}
