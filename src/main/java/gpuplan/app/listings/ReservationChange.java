package gpuplan.app.listings;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.providers.listings.ListedReservation;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings a booking that has begun to be billed into line with a listing, without changing what its elapsed hours cost.
 * A listing never says since when things stand as they do, so each difference applies from one moment: that of the
 * import, unless the user gives the real one.
 *
 * <p>For example, 8 nodes held since 1 January and listed as 2 on 1 March become two reservations with one provider's
 * id: 8 nodes until 1 March, and 2 from then.
 *
 * @param known the booking as it should now stand
 * @param next the part from that moment on, where it needs one
 */
record ReservationChange(Reservation known, @Nullable Reservation next, String remark) {

    /** The next part takes over what is left of a minimum term, so that no hour is owed twice. */
    ReservationChange {
        Instant until = known.committedUntil();
        if (next != null && until != null && until.isAfter(next.start())) {
            Instant handedOver = next.start();
            known = known.with(copy -> copy.committedUntil(handedOver));
        }
    }

    /** A held reservation is billed from its purchase, if that is before its start. */
    static Instant billedFrom(PlanningInputs inputs, Reservation booking) {
        return ResolvedReservation.alone(inputs, booking).held().get(0).start();
    }

    static ReservationChange of(PlanningInputs inputs, ListedReservation listed, Reservation booking, Instant from) {
        Reservation known = booking.with(copy -> copy.zone(listed.zone()).providerId(listed.id()));
        String day = Dates.day(from, inputs.zone());
        int nodes = listed.nodes() > 0 ? listed.nodes() : known.nodes();
        Instant over = known.status() == Status.CANCELLED && known.cancelledAt() != null
                ? Instants.earlier(known.cancelledAt().start(inputs.zone()), known.endOrNever())
                : known.endOrNever();
        Instant listedEnd = requireNonNullElse(listed.end(), Instant.MAX);
        if (known.status() == Status.CANCELLED || over.isBefore(from)) {
            // A record that begins after the booking ended is a new reservation of that name, from its listed start.
            Instant start = listed.start().isBefore(over) ? Instants.later(from, over) : listed.start();
            return !listedEnd.isAfter(start)
                    ? new ReservationChange(
                            known, null, listedEnd.equals(over) ? "" : "It is over, and the plan keeps its end.")
                    : new ReservationChange(
                            known,
                            continuation(inputs, known, nodes, start, listed.end()),
                            "The plan had it ending on " + Dates.day(over, inputs.zone())
                                    + ". It counts as held again from " + Dates.day(start, inputs.zone()) + ".");
        }
        if (known.fee() != null || inputs.option(known.offering()).prepaid()) {
            return underOneFee(inputs, listed, known, nodes);
        }
        // The day of release that the user planned, which the provider cannot know, stays until it has passed.
        Instant end = listed.end() != null
                ? Instants.later(listedEnd, from)
                : known.endOrNever().isAfter(inputs.now()) ? known.end() : null;
        Instant billedFrom = billedFrom(inputs, known);
        if (end != null && !end.isAfter(known.start())) {
            Instant earliestEnd = Instants.later(end, billedFrom.plusSeconds(1));
            Reservation ended = known.with(copy -> copy.start(billedFrom).end(earliestEnd));
            return new ReservationChange(ended, null, "It counts as ended on " + day + ".");
        }
        if (nodes == known.nodes() || !listedEnd.isAfter(from)) {
            return new ReservationChange(
                    known.with(copy -> copy.end(end)),
                    null,
                    listedEnd.isBefore(from) ? "It counts as ended on " + day + "." : "");
        }
        String remark = "It goes from " + known.nodes() + " to " + Words.count(nodes, "node");
        if (!from.isAfter(billedFrom)) {
            return new ReservationChange(
                    known.with(copy -> copy.nodes(nodes).end(end)), null, remark + ", from its start.");
        }
        Instant start = from.isAfter(known.start()) ? known.start() : billedFrom;
        Reservation before = known.with(copy -> copy.start(start).end(from));
        return new ReservationChange(
                before, continuation(inputs, known, nodes, from, end), remark + " on " + day + ".");
    }

    /** The window that a fee is spread over stays. So does the fee, which is written in before the count changes. */
    private static ReservationChange underOneFee(
            PlanningInputs inputs, ListedReservation listed, Reservation known, int nodes) {
        Total cost = ListedBooking.costOf(known, inputs);
        if (nodes == known.nodes()) {
            boolean sameEnd = listed.end() == null || listed.end().equals(known.end());
            return new ReservationChange(
                    known, null, sameEnd ? "" : "Its end differs from the booking's, which stays. Check the booking.");
        }
        Reservation resized = known.with(copy -> copy.nodes(nodes).priceEstimated(true));
        if (known.fee() == null && cost.complete()) {
            resized = resized.with(copy -> copy.fee(cost.known().dollars()).rate(null));
        }
        return new ReservationChange(resized, null, "Its shape differs from the booking's, so check the fee.");
    }

    private static Reservation continuation(
            PlanningInputs inputs, Reservation known, int nodes, Instant start, @Nullable Instant end) {
        String id = new FreshIds(inputs.plan()).from(known.id());
        return known.with(copy -> copy.id(id)
                .nodes(nodes)
                .start(start)
                .end(end)
                .segments(List.of())
                .fee(null));
    }
}
