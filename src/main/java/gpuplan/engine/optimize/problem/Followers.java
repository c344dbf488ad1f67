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

/** What the work that auto-planning leaves alone asks of the work that it follows. */
public final class Followers {
    private final Map<String, List<Workload>> fixedByForerunner = new HashMap<>();

    /** By workload, the highest priority of it and of all that follows it, however distantly. */
    private final Map<String, Priority> highestFrom = new HashMap<>();

    Followers(Plan plan, Set<String> free) {
        for (Workload workload : plan.workloads()) {
            if (!free.contains(workload.id()) && !workload.runs().isEmpty()) {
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

    /** The placed work that stays as it is and follows a workload directly. */
    public List<Workload> fixedAfter(Workload workload) {
        return fixedByForerunner.getOrDefault(workload.id(), List.of());
    }

    /** Free work is admitted only behind its forerunners. Fixed work stays without them, so they take on its priority, and that of what follows it. */
    public Priority priorityOf(Workload workload) {
        return fixedAfter(workload).stream()
                .map(follower -> requireNonNull(highestFrom.get(follower.id())))
                .reduce(workload.priority(), Followers::higher);
    }
}
