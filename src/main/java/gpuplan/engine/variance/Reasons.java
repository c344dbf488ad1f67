package gpuplan.engine.variance;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.plan.FrozenRow;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The clauses that explain an item's variance. Each begins in lower case. */
final class Reasons {
    private static final int MOST_NAMED = 2;

    private final Evaluation evaluation;
    private final Map<String, String> approvedTitles = new HashMap<>();
    private final String approved;

    /** {@code hasBaseline} is false where the plan itself stands in for one. */
    Reasons(Evaluation evaluation, boolean hasBaseline) {
        this.evaluation = evaluation;
        this.approved = hasBaseline ? "approved" : "planned";
        evaluation.plan().baselines().stream()
                .flatMap(baseline -> baseline.lines().stream())
                .forEach(line -> approvedTitles.put(line.item(), line.title()));
    }

    /** An item that has been deleted keeps the title that it was approved under. */
    String titleOf(String id) {
        String title = evaluation.titleOf(id);
        return id.isEmpty() ? "unmatched spend" : title.equals(id) ? approvedTitles.getOrDefault(id, id) : title;
    }

    String providerOf(String id) {
        return evaluation.inputs().rules().providerLabel(id);
    }

    String sentence(String clauses) {
        return Character.toUpperCase(clauses.charAt(0)) + clauses.substring(1);
    }

    private String wayOf(FrozenRow row) {
        return evaluation
                .inputs()
                .rules()
                .find(row.offering().option())
                .map(BuyingOption::title)
                .orElse(providerOf(row.cloud()));
    }

    String unmatched(Costs actual) {
        List<FrozenRow> dearestFirst = actual.rows().stream()
                .sorted(Comparator.comparing((FrozenRow row) -> row.expensed().known())
                        .reversed())
                .toList();
        List<String> kinds = new Costs(dearestFirst).each(row -> {
            Offering offering = row.offering();
            return wayOf(row)
                    + (offering.machine().isEmpty() ? "" : " " + offering.machine())
                    + (offering.region().isEmpty() ? "" : " in " + offering.region());
        });
        return "no item matches " + Words.someOf(kinds, MOST_NAMED);
    }

    String credits(Costs planned, Costs actual) {
        return "credits paid " + Money.ZERO.minus(actual.known()).exact() + ", against "
                + Money.ZERO.minus(planned.known()).exact() + " " + approved;
    }

    String adjustments(Costs actual) {
        return "changed since closing: "
                + Words.someOf(
                        actual.each(row -> row.charge().equals(Charge.CREDIT.id()) ? "credits" : titleOf(row.item())),
                        MOST_NAMED);
    }

    String shortfall(Money difference) {
        return "spend fell " + (difference.signum() > 0 ? "further" : "less") + " short of the promise than "
                + approved;
    }

    String notRun(Costs actual) {
        return actual.rows().isEmpty()
                ? "the plan no longer has it in this time, and no bill has it"
                : "no bill has it";
    }

    String notPlanned() {
        return "nothing was " + approved + " for it in this time";
    }

    String unpriced() {
        return "it had no price when it was " + approved;
    }

    String anotherWay(Costs planned, Costs otherwise, Costs actual) {
        boolean sameWays = planned.each(this::wayOf).containsAll(otherwise.each(this::wayOf));
        Function<FrozenRow, String> name = sameWays ? row -> row.offering().machine() : this::wayOf;
        return approved + " on " + Words.someOf(planned.each(name), MOST_NAMED) + ", billed "
                + (otherwise.rows().size() < actual.rows().size() ? "partly " : "") + "on "
                + Words.someOf(otherwise.each(name), MOST_NAMED);
    }

    String moved(Costs places, boolean left) {
        String named = Words.someOf(
                places.each(row -> row.item().equals(row.workload()) ? wayOf(row) : titleOf(row.item())), MOST_NAMED);
        return (left ? "its work moved to " : "it took over work that was " + approved + " on ")
                + named
                + (places.compared().rows().isEmpty() ? ", which no bill covers" : "");
    }

    String withoutHours(Money difference, boolean hasHours) {
        return "billed " + (difference.signum() > 0 ? "above" : "below") + " what was " + approved
                + (hasHours
                        ? "; the bill gives no hours, so all of that counts as price"
                        : ", which counts as price, since it has no GPU-hours");
    }

    String hours(BigDecimal planned, BigDecimal paid) {
        BigDecimal more = paid.subtract(planned);
        return Words.number(more.abs(), 2) + " GPU-hours " + (more.signum() > 0 ? "more" : "fewer") + " than the "
                + Words.number(planned, 2) + " " + approved;
    }

    String price(Money plannedCost, BigDecimal planned, Money cost, BigDecimal paid) {
        if (paid.signum() == 0) {
            return "billed for no GPU-hours";
        }
        BigDecimal was = plannedCost.dollars().divide(planned, 4, RoundingMode.HALF_UP);
        BigDecimal is = cost.dollars().divide(paid, 4, RoundingMode.HALF_UP);
        return was.compareTo(is) == 0
                ? "the bill rounds differently"
                : "it cost " + Money.rateText(is) + " a GPU-hour, against " + Money.rateText(was) + " " + approved;
    }
}
