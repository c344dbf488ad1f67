package gpuplan.app.edits;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.basics.Editable;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What the provider's confirmation says about a reservation that is being marked as booked.
 *
 * @param price in dollars: the whole fee if {@code byFee}, or else the rate per node-hour; null until it is known
 * @param confirmed false while the price is only the planner's estimate
 */
@Editable
public record Booking(boolean byFee, @Nullable BigDecimal price, boolean confirmed, LocalDate date, String reference) {
    /** The planner's best guess, for the user to correct. */
    public static Booking expected(PlanningInputs inputs, ResolvedReservation resolved) {
        Reservation reservation = resolved.stated();
        Formula formula = new Prices(inputs).formula(resolved, Window.totalLength(resolved.held()));
        boolean byFee =
                resolved.option().prepaid() || !resolved.purchaseModel().isBought() || reservation.fee() != null;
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

    /** The booked reservation. Its price is written in, so that later changes to the catalog leave it alone. */
    public Reservation applyTo(Reservation reservation) {
        Require.that(price != null, "", "Enter the price from the provider's confirmation.");
        return Book.reservation(reservation, Moment.of(date)).with(copy -> {
            copy.fee(byFee ? price : null);
            copy.rate(byFee ? null : price);
            copy.priceEstimated(!confirmed);
            copy.providerId(reference);
        });
    }
}
