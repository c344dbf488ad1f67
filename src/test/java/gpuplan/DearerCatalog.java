package gpuplan;

import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.HostedModel;
import gpuplan.model.catalog.Listing;
import gpuplan.model.catalog.LongTermPrices;
import gpuplan.model.catalog.TransferTier;
import gpuplan.model.money.Price;
import java.math.BigDecimal;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A catalog like another, with every price scaled: what a newer bundled list looks like to a stored plan. */
public final class DearerCatalog {
    private DearerCatalog() {}

    public static Catalog of(Catalog catalog, BigDecimal factor) {
        UnaryOperator<Price> scaled =
                price -> price == null ? null : Price.of(price.dollars().multiply(factor), price.asOf(), price.basis());
        return new Catalog(
                catalog.rules(),
                catalog.machines(),
                catalog.acceleratorNames().stream()
                        .map(name -> catalog.accelerator(name).orElseThrow())
                        .toList(),
                catalog.listings().stream()
                        .map(listing -> new Listing(listing.offering(), scaled.apply(listing.price())))
                        .toList(),
                Fixtures.CATALOG.rules().clouds().stream()
                        .flatMap(provider -> Stream.of(false, true)
                                .flatMap(abroad -> catalog.transferTiers(provider, abroad).stream()))
                        .map(tier -> new TransferTier(
                                tier.from(), tier.toOtherCloud(), tier.upToGb(), scaled.apply(tier.price())))
                        .toList(),
                Map.of(),
                catalog.spot(),
                new LongTermPrices(
                        each(catalog.longTerm().committed(), scaled),
                        catalog.longTerm().models().stream()
                                .map(model -> new HostedModel(model.name(), each(model.prices(), scaled)))
                                .toList()));
    }

    private static <K> Map<K, Price> each(Map<K, Price> prices, UnaryOperator<Price> change) {
        return prices.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> change.apply(entry.getValue())));
    }
}
