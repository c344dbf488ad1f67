package gpuplan.model.edit;

import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import java.util.function.Consumer;

/** Changes a plan's settings, or one of its plain lists. */
public record ChangePlan(Consumer<PlanBuilder> change) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        return plan.with(change);
    }
}
