package gpuplan.model.edit;

import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.util.Lists;
import java.util.HashSet;
import java.util.Set;

/** Removes a reservation with its extensions. The workloads on them stay in the plan, without those runs. */
public record RemoveReservation(String id) implements Edit {
    /** The ids of the reservation and of every extension that follows on from it. */
    public Set<String> removedFrom(Plan plan) {
        Set<String> gone = new HashSet<>(Set.of(id));
        boolean grew = true;
        while (grew) {
            grew = gone.addAll(plan.reservations().stream()
                    .filter(piece -> gone.contains(piece.extendsId()))
                    .map(Reservation::id)
                    .toList());
        }
        return gone;
    }

    @Override
    public Plan applyTo(Plan plan) {
        Set<String> gone = removedFrom(plan);
        return plan.with(copy -> {
            copy.reservations(Lists.without(plan.reservations(), reservation -> gone.contains(reservation.id())));
            copy.workloads(plan.workloads().stream()
                    .map(workload ->
                            workload.withRuns(Lists.without(workload.runs(), run -> gone.contains(run.reservation()))))
                    .toList());
        });
    }
}
