package gpuplan.ui.editors;

import gpuplan.app.edits.EditResult;
import gpuplan.ui.context.PlanContext;

public final class EditRunner {
    private EditRunner() {}

    public static void run(PlanContext context, EditResult result) {
        context.run(result);
    }
}
