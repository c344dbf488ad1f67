package gpuplan.providers.aws;

import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import gpuplan.providers.listings.ParseResult;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * AWS's changes of spot price, as a mean over time. The file does not state its window, which is taken to run from the
 * first midnight at which every zone has a price to the midnight after the last change.
 */
final class SpotHistory {
    /** One zone's Linux prices for one machine. */
    private record Series(Offering offering, String zone, BigDecimal latest, BigDecimal mean) {}

    private record Key(Offering offering, String zone) {}

    private final Map<Key, NavigableMap<Instant, BigDecimal>> changes = new LinkedHashMap<>();
    private final Set<String> otherProducts = new TreeSet<>();

    void add(JsonValue row) {
        JsonValue zone = row.get("AvailabilityZone");
        if (!row.text("ProductDescription").startsWith("Linux/UNIX")) {
            otherProducts.add(row.text("ProductDescription"));
            return;
        }
        Instant time = row.get("Timestamp").instant();
        BigDecimal price = row.get("SpotPrice").quotedDecimal(BigDecimal.ZERO, Limits.RATE);
        Offering offering = new Offering("aws-spot", row.get("InstanceType").text(), Ec2Documents.regionOf(zone));
        changes.computeIfAbsent(new Key(offering, zone.text()), any -> new TreeMap<>())
                .put(time, price);
    }

    private Window window() {
        Instant from = Instants.roundUp(
                changes.values().stream().map(NavigableMap::firstKey).reduce(Instant.EPOCH, Instants::later),
                ChronoUnit.DAYS);
        Instant last = changes.values().stream().map(NavigableMap::lastKey).reduce(from, Instants::later);
        return new Window(from, last.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1)));
    }

    private List<Series> series() {
        Window window = window();
        List<Series> all = new ArrayList<>();
        changes.forEach((key, prices) -> all.add(
                new Series(key.offering(), key.zone(), prices.lastEntry().getValue(), mean(prices, window))));
        return all;
    }

    /** Each price holds until the next one, and counts by its seconds within the window. */
    private static BigDecimal mean(NavigableMap<Instant, BigDecimal> prices, Window window) {
        BigDecimal sum = BigDecimal.ZERO;
        for (Map.Entry<Instant, BigDecimal> change : prices.entrySet()) {
            Instant until = requireNonNullElse(prices.higherKey(change.getKey()), window.end());
            Window held = Window.between(change.getKey(), until).intersect(window);
            sum = sum.add(change.getValue().multiply(Hours.seconds(held.length())));
        }
        return sum.divide(Hours.seconds(window.length()), 6, RoundingMode.HALF_UP);
    }

    /** A region's price is the mean of its zones'. */
    ParseResult<ListRate> found() {
        ParseResult<ListRate> found = new ParseResult<>();
        otherProducts.forEach(product -> found.skip(product, "Only Linux/UNIX prices are planned with."));
        LocalDate lastDay = LocalDate.ofInstant(
                changes.values().stream().map(NavigableMap::lastKey).reduce(Instant.EPOCH, Instants::later),
                ZoneOffset.UTC);
        series().stream()
                .collect(Collectors.groupingBy(Series::offering, LinkedHashMap::new, Collectors.toList()))
                .forEach((offering, zones) -> {
                    BigDecimal sum = zones.stream().map(Series::mean).reduce(BigDecimal.ZERO, BigDecimal::add);
                    BigDecimal mean = sum.divide(BigDecimal.valueOf(zones.size()), 6, RoundingMode.HALF_UP);
                    found.add(new ListRate(RateKey.of(offering), Price.of(mean, lastDay, Basis.DERIVED), null));
                });
        return found;
    }

    String note() {
        return changes.isEmpty()
                ? ""
                : "Each is the mean of its zones, weighted by time, from " + Dates.range(window(), ZoneOffset.UTC)
                        + " UTC. "
                        + series().stream()
                                .limit(6)
                                .map(zone -> zone.zone() + " " + Money.rateText(zone.mean()) + ", lately "
                                        + Money.rateText(zone.latest()))
                                .collect(Collectors.joining("; "))
                        + ".";
    }
}
