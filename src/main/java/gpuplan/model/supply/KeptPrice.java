package gpuplan.model.supply;

import gpuplan.model.catalog.PriceSubject;
import gpuplan.model.catalog.TieredPrice;
import gpuplan.model.money.Price;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A price that a plan keeps, so that later prices leave its past alone. There are three kinds:
 *
 * <ul>
 *   <li>With {@code until}: what was charged up to that moment, after any discount.
 *   <li>With only {@code item}: what that booking was bought at, where nobody typed its price.
 *   <li>With neither: the bundled list's price when the plan was last saved. If the list has changed since, elapsed hours still pay this one.
 * </ul>
 *
 * @param item the id of the one item that it is for; "" for any
 */
public record KeptPrice(
        PriceSubject subject,
        String item,
        TieredPrice price,
        @Nullable Instant until) {

    public KeptPrice {
        Require.text("item", item);
        // Numbers are kept in the one spelling that a plan file gives back, so that a plan equals itself after saving.
        price = new TieredPrice(price.tiers().stream()
                .map(tier -> new TieredPrice.Tier(
                        Require.upTo("upToGb", tier.upToGb(), Limits.GIGABYTES), checked(tier.price())))
                .toList());
        Require.time("until", until);
    }

    private static @Nullable Price checked(@Nullable Price price) {
        return price == null
                ? null
                : new Price(
                        Require.between("rate", price.beforeDiscount(), BigDecimal.ZERO, Limits.RATE),
                        Require.between("discount", price.discount(), BigDecimal.ZERO, BigDecimal.ONE),
                        price.asOf(),
                        price.basis());
    }

    public boolean isOfBooking() {
        return until == null && !item.isEmpty();
    }

    public boolean isOfBundledList() {
        return until == null && item.isEmpty();
    }

    /** What tells it from the plan's other kept prices. */
    public Object key() {
        return List.of(subject, item, Optional.ofNullable(until));
    }
}
