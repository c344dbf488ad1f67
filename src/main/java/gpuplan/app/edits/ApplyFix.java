package gpuplan.app.edits;

import gpuplan.engine.checks.Fix;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.validation.InvalidValueException;
import java.util.Map;
import java.util.stream.Collectors;

/** Takes the fix that a finding offers. */
public final class ApplyFix {
    private ApplyFix() {}

    /** The result tells the user if the fix reshapes a reservation, and so clears a price that they entered. */
    public static EditResult to(Plan plan, Fix fix) {
        if (!fix.asksAbout().isEmpty()) {
            return new EditResult.AskIfBought(fix.asksAbout());
        }
        try {
            Edit edit = fix.edit().get();
            Map<String, Reservation> before =
                    plan.reservations().stream().collect(Collectors.toMap(Reservation::id, reservation -> reservation));
            boolean dropsPrice = edit.applyTo(plan).reservations().stream()
                    .anyMatch(after -> ReservationEdits.dropsPrice(before.getOrDefault(after.id(), after), after));
            return EditResult.Change.of(fix.label(), edit).telling(dropsPrice ? ReservationEdits.PRICE_DROPPED : "");
        } catch (InvalidValueException refused) {
            return new EditResult.Refusal("Nothing was changed. " + refused.reason());
        }
    }
}
