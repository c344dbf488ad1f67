package gpuplan.engine.optimize;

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
 * What is to be placed, where it can go, and what limits it.
 *
 * @param jobs each after those that it follows
 * @param budgets empty if there are none; otherwise the plan's first
 */
record Problem(Leeway leeway, List<Job> jobs, List<Site> sites, List<Resource> resources, List<Budget> budgets) {

    Set<Job> admittedIn(Evaluation evaluation) {
        return jobs.stream()
                .filter(job -> evaluation.schedule().workload(job.workload.id()).isPlaced())
                .collect(Collectors.toSet());
    }

    /** Some jobs and all that they follow, each after its forerunners. */
    List<Job> withForerunners(Collection<Job> wanted) {
        Set<Job> needed = new HashSet<>(wanted);
        Deque<Job> open = new ArrayDeque<>(needed);
        while (!open.isEmpty()) {
            open.removeFirst().before.stream().filter(needed::add).forEach(open::add);
        }
        return needed.stream().sorted(Comparator.comparingInt(job -> job.index)).toList();
    }
}
