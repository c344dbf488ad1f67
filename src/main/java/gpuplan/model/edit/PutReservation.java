package gpuplan.model.edit;

import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.util.Lists;

/** Adds a reservation, or replaces the one with its id. Runs stay where they are. */
public record PutReservation(Reservation reservation) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        return plan.with(copy -> copy.reservations =
                Lists.put(plan.reservations(), old -> old.id().equals(reservation.id()), reservation));
    }
}
