package gpuplan.ui.calendar;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.ui.calendar.geometry.LaneLayoutModel;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.PlanPicture;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import javafx.scene.layout.Region;

/** The calendar of a plan that is only proposed. It pans and zooms, and takes no edits. */
public final class CalendarPreview implements PlanPicture {
    private final Timeline timeline;

    public CalendarPreview(PlanContext context) {
        timeline = Nodes.named("preview", new Timeline(context, false));
    }

    @Override
    public Region view() {
        return timeline;
    }

    @Override
    public void show(Evaluation evaluation) {
        timeline.model.select(Optional.empty());
        timeline.model.show(evaluation);
        timeline.model.changeLanes(LaneLayoutModel::hideEmpty);
    }

    @Override
    public void point(String id) {
        timeline.model.select(Optional.of(Selection.of(id)));
    }
}
