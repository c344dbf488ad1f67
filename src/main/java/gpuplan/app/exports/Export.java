package gpuplan.app.exports;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.TextFiles;
import gpuplan.formats.finance.Report;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.progress.ProgressListener;
import java.io.IOException;
import java.util.List;

/** An export that is ready to be written. The window and the command both make their exports here. */
public final class Export {
    private final byte[] content;
    private final List<String> warnings;

    public Export(byte[] content, List<String> warnings) {
        this.content = content;
        this.warnings = warnings;
    }

    /**
     * Reminders and Terraform carry on from the plan's earlier exports, and are recorded here, before they are written.
     * A record of a file that was never written only makes a later export cancel something that does not exist.
     */
    public static Export of(
            ExportFormat format,
            PlanningInputs inputs,
            ExportOptions options,
            ExportRoute route,
            ProgressListener progress) {
        if (format == ExportFormat.PLAN) {
            // With no evaluation, so that even a plan that is too slow to evaluate can be exported.
            return new Export(PlanWriter.bytesOf(inputs.plan()), List.of());
        }
        Evaluation evaluation = Evaluation.of(inputs);
        progress.begin("Writing the export");
        try {
            return switch (format) {
                case ICS -> new RemindersExport(evaluation, route).write(options.exportedAtOrNow(evaluation), progress);
                case TERRAFORM -> TerraformExport.write(evaluation, route);
                default -> new Export(format.write(evaluation, options, progress), gapsIn(format, evaluation));
            };
        } catch (IOException problem) {
            throw new BadInputException(
                    format.label(),
                    "An earlier export could not be read. " + TextFiles.explain(problem) + " (" + problem.getMessage()
                            + ")");
        }
    }

    private static List<String> gapsIn(ExportFormat format, Evaluation evaluation) {
        return format.showsAmounts()
                ? Report.incomplete(evaluation.totals()).stream().toList()
                : List.of();
    }

    public byte[] content() {
        return content;
    }

    /** Sentences to show once the file is written. */
    public List<String> warnings() {
        return warnings;
    }
}
