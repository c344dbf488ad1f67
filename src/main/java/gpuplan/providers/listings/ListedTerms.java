package gpuplan.providers.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Objects;

/** Writes into a booking what a listing says of it besides its shape: a minimum term, that it is interruptible, what it creates, and its fee. */
final class ListedTerms {
    private ListedTerms() {}

    /** A release that the user had planned within the minimum term moves to its end. */
    static Reservation applied(ListedReservation listed, Reservation booking, PlanningInputs inputs) {
        Instant until = listed.committedUntil();
        Instant billedFrom = ReservationChange.billedFrom(inputs, booking);
        return booking.with(copy -> {
            copy.interruptible(copy.interruptible() || listed.interruptible());
            copy.deliveredAs(listed.deliveredAs().isEmpty() ? booking.deliveredAs() : listed.deliveredAs());
            if (until != null) {
                copy.committedUntil(until);
                copy.locksAt(listed.locksAt() != null ? listed.locksAt() : booking.locksAt());
                // A minimum term is billed from the start, so hours that were billed before that stay by moving the
                // start.
                copy.start(billedFrom.isBefore(inputs.now()) ? billedFrom : booking.start());
                if (listed.end() == null
                        && copy.end() != null
                        && copy.fee() == null
                        && booking.status() == Status.BOOKED) {
                    copy.end(Instants.later(copy.end(), until));
                }
            }
            if (copy.end() == null) {
                // A future reservation that goes on with no end has become an ordinary one.
                copy.offering(booking.offering()
                        .withOption(
                                inputs.option(booking.offering())
                                                .purchaseModel()
                                                .isHeldUntilReleased()
                                        ? booking.offering().option()
                                        : listed.option()));
            }
        });
    }

    /** The listed fee takes the place of an estimate, unless hours have elapsed at that. */
    static Reservation withFee(ListedReservation listed, Reservation booking, boolean begun, PlanningInputs inputs) {
        boolean guessed = booking.priceEstimated() || (booking.fee() == null && booking.rate() == null);
        return listed.fee() == null
                        || !guessed
                        || (begun && Matching.costOf(booking, inputs).complete())
                ? booking
                : atFee(listed.fee(), booking);
    }

    static Reservation atFee(BigDecimal fee, Reservation booking) {
        return booking.with(copy -> {
            copy.fee(fee);
            copy.rate(null);
            copy.priceEstimated(false);
        });
    }

    /** Tells of a listed fee that the booking does not have; otherwise "". */
    static String otherFee(ListedReservation listed, Reservation booking, PlanningInputs inputs) {
        Total cost = Matching.costOf(booking, inputs);
        return listed.fee() == null
                        || !Objects.equals(listed.end(), booking.end())
                        || cost.equals(Total.of(new Money(listed.fee())))
                ? ""
                : " The plan keeps its own price of " + cost.exact()
                        + ". If the listed fee is right, correct the booking.";
    }
}
