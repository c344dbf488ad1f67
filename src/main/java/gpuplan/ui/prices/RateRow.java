package gpuplan.ui.prices;

import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.money.Price;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A rate per node-hour, as a row of a table or as the subject of a form.
 *
 * @param listed the list price; empty if none is known
 * @param own the user's rate in dollars; empty if the user has entered none
 */
record RateRow(RateKey key, Optional<Price> listed, Optional<BigDecimal> own) {
    static RateRow blank(Offering offering, @Nullable Integer years) {
        return new RateRow(new RateKey(offering, years), Optional.empty(), Optional.empty());
    }

    Offering offering() {
        return key.offering();
    }

    RateRow with(Offering offering) {
        return with(new RateKey(offering, key.years()));
    }

    RateRow with(RateKey other) {
        return new RateRow(other, listed, own);
    }

    RateRow withOwn(Optional<BigDecimal> dollars) {
        return new RateRow(key, listed, dollars);
    }
}
