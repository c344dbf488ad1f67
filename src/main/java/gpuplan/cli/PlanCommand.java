package gpuplan.cli;

import static java.util.Objects.requireNonNull;

import gpuplan.app.scenarios.TryScenario;
import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.PlanSource;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.json.JsonText;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Dates;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** A command that reads one plan and reports on it. */
abstract class PlanCommand implements Callable<Integer> {
    @ParentCommand
    private @Nullable GpuPlanCommand program;

    @Parameters(index = "0", paramLabel = "PLAN", description = "A plan file, or the name of a stored plan.")
    private String plan = "";

    @Option(names = "--json", description = "Print one JSON object in place of a table.")
    private boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    @Option(names = "--scenario", paramLabel = "NAME", description = "Apply one of the plan's saved scenarios first.")
    private @Nullable String scenario;

    /** Reports on the plan, and gives the exit status. */
    abstract int run(PlanningInputs inputs);

    @Override
    public final Integer call() {
        Environment environment = program().environment();
        PlanningInputs inputs = environment.inputs(PlanSource.read(environment, plan, program()::warn));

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

    final GpuPlanCommand program() {
        return requireNonNull(program);
    }

    final String planArgument() {
        return plan;
    }

    final List<Path> planFiles() {
        return PlanSource.fileOf(plan).stream().toList();
    }

    /** Prints whichever form was asked for. The JSON form is a record, whose components are the documented fields. */
    final void print(Supplier<?> asJson, Supplier<String> asText) {
        program().out().print(json ? JsonText.of(asJson.get()) : asText.get());
    }

    /** Such as {@code Foundation models, Q1 2027, as of 25 Dec 2026}. */
    static String heading(PlanningInputs inputs) {
        Plan plan = inputs.plan();
        return TextTable.printable(plan.name()) + ", " + plan.period().label(plan.timeZone()) + ", as of "
                + Dates.full(LocalDate.ofInstant(inputs.now(), plan.timeZone())) + "\n\n";
    }
}
