package gpuplan.ui.inspector;

import gpuplan.app.edits.ChangeWorkload;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Shortage;
import gpuplan.model.demand.Workload;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.SelectionCommands;
import gpuplan.ui.editors.WorkloadFields;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** A workload's demand, fallbacks, cost and runs. */
final class WorkloadPanel extends ItemPanel<Workload> {
    private final ProgressSection progress;
    private final RunList runs;
    private final FallbackList fallbacks;
    private final Button fit;
    private final Button unplace;

    WorkloadPanel(PlanContext context) {
        super(context, Workload.class, Feather.CPU);
        WorkloadFields fields = new WorkloadFields(context);
        progress = new ProgressSection(context);
        runs = new RunList(context);
        fallbacks = new FallbackList(context);
        addForm("", LABEL_WIDTH, fields.forInspector());
        getChildren().addAll(findings, progress, fallbacks, cost, runs);
        addForm("Details", LABEL_WIDTH, fields.owner(), fields.coding(), fields.details());
        SelectionCommands actions = new SelectionCommands(context);
        fit = addButton("fit-workload", "Fit", () -> context.go().toFit(id));
        addButton("place", "Place…", actions::place);
        addButton("compare", "Compare", actions::compare);
        unplace = addButton("unplace", "Unplace", actions::unplace);
    }

    @Override
    void save(String label, Workload changed) {
        context.runOrThrow(ChangeWorkload.of(context.current(), label, changed));
    }

    @Override
    void turnTo(String otherId) {
        super.turnTo(otherId);
        runs.turnTo(otherId);
    }

    /** A reservation that has too few GPUs for the workload is the workload's problem too. */
    @Override
    List<Finding> findingsIn(Evaluation evaluation) {
        Schedule schedule = evaluation.schedule();
        Set<String> overfull = Shortage.of(schedule, schedule.workload(id)).overfull();
        return Stream.concat(
                        evaluation.findings().stream()
                                .filter(finding -> finding.code() == FindingCode.RESERVATION_OVERFULL
                                        && overfull.contains(schedule.supply()
                                                .find(finding.subject())
                                                .map(ResolvedReservation::firstPieceId)
                                                .orElse(""))),
                        super.findingsIn(evaluation).stream())
                .distinct()
                .toList();
    }

    @Override
    void draw(Evaluation evaluation) {
        super.draw(evaluation);
        ResolvedWorkload workload = evaluation.schedule().workload(id);
        buttons.forEach(button -> button.setDisable(workload.isFinished()));
        unplace.setDisable(!workload.isPlaced() || workload.isFinished());
        Nodes.show(fit, workload.hasWorkLeft() && !workload.isFinished());
        progress.draw(evaluation.schedule(), workload);
        fallbacks.draw(evaluation, workload);
        runs.draw(evaluation.schedule(), workload);
    }
}
