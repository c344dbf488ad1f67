package gpuplan.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gpuplan.formats.BadInputException;
import gpuplan.formats.Preview;
import gpuplan.formats.TextFiles;
import gpuplan.formats.json.JsonDocument;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.ListRate;
import gpuplan.providers.listings.AwsPriceList;
import gpuplan.providers.listings.AzurePrices;
import gpuplan.providers.listings.ParseResult;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Azure's Retail Prices and AWS's Price List, neither of which needs a sign-in. A refresh gives all that was asked for, or nothing. */
public record PriceFeeds(URI azure, URI aws, Duration timeout, Duration firstPause) {
    private static final int MOST_PAGES = 50;

    /** Azure is reported to refuse a filter of more than 20 comparisons, of which the region takes one. */
    private static final int MACHINES_IN_A_FILTER = 15;

    private static final long LARGEST_PAGE = 4L << 20;
    private static final long LARGEST_PRICE_LIST = 4L << 30;

    /** Follows a refresh, on its thread. */
    public interface Progress {
        void at(double share, String doing);
    }

    /** The providers' own addresses, unless system properties name mirrors. */
    public static PriceFeeds usual() {
        return new PriceFeeds(
                URI.create(System.getProperty("gpuplan.azurePrices", "https://prices.azure.com/api/retail/prices")),
                URI.create(System.getProperty(
                        "gpuplan.awsPrices",
                        "https://pricing.us-east-1.amazonaws.com/offers/v1.0/aws/AmazonEC2/current")),
                Duration.ofSeconds(30),
                Duration.ofSeconds(1));
    }

    /** Throws {@link FeedException} if any part fails, and {@link CancellationException} once it is no longer wanted. */
    public ParseResult<ListRate> fetch(
            List<String> regions, Catalog catalog, LocalDate today, Progress progress, BooleanSupplier wanted) {
        Download download = new Download(timeout, firstPause, wanted);
        AzurePrices ofAzure = new AzurePrices(today);
        List<ListRate> rates = new ArrayList<>();
        try {
            for (int index = 0; index < regions.size(); index++) {
                String region = regions.get(index);
                int done = index;
                Progress part = (share, doing) -> progress.at((done + share) / regions.size(), doing);
                if (catalog.regions(catalog.rules().findProvider("azure").orElseThrow())
                        .contains(region)) {
                    fetchAzure(download, region, catalog, ofAzure, part);
                } else {
                    rates.addAll(fetchAws(download, region, catalog, today, part));
                }
            }
        } catch (BadInputException unreadable) {
            throw new FeedException(requireNonNull(unreadable.getMessage()));
        }
        rates.addAll(ofAzure.found().items());
        Stream<Preview.Skipped> unanswered = regions.stream()
                .filter(region -> rates.stream()
                        .noneMatch(rate -> rate.key().offering().region().equals(region)))
                .map(region -> new Preview.Skipped(
                        region, "The feed has no prices for the catalog's machines here. The old ones stay.", true));
        return new ParseResult<>(
                rates,
                Stream.concat(unanswered, ofAzure.found().skipped().stream()).toList());
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private List<ListRate> fetchAws(
            Download download, String region, Catalog catalog, LocalDate today, Progress progress) {
        progress.at(0, "AWS " + region);
        return download.get(
                URI.create(aws + "/" + encoded(region) + "/index.csv"),
                LARGEST_PRICE_LIST,
                (bytes, all) ->
                        progress.at(all > 0 ? (double) bytes / all : 0, "AWS " + region + ", " + (bytes >> 20) + " MB"),
                body -> AwsPriceList.read(
                        "AWS's price list for " + region, new InputStreamReader(body, UTF_8), region, catalog, today));
    }

    private void fetchAzure(Download download, String region, Catalog catalog, AzurePrices prices, Progress progress) {
        List<String> tests = catalog.machines().stream()
                .filter(machine -> machine.provider().is("azure"))
                .map(machine -> "armSkuName eq '" + machine.name().replace("'", "''") + "'")
                .toList();
        for (int first = 0; first < tests.size(); first += MACHINES_IN_A_FILTER) {
            String machines =
                    String.join(" or ", tests.subList(first, Math.min(tests.size(), first + MACHINES_IN_A_FILTER)));
            fetchAzurePages(download, region, machines, prices, progress);
        }
    }

    private void fetchAzurePages(
            Download download, String region, String machines, AzurePrices prices, Progress progress) {
        URI next = URI.create(azure + "?api-version=2023-01-01-preview&$filter="
                + encoded("armRegionName eq '" + region.replace("'", "''") + "' and (" + machines + ")"));
        for (int number = 1; next != null; number++) {
            if (number > MOST_PAGES) {
                throw new FeedException("Azure's answer goes on past the limit of " + MOST_PAGES + " pages.");
            }
            progress.at(0, "Azure " + region + ", page " + number);
            JsonValue page = JsonDocument.parse(
                    "Page " + number + " of Azure's prices for " + region,
                    download.get(
                            next, LARGEST_PAGE, (bytes, all) -> {}, body -> TextFiles.decode(body.readAllBytes())));
            page.get("Items").list(item -> item).forEach(prices::add);
            next = page.text("NextPageLink").isEmpty() ? null : nextPage(page.text("NextPageLink"));
        }
    }

    /** Only the link's query is taken, so that no answer can lead to another host. */
    private URI nextPage(String link) {
        try {
            return new URI(azure
                    + link.substring(Math.max(0, link.indexOf('?')))
                            .replace(" ", "%20")
                            .replaceFirst("^[^?].*", "?"));
        } catch (URISyntaxException garbled) {
            throw new FeedException("Azure's link to its next page cannot be read.");
        }
    }
}
