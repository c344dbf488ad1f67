package gpuplan.engine.optimize.problem;

import static java.util.Objects.requireNonNull;

import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What fixed workloads ask of the movable workloads that they follow. */
public final class Followers {
    private final Map<String, List<Workload>> fixedByForerunner = new HashMap<>();

    /** By workload id, the highest priority among that workload and all that follow it, however distantly. */
    private final Map<String, Priority> highestFrom = new HashMap<>();

    Followers(Plan plan, Set<String> movable) {
        for (Workload workload : plan.workloads()) {
            if (!movable.contains(workload.id()) && !workload.runs().isEmpty()) {
                workload.after()
                        .forEach(id -> fixedByForerunner
                                .computeIfAbsent(id, any -> new ArrayList<>())
                                .add(workload));
            }
        }
        List<Workload> inOrder = plan.inOrderOfWork();
        for (int index = inOrder.size() - 1; index >= 0; index--) {
            Workload workload = inOrder.get(index);
            Priority highest = highestFrom.merge(workload.id(), workload.priority(), Followers::higher);
            workload.after().forEach(id -> highestFrom.merge(id, highest, Followers::higher));
        }
    }

    private static Priority higher(Priority one, Priority other) {
        return one.compareTo(other) <= 0 ? one : other;
    }

    /** The fixed, placed workloads that directly follow a workload. */
    public List<Workload> fixedAfter(Workload workload) {
        return fixedByForerunner.getOrDefault(workload.id(), List.of());
    }

    /**
     * A workload's priority, raised to that of any fixed follower and of that follower's own followers. A {@code could}
     * that a pinned {@code must} follows counts as a {@code must}, because the pinned work stays regardless.
     */
    public Priority priorityOf(Workload workload) {
        return fixedAfter(workload).stream()
                .map(follower -> requireNonNull(highestFrom.get(follower.id())))
                .reduce(workload.priority(), Followers::higher);
    }
}
