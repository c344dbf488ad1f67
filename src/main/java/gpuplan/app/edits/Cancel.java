package gpuplan.app.edits;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Cancels a reservation or a commitment, or sets it back to a draft or a quote.
 *
 * <p>A booking that is cancelled keeps the moment, which decides what is still owed. A draft that is cancelled loses
 * any planned purchase date, because that date would say that it had been bought.
 */
public final class Cancel {
    private Cancel() {}

    /** For any status but booked, which is {@link Book}'s. */
    public static Reservation withStatus(Reservation reservation, Status status, Instant at) {
        return reservation.with(copy -> copy.status(status)
                .refunded(false)
                .cancelledAt(cancelledAt(reservation.status(), status, at))
                .purchased(status == Status.CANCELLED && !reservation.isLocked() ? null : reservation.purchased()));
    }

    /** For any status but booked, which is {@link Book}'s. */
    public static Commitment withStatus(Commitment commitment, Status status, Instant at) {
        return commitment.with(copy -> copy.status(status)
                .refunded(false)
                .cancelledAt(cancelledAt(commitment.status(), status, at))
                .purchased(status == Status.CANCELLED && !commitment.isLocked() ? null : commitment.purchased()));
    }

    private static @Nullable Moment cancelledAt(Status before, Status after, Instant at) {
        return before == Status.BOOKED && after == Status.CANCELLED ? Moment.of(at) : null;
    }

    /** For a purchase that failed, or whose money the provider gave back. */
    public static Reservation withNothingOwed(Reservation reservation) {
        return reservation.with(
                copy -> copy.status(Status.CANCELLED).cancelledAt(null).refunded(true));
    }

    /** For a purchase that failed, or whose money the provider gave back. */
    public static Commitment withNothingOwed(Commitment commitment) {
        return commitment.with(
                copy -> copy.status(Status.CANCELLED).cancelledAt(null).refunded(true));
    }

    /** Tells the user what a booked reservation that has just been cancelled still costs. */
    public static String news(Evaluation before, Reservation cancelled) {
        Total owed = PlanImpact.of(before, new PutItem(cancelled))
                .after()
                .ledger()
                .item(cancelled.id())
                .total();
        return "Cancelled as of today, with " + owed.exact() + " still spent or owed. The date is under Details.";
    }

    /** Tells the user what a booked commitment that has just been cancelled still costs. */
    public static String news(PlanningInputs inputs, Commitment cancelled) {
        return cancelled.isInForce(inputs.zone())
                ? "Its term has begun, so all of it is still owed, and it goes on applying."
                : "Recorded as withdrawn before its start, with nothing owed. Make sure that the provider has agreed.";
    }
}
