package gpuplan.ui.calendar.geometry;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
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
        for (ResolvedReservation reservation : schedule.supply().reservations()) {
            occupants
                    .computeIfAbsent(reservation.offering(), lane -> new HashSet<>())
                    .add(reservation.firstPieceId());
        }
        for (ResolvedWorkload workload : schedule.workloads()) {
            for (ResolvedRun run : workload.runs()) {
                if (run.reservation() == null) {
                    occupants
                            .computeIfAbsent(run.offering(), lane -> new HashSet<>())
                            .add(run.workload().id());
                }
            }
        }
        return occupants;
    }
}
