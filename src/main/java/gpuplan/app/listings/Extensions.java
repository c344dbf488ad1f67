package gpuplan.app.listings;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Supply;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.providers.listings.ListedReservation;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Finds the booking that an offer of an extension is for. */
final class Extensions {
    private Extensions() {}

    /** The reservations that the offer could lengthen. A known zone that matches wins over an unknown one. */
    static List<Reservation> bases(ListedReservation offer, PlanningInputs inputs) {
        List<Reservation> all = inputs.plan().reservations();
        List<Reservation> fitting = all.stream()
                .filter(base -> base.status() != Status.CANCELLED
                        && base.offering().option().equals(offer.option())
                        && offer.start().equals(base.end())
                        && (offer.machine().isEmpty()
                                || offer.machine().equals(base.offering().machine()))
                        && (offer.nodes() == 0 || offer.nodes() == base.nodes())
                        && isInItsPlace(offer, base, inputs)
                        && hasItsStart(offer, base, inputs)
                        && all.stream()
                                .noneMatch(next -> next.status() == Status.BOOKED
                                        && base.id().equals(next.extendsId())))
                .toList();
        List<Reservation> inZone = Lists.without(
                fitting, base -> offer.zone().isEmpty() || base.zone().isEmpty());
        return inZone.isEmpty() ? fitting : inZone;
    }

    /** A training plan in segments has a zone for each. */
    private static boolean isInItsPlace(ListedReservation offer, Reservation base, PlanningInputs inputs) {
        return offer.zone().isEmpty()
                || (base.offering()
                                .region()
                                .equals(offer.offering(inputs.catalog()).region())
                        && (base.zone().isEmpty()
                                || List.of(base.zone().split(", ")).contains(offer.zone())));
    }

    /** An extended block keeps its first start. A booking that was entered by hand may be up to a day off. */
    private static boolean hasItsStart(ListedReservation offer, Reservation base, PlanningInputs inputs) {
        Instant stated = offer.bookingStart();
        if (stated == null) {
            return true;
        }
        Supply supply = new Schedule(inputs).supply();
        Instant start = supply.pieces(supply.reservation(base.id())).get(0).start();
        return Matching.isWithinADay(start, stated);
    }

    /** The drafts and quotes that already stand for an extension of any of its {@link #bases}. */
    static List<Reservation> drafts(ListedReservation offer, PlanningInputs inputs) {
        List<String> bases = bases(offer, inputs).stream().map(Reservation::id).toList();
        return inputs.plan().reservations().stream()
                .filter(draft -> !draft.isLocked() && !Unconfirmed.is(inputs, draft))
                .filter(draft -> draft.extendsId() == null
                        ? draft.providerId().equals(offer.id())
                        : bases.contains(draft.extendsId()))
                .sorted(Comparator.comparing(draft -> !draft.providerId().equals(offer.id())))
                .toList();
    }

    /** An extension of the one booking that fits the offer. Refused if none does, or several. */
    static Reservation draft(ListedReservation offer, PlanningInputs inputs) {
        List<Reservation> bookings = Lists.without(bases(offer, inputs), base -> base.status() != Status.BOOKED);
        if (bookings.size() != 1) {
            List<String> titles = bookings.stream()
                    .map(base -> base.name().isEmpty() ? base.id() : base.name())
                    .toList();
            throw new InvalidValueException(
                    offer.describe() + ". "
                            + (bookings.isEmpty()
                                    ? "No booking in the plan fits this extension's zone, size and dates. Import the list of what you hold first."
                                    : "It could extend " + Words.list(titles, "or")
                                            + ". Drag the end of the right one to draft an extension, and import the offer again."));
        }
        return ReservationEdits.extension(
                inputs,
                new Schedule(inputs).supply().reservation(bookings.get(0).id()),
                Duration.between(offer.start(), requireNonNull(offer.end())));
    }
}
