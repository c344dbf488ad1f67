package gpuplan.formats.finance;

import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Summary;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.risk.WorkAtRisk;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The rows of small figures on the approver's page: the risk, budgets by cost center, and the split by provider. */
public final class ApprovalStrips {
    private static final int MOST_FACTS = 5;

    /** {@code lines} are sentences under the figures. */
    public record Strip(String title, String note, List<Fact> facts, List<String> lines) {
        Strip(String title, String note, List<Fact> facts) {
            this(title, note, facts, List.of());
        }
    }

    /** {@code alarming} is for a budget that is passed. */
    public record Fact(String name, String amount, String aside, boolean alarming) {}

    private record Budget(String name, Money amount, Total expensed) {
        Money left() {
            return amount.minus(expensed.known());
        }
    }

    private record Share(String name, Total expensed) {}

    private ApprovalStrips() {}

    /** Those that have anything to show. */
    static List<Strip> of(Report report) {
        return Lists.without(
                Lists.concat(
                        report.risk()
                                .map(risk -> List.of(risk(risk), workAtRisk(risk.atRisk())))
                                .orElse(List.of()),
                        List.of(budgets(report), providers(report))),
                strip -> strip.facts().isEmpty());
    }

    private static Strip budgets(Report report) {
        Summary summary = new Summary(report.evaluation(), Dimension.COST_CENTER);
        List<Budget> budgets = report.plan().budgets().entrySet().stream()
                .map(budget -> new Budget(
                        Dimension.COST_CENTER.nameOf(budget.getKey(), report.rules()),
                        new Money(budget.getValue()),
                        summary.cell(budget.getKey(), null).expensedInPeriod()))
                .sorted(Comparator.comparing(Budget::left).thenComparing(Budget::name))
                .toList();
        List<Budget> shown = Report.cut(
                budgets,
                MOST_FACTS,
                rest -> new Budget(
                        Words.count(rest.size(), "other"),
                        Total.sum(rest, budget -> Total.of(budget.amount())).known(),
                        Total.sum(rest, Budget::expensed)));
        return new Strip(
                "Budgets",
                "By cost center",
                shown.stream().map(budget -> fact(budget, report)).toList());
    }

    private static Fact fact(Budget budget, Report report) {
        Total expensed = budget.expensed();
        String whole = budget.amount().whole();
        if (expensed.known().exceeds(budget.amount())) {
            return new Fact(
                    budget.name(), expensed.minus(Total.of(budget.amount())).exact(), "over its " + whole, true);
        }
        String hedge = expensed.complete() ? "" : report.totals().hedgeOfLeft();
        return new Fact(budget.name(), budget.left().exact(), hedge + "left of " + whole, false);
    }

    private static Strip providers(Report report) {
        Summary summary = new Summary(report.evaluation(), Dimension.CLOUD);
        List<Share> shares = summary.keys().stream()
                .map(key -> new Share(
                        Dimension.CLOUD.nameOf(key, report.rules()),
                        summary.cell(key, null).expensedInPeriod()))
                .filter(share -> !share.expensed().equals(Total.ZERO))
                .sorted(Comparator.comparing(Share::expensed, Report.LARGEST_FIRST))
                .toList();
        List<Share> shown = Report.cut(
                shares,
                MOST_FACTS,
                rest -> new Share(Words.count(rest.size(), "other"), Total.sum(rest, Share::expensed)));
        Total whole = report.totals().expensed();
        boolean divides = whole.complete()
                && shares.stream().allMatch(share -> share.expensed().known().signum() > 0);
        return new Strip(
                "By provider",
                "Expensed in the " + report.period(),
                shown.stream()
                        .map(share -> new Fact(
                                share.name(),
                                share.expensed().exact(),
                                divides ? percent(share.expensed(), whole) : "",
                                false))
                        .toList());
    }

    private static String percent(Total part, Total whole) {
        return SimulationResult.percent(
                part.known().dollars().doubleValue() / whole.known().dollars().doubleValue());
    }

    private static Strip risk(SimulationResult risk) {
        FullCost cost = risk.fullCost();
        String trials = "of " + Words.count(risk.trials(), "trial");
        List<Fact> facts = new ArrayList<>();
        facts.add(new Fact("Likely cost (P50)", cost.p50().whole(), "half cost no more", false));
        facts.add(new Fact("High cost (P90)", cost.p90().whole(), "9 in 10 cost no more", false));
        cost.overBudgetText()
                .ifPresent(share -> facts.add(new Fact("Over budget", Words.capitalized(share), trials, false)));
        facts.add(new Fact("All placed work ran", risk.allRanText(), "on plan or fallbacks", false));
        facts.add(new Fact("All of it on time", risk.allOnTimeText(), "on plan or fallbacks", false));
        return new Strip("All the work done", "Rests on assumptions: simulated, not measured", facts, cost.notes());
    }

    private static Strip workAtRisk(List<WorkAtRisk> atRisk) {
        int shown = atRisk.size() <= MOST_FACTS ? atRisk.size() : MOST_FACTS - 1;
        List<Fact> facts = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        for (WorkAtRisk work : atRisk.subList(0, shown)) {
            boolean hasError = !work.why().isEmpty()
                    && !work.inDoubt()
                    && !work.workload().runs().isEmpty();
            facts.add(new Fact(
                    work.workload().title(),
                    hasError ? "Has an error" : chanceOf(work),
                    work.gpuHoursText(),
                    hasError));
            if (hasError && errors.isEmpty()) {
                errors.add(work.workload().title() + " cannot run as planned. " + work.why());
            }
        }
        List<WorkAtRisk> rest = atRisk.subList(shown, atRisk.size());
        if (!rest.isEmpty()) {
            long missed = Math.round(
                    rest.stream().mapToDouble(WorkAtRisk::gpuHoursMissed).sum());
            facts.add(new Fact(Words.count(rest.size(), "other"), "In the workbook", Words.number(missed), false));
        }
        return new Strip("Work at risk", "The chance, and the GPU-hours missed on average", facts, errors);
    }

    /** The likelier of its two ways to miss the deadline. */
    private static String chanceOf(WorkAtRisk work) {
        if (work.workload().runs().isEmpty()) {
            return "Unplaced";
        }
        if (work.inDoubt()) {
            return SimulationResult.UNKNOWN;
        }
        return work.notDone() >= work.late() ? "Not done: " + work.notDoneText() : "Late: " + work.lateText();
    }
}
