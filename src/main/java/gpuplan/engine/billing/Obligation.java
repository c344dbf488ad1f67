package gpuplan.engine.billing;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Cancellation;
import gpuplan.model.rules.Way;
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
                        .map(at -> owedIfCancelled(situation, holding, at))
                        .orElse(List.of());
    }

    /** The moment up to which its paid hours can no longer be avoided: all of them, those of a minimum term, those that have passed, or none. */
    static Instant unavoidableUntil(Situation situation, Holding holding) {
        Instant now = situation.now();
        return switch (holding.status()) {
            case CANCELLED -> Instant.MAX;
            case BOOKED -> {
                if (holding.minimumTermEnd().isPresent()) {
                    yield owedUntil(situation, holding, now);
                }
                yield holding.option().cancellation().anyTime()
                                || owedIfCancelled(situation, holding, now).isEmpty()
                        ? now
                        : Instant.MAX;
            }
            // Own hardware runs without being booked. Nobody knows yet whether any other draft was bought.
            case DRAFT, QUOTED -> holding.option().way() == Way.OWN ? now : Instant.MIN;
        };
    }

    /** The stretches that would be spent or owed after cancelling at a given moment. */
    private static List<Window> owedIfCancelled(Situation situation, Holding holding, Instant at) {
        if (holding.option().cancellation().anyTime()
                || holding.minimumTermEnd().isPresent()) {
            return Window.between(holding.held().get(0).start(), owedUntil(situation, holding, at))
                    .intersect(holding.held());
        }
        return freeToCancelUntil(holding).filter(at::isBefore).isPresent() ? List.of() : holding.held();
    }

    /**
     * When the bill stops after cancelling at a given moment. Without a quote, that is the end of the minimum term. A quoted charge counts as
     * the hours that it pays for, as a provider's wind-down does, and never as more than the rest of the term.
     */
    private static Instant owedUntil(Situation situation, Holding holding, Instant at) {
        if (freeToCancelUntil(holding).filter(at::isBefore).isPresent()) {
            return at;
        }
        Window rest = restOfTerm(holding, at);
        BigDecimal charge = holding.reservation().cancellationCharge();
        if (rest.isEmpty() || charge == null) {
            return rest.isEmpty() ? at : rest.end();
        }
        BigDecimal whole = new Prices(situation).formula(holding, rest.length()).scaledDollars();
        BigDecimal quoted = charge.multiply(Hours.SECONDS_PER_HOUR);
        if (charge.signum() == 0) {
            return at;
        }
        if (whole == null || quoted.compareTo(whole) >= 0) {
            return rest.end();
        }
        BigDecimal seconds = Hours.seconds(rest.length()).multiply(quoted).divide(whole, 9, RoundingMode.HALF_UP);
        return rest.start().plusNanos(seconds.movePointRight(9).longValueExact());
    }

    /** What is left of the minimum term at a given moment; empty if it has none. */
    private static Window restOfTerm(Holding holding, Instant at) {
        Instant from = Instants.later(at, holding.window().start());
        return Window.between(from, holding.minimumTermEnd().orElse(from));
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

    /** The published minimum for cancelling now, or when it was cancelled. Empty if none is published, or if no term is left. */
    public static Optional<LeastCharge> leastCharge(Situation situation, Holding holding) {
        return leastCharge(
                situation, holding, holding.cancelledAt(situation.zone()).orElse(situation.now()));
    }

    /** The published minimum for cancelling at a given moment. */
    public static Optional<LeastCharge> leastCharge(Situation situation, Holding holding, Instant at) {
        Window rest = restOfTerm(holding, at);
        Duration notice = Duration.between(at, rest.start());
        return holding.option().cancellation().leastCharges().stream()
                .filter(least -> !rest.isEmpty() && notice.compareTo(least.notice()) >= 0)
                .findFirst()
                .map(least -> new LeastCharge(least.share(), new Prices(situation).formula(holding, rest.length())));
    }

    /** The moment from which cancelling is no longer free; empty if it never is, or if the bill simply stops. */
    public static Optional<Instant> freeToCancelUntil(Holding holding) {
        if (holding.minimumTermEnd().isPresent()) {
            return Optional.ofNullable(holding.reservation().locksAt());
        }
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
