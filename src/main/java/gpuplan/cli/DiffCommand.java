package gpuplan.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import gpuplan.app.scenarios.TryScenario;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.scenario.MovedWork;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.versions.Diff;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists what changed between two versions of a plan, and what each change did to the totals. */
@Command(
        name = "diff",
        description =
                "Show what changed from PLAN to NEW. With one plan: since its latest baseline, or under --scenario.")
final class DiffCommand extends PlanCommand {
    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NEW",
            description = "The later version: a plan file, or the name of a stored plan.")
    private @Nullable String newer;

    @Option(names = "--baseline", paramLabel = "NAME", description = "With one plan, the baseline to measure from.")
    private @Nullable String baseline;

    @Override
    boolean appliesScenario() {
        return false;
    }

    @Override
    int run(PlanningInputs first) {
        if (newer != null && baseline != null) {
            return program().refuse("Give either a second plan or --baseline, not both.");
        }
        ScenarioResult scenario = newer == null && hasScenario()
                ? TryScenario.saved(first, scenarioName(), planArgument(), program()::warn)
                : null;
        PlanningInputs later = newer != null
                ? underScenario(inputsOf(newer), newer)
                : scenario == null ? first : scenario.scenario().inputs();
        Diff diff = newer != null || (baseline == null && hasScenario())
                ? Diff.between(first, later, program().progress())
                : Diff.since(
                        baselineOf(first.plan(), baseline), later, program().progress());
        List<MovedWork> moves = scenario == null ? List.of() : scenario.moves();
        print(() -> Result.of(diff, moves), () -> heading(later) + text(diff) + MovesOutput.text(moves, later.zone()));
        return 0;
    }

    private record Result(
            Amounts before, Amounts after, Amounts difference, List<Change> changes, List<MovesOutput.Move> moves) {
        static Result of(Diff diff, List<MovedWork> moves) {
            List<Change> changes = diff.changes().stream().map(Change::of).toList();
            return new Result(
                    Amounts.of(diff.before()),
                    Amounts.of(diff.after()),
                    Amounts.of(diff.whole()),
                    changes,
                    MovesOutput.json(moves));
        }
    }

    private record Change(
            @Nullable String subject,
            String kind,
            String title,
            String details,
            @JsonUnwrapped Amounts effect) {
        static Change of(Diff.Change change) {
            String subject = change.subject().isEmpty() ? null : change.subject();
            return new Change(subject, change.kind(), change.title(), change.details(), Amounts.of(change.effect()));
        }
    }

    private record Amounts(Money expensed, Money billed, Money committed, boolean complete, Money credits) {
        static Amounts of(Baseline.Figures figures) {
            boolean complete = Stream.of(figures.expensed(), figures.billed(), figures.committed())
                    .allMatch(Total::complete);
            return new Amounts(
                    figures.expensed().known(),
                    figures.billed().known(),
                    figures.committed().known(),
                    complete,
                    figures.credits());
        }
    }

    private static String text(Diff diff) {
        TextTable table = new TextTable(1, 2, 3);
        table.row("", "Expensed", "Billed", "Committed", "");
        row(table, "Before", diff.before(), Total::exact, creditsIn(diff.before()));
        diff.changes().forEach(change -> row(table, change.title(), change.effect(), Total::signed, change.details()));
        row(table, "After", diff.after(), Total::exact, creditsIn(diff.after()));
        return table + (diff.changes().isEmpty() ? "\nNothing has changed.\n" : "");
    }

    private static String creditsIn(Baseline.Figures figures) {
        return Words.capitalized(Diff.beforeCredits(figures, Total::exact));
    }

    private static void row(
            TextTable table, String name, Baseline.Figures figures, Function<Total, String> text, String details) {
        table.row(
                name,
                text.apply(figures.expensed()),
                text.apply(figures.billed()),
                text.apply(figures.committed()),
                details);
    }
}
