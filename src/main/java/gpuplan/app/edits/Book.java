package gpuplan.app.edits;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Marks a purchase as booked, which locks its shape and price. This records a purchase, and buys nothing. */
public final class Book {
    private Book() {}

    /** Undoes any cancellation too. {@link Booking} adds the price and the reference. */
    public static Reservation reservation(Reservation reservation, @Nullable Moment purchased) {
        return reservation.with(copy -> copy.status(Status.BOOKED)
                .purchased(purchased)
                .cancelledAt(null)
                .refunded(false));
    }

    /** Undoes any cancellation too. */
    public static Commitment commitment(Commitment commitment, @Nullable Moment purchased) {
        return commitment.with(copy -> copy.status(Status.BOOKED)
                .purchased(purchased)
                .cancelledAt(null)
                .refunded(false));
    }

    /** Without a purchase date of its own, the commitment was bought today, or on its first day if that has passed. */
    public static Commitment commitment(PlanningInputs inputs, Commitment draft) {
        LocalDate day = LocalDate.ofInstant(Instants.earlier(inputs.now(), draft.start()), inputs.zone());
        return commitment(draft, requireNonNullElse(draft.purchased(), Moment.of(day)));
    }

    /** Provisioned throughput is billed from its start, so it has no purchase date. */
    public static TokenWorkload throughput(TokenWorkload work) {
        return work.with(copy -> copy.status(Status.BOOKED));
    }

    /** Saves an item that one of the methods above has booked, once the user has confirmed its details. */
    public static Change confirmed(Item booked) {
        return Change.of("Mark as booked", new PutItem(booked));
    }
}
