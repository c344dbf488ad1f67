package gpuplan.ui.kit.offers;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.eligibility.Severity;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.money.Money;
import gpuplan.ui.kit.PlanContext;
import gpuplan.workspace.LatestOnly;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What taking an offer would do to the whole plan.
 *
 * @param newErrors those that the plan does not have now
 * @param unchanged whether the plan already is that way
 */
public record Outcome(Evaluation after, List<Finding> newErrors, boolean unchanged) {
    /** Works it out in the background. */
    public static void of(
            PlanContext context, LatestOnly background, Comparison comparison, Offer row, Consumer<Outcome> receiver) {
        Evaluation before = context.evaluation();
        Situation cleared = comparison.situation();
        background.run(
                () -> {
                    Evaluation after =
                            Evaluation.of(cleared.with(row.edit(cleared.plan()).applyTo(cleared.plan())));
                    Set<List<Object>> known =
                            before.findings().stream().map(Outcome::identity).collect(Collectors.toSet());
                    List<Finding> errors = after.findings().stream()
                            .filter(finding ->
                                    finding.severity() == Severity.ERROR && !known.contains(identity(finding)))
                            .toList();
                    return new Outcome(
                            after,
                            errors,
                            after.plan().workloads().equals(before.plan().workloads())
                                    && Set.copyOf(after.plan().reservations())
                                            .equals(Set.copyOf(before.plan().reservations())));
                },
                receiver);
    }

    private static List<Object> identity(Finding finding) {
        return List.of(finding.code(), finding.subject());
    }

    /** The budget, with the two figures that it does not yet allow for. Each is a name and an amount. */
    public List<Map.Entry<String, String>> figures() {
        Totals totals = after.totals();
        String period = after.plan().period().noun(after.plan().timeZone());
        Map.Entry<String, String> budget = totals.budgetLeft()
                .map(left -> left.signum() < 0
                        ? Map.entry("Over budget by", Money.ZERO.minus(left).whole())
                        : Map.entry("Budget left", (totals.expensed().complete() ? "" : "at most ") + left.whole()))
                .orElse(Map.entry("Expensed in the " + period, totals.expensed().whole()));
        return List.of(
                budget,
                Map.entry(
                        "Unplaced work",
                        (totals.unplaced().known().signum() > 0 ? "about " : "")
                                + totals.unplaced().whole()),
                Map.entry("After the " + period, totals.afterPeriod().whole()));
    }
}
