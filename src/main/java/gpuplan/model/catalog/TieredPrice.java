package gpuplan.model.catalog;

import static java.util.Objects.requireNonNull;

import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A known unit price. Only moving data has more than one tier. */
public record TieredPrice(List<Tier> tiers) {

    /**
     * The price up to a volume.
     *
     * @param upToGb the cumulative gigabytes at which the tier ends; null for the last
     * @param price null where this tier has none
     */
    public record Tier(
            @Nullable BigDecimal upToGb, @Nullable Price price) {}

    public TieredPrice {
        tiers = List.copyOf(tiers);
    }

    public static TieredPrice flat(Price price) {
        return new TieredPrice(List.of(new Tier(null, price)));
    }

    /** The price of something that has no tiers. */
    public Price only() {
        return requireNonNull(tiers.get(0).price());
    }

    /** Whether it comes from a price list, and so takes the plan's discount. */
    public boolean isListed() {
        return tiers.stream()
                .noneMatch(tier -> tier.price() != null && tier.price().basis() == Basis.YOURS);
    }

    /** With a share taken off every tier, in the place of any earlier discount. */
    public TieredPrice less(BigDecimal share) {
        return new TieredPrice(tiers.stream()
                .map(tier -> new Tier(
                        tier.upToGb(),
                        tier.price() == null ? null : tier.price().less(share)))
                .toList());
    }

    /** Whether the two charge the same dollars, whatever their dates and sources. */
    public boolean chargesAs(TieredPrice other) {
        return amounts().equals(other.amounts());
    }

    private List<Optional<BigDecimal>> amounts() {
        return tiers.stream()
                .flatMap(tier -> Stream.of(
                        Optional.ofNullable(tier.upToGb()),
                        Optional.ofNullable(tier.price()).map(Price::dollars)))
                .map(amount -> amount.map(BigDecimal::stripTrailingZeros))
                .toList();
    }
}
