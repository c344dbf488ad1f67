package gpuplan.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.json.JsonText;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Dates;
import gpuplan.workspace.Environment;
import gpuplan.workspace.PlanSource;
import java.time.LocalDate;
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

    /** Reports on the plan, and gives the exit status. */
    abstract int run(Situation situation);

    @Override
    public final Integer call() {
        Environment environment = program().environment();
        return run(environment.situation(PlanSource.read(environment, plan)));
    }

    final GpuPlanCommand program() {
        return requireNonNull(program);
    }

    final String planArgument() {
        return plan;
    }

    /** Prints whichever form was asked for. */
    final void print(Supplier<ObjectNode> asJson, Supplier<String> asText) {
        program().out().print(json ? JsonText.of(asJson.get()) : asText.get());
    }

    /** Such as {@code Foundation models, Q1 2027, as of 25 Dec 2026}. */
    static String heading(Situation situation) {
        Plan plan = situation.plan();
        return TextTable.printable(plan.name()) + ", " + plan.period().label(plan.timeZone()) + ", as of "
                + Dates.full(LocalDate.ofInstant(situation.now(), plan.timeZone())) + "\n\n";
    }
}
