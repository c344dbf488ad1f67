package gpuplan.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.PlanSource;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.versions.Diff;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Spelling;
import gpuplan.formats.json.JsonText;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import java.util.function.Function;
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
        Environment environment = program().environment();
        if (newer != null && baseline != null) {
            return program().refuse("Give either a second plan or --baseline, not both.");
        }
        PlanningInputs later = newer == null
                ? underScenario(first, planArgument())
                : underScenario(environment.inputs(PlanSource.read(environment, newer)), newer);
        Diff diff = newer != null || (baseline == null && hasScenario())
                ? Diff.between(first, later, program().progress())
                : Diff.since(baselineOf(first.plan()), later, program().progress());
        print(() -> json(diff), () -> heading(later) + text(diff));
        return 0;
    }

    private Baseline baselineOf(Plan plan) {
        String name = baseline;
        return plan.baselines().stream()
                .filter(each -> name == null || each.name().equals(name))
                .reduce((earlier, latest) -> latest)
                .orElseThrow(() -> new BadInputException(
                        planArgument(),
                        "",
                        name == null
                                ? "The plan has no baseline. Give a second plan to compare it with."
                                : "The plan has no baseline called " + Words.quoted(name) + "."
                                        + Spelling.suggestion(
                                                name,
                                                plan.baselines().stream()
                                                        .map(Baseline::name)
                                                        .toList())));
    }

    private static ObjectNode json(Diff diff) {
        ObjectNode result = JsonText.object();
        figures(result.putObject("before"), diff.before());
        figures(result.putObject("after"), diff.after());
        figures(result.putObject("difference"), diff.whole());
        ArrayNode changes = result.putArray("changes");
        diff.changes()
                .forEach(change -> figures(
                        changes.addObject()
                                .put("subject", change.subject().isEmpty() ? null : change.subject())
                                .put("kind", change.kind())
                                .put("title", change.title())
                                .put("details", change.details()),
                        change.effect()));
        return result;
    }

    private static void figures(ObjectNode json, Baseline.Figures figures) {
        json.put("expensed", figures.expensed().known().dollars())
                .put("billed", figures.billed().known().dollars())
                .put("committed", figures.committed().known().dollars())
                .put(
                        "complete",
                        figures.expensed().complete()
                                && figures.billed().complete()
                                && figures.committed().complete());
    }

    private static String text(Diff diff) {
        TextTable table = new TextTable(1, 2, 3);
        table.row("", "Expensed", "Billed", "Committed", "");
        row(table, "Before", diff.before(), Total::exact, "");
        diff.changes().forEach(change -> row(table, change.title(), change.effect(), Total::signed, change.details()));
        row(table, "After", diff.after(), Total::exact, "");
        return table + (diff.changes().isEmpty() ? "\nNothing has changed.\n" : "");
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
