package gpuplan.model.edit;

import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.util.Lists;

/** Adds a commitment, or replaces the one with its id. */
public record PutCommitment(Commitment item) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        return plan.with(copy ->
                copy.commitments = Lists.put(plan.commitments(), old -> old.id().equals(item.id()), item));
    }
}
