package gpuplan.app.scenarios;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.versions.Versions;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import java.util.Optional;

/**
 * Goes back to a baseline or an earlier save. Whatever has been bought or has run since stays in the plan.
 *
 * @param name what the user calls the version, such as "Approved" or "24 Dec, 17:42"
 */
public record RestoreVersion(String name, Plan older) {
    public Edit edit(PlanningInputs now) {
        return plan -> Versions.restored(now.with(plan), older);
    }

    /**
     * What the restored plan would expense. Empty if restoring would change nothing.
     *
     * @throws InvalidValueException if no valid plan results
     */
    public Optional<Total> expensed(PlanningInputs now) {
        Plan restored = Versions.restored(now, older).asVersionOf(now.plan());
        return restored.equals(now.plan())
                ? Optional.empty()
                : Optional.of(Evaluation.of(now.with(restored)).totals().expensed());
    }

    public String news() {
        return "The plan is back to " + name + ", with whatever has been bought since.";
    }
}
