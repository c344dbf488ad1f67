package gpuplan.app.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Supply;
import gpuplan.formats.Preview;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.providers.listings.ListedReservation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a provider's record to a booking that the plan already has: an extension, a new shape or a fee. */
record BookingUpdate(ImportedChanges changes, Instant changedAt) {
    /** Whether it has begun to be billed. */
    boolean hasBegun(Reservation booking) {
        PlanningInputs inputs = changes.inputs();
        return !ReservationChange.billedFrom(inputs, booking).isAfter(Instants.toTheSecond(inputs.now()));
    }

    void update(ListedReservation listed, Reservation known) {
        PlanningInputs inputs = changes.inputs();
        Supply supply = new Schedule(inputs).supply();
        List<ResolvedReservation> pieces = supply.pieces(supply.reservation(known.id()));
        ResolvedReservation last = pieces.stream()
                .filter(piece -> piece.status() == Status.BOOKED)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        Instant end = listed.end();
        boolean sameStart = listed.start().equals(known.start());
        // An extended block keeps its id, and shows only a later end.
        if (ReservationEdits.extendsByPurchase(last) && sameStart && end != null && end.isAfter(last.end())) {
            Reservation draft = pieces.stream()
                    .map(ResolvedReservation::stated)
                    .filter(piece -> last.id().equals(piece.extendsId()))
                    .findFirst()
                    .orElse(null);
            Duration more = Duration.between(last.end(), end);
            Reservation base = draft != null ? draft : ReservationEdits.extension(inputs, last, more);
            Reservation extension = ReservationEdits.withoutStalePrice(inputs, base, base.with(copy -> copy.end(end)));
            record(listed, draft, ListedBooking.booked(extension, null, inputs), "It has been extended.");
        } else if (!last.id().equals(known.id())) {
            record(listed, known, known, ListedBooking.otherFee(listed, known, inputs));
        } else if (hasBegun(known)) {
            follow(listed, known);
        } else {
            Reservation dated = sameStart ? known : ListedBooking.withItsPurchaseDate(known, inputs);
            Reservation shaped = ListedBooking.withPlannedRelease(listed, dated, inputs);
            boolean resized =
                    ReservationEdits.dropsPrice(known, ReservationEdits.withoutStalePrice(inputs, known, shaped));
            Reservation priced = ListedBooking.withFee(
                    listed, shaped.with(copy -> copy.priceEstimated(copy.priceEstimated() || resized)), false, inputs);
            String remark = resized && priced.priceEstimated()
                    ? "Its shape differs from the booking's, so check the fee."
                    : ListedBooking.otherFee(listed, priced, inputs);
            record(listed, known, priced, remark);
        }
    }

    /** For a booking that has begun, whose elapsed hours must go on costing what they did. */
    void follow(ListedReservation listed, Reservation known) {
        PlanningInputs inputs = changes.inputs();
        ReservationChange change = ReservationChange.of(inputs, listed, known, changedAt);
        Reservation next = change.next();
        if (next == null) {
            Reservation priced = ListedBooking.withFee(listed, change.known(), true, inputs);
            String remark =
                    change.remark() + otherStart(listed, known) + ListedBooking.otherFee(listed, priced, inputs);
            record(listed, known, priced, remark);
            return;
        }
        changes.apply(Edit.all(
                new PutItem(change.known()),
                new PutItem(ListedBooking.withTerms(listed, ListedBooking.booked(next, null, inputs), inputs)),
                CarriedOnRuns.edit(new Schedule(inputs), known.id(), next)));
        tell(listed, next, Preview.Effect.UPDATED, change.remark());
    }

    /** Tells of a listed start that is a day or more from that of every part of the booking; otherwise "". */
    private String otherStart(ListedReservation listed, Reservation known) {
        PlanningInputs inputs = changes.inputs();
        boolean agrees = Stream.concat(Stream.of(known), Matching.allNamed(listed, inputs).stream())
                .anyMatch(part -> Matching.isWithinADay(ReservationChange.billedFrom(inputs, part), listed.start()));
        return agrees
                ? ""
                : " The plan keeps its start of " + Dates.day(known.start(), inputs.zone())
                        + ". If that is wrong, correct the booking.";
    }

    /** Puts a reservation in the plan with the listed terms, and tells the user. A dated one takes its work along. */
    void record(ListedReservation listed, @Nullable Reservation before, Reservation changed, String remark) {
        Reservation after = ListedBooking.withTerms(listed, changed, changes.inputs());
        boolean dated = changes.inputs().purchaseModel(after.offering()).hasFixedDates();
        changes.apply(dated ? new MoveReservation(after) : new PutItem(after));
        tell(listed, after, ImportedChanges.effect(before, after), remark);
    }

    private void tell(ListedReservation listed, Reservation after, Preview.Effect effect, String remark) {
        String what = changes.inputs().option(after.offering()).title() + ": " + listed.describe() + ". ";
        changes.tell(after.id(), effect, listed.title(), what + (remark.strip() + " " + listed.remark()).strip());
    }
}
