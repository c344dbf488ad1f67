package gpuplan.providers.azure;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.providers.listings.ListedValues;
import gpuplan.providers.listings.ParseResult;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gathers Linux prices from pages of Azure's Retail Prices feed. Of an old and a new price, it keeps the latest that is
 * in effect.
 */
final class AzurePrices {
    private static final int HOURS_PER_YEAR = 8760;

    private final LocalDate today;
    private final Map<RateKey, ListRate> rates = new LinkedHashMap<>();
    private final ParseResult<ListRate> found = new ParseResult<>();

    AzurePrices(LocalDate today) {
        this.today = today;
    }

    void add(JsonValue item) {
        String machine = item.text("armSkuName");
        String region = item.text("armRegionName");
        String meter = item.text("skuName") + " " + item.text("meterName");
        String place = machine + " in " + region + ", " + item.text("skuName");
        LocalDate effective = item.get("effectiveStartDate").date();
        if (!item.text("currencyCode").equals("USD")) {
            found.fault(
                    place, "It is in " + Words.quoted(item.text("currencyCode")) + ". Only prices in USD can be read.");
            return;
        }
        String unwanted = whyUnwanted(item, meter, effective);
        if (!unwanted.isEmpty()) {
            found.skip(place, unwanted);
            return;
        }
        Offering offering = new Offering(meter.contains("Spot") ? "azure-spot" : "azure-on-demand", machine, region);
        if (item.text("type").equals("Reservation")) {
            // A reservation's row says "1 Hour", but holds the whole term's price.
            yearsOf(item.text("reservationTerm"), place).ifPresent(years -> {
                BigDecimal hourly = priceOf(item)
                        .divide(BigDecimal.valueOf((long) years * HOURS_PER_YEAR), 6, RoundingMode.HALF_UP);
                keep(
                        place,
                        new RateKey(offering.withOption("azure-reserved-instance"), years),
                        hourly.stripTrailingZeros(),
                        effective);
            });
            return;
        }
        keep(place, RateKey.of(offering), priceOf(item), effective);
        for (JsonValue plan : item.list("savingsPlan", each -> each)) {
            yearsOf(plan.text("term"), place)
                    .ifPresent(years -> keep(
                            place,
                            new RateKey(offering.withOption("azure-savings-plan"), years),
                            priceOf(plan),
                            effective));
        }
    }

    /** "" for a price that the plan can use. */
    private String whyUnwanted(JsonValue item, String meter, LocalDate effective) {
        if (item.text("productName").contains("Windows")) {
            return "It is for Windows.";
        }
        if (!isVirtualMachine(item) || !item.text("unitOfMeasure").equals("1 Hour")) {
            return "It is not a virtual machine's hourly price.";
        }
        if (meter.contains("Low Priority")) {
            return "It is for low-priority machines.";
        }
        if (item.text("type").equals("DevTestConsumption")) {
            return "It is for Dev/Test subscriptions.";
        }
        if (effective.isAfter(today)) {
            return "It takes effect only on " + Dates.full(effective) + ".";
        }
        LocalDate end = item.optional("effectiveEndDate", JsonValue::date);
        return end != null && end.isBefore(today) ? "It has ended." : "";
    }

    /** Skips a term that the plan cannot use. */
    private Optional<Integer> yearsOf(String term, String place) {
        if (!term.matches("1 Year|3 Years")) {
            found.skip(place, "Only terms of 1 and 3 years are planned with.");
            return Optional.empty();
        }
        return Optional.of(term.startsWith("1") ? 1 : 3);
    }

    /**
     * A product's name does not always say so: the A100s are "NCads A100 v4 Series Linux". Cloud Services and dedicated
     * hosts share the service's name.
     */
    private static boolean isVirtualMachine(JsonValue item) {
        String product = item.text("productName");
        return (item.text("serviceName").equals("Virtual Machines") || product.startsWith("Virtual Machines"))
                && !product.matches("(?is).*(Cloud ?Services|Dedicated ?Host).*");
    }

    private static BigDecimal priceOf(JsonValue json) {
        return ListedValues.dollars(json.get("retailPrice"));
    }

    private void keep(String place, RateKey key, BigDecimal dollars, LocalDate effective) {
        ListRate other = rates.get(key);
        if (other != null && !effective.equals(other.effective())) {
            found.skip(place, "A later price replaces it.");
        }
        if (other == null || effective.isAfter(requireNonNull(other.effective()))) {
            rates.put(key, new ListRate(key, Price.of(dollars, today, Basis.LISTED), effective));
        }
    }

    ParseResult<ListRate> found() {
        return new ParseResult<>(List.copyOf(rates.values()), found.skipped());
    }
}
