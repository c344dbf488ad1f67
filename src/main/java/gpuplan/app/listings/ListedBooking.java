package gpuplan.app.listings;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.edits.Book;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.providers.listings.ListedReservation;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes into a reservation what a provider's record says of it: its shape, its minimum term and its fee. */
final class ListedBooking {
    private ListedBooking() {}

    /** With the provider's own shape, place and id. */
    static Reservation shapedAs(ListedReservation listed, Reservation reservation) {
        return reservation.with(copy -> copy.nodes(listed.nodes() > 0 ? listed.nodes() : copy.nodes())
                .start(listed.start())
                .end(listed.end())
                .segments(listed.segments())
                .zone(listed.zone().isEmpty() && listed.extension() ? copy.zone() : listed.zone())
                .providerId(listed.id())
                .fee(listed.end() == null ? null : copy.fee()));
    }

    /** A new draft. */
    static Reservation fresh(ListedReservation listed, PlanningInputs inputs) {
        String name =
                listed.name().isEmpty() ? inputs.rules().option(listed.option()).noun() : listed.name();
        String id = new FreshIds(inputs.plan()).from(name);
        Reservation fresh = Reservation.builder(id, listed.offering(inputs.catalog()), listed.nodes(), listed.start())
                .name(listed.name())
                .account(listed.account())
                .build();
        return shapedAs(listed, fresh);
    }

    static Total costOf(Reservation reservation, PlanningInputs inputs) {
        ResolvedReservation resolved = ResolvedReservation.alone(inputs, reservation);
        return Total.of(new Prices(inputs)
                .formula(resolved, Window.totalLength(resolved.held()))
                .amount());
    }

    /** Shaped as listed, but with the user's planned day of release, which the provider cannot know, until that day. */
    static Reservation withPlannedRelease(ListedReservation listed, Reservation planned, PlanningInputs inputs) {
        Instant release = planned.end();
        boolean keepsItsEnd = listed.end() == null
                && release != null
                && release.isAfter(Instants.later(inputs.now(), listed.start()));
        return shapedAs(listed, planned).with(copy -> {
            if (keepsItsEnd) {
                copy.end(release).fee(planned.fee());
            }
            if (inputs.purchaseModel(planned.offering()).isHeldUntilReleased()
                    && !listed.start().equals(planned.start())) {
                copy.purchased(Moment.of(listed.start()));
            }
        });
    }

    /**
     * Books it without asking the user for a price. Today's price is written in as an estimate, so that later prices
     * leave it alone. A held reservation is billed from its listed start, however early it was asked for.
     */
    static Reservation booked(Reservation shaped, @Nullable Instant bought, PlanningInputs inputs) {
        BuyingOption option = inputs.option(shaped.offering());
        Instant latest = Instants.earlier(Instants.toTheSecond(inputs.now()), shaped.start());
        Instant purchased =
                option.purchaseModel().isHeldUntilReleased() ? shaped.start() : requireNonNullElse(bought, latest);
        Reservation booked = Book.reservation(shaped, Moment.of(purchased));
        if (shaped.fee() != null || shaped.rate() != null) {
            return booked;
        }
        Total cost = costOf(shaped, inputs);
        BigDecimal fee = option.prepaid() && cost.complete() ? cost.known().dollars() : null;
        Optional<Price> price = option.prepaid() ? Optional.empty() : new Prices(inputs).rate(shaped.offering());
        BigDecimal rate = price.map(Price::dollars).orElse(null);
        return booked.with(copy -> copy.fee(fee).rate(rate).priceEstimated(fee != null || rate != null));
    }

    /**
     * A prepaid fee with no purchase date is billed on a day that depends on the booking's start and status. This
     * writes that day in, before either of them changes.
     */
    static Reservation withItsPurchaseDate(Reservation known, PlanningInputs inputs) {
        return known.purchased() != null
                        || known.status() != Status.BOOKED
                        || !inputs.option(known.offering()).prepaid()
                ? known
                : known.with(copy -> copy.purchased(
                        Moment.of(CancellationRules.purchasedAt(inputs, ResolvedReservation.alone(inputs, known)))));
    }

    /** With the listed minimum term and deliveries. A release that was planned within the term moves to its end. */
    static Reservation withTerms(ListedReservation listed, Reservation booking, PlanningInputs inputs) {
        Instant until = listed.committedUntil();
        Instant billedFrom = ReservationChange.billedFrom(inputs, booking);
        return booking.with(copy -> {
            copy.interruptible(copy.interruptible() || listed.interruptible());
            copy.deliveredAs(listed.deliveredAs().isEmpty() ? booking.deliveredAs() : listed.deliveredAs());
            if (until != null) {
                copy.committedUntil(until);
                copy.locksAt(listed.locksAt() != null ? listed.locksAt() : booking.locksAt());
                // A minimum term is billed from the start, so the start moves back over any hours billed before it.
                copy.start(billedFrom.isBefore(inputs.now()) ? billedFrom : booking.start());
                if (listed.end() == null
                        && copy.end() != null
                        && copy.fee() == null
                        && booking.status() == Status.BOOKED) {
                    copy.end(Instants.later(copy.end(), until));
                }
            }
            if (copy.end() == null && !inputs.purchaseModel(booking.offering()).isHeldUntilReleased()) {
                // A future reservation that goes on with no end has become an ordinary one.
                copy.offering(booking.offering().withOption(listed.option()));
            }
        });
    }

    /** The listed fee takes the place of an estimate, unless hours have already been billed at the estimate. */
    static Reservation withFee(ListedReservation listed, Reservation booking, boolean begun, PlanningInputs inputs) {
        boolean guessed = booking.priceEstimated() || (booking.fee() == null && booking.rate() == null);
        return guessed && !(begun && costOf(booking, inputs).complete()) ? atListedFee(listed, booking) : booking;
    }

    /** Unchanged if the record has no fee. */
    static Reservation atListedFee(ListedReservation listed, Reservation reservation) {
        return listed.fee() == null
                ? reservation
                : reservation.with(copy -> copy.fee(listed.fee()).rate(null).priceEstimated(false));
    }

    /** Tells of a listed fee that the booking does not have; otherwise "". */
    static String otherFee(ListedReservation listed, Reservation booking, PlanningInputs inputs) {
        Total cost = costOf(booking, inputs);
        return listed.fee() == null
                        || !Objects.equals(listed.end(), booking.end())
                        || cost.equals(Total.of(new Money(listed.fee())))
                ? ""
                : " The plan keeps its own price of " + cost.exact()
                        + ". If the listed fee is right, correct the booking.";
    }
}
