package gpuplan.ui.context;

import gpuplan.engine.evaluation.Evaluation;
import javafx.scene.layout.Region;

/** A calendar of some plan that can be looked at but not edited. The shell provides it to screens that need one. */
public interface PlanPicture {
    Region view();

    void show(Evaluation evaluation);

    /** Marks an item, and brings it into view. */
    void point(String id);
}
