package gpuplan.model.edit;

import gpuplan.model.plan.Plan;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.util.Lists;

/** Adds one of the user's rates, or replaces the rate that has the same key. */
public record PutRate(OwnRate rate) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        return plan.with(copy ->
                copy.prices(Lists.put(plan.prices(), old -> old.key().equals(rate.key()), rate)));
    }
}
