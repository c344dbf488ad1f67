package gpuplan.providers.listings;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.CancellationRules;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Supply;
import gpuplan.formats.Preview;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a plan into line with what a provider says is held: books the drafts that match, adds the rest, and follows extensions and cancellations. */
public final class ReservationImport {
    private PlanningInputs inputs;
    private final List<Preview.Entry> entries = new ArrayList<>();
    private final List<Preview.Skipped> skipped;

    /** When the differences that a listing does not date took effect. */
    private final Instant changedAt;

    private ReservationImport(PlanningInputs inputs, List<Preview.Skipped> skipped, Instant changedAt) {
        this.inputs = inputs;
        this.skipped = new ArrayList<>(skipped);
        this.changedAt = changedAt;
    }

    /** {@code changedAt} is when a new count, an end or a cancellation took effect. */
    public static Preview preview(
            ParseResult<ListedReservation> found, String note, Instant changedAt, PlanningInputs inputs) {
        ReservationImport work = new ReservationImport(inputs, found.skipped(), changedAt);
        // GCP's ordinary reservations come last, so that the future reservations that created them are in the plan by
        // then.
        List<ListedReservation> inOrder = Matching.bestFitFirst(found.items(), inputs).stream()
                .sorted(Comparator.comparing(capacity -> capacity.option().equals(GcpDocuments.HELD)))
                .toList();
        for (ListedReservation capacity : inOrder) {
            try {
                work.take(capacity);
            } catch (InvalidValueException invalid) {
                work.skipped.add(new Preview.Skipped(capacity.id(), invalid.reason(), true));
            }
        }
        return new Preview(
                "reservations",
                "Reservations that you hold",
                work.entries,
                work.skipped,
                (note
                                + " Most lists have no prices. A listed or quoted fee is kept; anything else is estimated at the plan's price until you correct the booking.")
                        .strip(),
                work.inputs.plan());
    }

    private void take(ListedReservation capacity) {
        Reservation future = Deliveries.futureOf(capacity, inputs).orElse(null);
        if (future == null) {
            Reservation before = Matching.named(capacity, inputs)
                    .filter(Reservation::isLocked)
                    .orElse(null);
            takeAsListed(capacity);
            oweReleasedNodes(capacity, before);
            Matching.named(capacity, inputs).filter(Reservation::isLocked).ifPresent(this::mergeDeliveries);
            return;
        }
        String delivers =
                "It delivers the future reservation " + Words.quoted(titleOf(future)) + ", which counts its cost";
        if (capacity.hold() == ListedReservation.Hold.HELD
                && future.isLocked()
                && Deliveries.outlasts(capacity.end(), future, inputs)) {
            takeAsListed(capacity.with(rest -> {
                rest.start = Deliveries.restFrom(
                        future,
                        Matching.named(capacity, inputs).map(Reservation::start).orElse(capacity.start()));
                rest.remark = delivers + " only until its own end.";
            }));
        } else {
            skip(
                    capacity,
                    delivers
                            + (future.isLocked() ? "." : ". Import the list of future reservations to book that.")
                            + Deliveries.releaseWarning(capacity.end(), future, inputs));
        }
    }

    private void oweReleasedNodes(ListedReservation capacity, @Nullable Reservation before) {
        ReleasedNodes released = ReleasedNodes.of(capacity, before, changedAt, inputs);
        inputs = inputs.with(released.edit().applyTo(inputs.plan()));
        entries.addAll(released.entries());
    }

    private String titleOf(Reservation reservation) {
        return new Schedule(inputs).titleOf(ResolvedReservation.alone(inputs, reservation));
    }

    private void mergeDeliveries(Reservation future) {
        for (Reservation held : Deliveries.createdBy(future, inputs)) {
            boolean outlasts = Deliveries.outlasts(held.end(), future, inputs);
            entries.add(new Preview.Entry(
                    held.id(),
                    outlasts ? Preview.Effect.UPDATED : Preview.Effect.REMOVED,
                    titleOf(held),
                    "The future reservation " + Words.quoted(titleOf(future))
                            + " created it, and takes over its work and its cost"
                            + (outlasts
                                    ? " until its end."
                                    : "." + Deliveries.releaseWarning(held.end(), future, inputs))));
            inputs = inputs.with(Deliveries.merged(held, future, inputs));
        }
    }

    private void takeAsListed(ListedReservation capacity) {
        Reservation named = Matching.named(capacity, inputs).orElse(null);
        ListedReservation.Hold hold = capacity.hold();
        if (named != null && (hold == ListedReservation.Hold.CANCELLED || hold == ListedReservation.Hold.FAILED)) {
            cancel(capacity, named);
        } else if (hold == ListedReservation.Hold.CANCELLED
                && capacity.committedUntil() != null
                && capacity.committedUntil().isAfter(inputs.now())) {
            skipped.add(new Preview.Skipped(
                    capacity.title(),
                    "It is " + capacity.state()
                            + " within its minimum term, which may be charged for. Enter any charge as another cost. "
                            + capacity.describe() + ".",
                    true));
        } else if (hold != ListedReservation.Hold.HELD && !hasEndedAtACost(capacity, named)) {
            skip(capacity, "It is " + capacity.state() + ", and holds no capacity.");
        } else if (capacity.nodes() == 0 && (named == null || hold == ListedReservation.Hold.HELD)) {
            takeEmpty(capacity, named);
        } else if (inputs.catalog().machineNamed(capacity.machine()).isEmpty()) {
            skip(capacity, "The catalog has no GPU machine called " + Words.quoted(capacity.machine()) + ".");
        } else {
            Reservation known =
                    named != null ? named : Matching.unclaimed(capacity, inputs).orElse(null);
            if (known != null && known.status() == Status.BOOKED) {
                update(capacity, known);
            } else if (known != null && wasBilledUntilCancelled(known)) {
                follow(capacity, known);
            } else {
                book(capacity, known);
            }
        }
    }

    /** A count of 0 ends a booking that has begun. AWS also shows it for what it has not delivered yet, which ends nothing. */
    private void takeEmpty(ListedReservation capacity, @Nullable Reservation named) {
        boolean emptied =
                capacity.hold() == ListedReservation.Hold.HELD && !AwsDocuments.isUndelivered(capacity.state());
        if (emptied
                && named == null
                && capacity.committedNodes() > 0
                && inputs.catalog().machineNamed(capacity.machine()).isPresent()) {
            // Its minimum term is owed all the same, so it is booked at that size and then ended, under one entry.
            int listedSoFar = entries.size();
            takeAsListed(capacity.with(bound -> bound.nodes = capacity.committedNodes()));
            Preview.Entry booking = entries.remove(listedSoFar);
            takeEmpty(capacity, Matching.named(capacity, inputs).orElseThrow());
            if (entries.size() == listedSoFar) {
                entries.add(booking);
            }
        } else if (!emptied || named == null || named.status() != Status.BOOKED || !hasBegun(named)) {
            skip(capacity, "It holds no machines.");
        } else if (named.fee() == null
                && inputs.option(named.offering()).purchaseModel().isHeldUntilReleased()) {
            follow(
                    capacity.with(ended -> {
                        ended.end = Instants.earlier(changedAt, requireNonNullElse(named.end(), changedAt));
                        ended.remark = "It holds no machines, so it counts as ended."
                                + (named.committedUntil() == null
                                        ? ""
                                        : " What is left of its minimum term is still owed.");
                    }),
                    named);
        } else {
            cancel(
                    capacity.with(givenUp -> {
                        givenUp.hold = ListedReservation.Hold.CANCELLED;
                        givenUp.state = "listed with no machines";
                    }),
                    named);
        }
    }

    private boolean wasBilledUntilCancelled(Reservation known) {
        return known.status() == Status.CANCELLED
                && known.cancelledAt() != null
                && inputs.option(known.offering()).cancellation().anyTime()
                && hasBegun(known);
    }

    private boolean hasBegun(Reservation booking) {
        return !ReservationChange.billedFrom(inputs, booking).isAfter(Instants.toTheSecond(inputs.now()));
    }

    /** What has run out still counts if the plan has it, or if it reached into the period. */
    private boolean hasEndedAtACost(ListedReservation capacity, @Nullable Reservation named) {
        Instant end = capacity.end();
        Window period = inputs.billingPeriod(
                inputs.option(capacity.offering(inputs.catalog())).provider());
        return capacity.hold() == ListedReservation.Hold.ENDED
                && end != null
                && (named != null || end.isAfter(period.start()));
    }

    private void book(ListedReservation capacity, @Nullable Reservation draft) {
        Reservation shaped = draft == null
                ? Matching.fresh(capacity, inputs)
                : ReservationEdits.withoutStalePrice(inputs, draft, asListed(capacity, draft));
        if (capacity.fee() != null) {
            shaped = ListedTerms.atFee(capacity.fee(), shaped);
        }
        // What a future reservation created may be in the plan already. Its paperwork stays, and so does the rate of
        // hours that have elapsed.
        Reservation delivered = Deliveries.createdBy(
                        shaped.with(copy -> {
                            copy.status(Status.BOOKED);
                            copy.deliveredAs(capacity.deliveredAs());
                        }),
                        inputs)
                .stream()
                .findFirst()
                .orElse(null);
        String keptRate = "";
        if (delivered != null) {
            boolean keepsRate =
                    delivered.rate() != null && hasBegun(delivered) && shaped.fee() == null && shaped.rate() == null;
            shaped = inheriting(delivered, shaped, keepsRate);
            if (keepsRate && delivered.priceEstimated() && capacity.option().equals(GcpDocuments.CALENDAR)) {
                keptRate =
                        " It keeps the rate that was estimated for an ordinary reservation. Calendar mode has its own price, so correct the booking.";
            }
        }
        // A cancelled booking that is listed as held after all was billed when it was first bought.
        Moment bought = draft != null && draft.isLocked() ? draft.purchased() : null;
        record(
                capacity,
                draft,
                booked(shaped, capacity.created())
                        .with(copy -> copy.purchased(requireNonNullElse(bought, copy.purchased()))),
                (draft == null ? "" : "It books " + titleOf(draft) + ".") + keptRate);
    }

    private static Reservation inheriting(Reservation delivered, Reservation future, boolean withRate) {
        return future.with(copy -> {
            copy.costCenter(future.costCenter().isEmpty() ? delivered.costCenter() : future.costCenter());
            copy.sharedWith(future.sharedWith().isEmpty() ? delivered.sharedWith() : future.sharedWith());
            copy.notes(future.notes().isEmpty() ? delivered.notes() : future.notes());
            if (withRate) {
                copy.rate(delivered.rate());
                copy.priceEstimated(delivered.priceEstimated());
            }
        });
    }

    /** A provider knows nothing of the day on which the user means to release a reservation, so that stays until it has passed. */
    private Reservation asListed(ListedReservation capacity, Reservation planned) {
        Instant release = planned.end();
        boolean keepsItsEnd = capacity.end() == null
                && release != null
                && release.isAfter(Instants.later(inputs.now(), capacity.start()));
        return Matching.shapedAs(capacity, planned).with(copy -> {
            if (keepsItsEnd) {
                copy.end(release);
                copy.fee(planned.fee());
            }
            if (inputs.option(planned.offering()).purchaseModel().isHeldUntilReleased()
                    && !capacity.start().equals(planned.start())) {
                copy.purchased(Moment.of(capacity.start()));
            }
        });
    }

    private void skip(ListedReservation capacity, String reason) {
        skipped.add(new Preview.Skipped(capacity.title(), reason + " " + capacity.describe() + ".", false));
    }

    /**
     * A listing does not say when it was cancelled, only that it was by now. Nothing is owed for what was never delivered or paid for, nor
     * for what has not begun and can be cancelled only while that is free. A block is owed whole.
     */
    private void cancel(ListedReservation capacity, Reservation known) {
        BuyingOption option = inputs.option(known.offering());
        boolean owes = known.status() == Status.BOOKED
                && capacity.hold() == ListedReservation.Hold.CANCELLED
                && (option.cancellation().freeNotice() == null || hasBegun(known));
        record(
                capacity,
                known,
                known.status() == Status.CANCELLED
                        ? known
                        : withItsPurchaseDate(known).with(copy -> {
                            copy.status(Status.CANCELLED);
                            copy.cancelledAt(owes ? Moment.of(changedAt) : null);
                            copy.refunded(!owes);
                        }),
                "It is " + capacity.state() + "."
                        + (!owes
                                ? ""
                                : option.prepaid()
                                        ? " Its fee is still owed, unless you mark it as refunded."
                                        : capacity.committedUntil() != null
                                                        || ResolvedReservation.alone(inputs, known)
                                                                .minimumTermEnd()
                                                                .isPresent()
                                                ? " What is left of its minimum term is owed until you enter the provider's charge to cancel."
                                                : " It counts as cancelled on " + Dates.day(changedAt, inputs.zone())
                                                        + "."));
    }

    /** A prepaid fee with no date is billed on a day that follows from the booking's start and status, so it is written in before those change. */
    private Reservation withItsPurchaseDate(Reservation known) {
        return known.purchased() != null
                        || known.status() != Status.BOOKED
                        || !inputs.option(known.offering()).prepaid()
                ? known
                : known.with(copy -> copy.purchased(
                        Moment.of(CancellationRules.purchasedAt(inputs, ResolvedReservation.alone(inputs, known)))));
    }

    /** The price is written in, so that later ones leave it alone. A held reservation is billed from its listed start, however early it was asked for. */
    private Reservation booked(Reservation shaped, @Nullable Instant bought) {
        BuyingOption option = inputs.option(shaped.offering());
        return shaped.with(copy -> {
            copy.status(Status.BOOKED);
            copy.cancelledAt(null);
            copy.refunded(false);
            copy.purchased(Moment.of(
                    option.purchaseModel().isHeldUntilReleased()
                            ? shaped.start()
                            : requireNonNullElse(
                                    bought, Instants.earlier(Instants.toTheSecond(inputs.now()), shaped.start()))));
            if (shaped.fee() == null && shaped.rate() == null) {
                Total cost = Matching.costOf(shaped, inputs);
                copy.fee(option.prepaid() && cost.complete() ? cost.known().dollars() : null);
                copy.rate(
                        option.prepaid()
                                ? null
                                : new Prices(inputs)
                                        .rate(shaped.offering())
                                        .map(Price::dollars)
                                        .orElse(null));
                copy.priceEstimated(copy.fee() != null || copy.rate() != null);
            }
        });
    }

    /** An extended block keeps its id, and shows only a later end. */
    private void update(ListedReservation capacity, Reservation known) {
        Supply supply = new Schedule(inputs).supply();
        List<ResolvedReservation> pieces = supply.pieces(supply.reservation(known.id()));
        ResolvedReservation last = pieces.stream()
                .filter(piece -> piece.status() == Status.BOOKED)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        Instant end = capacity.end();
        if (ReservationEdits.extendsByPurchase(last)
                && end != null
                && end.isAfter(last.window().end())
                && capacity.start().equals(known.start())) {
            Reservation draft = pieces.stream()
                    .map(ResolvedReservation::stated)
                    .filter(piece -> last.id().equals(piece.extendsId()))
                    .findFirst()
                    .orElse(null);
            Reservation base = draft != null
                    ? draft
                    : ReservationEdits.extension(
                            inputs, last, Duration.between(last.window().end(), end));
            record(
                    capacity,
                    draft,
                    booked(ReservationEdits.withoutStalePrice(inputs, base, base.with(copy -> copy.end(end))), null),
                    "It has been extended.");
            return;
        }
        if (last.id().equals(known.id()) && hasBegun(known)) {
            follow(capacity, known);
            return;
        }
        Reservation shaped = last.id().equals(known.id())
                ? asListed(capacity, capacity.start().equals(known.start()) ? known : withItsPurchaseDate(known))
                : known;
        boolean resized = ReservationEdits.dropsPrice(known, ReservationEdits.withoutStalePrice(inputs, known, shaped));
        Reservation priced = shaped.with(copy -> copy.priceEstimated(copy.priceEstimated() || resized));
        if (last.id().equals(known.id())) {
            priced = ListedTerms.withFee(capacity, priced, false, inputs);
        }
        record(
                capacity,
                known,
                priced,
                resized && priced.priceEstimated()
                        ? "Its shape differs from the booking's, so check the fee."
                        : ListedTerms.otherFee(capacity, priced, inputs));
    }

    private void follow(ListedReservation capacity, Reservation known) {
        ReservationChange change = ReservationChange.of(inputs, capacity, known, changedAt);
        Reservation next = change.next();
        if (next == null) {
            Reservation priced = ListedTerms.withFee(capacity, change.known(), true, inputs);
            record(
                    capacity,
                    known,
                    priced,
                    change.remark() + otherStart(capacity, known) + ListedTerms.otherFee(capacity, priced, inputs));
            return;
        }
        Edit runs = ReservationChange.runsMoved(new Schedule(inputs), known.id(), next);
        inputs = inputs.with(Edit.all(
                        new PutItem(change.known()),
                        new PutItem(ListedTerms.applied(capacity, booked(next, null), inputs)),
                        runs)
                .applyTo(inputs.plan()));
        entries.add(entry(capacity, next, Preview.Effect.UPDATED, change.remark()));
    }

    /** Only the first part of a resized reservation starts when the listing says. */
    private String otherStart(ListedReservation capacity, Reservation known) {
        boolean agrees = Stream.concat(Stream.of(known), Matching.allNamed(capacity, inputs).stream())
                .anyMatch(part -> Duration.between(ReservationChange.billedFrom(inputs, part), capacity.start())
                                .abs()
                                .toDays()
                        == 0);
        return agrees
                ? ""
                : " The plan keeps its start of " + Dates.day(known.start(), inputs.zone())
                        + ". If that is wrong, correct the booking.";
    }

    private void record(ListedReservation capacity, @Nullable Reservation before, Reservation changed, String remark) {
        Reservation after = ListedTerms.applied(capacity, changed, inputs);
        Edit edit = inputs.option(after.offering()).purchaseModel().hasFixedDates()
                ? new MoveReservation(after)
                : new PutItem(after);
        inputs = inputs.with(edit.applyTo(inputs.plan()));
        entries.add(entry(
                capacity,
                after,
                before == null
                        ? Preview.Effect.ADDED
                        : before.equals(after) ? Preview.Effect.UNCHANGED : Preview.Effect.UPDATED,
                remark));
    }

    private Preview.Entry entry(ListedReservation capacity, Reservation after, Preview.Effect effect, String remark) {
        return new Preview.Entry(
                after.id(),
                effect,
                capacity.title(),
                (inputs.option(after.offering()).title() + ": " + capacity.describe() + ". "
                                + (remark.strip() + " " + capacity.remark()).strip())
                        .strip());
    }
}
