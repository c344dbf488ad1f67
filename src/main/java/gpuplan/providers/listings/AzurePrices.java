package gpuplan.providers.listings;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.Preview;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Gathers Linux prices from pages of Azure's Retail Prices feed. Of an old and a new price, it keeps the latest that is in effect. */
public final class AzurePrices {
    private static final int HOURS_PER_YEAR = 8760;

    private final LocalDate today;
    private final Map<RateKey, ListRate> rates = new LinkedHashMap<>();
    private final ParseResult<ListRate> found = new ParseResult<>();

    public AzurePrices(LocalDate today) {
        this.today = today;
    }

    public void add(JsonValue item) {
        String machine = item.text("armSkuName");
        String region = item.text("armRegionName");
        String meter = item.text("skuName") + " " + item.text("meterName");
        String place = machine + " in " + region + ", " + item.text("skuName");
        LocalDate effective = item.get("effectiveStartDate").moment().date(ZoneOffset.UTC);
        if (!item.text("currencyCode").equals("USD")) {
            found.skipped()
                    .add(new Preview.Skipped(
                            place,
                            "It is in " + Words.quoted(item.text("currencyCode")) + ". Only prices in USD can be read.",
                            true));
            return;
        }
        String unwanted = item.text("productName").contains("Windows")
                ? "It is for Windows."
                : !isVirtualMachine(item) || !item.text("unitOfMeasure").equals("1 Hour")
                        ? "It is not a virtual machine's hourly price."
                        : meter.contains("Low Priority")
                                ? "It is for low-priority machines."
                                : item.text("type").equals("DevTestConsumption")
                                        ? "It is for Dev/Test subscriptions."
                                        : effective.isAfter(today)
                                                ? "It takes effect only on " + Dates.full(effective) + "."
                                                : item.find("effectiveEndDate")
                                                                .filter(end -> end.moment()
                                                                        .date(ZoneOffset.UTC)
                                                                        .isBefore(today))
                                                                .isPresent()
                                                        ? "It has ended."
                                                        : "";
        if (!unwanted.isEmpty()) {
            found.skip(place, unwanted);
            return;
        }
        BiConsumer<String, JsonValue> termRate = (option, json) -> {
            String term = json.text(option.contains("savings") ? "term" : "reservationTerm");
            if (!term.matches("1 Year|3 Years")) {
                found.skip(place, "Only terms of 1 and 3 years are planned with.");
                return;
            }
            int years = term.startsWith("1") ? 1 : 3;
            // A reservation's row says "1 Hour", but holds the whole term's price.
            keep(
                    place,
                    new RateKey(new Offering(option, machine, region), years),
                    option.contains("savings")
                            ? priceOf(json)
                            : priceOf(json)
                                    .divide(BigDecimal.valueOf((long) years * HOURS_PER_YEAR), 6, RoundingMode.HALF_UP)
                                    .stripTrailingZeros(),
                    effective);
        };
        if (item.text("type").equals("Reservation")) {
            termRate.accept("azure-reserved-instance", item);
            return;
        }
        keep(
                place,
                RateKey.of(new Offering(meter.contains("Spot") ? "azure-spot" : "azure-on-demand", machine, region)),
                priceOf(item),
                effective);
        item.list("savingsPlan", plan -> plan).forEach(plan -> termRate.accept("azure-savings-plan", plan));
    }

    /** A product's name does not always say so: the A100s are "NCads A100 v4 Series Linux". Cloud Services and dedicated hosts share the service's name. */
    private static boolean isVirtualMachine(JsonValue item) {
        String product = item.text("productName");
        return (item.text("serviceName").equals("Virtual Machines") || product.startsWith("Virtual Machines"))
                && !product.matches("(?is).*(Cloud ?Services|Dedicated ?Host).*");
    }

    private static BigDecimal priceOf(JsonValue json) {
        return json.get("retailPrice").quotedDecimal(BigDecimal.ZERO, Limits.AMOUNT);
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

    public ParseResult<ListRate> found() {
        return new ParseResult<>(List.copyOf(rates.values()), found.skipped());
    }
}
