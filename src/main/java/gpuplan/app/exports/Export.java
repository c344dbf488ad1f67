package gpuplan.app.exports;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.TextFiles;
import gpuplan.formats.finance.Report;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.ProgressListener;
import java.io.IOException;
import java.util.List;

/** An export that is ready to be written. The window and the command both make it here, so that they write the same. */
public final class Export {
    private final byte[] content;
    private final List<String> warnings;

    public Export(byte[] content, List<String> warnings) {
        this.content = content;
        this.warnings = warnings;
    }

    /**
     * Reminders and Terraform carry on from the plan's earlier exports, and are recorded here, before they are written. A record of a file that was
     * never written only makes a later export cancel something that does not exist.
     */
    public static Export of(
            ExportFormat format,
            Evaluation evaluation,
            ExportOptions options,
            ExportRoute route,
            ProgressListener progress) {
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
                    "",
                    "An earlier export could not be read. " + TextFiles.explain(problem) + " (" + problem.getMessage()
                            + ")");
        }
    }

    /** The plan file needs no evaluation, and so can be had of a plan that is too slow for one. */
    public static Export of(
            ExportFormat format,
            PlanningInputs inputs,
            ExportOptions options,
            ExportRoute route,
            ProgressListener progress) {
        return format == ExportFormat.PLAN
                ? ofPlan(inputs.plan())
                : of(format, Evaluation.of(inputs), options, route, progress);
    }

    public static Export ofPlan(Plan plan) {
        return new Export(PlanWriter.bytesOf(plan), List.of());
    }

    private static List<String> gapsIn(ExportFormat format, Evaluation evaluation) {
        return format.showsAmounts()
                ? Report.incomplete(evaluation.totals()).stream().toList()
                : List.of();
    }

    public byte[] content() {
        return content;
    }

    /** Sentences to show once it is written. */
    public List<String> warnings() {
        return warnings;
    }
}
