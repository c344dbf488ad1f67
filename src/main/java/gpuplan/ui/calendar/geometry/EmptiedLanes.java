package gpuplan.ui.calendar.geometry;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Offering;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Finds the lanes that stay on show though an edit has emptied them. */
public final class EmptiedLanes {
    private EmptiedLanes() {}

    /**
     * A lane stays when its last reservation or workload is taken off by itself, so that the rest are not pulled from under the
     * pointer. Lanes that many leave at once, as when an auto-plan is accepted or undone, go with them.
     */
    public static Set<Offering> keptAfter(Schedule before, Schedule after) {
        Map<Offering, Set<String>> emptied = occupants(before);
        emptied.keySet().removeAll(occupants(after).keySet());
        return emptied.values().stream().flatMap(Set::stream).distinct().count() == 1 ? emptied.keySet() : Set.of();
    }

    /** The ids of each lane's reservations, and of the workloads that run on it outside one. */
    private static Map<Offering, Set<String>> occupants(Schedule schedule) {
        Map<Offering, Set<String>> occupants = new HashMap<>();
        for (Holding holding : schedule.supply().holdings()) {
            occupants
                    .computeIfAbsent(holding.offering(), lane -> new HashSet<>())
                    .add(holding.chain());
        }
        for (Progress progress : schedule.workloads()) {
            for (Stay stay : progress.stays()) {
                if (stay.holding() == null) {
                    occupants
                            .computeIfAbsent(stay.offering(), lane -> new HashSet<>())
                            .add(stay.workload().id());
                }
            }
        }
        return occupants;
    }
}
