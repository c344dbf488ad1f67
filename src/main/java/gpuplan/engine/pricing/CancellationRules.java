package gpuplan.engine.pricing;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.money.Money;
import gpuplan.model.rules.Cancellation;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When a reservation is bought, and what backing out of it would leave to pay. */
public final class CancellationRules {
    private CancellationRules() {}

    /**
     * When a reservation is bought: on its purchase date, if it has one. Otherwise a booking was bought on the first
     * day that it could be, and a draft or quote will be bought as soon as it can be, but never after its start.
     */
    public static Instant purchasedAt(PlanningInputs inputs, ResolvedReservation resolved) {
        Reservation reservation = resolved.stated();
        if (reservation.purchased() != null) {
            return reservation.purchased().start(resolved.option().billingZone());
        }
        if (reservation.isLocked()) {
            Instant first = resolved.bookingOpens().orElse(reservation.start());
            return resolved.cancelledAt(inputs.zone())
                    .map(cancelled -> Instants.earlier(first, cancelled))
                    .orElse(first);
        }
        return Instants.earlier(
                Instants.later(inputs.now(), resolved.bookingOpens().orElse(inputs.now())), reservation.start());
    }

    /** The stretches that are paid for. */
    public static List<Window> paid(PlanningInputs inputs, ResolvedReservation resolved) {
        Reservation reservation = resolved.stated();
        if (reservation.status() != Status.CANCELLED) {
            return resolved.held();
        }
        return reservation.refunded()
                ? List.of()
                : resolved.cancelledAt(inputs.zone())
                        .map(at -> owedIfCancelled(inputs, resolved, at))
                        .orElse(List.of());
    }

    /** The paid hours before this moment are committed: all, a minimum term's, the elapsed ones, or none. */
    public static Instant unavoidableUntil(PlanningInputs inputs, ResolvedReservation reservation) {
        Instant now = inputs.now();
        return switch (reservation.status()) {
            case CANCELLED -> Instant.MAX;
            case BOOKED ->
                reservation.minimumTermEnd().isPresent()
                        ? owedUntil(inputs, reservation, now)
                        : isFreeToCancel(reservation, now)
                                        || reservation.option().cancellation().anyTime()
                                ? now
                                : Instant.MAX;
            // Own hardware runs without being booked. Nobody knows yet whether any other draft was bought.
            case DRAFT, QUOTED -> !reservation.purchaseModel().isBought() ? now : Instant.MIN;
        };
    }

    /** The stretches that would be spent or owed after cancelling at a given moment. */
    private static List<Window> owedIfCancelled(PlanningInputs inputs, ResolvedReservation reservation, Instant at) {
        if (reservation.option().cancellation().anyTime()
                || reservation.minimumTermEnd().isPresent()) {
            return Window.between(reservation.held().get(0).start(), owedUntil(inputs, reservation, at))
                    .intersect(reservation.held());
        }
        return isFreeToCancel(reservation, at) ? List.of() : reservation.held();
    }

    /**
     * When the bill stops after cancelling at a given moment. Without a quoted charge, that is the end of the minimum
     * term. A quoted charge counts as the hours that it pays for, at most the rest of the term: $1,000 at $100 an hour
     * bills 10 more hours.
     */
    private static Instant owedUntil(PlanningInputs inputs, ResolvedReservation reservation, Instant at) {
        Window rest = restOfTerm(reservation, at);
        BigDecimal charge = reservation.stated().cancellationCharge();
        if (isFreeToCancel(reservation, at) || rest.isEmpty() || (charge != null && charge.signum() == 0)) {
            return at;
        }
        if (charge == null) {
            return rest.end();
        }
        BigDecimal whole =
                new Prices(inputs).formula(reservation, rest.length()).scaledDollars();
        BigDecimal quoted = charge.multiply(Hours.SECONDS_PER_HOUR);
        if (whole == null || quoted.compareTo(whole) >= 0) {
            return rest.end();
        }
        BigDecimal seconds = Hours.seconds(rest.length()).multiply(quoted).divide(whole, 9, RoundingMode.HALF_UP);
        return rest.start().plusNanos(seconds.movePointRight(9).longValueExact());
    }

    private static boolean isFreeToCancel(ResolvedReservation reservation, Instant at) {
        return freeToCancelUntil(reservation).filter(at::isBefore).isPresent();
    }

    /** What is left of a reservation's minimum term at a given moment; empty without a minimum term. */
    private static Window restOfTerm(ResolvedReservation reservation, Instant at) {
        Instant from = Instants.later(at, reservation.start());
        return Window.between(from, reservation.minimumTermEnd().orElse(from));
    }

    /**
     * The least that a provider says it charges for cancelling.
     *
     * @param share of {@code rest}, from 0 to 1
     * @param rest what is left of the minimum term
     */
    public record LeastCharge(BigDecimal share, Formula rest) {
        /** Null if the reservation has no price. */
        public @Nullable Money amount() {
            BigDecimal whole = rest.scaledDollars();
            return whole == null ? null : Money.ofRatio(whole.multiply(share), Hours.SECONDS_PER_HOUR);
        }
    }

    /** The published minimum for cancelling now, or at the time of cancelling; empty if none applies. */
    public static Optional<LeastCharge> leastCharge(PlanningInputs inputs, ResolvedReservation reservation) {
        return leastCharge(
                inputs, reservation, reservation.cancelledAt(inputs.zone()).orElse(inputs.now()));
    }

    /** The published minimum for cancelling at a given moment. */
    public static Optional<LeastCharge> leastCharge(
            PlanningInputs inputs, ResolvedReservation reservation, Instant at) {
        Window rest = restOfTerm(reservation, at);
        Duration notice = Duration.between(at, rest.start());
        return reservation.option().cancellation().leastCharges().stream()
                .filter(least -> !rest.isEmpty() && notice.compareTo(least.notice()) >= 0)
                .findFirst()
                .map(least -> new LeastCharge(least.share(), new Prices(inputs).formula(reservation, rest.length())));
    }

    /** The moment from which cancelling is no longer free; empty if it never is, or if the bill simply stops. */
    public static Optional<Instant> freeToCancelUntil(ResolvedReservation reservation) {
        if (reservation.minimumTermEnd().isPresent()) {
            return Optional.ofNullable(reservation.stated().locksAt());
        }
        Cancellation terms = reservation.option().cancellation();
        if (terms.freeNotice() == null) {
            return Optional.empty();
        }
        Instant start = reservation.start();
        Instant until = start.minus(terms.freeNotice());
        Moment purchased = reservation.stated().purchased();
        if (purchased != null && !terms.grace().isZero()) {
            // A bare date counts from its first minute, so the grace is never overstated.
            Instant graceEnds =
                    purchased.start(reservation.option().billingZone()).plus(terms.grace());
            until = Instants.later(until, Instants.earlier(graceEnds, start.minus(terms.graceNotice())));
        }
        return Optional.of(until);
    }
}
