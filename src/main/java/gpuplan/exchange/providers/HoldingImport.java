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
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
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
        for (Capacity capacity : found.items()) {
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
        Plan plan = situation.plan();
        Reservation known = plan.reservations().stream()
                .filter(each -> each.extendsId() == null
                        && each.providerId().equals(capacity.id())
                        && each.offering()
                                .region()
                                .equals(capacity.offering(situation.catalog()).region()))
                .findFirst()
                .or(() -> plan.reservations().stream()
                        .filter(each -> each.status() == Status.BOOKED
                                && each.extendsId() == null
                                && each.providerId().isEmpty()
                                && each.offering().equals(capacity.offering(situation.catalog()))
                                && each.nodes() == capacity.nodes()
                                && Matching.overlaps(each, capacity)
                                && capacity.hold() == Capacity.Hold.HELD)
                        .findFirst())
                .orElse(null);
        if (capacity.hold() == Capacity.Hold.CANCELLED && known != null) {
            record(capacity, known, cancelled(known), "It is " + capacity.state() + ".");
        } else if (capacity.hold() != Capacity.Hold.HELD || capacity.nodes() == 0) {
            skip(
                    capacity,
                    capacity.hold() == Capacity.Hold.HELD
                            ? "It holds no machines."
                            : "It is " + capacity.state() + ", and holds no capacity.");
        } else if (situation.catalog().machine(capacity.machine()).isEmpty()) {
            skip(capacity, "The catalog has no GPU machine called " + Words.quoted(capacity.machine()) + ".");
        } else if (known != null && known.status() == Status.BOOKED) {
            update(capacity, known);
        } else {
            Reservation draft = known != null
                    ? known
                    : Matching.drafts(capacity, situation).stream()
                            .filter(each -> each.extendsId() == null && Matching.overlaps(each, capacity))
                            .findFirst()
                            .orElse(null);
            Reservation shaped = draft == null
                    ? Matching.fresh(capacity, situation)
                    : Reshape.withoutStalePrice(situation, draft, Matching.shapedAs(capacity, draft));
            record(
                    capacity,
                    draft,
                    booked(shaped, capacity.created()),
                    draft == null
                            ? ""
                            : "It books " + new Schedule(situation).titleOf(Holding.alone(situation, draft)) + ".");
        }
    }

    private void skip(Capacity capacity, String reason) {
        skipped.add(new Preview.Skipped(
                capacity.name().isEmpty() ? capacity.id() : capacity.name(),
                reason + " " + capacity.describe() + ".",
                false));
    }

    /** A held reservation was billed until it was released, which was by now. */
    private Reservation cancelled(Reservation known) {
        return known.status() == Status.CANCELLED
                ? known
                : known.with(copy -> {
                    copy.status = Status.CANCELLED;
                    copy.cancelledAt = known.status() == Status.BOOKED
                                    && situation.option(known.offering()).way() == Way.HELD
                            ? Moment.of(Instants.toTheSecond(situation.now()))
                            : null;
                });
    }

    /** The price is written in, so that later ones leave it alone. */
    private Reservation booked(Reservation shaped, @Nullable Instant bought) {
        BuyingOption option = situation.option(shaped.offering());
        return shaped.with(copy -> {
            copy.status = Status.BOOKED;
            copy.cancelledAt = null;
            copy.purchased = Moment.of(requireNonNullElse(bought, Instants.toTheSecond(situation.now())));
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
        Reservation shaped = last.id().equals(known.id()) ? Matching.shapedAs(capacity, known) : known;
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
