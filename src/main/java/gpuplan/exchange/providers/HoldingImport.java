package gpuplan.exchange.providers;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Supply;
import gpuplan.exchange.Preview;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings a plan into line with what a provider says is held: books the drafts that match, adds the rest, and follows extensions and cancellations. */
public final class HoldingImport {
    private Situation situation;
    private final List<Preview.Entry> entries = new ArrayList<>();
    private final List<Preview.Skipped> skipped;

    private HoldingImport(Situation situation, List<Preview.Skipped> skipped) {
        this.situation = situation;
        this.skipped = new ArrayList<>(skipped);
    }

    public static Preview preview(Found<Capacity> found, String note, Situation situation) {
        HoldingImport work = new HoldingImport(situation, found.skipped());
        for (Capacity capacity : Matching.bestFitFirst(found.items(), situation)) {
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
                                + " These lists have no prices. A quoted fee is kept; anything else is estimated at the plan's price until you correct the booking.")
                        .strip(),
                work.situation.plan());
    }

    private void take(Capacity capacity) {
        Reservation named = Matching.named(capacity, situation).orElse(null);
        Capacity.Hold hold = capacity.hold();
        if (named != null
                && capacity.option().equals("gcp-reservation")
                && situation.option(named.offering()).way() == Way.DATED) {
            skip(
                    capacity,
                    "It delivers a future reservation that the plan has. Import the list of those for its dates.");
        } else if (named != null && (hold == Capacity.Hold.CANCELLED || hold == Capacity.Hold.FAILED)) {
            cancel(capacity, named);
        } else if (hold != Capacity.Hold.HELD && !hasEndedAtACost(capacity, named)) {
            skip(capacity, "It is " + capacity.state() + ", and holds no capacity.");
        } else if (capacity.nodes() == 0 && (named == null || hold == Capacity.Hold.HELD)) {
            skip(capacity, "It holds no machines.");
        } else if (situation.catalog().machine(capacity.machine()).isEmpty()) {
            skip(capacity, "The catalog has no GPU machine called " + Words.quoted(capacity.machine()) + ".");
        } else {
            Reservation known = named != null
                    ? named
                    : Matching.unclaimed(capacity, situation).orElse(null);
            if (known != null && known.status() == Status.BOOKED) {
                update(capacity, known);
            } else {
                book(capacity, known);
            }
        }
    }

    /** What has run out still counts if the plan has it, or if it reached into the period. */
    private boolean hasEndedAtACost(Capacity capacity, @Nullable Reservation named) {
        Instant end = capacity.end();
        Window period = situation.billingPeriod(
                situation.option(capacity.offering(situation.catalog())).cloud());
        return capacity.hold() == Capacity.Hold.ENDED && end != null && (named != null || end.isAfter(period.start()));
    }

    private void book(Capacity capacity, @Nullable Reservation draft) {
        Reservation shaped = draft == null
                ? Matching.fresh(capacity, situation)
                : Reshape.withoutStalePrice(situation, draft, asListed(capacity, draft));
        record(
                capacity,
                draft,
                booked(shaped, capacity.created()),
                draft == null
                        ? ""
                        : "It books " + new Schedule(situation).titleOf(Holding.alone(situation, draft)) + ".");
    }

    /** A provider knows nothing of the day on which the user means to release a reservation, so that stays until it has passed. */
    private Reservation asListed(Capacity capacity, Reservation planned) {
        Instant release = planned.end();
        boolean keepsItsEnd = capacity.end() == null
                && release != null
                && release.isAfter(Instants.later(situation.now(), capacity.start()));
        return Matching.shapedAs(capacity, planned).with(copy -> {
            if (keepsItsEnd) {
                copy.end = release;
                copy.fee = planned.fee();
            }
        });
    }

    private void skip(Capacity capacity, String reason) {
        skipped.add(new Preview.Skipped(
                capacity.name().isEmpty() ? capacity.id() : capacity.name(),
                reason + " " + capacity.describe() + ".",
                false));
    }

    /** A listing does not say when it was cancelled, only that it was by now. One that is cancelled only while that is free, or never, has cost nothing. */
    private void cancel(Capacity capacity, Reservation known) {
        BuyingOption option = situation.option(known.offering());
        boolean owes = known.status() == Status.BOOKED
                && capacity.hold() == Capacity.Hold.CANCELLED
                && !option.prepaid()
                && option.cancellation().freeNotice() == null;
        record(
                capacity,
                known,
                known.status() == Status.CANCELLED
                        ? known
                        : known.with(copy -> {
                            copy.status = Status.CANCELLED;
                            copy.cancelledAt = owes ? Moment.of(Instants.toTheSecond(situation.now())) : null;
                        }),
                "It is " + capacity.state() + "."
                        + (owes
                                ? " The list does not say since when, so it counts as cancelled now: correct that date."
                                : ""));
    }

    /** The price is written in, so that later ones leave it alone. */
    private Reservation booked(Reservation shaped, @Nullable Instant bought) {
        BuyingOption option = situation.option(shaped.offering());
        return shaped.with(copy -> {
            copy.status = Status.BOOKED;
            copy.cancelledAt = null;
            // A listed reservation that was created before its start is future-dated, and is billed only from that
            // start.
            copy.purchased = Moment.of(
                    option.way() == Way.HELD
                            ? shaped.start()
                            : requireNonNullElse(bought, Instants.toTheSecond(situation.now())));
            if (shaped.fee() == null && shaped.rate() == null) {
                Total cost = Matching.costOf(shaped, situation);
                copy.fee = option.prepaid() && cost.complete() ? cost.known().dollars() : null;
                copy.rate = option.prepaid()
                        ? null
                        : new Prices(situation)
                                .rate(shaped.offering())
                                .map(Price::dollars)
                                .orElse(null);
                copy.priceEstimated = copy.fee != null || copy.rate != null;
            }
        });
    }

    /** An extended block keeps its id, and shows only a later end. */
    private void update(Capacity capacity, Reservation known) {
        Supply supply = new Schedule(situation).supply();
        List<Holding> pieces = supply.pieces(supply.holding(known.id()));
        Holding last = pieces.stream()
                .filter(piece -> piece.status() == Status.BOOKED)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        Instant end = capacity.end();
        if (Reshape.extendsByPurchase(last)
                && end != null
                && end.isAfter(last.window().end())
                && capacity.start().equals(known.start())) {
            Reservation draft = pieces.stream()
                    .map(Holding::reservation)
                    .filter(piece -> last.id().equals(piece.extendsId()))
                    .findFirst()
                    .orElse(null);
            Reservation base = draft != null
                    ? draft
                    : Reshape.extension(
                            situation, last, Duration.between(last.window().end(), end));
            record(
                    capacity,
                    draft,
                    booked(Reshape.withoutStalePrice(situation, base, base.with(copy -> copy.end = end)), null),
                    "It has been extended.");
            return;
        }
        Reservation shaped = last.id().equals(known.id()) ? asListed(capacity, known) : known;
        boolean resized = Reshape.dropsPrice(known, Reshape.withoutStalePrice(situation, known, shaped));
        record(
                capacity,
                known,
                shaped.with(copy -> copy.priceEstimated |= resized),
                resized ? "Its shape differs from the booking's, so check the fee." : "");
    }

    private void record(Capacity capacity, @Nullable Reservation before, Reservation after, String remark) {
        Edit edit = situation.option(after.offering()).way() == Way.DATED
                ? new MoveReservation(after)
                : new PutReservation(after);
        situation = situation.with(edit.applyTo(situation.plan()));
        entries.add(new Preview.Entry(
                after.id(),
                before == null
                        ? Preview.Effect.ADDED
                        : before.equals(after) ? Preview.Effect.UNCHANGED : Preview.Effect.UPDATED,
                capacity.name().isEmpty() ? capacity.id() : capacity.name(),
                (situation.option(after.offering()).title() + ": " + capacity.describe() + ". " + remark).strip()));
    }
}
