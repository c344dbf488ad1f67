package gpuplan.cli;

import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.KeptBills;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.status.Deadline;
import gpuplan.engine.status.Decision;
import gpuplan.engine.status.Phase;
import gpuplan.engine.status.PlanStatus;
import gpuplan.engine.status.StatusAmounts;
import gpuplan.engine.status.TeamHours;
import gpuplan.model.bills.Bills;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.providers.Providers;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints what the Overview shows. Like {@code actuals}, it takes the bills that the store keeps even for a plan file. */
@Command(
        name = "status",
        description = "Show where a plan stands: its forecast, this week's decisions and its deadlines.")
final class StatusCommand extends PlanCommand {
    @Option(names = "--update", description = "Print a short update, to paste into chat or mail.")
    private boolean update;

    @Override
    int run(PlanningInputs inputs) {
        Environment environment = program().environment();
        boolean isFile = !planFiles().isEmpty();
        Bills bills = isFile ? KeptBills.of(environment, inputs.plan()) : inputs.bills();
        String source = isFile && !bills.all().isEmpty()
                ? "With the " + Words.count(bills.all().size(), "bill")
                        + " that the store keeps for this plan. The cost command reads a file without them, so its totals may differ.\n\n"
                : "";
        Evaluation evaluation = Evaluation.of(inputs.with(bills));
        PlanStatus status = PlanStatus.of(evaluation, KeptBills.usageOf(environment, inputs.plan()), Providers::toolsOf)
                .simulated();
        print(
                () -> result(status),
                () -> update ? TextTable.printable(status.update()) : heading(inputs) + source + text(status));
        return 0;
    }

    /** An amount that leaves something unpriced out has its known part, as in {@code cost}, and {@code complete} is false. One that {@code cost} lacks is null if none of it is known. */
    private record Result(
            Money forecast,
            @Nullable Money budget,
            @Nullable Money spent,
            Money committed,
            List<DecisionLine> decisions,
            List<DeadlineLine> deadlines,
            boolean complete,
            String headline,
            Phase phase,
            Optional<Money> forecastP90,
            Optional<Double> overBudget,
            @Nullable LocalDate spentThrough,
            @Nullable Money expensedSoFar,
            @Nullable Money approved,
            @Nullable Money beyondApproved,
            Money committedAfterPeriod,
            @Nullable Money stillToDecide,
            @Nullable Money idleAhead,
            BigDecimal idleGpuHoursAhead,
            int routineSteps,
            List<TeamLine> teams,
            String update,
            int billsUsed) {}

    private record DecisionLine(
            LocalDate due,
            String subject,
            String message,
            @Nullable Money amount,
            boolean amountUnknown,
            Keyword kind,
            boolean thisWeek) {}

    private record DeadlineLine(
            String id,
            String name,
            @Nullable LocalDate finish,
            LocalDate deadline,
            Keyword outlook,
            @Nullable Double onTime,
            String ifRefused) {}

    private record TeamLine(
            String team,
            BigDecimal used,
            BigDecimal planned,
            BigDecimal expected,
            Keyword source,
            BigDecimal assumed) {}

    private static Result result(PlanStatus status) {
        Totals totals = status.evaluation().totals();
        StatusAmounts figures = status.figures();
        return new Result(
                totals.expensed().known(),
                totals.budget(),
                totals.spent(),
                totals.committed().known(),
                status.allDecisions().stream().map(each -> lineOf(each, status)).toList(),
                status.deadlines().stream()
                        .map(each -> new DeadlineLine(
                                each.workload().id(),
                                each.workload().title(),
                                each.finishes(),
                                each.due(),
                                each.outlook(),
                                each.onTime(),
                                each.ifRefused()))
                        .toList(),
                totals.complete(),
                status.headline(),
                status.phase(),
                status.nineInTen().filter(high -> !high.isUnknown()).map(Total::known),
                status.overBudget(),
                figures.billsThrough(),
                known(figures.soFar()),
                known(figures.approved()),
                known(figures.beyondApproved()),
                figures.committedLater().known(),
                known(figures.toDecide()),
                known(figures.idle().cost()),
                figures.idle().gpuHours(),
                status.routineSteps().size(),
                status.teams().rows().stream()
                        .map(row -> new TeamLine(
                                row.team(),
                                hours(row.used()),
                                hours(row.planned()),
                                hours(row.expected()),
                                row.source(),
                                hours(row.assumed())))
                        .toList(),
                status.update(),
                status.evaluation().inputs().bills().all().size());
    }

    private static DecisionLine lineOf(Decision decision, PlanStatus status) {
        Total amount = decision.amount();
        return new DecisionLine(
                decision.due(),
                decision.subject(),
                decision.message(),
                known(amount),
                amount != null && !amount.complete(),
                decision.kind(),
                status.isThisWeek(decision));
    }

    private static @Nullable Money known(@Nullable Total amount) {
        return amount == null || amount.isUnknown() ? null : amount.known();
    }

    private static BigDecimal hours(double gpuHours) {
        return BigDecimal.valueOf(Math.round(gpuHours));
    }

    private static String text(PlanStatus status) {
        TextTable figures = new TextTable(1);
        Stream.of(status.forecast(), status.spent(), status.unavoidable(), status.idleAhead())
                .forEach(figure -> figures.row(figure.title(), figure.amount().whole(), figure.note()));
        TextTable decisions = new TextTable(1);
        status.decisions()
                .forEach(decision ->
                        decisions.row(decision.dueText(status.today()), decision.amountText(), decision.message()));
        return status.headline() + "\n" + status.when() + "\n\n" + figures
                + status.gaps().map(gaps -> TextTable.printable(gaps) + "\n").orElse("") + "\nDecide this week: "
                + Words.uncapitalized(status.agenda()) + "\n" + decisions + teams(status.teams())
                + deadlines(status.deadlines());
    }

    private static String teams(TeamHours teams) {
        boolean measured = teams.isMeasured();
        TextTable table = new TextTable(1, 2, 3);
        table.row("Team", teams.usedHeading(), "Planned", measured ? "Expected" : "");
        teams.rows()
                .forEach(row -> table.row(
                        row.team(),
                        Words.number(hours(row.used())),
                        Words.number(hours(row.planned())),
                        measured ? Words.number(hours(row.expected())) : ""));
        return teams.rows().isEmpty() ? "" : "\nGPU-hours: " + teams.caption() + "\n" + table;
    }

    private static String deadlines(List<Deadline> deadlines) {
        TextTable table = new TextTable();
        table.row("Deadlines, riskiest first", "Finishes", "Due", "On time", "If it cannot get GPUs");
        deadlines.forEach(each -> table.row(
                each.workload().title(),
                each.finishes() == null ? "" : Dates.full(each.finishes()),
                Dates.full(each.due()),
                each.badge(),
                each.ifRefused()));
        return deadlines.isEmpty() ? "" : "\n" + table;
    }
}
