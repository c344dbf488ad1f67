package gpuplan.exchange.providers;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Supply;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.edit.Lists;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Finds the booking that an offer of an extension is for. */
final class Extensions {
    private Extensions() {}

    /** The reservations that the offer could lengthen. One whose zone is the offer's rules out those whose zone is unknown. */
    static List<Reservation> bases(Capacity offer, Situation situation) {
        List<Reservation> all = situation.plan().reservations();
        List<Reservation> fitting = all.stream()
                .filter(base -> base.status() != Status.CANCELLED
                        && base.offering().option().equals(offer.option())
                        && offer.start().equals(base.end())
                        && (offer.machine().isEmpty()
                                || offer.machine().equals(base.offering().machine()))
                        && (offer.nodes() == 0 || offer.nodes() == base.nodes())
                        && isInItsPlace(offer, base, situation)
                        && hasItsStart(offer, base, situation)
                        && all.stream()
                                .noneMatch(next -> next.status() == Status.BOOKED
                                        && base.id().equals(next.extendsId())))
                .toList();
        List<Reservation> inZone = Lists.without(
                fitting, base -> offer.zone().isEmpty() || base.zone().isEmpty());
        return inZone.isEmpty() ? fitting : inZone;
    }

    /** A training plan in segments has a zone for each. */
    private static boolean isInItsPlace(Capacity offer, Reservation base, Situation situation) {
        return offer.zone().isEmpty()
                || (base.offering()
                                .region()
                                .equals(offer.offering(situation.catalog()).region())
                        && (base.zone().isEmpty()
                                || List.of(base.zone().split(", ")).contains(offer.zone())));
    }

    /** A block that has been extended before keeps its first start. Any time of that day will do, for a booking that was entered by hand. */
    private static boolean hasItsStart(Capacity offer, Reservation base, Situation situation) {
        Instant stated = offer.bookingStart();
        if (stated == null) {
            return true;
        }
        Supply supply = new Schedule(situation).supply();
        Instant start = supply.pieces(supply.holding(base.id())).get(0).window().start();
        return Duration.between(start, stated).abs().toDays() == 0;
    }

    /** The drafts and quotes that already stand for an extension of one of those. */
    static List<Reservation> drafts(Capacity offer, Situation situation) {
        List<String> bases =
                bases(offer, situation).stream().map(Reservation::id).toList();
        return situation.plan().reservations().stream()
                .filter(draft -> !draft.isLocked() && !Unconfirmed.is(situation, draft))
                .filter(draft -> draft.extendsId() == null
                        ? draft.providerId().equals(offer.id())
                        : bases.contains(draft.extendsId()))
                .sorted(Comparator.comparing(draft -> !draft.providerId().equals(offer.id())))
                .toList();
    }

    /** An extension over the offer's hours, with the machines and paperwork of the one booking that fits. Refused if there is none, or several. */
    static Reservation draft(Capacity offer, Situation situation) {
        List<Reservation> bookings = Lists.without(bases(offer, situation), base -> base.status() != Status.BOOKED);
        if (bookings.size() != 1) {
            List<String> titles = bookings.stream()
                    .map(base -> base.name().isEmpty() ? base.id() : base.name())
                    .toList();
            throw new InvalidValueException(
                    "",
                    offer.describe() + ". "
                            + (bookings.isEmpty()
                                    ? "No booking in the plan fits this extension's zone, size and dates. Import the list of what you hold first."
                                    : "It could extend " + Words.list(titles, "or")
                                            + ". Drag the end of the right one to draft an extension, and import the offer again."));
        }
        return Reshape.extension(
                situation,
                new Schedule(situation).supply().holding(bookings.get(0).id()),
                Duration.between(offer.start(), requireNonNull(offer.end())));
    }
}
