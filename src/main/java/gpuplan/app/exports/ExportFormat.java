package gpuplan.app.exports;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.versions.PortablePlan;
import gpuplan.formats.OutputFile;
import gpuplan.formats.csv.LedgerCsv;
import gpuplan.formats.csv.SummaryCsv;
import gpuplan.formats.csv.WorkloadsCsv;
import gpuplan.formats.finance.ApprovalPage;
import gpuplan.formats.finance.FinanceWorkbook;
import gpuplan.formats.finance.Report;
import gpuplan.formats.focus.FocusCsv;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.ProgressListener;
import gpuplan.model.text.Keyword;
import gpuplan.providers.booking.Commands;
import gpuplan.providers.booking.Kueue;
import gpuplan.providers.booking.Reminders;
import gpuplan.providers.booking.SkyPilot;
import gpuplan.providers.booking.Terraform;
import java.nio.charset.StandardCharsets;

/** What the Export menu and the export command can write. */
public enum ExportFormat implements Keyword {
    LEDGER(ExportGroup.FINANCE, "Ledger", "csv"),
    SUMMARY(ExportGroup.FINANCE, "Monthly summary", "csv"),
    FOCUS(ExportGroup.FINANCE, "Forecast in FOCUS columns", "csv"),
    XLSX(ExportGroup.FINANCE, "Finance workbook", "xlsx"),
    HTML(ExportGroup.FINANCE, "Summary for the approver", "html"),
    ICS(ExportGroup.BOOKING, "Reminders", "ics"),
    COMMANDS(ExportGroup.BOOKING, "Commands", "sh"),
    TERRAFORM(ExportGroup.BOOKING, "Terraform", "tf"),
    KUEUE(ExportGroup.BOOKING, "Kueue objects", "yaml"),
    SKYPILOT(ExportGroup.BOOKING, "SkyPilot tasks", "yaml"),
    WORKLOADS(ExportGroup.PLAN, "Workloads", "csv"),
    PLAN(ExportGroup.PLAN, "Plan file", "json"),
    PORTABLE(ExportGroup.PLAN, "Plan with its prices, for a colleague", "json");

    private final ExportGroup group;

    private final String label;
    private final String extension;

    ExportFormat(ExportGroup group, String label, String extension) {
        this.group = group;
        this.label = label;
        this.extension = extension;
    }

    @Override
    public String label() {
        return label;
    }

    public ExportGroup group() {
        return group;
    }

    /** Whether it shows the plan's costs, and so calls for a warning when they are incomplete. */
    public boolean showsAmounts() {
        return group == ExportGroup.FINANCE || this == WORKLOADS || this == PORTABLE;
    }

    public boolean isText() {
        return this != XLSX;
    }

    public boolean isCsv() {
        return extension.equals("csv");
    }

    /** Whether it may replace a plan file. */
    public OutputFile.Content content() {
        return this == PLAN || this == PORTABLE ? OutputFile.Content.PLAN : OutputFile.Content.OTHER;
    }

    public String extension() {
        return extension;
    }

    /** The whole file, as if the plan had never been exported. {@link Export} takes earlier exports into account. */
    public byte[] write(Evaluation evaluation, ExportOptions options) {
        return write(evaluation, options, ProgressListener.NONE);
    }

    byte[] write(Evaluation evaluation, ExportOptions options, ProgressListener progress) {
        return switch (this) {
            case LEDGER -> utf8(LedgerCsv.sheet(evaluation).text(options.csvStyle()));
            case SUMMARY ->
                utf8(SummaryCsv.sheet(evaluation, options.dimension()).text(options.csvStyle()));
            case FOCUS -> utf8(FocusCsv.sheet(evaluation).text(options.csvStyle()));
            case XLSX ->
                FinanceWorkbook.write(new Report(evaluation, options.dimension(), options.scenario(), progress));
            case HTML ->
                utf8(new ApprovalPage(new Report(evaluation, options.dimension(), options.scenario(), progress))
                        .html());
            case WORKLOADS -> utf8(WorkloadsCsv.sheet(evaluation).text(options.csvStyle()));
            case ICS -> utf8(Reminders.write(evaluation, options.exportedAtOrNow(evaluation)));
            case COMMANDS -> utf8(Commands.write(evaluation));
            case TERRAFORM -> utf8(Terraform.write(evaluation));
            case KUEUE -> utf8(Kueue.write(evaluation));
            case SKYPILOT -> utf8(SkyPilot.write(evaluation));
            case PLAN -> PlanWriter.bytesOf(evaluation.plan());
            case PORTABLE -> PlanWriter.bytesOf(PortablePlan.of(evaluation.inputs()));
        };
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** A name to offer for the file, such as {@code q1-2027-ledger.csv}. */
    public String fileName(Plan plan) {
        return FreshIds.slug(plan.name())
                + switch (this) {
                    case PLAN, TERRAFORM -> "";
                    case XLSX -> "-finance";
                    case HTML -> "-approval";
                    case ICS -> "-reminders";
                    default -> "-" + id();
                }
                + "."
                + extension;
    }
}
