package gpuplan.cli;

import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.export.ExportFormat;
import gpuplan.exchange.export.ExportOptions;
import gpuplan.model.text.Words;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Writes a plan in another format. */
@Command(
        name = "export",
        description = "Write the ledger, a monthly summary or the workloads as CSV, or the plan as JSON.")
final class ExportCommand extends PlanCommand {
    @Option(names = "--as", paramLabel = "FORMAT", description = "ledger (the default), summary, workloads or plan.")
    private ExportFormat format = ExportFormat.LEDGER;

    @Option(
            names = "--by",
            paramLabel = "GROUP",
            description = "For the summary: cost-center (the default), team, cloud or option.")
    private Dimension dimension = Dimension.COST_CENTER;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here in place of standard output.")
    private @Nullable Path output;

    @Override
    int run(Situation situation) {
        Evaluation evaluation = Evaluation.of(situation);
        byte[] content = format.write(evaluation, new ExportOptions(dimension));
        if (output == null) {
            program().out().print(new String(content, StandardCharsets.UTF_8));
        } else {
            OutputFile file = new OutputFile(output, program().environment());
            (format != ExportFormat.PLAN || hasScenario() ? file.other(planArgument()) : file).write(content);
        }
        if (format.showsAmounts() && !evaluation.totals().complete()) {
            program()
                    .err()
                    .println("gpuplan: The amounts are incomplete: "
                            + Words.list(evaluation.totals().gaps(), "and") + ".");
        }
        return 0;
    }
}
