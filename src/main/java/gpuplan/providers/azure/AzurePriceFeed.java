package gpuplan.providers.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpuplan.formats.TextFiles;
import gpuplan.formats.json.JsonDocument;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.ListRate;
import gpuplan.providers.listings.ParseResult;
import gpuplan.providers.tools.FeedException;
import gpuplan.providers.tools.PriceFeed;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.List;

/** Fetches Azure's Retail Prices page by page, for the catalog's machines only. */
final class AzurePriceFeed implements PriceFeed {
    private static final int MOST_PAGES = 50;
    private static final long LARGEST_PAGE_BYTES = 4L << 20;

    /** Azure is reported to refuse a filter of more than 20 comparisons, of which the region takes one. */
    private static final int MACHINES_IN_A_FILTER = 15;

    private final String address =
            System.getProperty("gpuplan.azurePrices", "https://prices.azure.com/api/retail/prices");

    @Override
    public ParseResult<ListRate> fetch(Request request) {
        AzurePrices prices = new AzurePrices(request.today());
        List<String> tests = request.catalog().machines().stream()
                .filter(machine -> machine.provider().is("azure"))
                .map(machine -> equal("armSkuName", machine.name()))
                .toList();
        for (int first = 0; first < tests.size(); first += MACHINES_IN_A_FILTER) {
            String machines =
                    String.join(" or ", tests.subList(first, Math.min(tests.size(), first + MACHINES_IN_A_FILTER)));
            fetchPages(request, equal("armRegionName", request.region()) + " and (" + machines + ")", prices);
        }
        return prices.found();
    }

    private static String equal(String field, String value) {
        return field + " eq '" + value.replace("'", "''") + "'";
    }

    private void fetchPages(Request request, String filter, AzurePrices prices) {
        URI next = URI.create(address + "?api-version=2023-01-01-preview&$filter="
                + URLEncoder.encode(filter, UTF_8).replace("+", "%20"));
        for (int number = 1; next != null; number++) {
            if (number > MOST_PAGES) {
                throw new FeedException("Azure's answer goes on past the limit of " + MOST_PAGES + " pages.");
            }
            request.progress().accept(0.0, "Azure " + request.region() + ", page " + number);
            String text = request.downloads()
                    .get(next, LARGEST_PAGE_BYTES, (bytes, all) -> {}, body -> TextFiles.decode(body.readAllBytes()));
            JsonValue page = JsonDocument.parse("Page " + number + " of Azure's prices for " + request.region(), text);
            page.get("Items").list(item -> item).forEach(prices::add);
            next = page.text("NextPageLink").isEmpty() ? null : nextPage(page.text("NextPageLink"));
        }
    }

    /** Only the link's query is taken, so that no answer can lead to another host. */
    private URI nextPage(String link) {
        try {
            return new URI(address
                    + link.substring(Math.max(0, link.indexOf('?')))
                            .replace(" ", "%20")
                            .replaceFirst("^[^?].*", "?"));
        } catch (URISyntaxException garbled) {
            throw new FeedException("Azure's link to its next page cannot be read.");
        }
    }
}
