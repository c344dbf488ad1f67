package gpuplan.engine.status;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The one sentence on where a plan stands, and the line that dates it. */
record StatusHeadline(PlanStatus status) {

    /** Shares of the trials that pass the budget. */
    private static final double LIKELY = 0.5;

    private static final double WORTH_SAYING = 0.1;

    String sentence() {
        Evaluation evaluation = status.evaluation();
        Collection<ResolvedWorkload> workloads = evaluation.schedule().workloads();
        if (evaluation.plan().items().findAny().isEmpty()) {
            return "Nothing is planned yet";
        }
        if (status.phase() != Phase.AFTER
                && !workloads.isEmpty()
                && workloads.stream().noneMatch(ResolvedWorkload::isPlaced)) {
            return Words.count(workloads.size(), "workload") + (workloads.size() == 1 ? " has" : " have")
                    + " no GPUs yet";
        }
        List<String> work = status.phase() == Phase.AFTER ? afterwards() : ahead();
        return Words.capitalized(money() + (work.isEmpty() ? "" : ", with " + Words.list(work, "and")));
    }

    private String money() {
        Totals totals = status.evaluation().totals();
        Money left = totals.budgetLeft().orElse(null);
        Total approved = status.figures().approved();
        if (status.phase() == Phase.AFTER) {
            return "ended " + (left != null ? new FigureText(status).againstBudget(left) : "at " + cost(totals))
                    + (totals.spent() == null
                            ? " by the plan's own figures"
                            : status.figures().unbilled().signum() > 0 ? ", partly by the plan's own figures" : "");
        }
        if (left == null) {
            return approved == null || totals.expensed().isUnknown()
                    ? "forecast at " + cost(totals)
                    : "the forecast is " + FigureText.against(totals.expensed().minus(approved), "approved");
        }
        if (left.signum() < 0) {
            return new FigureText(status).againstBudget(left);
        }
        if (totals.unplaced().known().exceeds(left)) {
            return "on budget only by leaving work out";
        }
        double over = status.overBudget().orElse(0.0);
        if (over > LIKELY) {
            return "likely to go over budget";
        }
        if (over > WORTH_SAYING) {
            return "probably on budget (" + (totals.expensed().complete() ? "" : "about ")
                    + SimulationResult.percent(1 - over) + ")";
        }
        return !totals.expensed().complete()
                ? "on budget as far as is known"
                : status.isSimulated() ? "on budget" : "on budget as planned";
    }

    private static String cost(Totals totals) {
        return totals.expensed().isUnknown()
                ? "an unknown cost"
                : totals.expensed().whole();
    }

    private List<String> ahead() {
        List<String> parts = new ArrayList<>();
        long late = count(Deadline.Outlook.LATE);
        long atRisk = count(Deadline.Outlook.BLOCKED) + count(Deadline.Outlook.AT_RISK);
        long lacking = count(Deadline.Outlook.NO_GPUS);
        long inDoubt = status.allDecisions().stream()
                .filter(decision -> decision.kind() == Decision.Kind.PERHAPS_BOUGHT)
                .count();
        if (inDoubt > 0) {
            parts.add(Words.count(inDoubt, "purchase") + " to confirm");
        }
        if (late > 0) {
            parts.add(Words.count(late, "workload") + " late");
        }
        if (atRisk > 0) {
            parts.add(Words.count(atRisk, "deadline") + " at risk");
        }
        if (lacking > 0) {
            parts.add(Words.count(lacking, "workload") + " short of GPUs");
        }
        return parts.isEmpty()
                        && status.isSimulated()
                        && !status.deadlines().isEmpty()
                        && count(Deadline.Outlook.IN_DOUBT) == 0
                ? List.of("every deadline on track")
                : parts;
    }

    private List<String> afterwards() {
        Plan plan = status.evaluation().plan();
        long open = plan.months().stream()
                .filter(month -> plan.closing(month).isEmpty())
                .count();
        List<String> parts = new ArrayList<>();
        if (!status.deadlines().isEmpty()) {
            parts.add(Words.count(status.deadlines().size(), "workload") + " unfinished");
        }
        if (open > 0) {
            parts.add(Words.count(open, "month") + " to close");
        }
        return parts;
    }

    private long count(Deadline.Outlook outlook) {
        return status.deadlines().stream()
                .filter(deadline -> deadline.outlook() == outlook)
                .count();
    }

    String when() {
        LocalDate today = status.today();
        String period =
                status.evaluation().plan().period().noun(status.evaluation().zone());
        long day = ChronoUnit.DAYS.between(status.spend().firstDay(), today) + 1;
        int days = status.spend().forecast().size();
        String place = day < 1
                ? Words.count(1 - day, "day") + " before the " + period + " starts"
                : day > days
                        ? Words.count(day - days, "day") + " after the " + period + " ended"
                        : "day " + Words.number(day) + " of " + Words.number(days);
        return today.getDayOfMonth() + " " + Dates.monthName(YearMonth.from(today)) + ", " + place;
    }
}
