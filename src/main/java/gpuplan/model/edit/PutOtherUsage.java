package gpuplan.model.edit;

import gpuplan.model.demand.OtherUsage;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;

/** Adds other usage, or replaces the one with its id. */
public record PutOtherUsage(OtherUsage item) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        return plan.with(copy ->
                copy.otherUsage = Lists.put(plan.otherUsage(), old -> old.id().equals(item.id()), item));
    }
}
