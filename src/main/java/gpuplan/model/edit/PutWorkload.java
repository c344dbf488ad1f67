package gpuplan.model.edit;

import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;

/** Adds a workload, or replaces the one with its id. */
public record PutWorkload(Workload workload) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        return plan.with(copy ->
                copy.workloads = Lists.put(plan.workloads(), old -> old.id().equals(workload.id()), workload));
    }
}
