package gpuplan.app.edits;

import gpuplan.engine.checks.Finding;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.util.Lists;
import java.util.List;

/** Sets aside a warning or a note that nothing can be done about, such as one about the past, and brings them back. */
public final class Dismiss {
    private Dismiss() {}

    public static EditResult finding(Finding finding) {
        if (!finding.canBeDismissed()) {
            return new EditResult.Refusal("An error cannot be dismissed.");
        }
        ChangePlan edit = new ChangePlan(plan -> plan.dismissed(Lists.plus(plan.dismissed(), finding.mark())));
        return EditResult.Change.of("Dismiss a " + finding.severity().id(), edit)
                .telling("Dismissed. It comes back if its facts change.");
    }

    public static EditResult none() {
        return EditResult.Change.of("Bring back what was dismissed", new ChangePlan(plan -> plan.dismissed(List.of())));
    }
}
