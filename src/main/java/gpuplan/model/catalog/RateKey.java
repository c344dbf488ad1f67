package gpuplan.model.catalog;

import org.jspecify.annotations.Nullable;

/**
 * What an hourly rate is the price of.
 *
 * @param years the term, where the option is a commitment
 */
public record RateKey(Offering offering, @Nullable Integer years) implements PriceSubject {
    public static RateKey of(Offering offering) {
        return new RateKey(offering, null);
    }
}
