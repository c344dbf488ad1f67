package gpuplan.model.edit;

import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import java.util.Set;

/** Removes workloads, and takes them out of the {@code after} lists of the workloads that waited for them. */
public record RemoveWorkloads(Set<String> ids) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        return plan.with(copy -> copy.workloads(plan.workloads().stream()
                .filter(workload -> !ids.contains(workload.id()))
                .map(workload -> workload.with(freed -> freed.after(Lists.without(workload.after(), ids::contains))))
                .toList()));
    }
}
