package gpuplan.cli;

import static gpuplan.app.usage.UsageAnswer.figure;

import gpuplan.app.usage.UsageAnswer;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.usage.Backtest;
import gpuplan.engine.usage.HoldingAdvice;
import gpuplan.engine.usage.HoldingRates;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.model.usage.UsageHistory;
import gpuplan.model.util.Lists;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the {@code usage} command prints for a person. */
final class UsageReportText {
    private static final int CURVE_STEPS = 8;

    private UsageReportText() {}

    static String of(UsageAnswer answer, List<String> notes) {
        HoldingAdvice advice = answer.advice();
        return Stream.of(
                        answer.headline() + ".\n" + answer.reason() + "\n" + answer.arithmetic(),
                        WorkloadCommand.bullets("", notes),
                        answer.dates(advice.history().span()) + ", " + answer.use() + "\n" + teams(advice.history()),
                        curve(advice),
                        answer.record() + "\n" + (advice.backtests().isEmpty() ? "" : backtests(answer)),
                        String.join("\n", UsageAnswer.method()))
                .filter(part -> !part.isBlank())
                .map(String::stripTrailing)
                .collect(Collectors.joining("\n\n", "", "\n"));
    }

    private static TextTable teams(UsageHistory history) {
        boolean queue = history.queuedGpuHours().isPresent();
        double all = history.gpuHours();
        TextTable table = new TextTable(1, 2, 3, 4);
        table.row("Team", "GPU-hours", "Share", "Busiest hour", queue ? "Queued" : "");
        for (UsageHistory.Team team : history.teams()) {
            table.row(
                    UsageAnswer.teamName(team.name()),
                    figure(team.gpuHours()),
                    all > 0 ? UsageAnswer.percent(team.gpuHours() / all) : "",
                    figure(team.peakGpus()),
                    queue ? figure(team.queuedGpuHours()) : "");
        }
        return table;
    }

    private static String curve(HoldingAdvice advice) {
        double allBurst = advice.curve().costAt(0);
        if (allBurst == 0) {
            return "";
        }
        TextTable table = new TextTable(0, 1, 2);
        table.row("GPUs held", "Against none", advice.rates().assumed() ? "" : "Cost");
        for (long gpus : new TreeSet<>(Lists.plus(advice.curve().levels(CURVE_STEPS), advice.gpus()))) {
            double cost = advice.curve().costAt((double) gpus);
            table.row(
                    Words.number(gpus),
                    UsageAnswer.percent(cost / allBurst),
                    advice.rates().inDollars(cost).map(Money::whole).orElse(""),
                    gpus == advice.gpus() ? "lowest" : "");
        }
        return table.toString();
    }

    private static TextTable backtests(UsageAnswer answer) {
        HoldingRates rates = answer.advice().rates();
        TextTable table = new TextTable(1, 2, 3, 4, 5);
        table.row("Stretch", "Held", "Best", "Over the best", "Saved", rates.assumed() ? "" : "Cost");
        for (Backtest test : answer.advice().backtests()) {
            table.row(
                    answer.dates(test.during()),
                    Words.number(test.gpus()),
                    figure(test.bestGpus()),
                    test.regret().map(UsageAnswer::percent).orElse(""),
                    test.saving().map(UsageAnswer::percent).orElse(""),
                    rates.inDollars(test.cost()).map(Money::whole).orElse(""));
        }
        return table;
    }
}
