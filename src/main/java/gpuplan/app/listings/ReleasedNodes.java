package gpuplan.app.listings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.app.edits.Cancel;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.providers.listings.ListedReservation;
import gpuplan.providers.listings.ListedStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps nodes that were given up within a minimum term owed until the term ends. They become a cancelled part with the
 * reservation's provider id, which costs money and holds nothing: 4 committed nodes listed as 1 leave a part of 3.
 */
final class ReleasedNodes {
    private ReleasedNodes() {}

    /** Such a part was cancelled by its start, and lasts exactly as long as it is owed. */
    static boolean isPart(Reservation reservation) {
        return reservation.status() == Status.CANCELLED
                && Moment.of(reservation.start()).equals(reservation.cancelledAt())
                && reservation.end() != null
                && reservation.end().equals(reservation.committedUntil());
    }

    /**
     * Makes the held and the released nodes add up to those that the term binds.
     *
     * @param before the booking as it stood before this listing; null if the listing booked it
     * @param changes with the listed count already in the plan
     */
    static void owe(
            ListedReservation listed, @Nullable Reservation before, Instant changedAt, ImportedChanges changes) {
        PlanningInputs inputs = changes.inputs();
        Reservation held = Matching.named(listed, inputs).orElse(null);
        // A fee for the whole reservation does not fall with the count.
        if (held == null
                || held.status() != Status.BOOKED
                || held.fee() != null
                || listed.status() != ListedStatus.HELD) {
            return;
        }
        Instant until = held.committedUntil();
        Instant from = before == null ? held.start() : Instants.later(held.start(), changedAt);
        if (until == null
                || !until.isAfter(Instants.later(from, changedAt))
                || (held.locksAt() != null && changedAt.isBefore(held.locksAt()))) {
            return;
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
            return;
        }
        for (Reservation part : parts) {
            boolean begun = part.start().isBefore(from);
            changes.apply(
                    begun
                            ? new PutItem(part.with(copy -> copy.end(from).committedUntil(from)))
                            : new RemoveItems(part.id()));
            String details = "The earlier release of " + Words.count(part.nodes(), "node") + " counts only until "
                    + Dates.day(from, inputs.zone()) + ".";
            changes.tell(part.id(), begun ? Preview.Effect.UPDATED : Preview.Effect.REMOVED, listed.title(), details);
        }
        if (owed > 0) {
            String id = new FreshIds(inputs.plan()).from(held.id() + " released");
            Reservation part = held.with(copy -> copy.id(id)
                    .nodes(owed)
                    .start(from)
                    .end(until)
                    .segments(List.of())
                    .cancellationCharge(null));
            changes.apply(new PutItem(Cancel.withStatus(part, Status.CANCELLED, from)));
            String details = "Its minimum term binds " + Words.count(owed, "node")
                    + " more than it holds. That is owed until " + Dates.day(until, inputs.zone())
                    + ", as a cancelled part, unless you enter the provider's charge to cancel.";
            changes.tell(id, Preview.Effect.ADDED, listed.title(), details);
        }
    }
}
