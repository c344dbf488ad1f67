package gpuplan.engine.billing;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Cancellation;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** When a reservation is bought, and what backing out of it would leave to pay. */
public final class Obligation {
    private Obligation() {}

    /**
     * Its purchase date, if it has one. Otherwise a booking was bought on the first day that it could be, whatever today is, and a draft or quote will be bought as
     * soon as it can be. Neither is bought after its start.
     */
    public static Instant purchasedAt(Situation situation, Holding holding) {
        Reservation reservation = holding.reservation();
        if (reservation.purchased() != null) {
            return reservation.purchased().start(holding.option().cloud().billingZone());
        }
        if (reservation.isLocked()) {
            Instant first = holding.bookingOpens().orElse(reservation.start());
            return holding.cancelledAt(situation.zone())
                    .map(cancelled -> Instants.earlier(first, cancelled))
                    .orElse(first);
        }
        return Instants.earlier(
                Instants.later(situation.now(), holding.bookingOpens().orElse(situation.now())), reservation.start());
    }

    /** The stretches that are paid for. */
    static List<Window> paid(Situation situation, Holding holding) {
        Reservation reservation = holding.reservation();
        if (reservation.status() != Status.CANCELLED) {
            return holding.held();
        }
        return reservation.refunded()
                ? List.of()
                : holding.cancelledAt(situation.zone())
                        .map(at -> owedIfCancelled(holding, at))
                        .orElse(List.of());
    }

    /** The moment up to which its paid hours can no longer be avoided: all of them, those that have passed, or none. */
    static Instant unavoidableUntil(Situation situation, Holding holding) {
        Instant now = situation.now();
        return switch (holding.status()) {
            case CANCELLED -> Instant.MAX;
            case BOOKED ->
                holding.option().cancellation().anyTime()
                                || owedIfCancelled(holding, now).isEmpty()
                        ? now
                        : Instant.MAX;
            // Own hardware runs without being booked. Nobody knows yet whether any other draft was bought.
            case DRAFT, QUOTED -> holding.option().way() == Way.OWN ? now : Instant.MIN;
        };
    }

    /** The stretches that would be spent or owed after cancelling at a given moment. */
    private static List<Window> owedIfCancelled(Holding holding, Instant at) {
        if (holding.option().cancellation().anyTime()) {
            return Window.between(holding.held().get(0).start(), at).intersect(holding.held());
        }
        return freeToCancelUntil(holding).filter(at::isBefore).isPresent() ? List.of() : holding.held();
    }

    /** The moment from which cancelling is no longer free; empty if it never is, or if the bill simply stops. */
    public static Optional<Instant> freeToCancelUntil(Holding holding) {
        Cancellation terms = holding.option().cancellation();
        if (terms.freeNotice() == null) {
            return Optional.empty();
        }
        Instant start = holding.window().start();
        Instant until = start.minus(terms.freeNotice());
        Moment purchased = holding.reservation().purchased();
        if (purchased != null && !terms.grace().isZero()) {
            // A bare date counts from its first minute, so the grace is never overstated.
            Instant graceEnds =
                    purchased.start(holding.option().cloud().billingZone()).plus(terms.grace());
            until = Instants.later(until, Instants.earlier(graceEnds, start.minus(terms.graceNotice())));
        }
        return Optional.of(until);
    }

    /** Any change of status but booking. A booking that is cancelled keeps the moment, which decides what is still owed. A draft that is cancelled was never bought, so it loses any planned purchase date. */
    public static Reservation withStatus(Reservation reservation, Status status, Instant now) {
        return reservation.with(copy -> {
            copy.status = status;
            copy.cancelledAt =
                    status == Status.CANCELLED && reservation.status() == Status.BOOKED ? Moment.of(now) : null;
            copy.refunded = false;
            if (status == Status.CANCELLED && !reservation.isLocked()) {
                copy.purchased = null;
            }
        });
    }
}
