package gpuplan.providers.listings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the nodes that were given up within a minimum term owed until that ends. They are a cancelled part with the reservation's
 * provider id, which costs money and holds nothing. For example, 4 committed nodes that are listed as 1 leave a part of 3.
 */
record ReleasedNodes(Edit edit, List<Preview.Entry> entries) {
    private static final ReleasedNodes NO_CHANGE = new ReleasedNodes(Edit.all(List.of()), List.of());

    /** Such a part was cancelled by its start, and lasts exactly as long as it is owed. */
    static boolean isPart(Reservation reservation) {
        return reservation.status() == Status.CANCELLED
                && Moment.of(reservation.start()).equals(reservation.cancelledAt())
                && reservation.end() != null
                && reservation.end().equals(reservation.committedUntil());
    }

    /**
     * What makes the held and the released nodes add up to those that the term binds.
     *
     * @param before the booking as it stood before this listing; null if the listing booked it
     * @param inputs with the listed count already in the plan
     */
    static ReleasedNodes of(
            ListedReservation listed, @Nullable Reservation before, Instant changedAt, PlanningInputs inputs) {
        Reservation held = Matching.named(listed, inputs).orElse(null);
        // A fee for the whole reservation does not fall with the count.
        if (held == null
                || held.status() != Status.BOOKED
                || held.fee() != null
                || listed.hold() != ListedReservation.Hold.HELD) {
            return NO_CHANGE;
        }
        Instant until = held.committedUntil();
        Instant from = before == null ? held.start() : Instants.later(held.start(), changedAt);
        if (until == null
                || !until.isAfter(Instants.later(from, changedAt))
                || (held.locksAt() != null && changedAt.isBefore(held.locksAt()))) {
            return NO_CHANGE;
        }
        List<Reservation> parts = Matching.allNamed(listed, inputs).stream()
                .filter(part -> isPart(part) && requireNonNull(part.end()).isAfter(from))
                .toList();
        int counted = parts.stream().mapToInt(Reservation::nodes).sum();
        int bound = listed.committedNodes() > 0
                ? listed.committedNodes()
                : requireNonNullElse(before, held).nodes() + counted;
        int owed = Math.max(0, bound - held.nodes());
        if (owed == counted) {
            return NO_CHANGE;
        }
        List<Edit> edits = new ArrayList<>();
        List<Preview.Entry> entries = new ArrayList<>();
        for (Reservation part : parts) {
            boolean begun = part.start().isBefore(from);
            edits.add(
                    begun
                            ? new PutItem(part.with(copy -> {
                                copy.end(from);
                                copy.committedUntil(from);
                            }))
                            : new RemoveReservation(part.id()));
            entries.add(new Preview.Entry(
                    part.id(),
                    begun ? Preview.Effect.UPDATED : Preview.Effect.REMOVED,
                    listed.title(),
                    "The earlier release of " + Words.count(part.nodes(), "node") + " counts only until "
                            + Dates.day(from, inputs.zone()) + "."));
        }
        if (owed > 0) {
            Reservation part = held.with(copy -> {
                copy.id(new FreshIds(inputs.plan()).from(held.id() + " released"));
                copy.nodes(owed);
                copy.start(from);
                copy.end(until);
                copy.segments(List.of());
                copy.status(Status.CANCELLED);
                copy.cancelledAt(Moment.of(from));
                copy.cancellationCharge(null);
            });
            edits.add(new PutItem(part));
            entries.add(new Preview.Entry(
                    part.id(),
                    Preview.Effect.ADDED,
                    listed.title(),
                    "Its minimum term binds " + Words.count(owed, "node") + " more than it holds. That is owed until "
                            + Dates.day(until, inputs.zone())
                            + ", as a cancelled part, unless you enter the provider's charge to cancel."));
        }
        return new ReleasedNodes(Edit.all(edits), entries);
    }
}
