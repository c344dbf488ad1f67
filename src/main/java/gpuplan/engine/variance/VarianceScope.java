package gpuplan.engine.variance;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ClosedMonths;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Closing;
import gpuplan.model.plan.FrozenRow;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers both sides of a variance over some months: from the bills for an open month, and as they were frozen for a closed one. */
final class VarianceScope {
    private final Evaluation evaluation;
    private final Plan plan;
    private final @Nullable YearMonth month;
    private final List<YearMonth> months;
    private final String baselineName;
    private final List<FrozenRow> approved = new ArrayList<>();
    private final List<FrozenRow> actual = new ArrayList<>();
    private final Map<String, Window> lastCovered = new HashMap<>();
    private final ActualCosts bills;
    private final Reasons reasons;

    VarianceScope(Evaluation evaluation, @Nullable YearMonth month, @Nullable Baseline chosen) {
        this.evaluation = evaluation;
        this.plan = evaluation.plan();
        this.month = month;
        this.months = month == null ? plan.months() : List.of(month);
        this.bills = new ActualCosts(evaluation);
        Baseline baseline = chosen != null ? chosen : latestOf(plan);
        Closing only =
                month == null || chosen != null ? null : plan.closing(month).orElse(null);
        baselineName = only != null ? only.baseline() : baseline == null ? "" : baseline.name();
        reasons = new Reasons(evaluation, !baselineName.isEmpty());
        ApprovedCosts costs = null;
        for (YearMonth each : months) {
            Closing closing = plan.closing(each).orElse(null);
            List<Closing.Covered> covered = closing != null ? closing.covered() : bills.covered(each);
            List<FrozenRow> billed = closing != null ? closing.actual() : bills.in(each);
            covered.stream()
                    .filter(time -> time.item().isEmpty())
                    .forEach(time -> lastCovered.put(time.provider(), time.window()));
            actual.addAll(billed);
            if (closing != null && (only != null || isAgainst(closing, baseline))) {
                approved.addAll(closing.approved());
            } else {
                costs = costs == null ? new ApprovedCosts(evaluation, baseline) : costs;
                approved.addAll(costs.in(each, covered, billed));
            }
        }
    }

    static @Nullable Baseline latestOf(Plan plan) {
        return plan.baselines().isEmpty() ? null : Lists.last(plan.baselines());
    }

    /** A later baseline may have taken the name of one that was deleted. */
    private static boolean isAgainst(Closing closing, @Nullable Baseline baseline) {
        return baseline == null
                || (closing.baseline().equals(baseline.name())
                        && !baseline.frozenAt().isAfter(closing.closedAt()));
    }

    Variance variance() {
        Attribution attribution = new Attribution(new Costs(approved), new Costs(actual), reasons);
        return new Variance(month, baselineName, attribution.items(bills.linesIn(months)), notes());
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        List<YearMonth> closed =
                months.stream().filter(each -> plan.closing(each).isPresent()).toList();
        if (baselineName.isEmpty()) {
            notes.add(
                    month != null && !closed.isEmpty()
                            ? "No baseline had been approved, so this compares with the plan as it stood at closing."
                            : "No baseline has been approved, so this compares with the plan as it stands.");
        }
        Costs unbilled = new Costs(approved).unbilled().where(row -> !row.isEmpty());
        if (!unbilled.isEmpty()) {
            notes.add("No bill covers " + unbilled.total().exact() + " of what was "
                    + (baselineName.isEmpty() ? "planned" : "approved") + ", so that is left out: "
                    + Words.list(unbilled.each(this::whyUnbilled), "and") + ".");
        }
        if (!closed.isEmpty()) {
            notes.add(Words.list(closed.stream().map(Dates::month).toList(), "and")
                    + (closed.size() == 1 ? " is" : " are")
                    + " closed. Later changes are adjustments in " + Dates.month(plan.firstOpenMonth()) + ".");
        }
        new ClosedMonths(evaluation.ledger(), evaluation.inputs())
                .lackingBills()
                .forEach((provider, lacking) ->
                        notes.add("The plan lacks the bill from " + reasons.providerOf(provider) + " that "
                                + Words.list(lacking.stream().map(Dates::month).toList(), "and")
                                + " closed on. Until it is imported, that provider has no adjustments."));
        return notes;
    }

    private String whyUnbilled(FrozenRow row) {
        if (row.charge().equals(Charge.TRANSFER.id()) || row.charge().equals(Charge.OTHER.id())) {
            return "costs other than GPUs";
        }
        Window covered = lastCovered.get(row.cloud());
        ZoneId zone = evaluation.inputs().billingZone(row.cloud());
        String provider = reasons.providerOf(row.cloud());
        if (covered == null) {
            return provider;
        }
        List<String> times = new ArrayList<>();
        if (covered.start().atZone(zone).getDayOfMonth() > 1) {
            times.add(" before " + Dates.day(covered.start(), zone));
        }
        if (covered.end().isBefore(Window.of(Lists.last(months), zone).end())) {
            times.add(" after " + Dates.lastDay(covered.end(), zone));
        }
        return provider + String.join(" and", times);
    }
}
