package gpuplan.model.edit;

import gpuplan.model.basics.Item;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import java.util.List;

/** Removes a commitment, a token workload, other usage or another cost. No other item refers to these kinds. */
public record RemoveItem(String id) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        return plan.with(copy -> {
            copy.commitments(kept(plan.commitments()));
            copy.tokenWorkloads(kept(plan.tokenWorkloads()));
            copy.otherUsage(kept(plan.otherUsage()));
            copy.otherCosts(kept(plan.otherCosts()));
        });
    }

    private <T extends Item> List<T> kept(List<T> items) {
        return Lists.without(items, item -> item.id().equals(id));
    }
}
