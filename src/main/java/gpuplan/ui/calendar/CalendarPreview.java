package gpuplan.ui.calendar;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.PlanPicture;
import gpuplan.ui.context.Selection;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.layout.Region;

/** The calendar of a plan that is only proposed. It pans and zooms. */
public final class CalendarPreview implements PlanPicture {
    private final ObjectProperty<Optional<Selection>> selection = new SimpleObjectProperty<>(Optional.empty());
    private final Timeline timeline;

    public CalendarPreview(PlanContext context) {
        timeline = new Timeline(context, selection);
        timeline.setId("preview");
        timeline.setFocusTraversable(false);
        timeline.setOnScroll(timeline::wheel);
    }

    @Override
    public Region view() {
        return timeline;
    }

    @Override
    public void show(Evaluation evaluation) {
        selection.set(Optional.empty());
        timeline.showAlone(evaluation);
    }

    @Override
    public void point(String id) {
        selection.set(Optional.of(Selection.of(id)));
    }
}
