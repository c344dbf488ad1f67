package gpuplan.cli;

import gpuplan.app.scenarios.TryScenario;
import gpuplan.app.workspace.PlanSource;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Spelling;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads one plan and reports on it. */
abstract class PlanCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "PLAN", description = "A plan file, or the name of a stored plan.")
    private String plan = "";

    @Option(names = "--scenario", paramLabel = "NAME", description = "Apply one of the plan's saved scenarios first.")
    private @Nullable String scenario;

    /** Reports on the plan, and gives the exit status. */
    abstract int run(PlanningInputs inputs);

    @Override
    public final Integer call() {
        PlanningInputs inputs = inputsOf(plan);

        program().progress().begin("Working out the figures");
        return run(appliesScenario() ? underScenario(inputs, plan) : inputs);
    }

    /** False for a command that applies it to another plan than its first. */
    boolean appliesScenario() {
        return true;
    }

    /** "" for none. */
    final String scenarioName() {
        return scenario == null ? "" : scenario;
    }

    final boolean hasScenario() {
        return scenario != null;
    }

    /** {@code source} names the plan in messages. */
    final PlanningInputs underScenario(PlanningInputs inputs, String source) {
        return scenario == null
                ? inputs
                : TryScenario.saved(inputs, scenario, source, program()::warn)
                        .scenario()
                        .inputs();
    }

    /** The latest, if no name is given. */
    final Baseline baselineOf(Plan read, @Nullable String name) {
        List<Baseline> frozen = read.baselines();
        String missing = name == null
                ? "The plan has no baseline. Give a second plan to compare it with."
                : "The plan has no baseline called " + Words.quoted(name) + "."
                        + Spelling.suggestion(
                                name, frozen.stream().map(Baseline::name).toList());
        return frozen.stream()
                .filter(each -> name == null || each.name().equals(name))
                .reduce((earlier, latest) -> latest)
                .orElseThrow(() -> new BadInputException(planArgument(), missing));
    }

    final String planArgument() {
        return plan;
    }

    final List<Path> planFiles() {
        return PlanSource.fileOf(plan).stream().toList();
    }

    /** Such as {@code Foundation models, Q1 2027, as of 25 Dec 2026}. */
    static String heading(PlanningInputs inputs) {
        Plan plan = inputs.plan();
        return TextTable.printable(plan.name()) + ", " + plan.period().label(plan.timeZone()) + ", as of "
                + Dates.full(LocalDate.ofInstant(inputs.now(), plan.timeZone())) + "\n\n";
    }
}
