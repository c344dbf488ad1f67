package gpuplan.cli;

import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.csv.CsvStyle;
import gpuplan.exchange.export.ExportFormat;
import gpuplan.exchange.export.ExportOptions;
import gpuplan.model.text.Words;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Writes a plan in another format. */
@Command(name = "export", description = "Write the plan for finance, for booking or for a colleague.")
final class ExportCommand extends PlanCommand {
    @Option(
            names = "--as",
            paramLabel = "FORMAT",
            completionCandidates = Formats.class,
            description = "One of ${COMPLETION-CANDIDATES}. The default is ledger.")
    private ExportFormat format = ExportFormat.LEDGER;

    @Option(
            names = "--by",
            paramLabel = "GROUP",
            description = "For summary, xlsx and html: cost-center (the default), team, cloud or option.")
    private Dimension dimension = Dimension.COST_CENTER;

    @Option(names = "--semicolon", description = "For CSV: semicolons between cells, and decimal commas.")
    private boolean semicolon;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here in place of standard output.")
    private @Nullable Path output;

    @Override
    int run(Situation situation) {
        if (output == null && !format.isText()) {
            return program().refuse("A workbook is not text. Name a file for it with -o.");
        }
        if (semicolon && !format.isCsv()) {
            return program().refuse("--semicolon is for CSV, which " + format.id() + " is not.");
        }
        Evaluation evaluation = Evaluation.of(situation);
        byte[] content = format.write(
                evaluation,
                new ExportOptions(
                        dimension,
                        semicolon ? CsvStyle.SEMICOLON : CsvStyle.COMMA,
                        scenarioName(),
                        program().environment().clock().instant()));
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

    /** The spellings that the help lists. */
    static final class Formats implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(ExportFormat.values()).map(ExportFormat::id).iterator();
        }
    }
}
