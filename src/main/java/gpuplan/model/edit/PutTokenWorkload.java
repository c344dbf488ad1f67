package gpuplan.model.edit;

import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;

/** Adds a token workload, or replaces the one with its id. */
public record PutTokenWorkload(TokenWorkload item) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        return plan.with(copy -> copy.tokenWorkloads =
                Lists.put(plan.tokenWorkloads(), old -> old.id().equals(item.id()), item));
    }
}
