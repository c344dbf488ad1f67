package gpuplan.ui.offers;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.billing.PeriodSplit;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.fallback.Suggestions;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What taking an offer would do to the whole plan.
 *
 * @param newErrors those that the plan does not have now
 * @param unchanged whether the plan already is that way
 * @param fallbacks those suggested, for a workload that has none and would not be on booked capacity
 */
public record PlanImpact(
        Evaluation before, Evaluation after, List<Finding> newErrors, boolean unchanged, List<FallbackStep> fallbacks) {

    /** Works it out in the background. */
    public static void of(
            PlanContext context,
            LatestOnly background,
            Comparison comparison,
            Offer row,
            Consumer<PlanImpact> receiver) {
        Evaluation before = context.evaluation();
        PlanningInputs cleared = comparison.inputs();
        background.run(
                () -> {
                    Evaluation after =
                            Evaluation.of(cleared.with(row.edit(cleared.plan()).applyTo(cleared.plan())));
                    Set<Map.Entry<FindingCode, String>> known =
                            before.findings().stream().map(PlanImpact::identity).collect(Collectors.toSet());
                    List<Finding> errors = after.findings().stream()
                            .filter(finding ->
                                    finding.severity() == Severity.ERROR && !known.contains(identity(finding)))
                            .toList();
                    return new PlanImpact(
                            before,
                            after,
                            errors,
                            after.plan().workloads().equals(before.plan().workloads())
                                    && Set.copyOf(after.plan().commitments())
                                            .equals(Set.copyOf(before.plan().commitments()))
                                    && Set.copyOf(after.plan().reservations())
                                            .equals(Set.copyOf(before.plan().reservations())),
                            FallbackChain.of(
                                            after.market(),
                                            after.schedule()
                                                    .workload(comparison
                                                            .workload()
                                                            .id()))
                                    .filter(chain -> chain.steps().isEmpty()
                                            && !chain.chance().isSettled())
                                    .map(chain -> Suggestions.after(after.market(), chain))
                                    .orElse(List.of()));
                },
                receiver);
    }

    private static Map.Entry<FindingCode, String> identity(Finding finding) {
        return Map.entry(finding.code(), finding.subject());
    }

    /** The budget, with the figures that it does not allow for. Each is a name and an amount. */
    public List<Map.Entry<String, String>> figures() {
        Totals totals = after.totals();

        String period = after.plan().period().noun(after.plan().timeZone());
        List<Map.Entry<String, String>> figures = new ArrayList<>();
        figures.add(totals.budgetLeft()
                .map(left -> left.signum() < 0
                        ? Map.entry(
                                "Over budget by",
                                totals.hedgeOfExcess() + Money.ZERO.minus(left).whole())
                        : Map.entry("Budget left", totals.hedgeOfLeft() + left.whole()))
                .orElse(Map.entry("Expensed in the " + period, totals.expensed().whole())));
        figures.add(Map.entry(
                "Unplaced work",
                (totals.unplaced().known().signum() > 0 ? "about " : "")
                        + totals.unplaced().whole()));
        Money early = expensedEarly(after);
        if (!early.equals(expensedEarly(before))) {
            figures.add(Map.entry("Before the " + period, early.whole()));
        }
        figures.add(Map.entry("After the " + period, totals.afterPeriod().whole()));
        return figures;
    }

    private static Money expensedEarly(Evaluation evaluation) {
        return evaluation.ledger().rows().stream()
                .map(LedgerRow::expensed)
                .filter(Objects::nonNull)
                .map(PeriodSplit::before)
                .reduce(Money.ZERO, Money::plus);
    }

    /** What goes from the plan, as a sentence; "" if the workload had no runs to replace. */
    public String replaced(Workload workload) {
        if (unchanged
                || before.plan()
                        .workload(workload.id())
                        .filter(placed -> !placed.runs().isEmpty())
                        .isEmpty()) {
            return "";
        }
        Set<Item> kept = after.plan().items().collect(Collectors.toSet());
        List<String> dropped = before.plan()
                .items()
                .filter(item -> !(item instanceof Workload) && !kept.contains(item))
                .map(item -> before.titleOf(item.id()))
                .toList();
        return "This replaces its planned runs"
                + (dropped.isEmpty() ? "." : ", and deletes the draft " + Words.list(dropped, "and") + ".");
    }
}
