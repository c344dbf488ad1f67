package gpuplan.feeds;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.BadInputException;
import gpuplan.formats.Preview;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.rules.Provider;
import gpuplan.model.util.Lists;
import gpuplan.providers.Providers;
import gpuplan.providers.listings.ParseResult;
import gpuplan.providers.tools.FeedException;
import gpuplan.providers.tools.PriceFeed;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** Fetches list prices from the providers' public feeds. A refresh gives all that was asked for, or nothing. */
public record PriceFeeds(Duration timeout, Duration firstPause) {
    public static PriceFeeds usual() {
        return new PriceFeeds(Duration.ofSeconds(30), Duration.ofSeconds(1));
    }

    /** The providers that have a feed. */
    public static List<Provider> providers(Catalog catalog) {
        return Lists.without(
                catalog.rules().clouds(),
                provider -> Providers.toolsOf(provider).priceFeed().isEmpty());
    }

    /** The regions that have a feed. */
    public static List<String> regions(Catalog catalog) {
        return List.copyOf(byRegion(catalog).keySet());
    }

    /** A name has several feeds where several providers have a region that is called so. */
    private static Map<String, List<PriceFeed>> byRegion(Catalog catalog) {
        Map<String, List<PriceFeed>> feeds = new LinkedHashMap<>();
        for (Provider provider : providers(catalog)) {
            PriceFeed feed = Providers.toolsOf(provider).priceFeed().orElseThrow();
            catalog.regions(provider).stream()
                    .filter(feed::covers)
                    .forEach(region -> feeds.merge(region, List.of(feed), Lists::concat));
        }
        return feeds;
    }

    /** Throws {@link FeedException} if any part fails, and {@link CancellationException} once unwanted. */
    public ParseResult<ListRate> fetch(
            List<String> regions,
            Catalog catalog,
            LocalDate today,
            BiConsumer<Double, String> progress,
            BooleanSupplier wanted) {
        Download download = new Download(timeout, firstPause, wanted);
        Map<String, List<PriceFeed>> feeds = byRegion(catalog);
        ParseResult<ListRate> all = new ParseResult<>();
        List<Preview.Skipped> passedOver = new ArrayList<>();
        for (String region : regions) {
            BiConsumer<Double, String> part =
                    (share, doing) -> progress.accept((regions.indexOf(region) + share) / regions.size(), doing);
            try {
                for (PriceFeed feed : requireNonNull(feeds.get(region), region)) {
                    ParseResult<ListRate> found =
                            feed.fetch(new PriceFeed.Request(region, catalog, today, download, part));
                    all.items().addAll(found.items());
                    passedOver.addAll(found.skipped());
                }
            } catch (BadInputException unreadable) {
                throw new FeedException(requireNonNull(unreadable.getMessage()));
            }
            if (all.items().stream()
                    .noneMatch(rate -> rate.key().offering().region().equals(region))) {
                all.fault(region, "The feed has no prices for the catalog's machines here. The old ones stay.");
            }
        }
        return all.plusSkipped(passedOver);
    }
}
