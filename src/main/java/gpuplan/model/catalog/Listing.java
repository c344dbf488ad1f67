package gpuplan.model.catalog;

import gpuplan.model.money.Price;
import org.jspecify.annotations.Nullable;

/**
 * An offering known to be on sale.
 *
 * @param price per node-hour; null where it is sold but no price is published
 */
public record Listing(Offering offering, @Nullable Price price) {}
