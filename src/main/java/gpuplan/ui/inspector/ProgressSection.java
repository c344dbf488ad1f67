package gpuplan.ui.inspector;

import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.FinishSheet;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;

/** A bar and the figures of {@link ProgressViewModel}, with the links that finish the whole workload. */
final class ProgressSection extends VBox {
    private final ProgressBar bar = Nodes.styled(new ProgressBar(0), "small");
    private final VBox figures = new VBox(4);
    private final Hyperlink finish;
    private final Hyperlink resume;
    private String workloadId = "";

    ProgressSection(PlanContext context) {
        super(8);
        setId("work-placed");
        getStyleClass().add("section");
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setAccessibleText("Share of the work that is placed");
        finish = Nodes.named(
                "finish-all", Nodes.link("Mark as finished…", () -> FinishSheet.openForAllRuns(context, workloadId)));
        resume = Nodes.named(
                "resume-all", Nodes.link("It has not finished", () -> FinishSheet.takeBack(context, workloadId)));
        getChildren().addAll(Nodes.heading("Work", finish, resume), bar, figures);
    }

    void draw(Schedule schedule, ResolvedWorkload workload) {
        workloadId = workload.id();
        ProgressViewModel model = new ProgressViewModel(schedule, workload);
        Nodes.show(this, model.isShown());
        if (model.isShown()) {
            bar.setProgress(model.sharePlaced());
            figures.getChildren().setAll(ItemPanel.remarkViews(model.remarks()));
            Nodes.show(finish, model.canFinish());
            Nodes.show(resume, model.canResume());
        }
    }
}
