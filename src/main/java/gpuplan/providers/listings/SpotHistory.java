package gpuplan.providers.listings;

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
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * AWS's changes of spot price, as a mean over time. The file does not state its window, which is taken to run from the first midnight at which
 * every zone has a price to the midnight after the last change.
 */
public final class SpotHistory {
    /** One zone's Linux prices for one machine. */
    public record Series(Offering offering, String zone, BigDecimal latest, BigDecimal mean) {}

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
        changes.computeIfAbsent(
                        new Key(
                                new Offering("aws-spot", row.get("InstanceType").text(), AwsDocuments.regionOf(zone)),
                                zone.text()),
                        any -> new TreeMap<>())
                .put(time, price);
    }

    private Window window() {
        Instant from = Instants.roundUp(
                changes.values().stream().map(NavigableMap::firstKey).reduce(Instant.EPOCH, Instants::later),
                ChronoUnit.DAYS);
        Instant last = changes.values().stream().map(NavigableMap::lastKey).reduce(from, Instants::later);
        return new Window(from, last.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1)));
    }

    public List<Series> series() {
        Window window = window();
        return changes.entrySet().stream()
                .map(entry -> {
                    NavigableMap<Instant, BigDecimal> prices = entry.getValue();
                    BigDecimal sum = BigDecimal.ZERO;
                    for (Map.Entry<Instant, BigDecimal> change : prices.entrySet()) {
                        sum = sum.add(change.getValue()
                                .multiply(Hours.seconds(Window.between(
                                                change.getKey(),
                                                requireNonNullElse(prices.higherKey(change.getKey()), window.end()))
                                        .intersect(window)
                                        .length())));
                    }
                    return new Series(
                            entry.getKey().offering(),
                            entry.getKey().zone(),
                            prices.lastEntry().getValue(),
                            sum.divide(Hours.seconds(window.length()), 6, RoundingMode.HALF_UP));
                })
                .toList();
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
                .forEach((offering, zones) -> found.items()
                        .add(new ListRate(
                                RateKey.of(offering),
                                Price.of(
                                        zones.stream()
                                                .map(Series::mean)
                                                .reduce(BigDecimal.ZERO, BigDecimal::add)
                                                .divide(BigDecimal.valueOf(zones.size()), 6, RoundingMode.HALF_UP),
                                        lastDay,
                                        Basis.DERIVED),
                                null)));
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
