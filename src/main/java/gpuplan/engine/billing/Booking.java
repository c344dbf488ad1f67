package gpuplan.engine.billing;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.validation.InvalidValueException;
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
    public static Booking expected(PlanningInputs inputs, ResolvedReservation resolved) {
        Reservation reservation = resolved.stated();
        Formula formula = new Prices(inputs).formula(resolved, Window.totalLength(resolved.held()));
        boolean byFee = resolved.option().prepaid()
                || !resolved.option().purchaseModel().isBought()
                || reservation.fee() != null;
        Money amount = formula.amount();
        Price price = formula.price();
        BigDecimal dollars = amount == null || price == null ? null : byFee ? amount.dollars() : price.dollars();
        Moment date = requireNonNullElse(
                reservation.purchased(), Moment.of(Instants.earlier(inputs.now(), reservation.start())));
        boolean confirmed = price != null && (price.basis() == Basis.QUOTED || price.basis() == Basis.BOOKED);
        return new Booking(
                byFee,
                dollars,
                confirmed,
                date.date(resolved.option().provider().billingZone()),
                // A quote's id is the offer's, and the provider gives the reservation another.
                reservation.status() == Status.QUOTED ? "" : reservation.providerId());
    }

    /** The reservation with these facts written in, so that later prices leave it alone. */
    public Reservation applyTo(Reservation reservation) {
        if (price == null) {
            throw new InvalidValueException("", "Enter the price from the provider's confirmation.");
        }
        return reservation.with(copy -> {
            copy.status(Status.BOOKED);
            copy.fee(byFee ? price : null);
            copy.rate(byFee ? null : price);
            copy.priceEstimated(!confirmed);
            copy.purchased(Moment.of(date));
            copy.cancelledAt(null);
            copy.refunded(false);
            copy.providerId(reference);
        });
    }
}
