package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.checks.PurchaseChecks;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.Edit;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Dates;
import gpuplan.model.validation.InvalidValueException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Records that an {@link Unconfirmed} item was not bought. The item leaves the plan, or moves to a later start. */
public record NotBought(Evaluation current, Item item) {
    public Change drop() {
        return Change.of("It was not bought", PurchaseChecks.notBought(item))
                .telling(current.titleOf(item.id()) + " was not bought, so " + consequence() + ".");
    }

    /** What dropping the item does, as a clause, such as "it leaves the plan". */
    public String consequence() {
        if (item instanceof TokenWorkload) {
            return "its tokens are paid for on demand";
        }
        boolean unplaces = current.plan().workloads().stream()
                .flatMap(workload -> workload.runs().stream())
                .anyMatch(run -> item.id().equals(run.reservation()));
        return "it leaves the plan" + (unplaces ? " and its work goes back to the unplaced tray" : "");
    }

    /** The move to the item's first start on sale; empty for an item that cannot move. */
    public Optional<Fix> postponement() {
        return PurchaseChecks.postponed(current.schedule(), item);
    }

    /** Makes the {@link #postponement}. */
    public EditResult postpone(Fix move) {
        try {
            Edit edit = move.edit().get();
            Schedule after = new Schedule(current.inputs().with(edit.applyTo(current.plan())));
            return Change.of(move.label(), edit)
                    .telling(current.titleOf(item.id()) + " was not bought, and now starts on " + newDates(after));
        } catch (InvalidValueException refused) {
            return new EditResult.Refusal("Nothing was moved. " + refused.reason());
        }
    }

    private String newDates(Schedule after) {
        ZoneId zone = after.inputs().zone();
        if (!(item instanceof Reservation unmoved)) {
            Commitment moved = after.plan().item(item.id(), Commitment.class).orElseThrow();
            return Dates.day(moved.start(), zone) + ".";
        }
        ResolvedReservation reservation = after.supply().reservation(item.id());
        Reservation moved = reservation.stated();
        List<ResolvedRun> runs = after.runsOn(reservation);
        boolean fits = runs.stream().allMatch(run -> run.outside().isZero());
        return Dates.dayAndTime(moved.start(), zone)
                + (moved.end() == null ? "." : " and ends on " + Dates.dayAndTime(moved.end(), zone) + ".")
                + (runs.isEmpty() ? "" : " Its work moved with it" + (fits ? "." : ", and no longer all fits."))
                + (ReservationEdits.dropsPrice(unmoved, moved) ? " " + ReservationEdits.PRICE_DROPPED : "");
    }
}
