package gpuplan.engine.optimize.problem;

import gpuplan.engine.evaluation.Evaluation;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What is to be placed, where it can run, and the resources and budgets that limit it. See {@link Constraint}.
 *
 * @param workloads each listed after its forerunners
 * @param budgets empty if there are none; otherwise the plan's own comes first
 */
public record Problem(
        MovablePart movable,
        List<MovableWorkload> workloads,
        List<CapacitySource> sources,
        List<Resource> resources,
        List<Budget> budgets) {

    public Set<MovableWorkload> admittedIn(Evaluation evaluation) {
        return workloads.stream()
                .filter(workload ->
                        evaluation.schedule().workload(workload.stated.id()).isPlaced())
                .collect(Collectors.toSet());
    }

    /** Some workloads and all that they follow, however distantly, each listed after its forerunners. */
    public List<MovableWorkload> withForerunners(Collection<MovableWorkload> wanted) {
        Set<MovableWorkload> needed = new HashSet<>(wanted);
        Deque<MovableWorkload> open = new ArrayDeque<>(needed);
        while (!open.isEmpty()) {
            open.removeFirst().forerunners.stream().filter(needed::add).forEach(open::add);
        }
        return needed.stream()
                .sorted(Comparator.comparingInt(workload -> workload.index))
                .toList();
    }
}
