package gpuplan.model.catalog;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.money.Price;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A list price per node-hour, of an offering or under a commitment.
 *
 * @param effective the day from which the provider charges it; null where it does not say
 */
public record ListRate(RateKey key, Price price, @Nullable LocalDate effective) {

    /** Its effective day, or the dawn of time if it has none. */
    public LocalDate firstDay() {
        return requireNonNullElse(effective, LocalDate.MIN);
    }
}
