package gpuplan.engine.billing;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What the provider's confirmation says about a reservation that is being marked as booked.
 *
 * @param price the whole fee or the rate per node-hour, as {@code byFee} says; null until it is known
 * @param confirmed false while the price is only the planner's estimate
 */
public record Booking(boolean byFee, @Nullable BigDecimal price, boolean confirmed, LocalDate date, String reference) {
    /** The planner's best guess, for the user to correct. */
    public static Booking expected(Situation situation, Holding holding) {
        Reservation reservation = holding.reservation();
        Formula formula = new Prices(situation).formula(holding, Window.totalLength(holding.held()));
        boolean byFee = holding.option().prepaid() || holding.option().way() == Way.OWN || reservation.fee() != null;
        Money amount = formula.amount();
        Price price = formula.price();
        BigDecimal dollars = amount == null || price == null ? null : byFee ? amount.dollars() : price.dollars();
        Moment date = requireNonNullElse(
                reservation.purchased(), Moment.of(Instants.earlier(situation.now(), reservation.start())));
        boolean confirmed = price != null && (price.basis() == Basis.QUOTED || price.basis() == Basis.BOOKED);
        return new Booking(
                byFee,
                dollars,
                confirmed,
                date.date(holding.option().cloud().billingZone()),
                // A quote's id is the offer's, and the provider gives the reservation another.
                reservation.status() == Status.QUOTED ? "" : reservation.providerId());
    }

    /** The reservation with these facts written in, so that later prices leave it alone. */
    public Reservation applyTo(Reservation reservation) {
        if (price == null) {
            throw new InvalidValueException("", "Enter the price from the provider's confirmation.");
        }
        return reservation.with(copy -> {
            copy.status = Status.BOOKED;
            copy.fee = byFee ? price : null;
            copy.rate = byFee ? null : price;
            copy.priceEstimated = !confirmed;
            copy.purchased = Moment.of(date);
            copy.cancelledAt = null;
            copy.refunded = false;
            copy.providerId = reference;
        });
    }
}
