package gpuplan.exchange.export;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.exchange.booking.Commands;
import gpuplan.exchange.booking.Kueue;
import gpuplan.exchange.booking.Reminders;
import gpuplan.exchange.booking.SkyPilot;
import gpuplan.exchange.booking.Terraform;
import gpuplan.exchange.csv.LedgerCsv;
import gpuplan.exchange.csv.SummaryCsv;
import gpuplan.exchange.csv.WorkloadsCsv;
import gpuplan.exchange.planfile.PlanWriter;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Keyword;
import java.nio.charset.StandardCharsets;

/** What the Export menu and the export command can write. */
public enum ExportFormat implements Keyword {
    LEDGER(ExportGroup.FINANCE, "Ledger", "csv"),
    SUMMARY(ExportGroup.FINANCE, "Monthly summary", "csv"),
    ICS(ExportGroup.BOOKING, "Reminders", "ics"),
    COMMANDS(ExportGroup.BOOKING, "Commands", "sh"),
    TERRAFORM(ExportGroup.BOOKING, "Terraform", "tf"),
    KUEUE(ExportGroup.BOOKING, "Kueue objects", "yaml"),
    SKYPILOT(ExportGroup.BOOKING, "SkyPilot tasks", "yaml"),
    WORKLOADS(ExportGroup.PLAN, "Workloads", "csv"),
    PLAN(ExportGroup.PLAN, "Plan file", "json");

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
        return group == ExportGroup.FINANCE || this == WORKLOADS;
    }

    public String extension() {
        return extension;
    }

    /** The whole file. */
    public byte[] write(Evaluation evaluation, ExportOptions options) {
        return switch (this) {
            case LEDGER -> utf8(LedgerCsv.write(evaluation));
            case SUMMARY -> utf8(SummaryCsv.write(evaluation, options.dimension()));
            case WORKLOADS -> utf8(WorkloadsCsv.write(evaluation));
            case ICS -> utf8(Reminders.write(evaluation, evaluation.situation().now()));
            case COMMANDS -> utf8(Commands.write(evaluation));
            case TERRAFORM -> utf8(Terraform.write(evaluation));
            case KUEUE -> utf8(Kueue.write(evaluation));
            case SKYPILOT -> utf8(SkyPilot.write(evaluation));
            case PLAN -> utf8(PlanWriter.write(evaluation.plan()));
        };
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** A name to offer for the file, such as {@code q1-2027-ledger.csv}. */
    public String fileName(Plan plan) {
        return FreshIds.slug(plan.name()) + (this == PLAN ? "" : "-" + id()) + "." + extension;
    }
}
