package gpuplan.ui.editors;

import gpuplan.app.edits.EditResult;
import gpuplan.app.edits.RecordProgress;
import gpuplan.engine.fallback.ProgressReport;
import gpuplan.engine.fallback.ProgressReportBuilder;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.RecordFields;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** Asks what a run that is under way has really done. */
public final class ProgressSheet {
    private ProgressSheet() {}

    public static void open(PlanContext context, String workloadId, int runIndex) {
        PlanningInputs inputs = context.current().inputs();
        ResolvedRun run = FinishSheet.run(context, workloadId, runIndex);
        RecordProgress record = new RecordProgress(inputs, run);
        RecordFields<ProgressReport, ProgressReportBuilder> field =
                new RecordFields<>(ProgressReportBuilder::builder, ProgressReportBuilder::build, context::plan);
        Function<ProgressReport, ZonedDateTime> start = report -> report.start().atZone(inputs.zone());
        List<Field<ProgressReport>> fields = List.of(
                Field.dayOf("Started", start, field.setting(ProgressReportBuilder::start)),
                Field.timeOf("At", start, field.setting(ProgressReportBuilder::start)),
                field.number("Hours done", ProgressReport::hoursDone, (copy, hours) -> copy.hoursDone(checked(hours)))
                        .required()
                        .help("Clock hours of work that it has kept."),
                field.number("Hours lost", ProgressReport::hoursLost, (copy, hours) -> copy.hoursLost(checked(hours)))
                        .required()
                        .help("Hours on its GPUs with nothing to show: crashes, restarts, work redone."));
        String title =
                "Progress of " + run.workload().title() + ", as of " + Dates.dayAndTime(inputs.now(), inputs.zone());
        new FormSheet<>(ProgressReport.expected(run, inputs.now()), fields)
                .previewing(report -> forecast(record, report))
                .open(context.dialogs(), title, "Record", report -> {
                    context.runOrThrow(record.of(report));
                    record.makeRoom(context.current()).ifPresent(room -> offer(context, room));
                });
    }

    /** Unlike a correction, this offer still holds after other edits. */
    private static void offer(PlanContext context, EditResult.FollowUp room) {
        context.toasts().offer(room.message(), room.prompt(), () -> context.run(room.second()));
    }

    private static BigDecimal checked(BigDecimal hours) {
        return Require.between("", hours, BigDecimal.ZERO, Limits.HOURS);
    }

    private static Node forecast(RecordProgress record, ProgressReport report) {
        Instant now = record.inputs().now();
        Instant finish = record.finishAfter(report);
        BigDecimal stopped = report.hoursStopped(now).setScale(1, RoundingMode.HALF_UP);
        return Nodes.callout(
                Feather.CLOCK,
                (finish.isAfter(now) ? "It will finish on " : "It finished on ")
                        + Dates.dayAndTime(finish, record.inputs().zone()),
                stopped.signum() <= 0 || !finish.isAfter(now)
                        ? "Costs, fallbacks and risk look only at what remains."
                        : Words.number(stopped) + " h since its start are neither done nor lost. They count as "
                                + (ProgressReport.stopsUnbilled(record.run())
                                        ? "stopped, and not billed."
                                        : "lost too."));
    }
}
