package gpuplan.engine.optimize;

import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.SafetyMargin;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the next search does for work that fallbacks leave short of the goal. Late {@code must} work and its forerunners
 * get a larger safety margin. Work of any priority that goes without GPUs too often gets fewer and surer requests.
 */
final class Safeguards {
    private final Goal goal;
    private final Map<String, SafetyMargin> margins = new HashMap<>();
    private final Set<String> movable;
    private final Set<String> exposed = new HashSet<>();

    Safeguards(Goal goal, MovablePart movable) {
        this.goal = goal;
        this.movable = movable.workloads().stream().map(Workload::id).collect(Collectors.toSet());
    }

    SafetyMargin marginOf(Workload workload) {
        return margins.getOrDefault(workload.id(), goal.worstCaseRoom() ? SafetyMargin.WORST_CASE : SafetyMargin.USUAL);
    }

    /** The ids of the workloads whose requests are weighed by their chance of being refused. */
    Set<String> exposed() {
        return Set.copyOf(exposed);
    }

    /** The ids of the {@code must} work that is late too often, and of all that it follows. No safeguard mends an error. */
    static Set<String> lateWork(Safety safety, Schedule schedule) {
        return withForerunners(
                safety.lateMusts().stream()
                        .filter(outcome -> outcome.error().isEmpty())
                        .map(outcome -> outcome.chain().workload()),
                schedule);
    }

    private static Set<String> withForerunners(Stream<Workload> workloads, Schedule schedule) {
        Set<String> ids = new HashSet<>();
        Deque<Workload> open = workloads.collect(Collectors.toCollection(ArrayDeque::new));
        while (!open.isEmpty()) {
            Workload workload = open.removeFirst();
            if (ids.add(workload.id())) {
                workload.after().forEach(id -> open.add(schedule.workload(id).stated()));
            }
        }
        return ids;
    }

    /** Does more for work that still falls short, and drops the margin of {@code leftOut}. Returns whether anything changed. */
    boolean adjustTo(Schedule schedule, Safety safety, Collection<Workload> leftOut) {
        Map<String, SafetyMargin> before = new HashMap<>(margins);
        for (String id : lateWork(safety, schedule)) {
            Workload workload = schedule.workload(id).stated();
            SafetyMargin present = marginOf(workload);
            if (present != SafetyMargin.NONE) {
                boolean roomFirst = present == SafetyMargin.USUAL && workload.worstCaseHours() != null;
                margins.put(id, roomFirst ? SafetyMargin.WORST_CASE : SafetyMargin.RESERVED);
            }
        }
        withForerunners(leftOut.stream(), schedule).forEach(id -> margins.put(id, SafetyMargin.NONE));
        margins.keySet().retainAll(movable);
        boolean moreExposed = safety.missesAllRan()
                && exposed.addAll(safety.inTheWay().stream()
                        .map(Safety.Loss::id)
                        .filter(movable::contains)
                        .toList());
        return moreExposed || !margins.equals(before);
    }
}
