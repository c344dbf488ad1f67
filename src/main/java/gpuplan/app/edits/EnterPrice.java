package gpuplan.app.edits;

import gpuplan.model.supply.Reservation;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sets a reservation's own price in dollars, or takes it away. A fee and a rate exclude each other. */
public final class EnterPrice {
    private EnterPrice() {}

    /** For the whole window. */
    public static Reservation fee(Reservation reservation, Optional<BigDecimal> dollars) {
        return priced(reservation, dollars.orElse(null), dollars.isPresent() ? null : reservation.rate());
    }

    /** Per node-hour. */
    public static Reservation rate(Reservation reservation, Optional<BigDecimal> dollars) {
        return priced(reservation, dollars.isPresent() ? null : reservation.fee(), dollars.orElse(null));
    }

    private static Reservation priced(Reservation reservation, @Nullable BigDecimal fee, @Nullable BigDecimal rate) {
        return reservation.with(copy -> copy.fee(fee).rate(rate).priceEstimated(false));
    }
}
