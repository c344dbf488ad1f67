package gpuplan.exchange.providers;

import gpuplan.exchange.json.JsonValue;
import gpuplan.model.catalog.ListRate;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One or more files that a provider's tool printed. Each record is recognised by its own fields, so an envelope that a query has stripped does not matter. */
public final class ProviderDocument {
    /** Each is matched against the whole plan, so many more would take minutes. */
    public static final int MOST_RECORDS = 2_000;

    private static final List<String> ENVELOPES = List.of(
            "CapacityBlockOfferings",
            "CapacityBlockExtensionOfferings",
            "TrainingPlanOfferings",
            "CapacityReservations",
            "CapacityReservation",
            "SpotPriceHistory",
            "Items",
            "items",
            "value",
            "recommendations");

    private final Found<Capacity> offers = new Found<>();
    private final Found<Capacity> holdings = new Found<>();
    private final SpotHistory spot = new SpotHistory();
    private final AzurePrices azure;
    private boolean morePages;
    private boolean lastPage;

    public ProviderDocument(LocalDate today) {
        this.azure = new AzurePrices(today);
    }

    public void add(JsonValue top) {
        Optional<JsonValue> inside = top.isObject()
                ? ENVELOPES.stream().flatMap(name -> top.find(name).stream()).findFirst()
                : Optional.empty();
        if (top.isList()) {
            top.list(item -> item).forEach(this::add);
        } else if (inside.isPresent()) {
            morePages = Stream.of("NextToken", "NextPageLink", "nextLink", "nextPageToken")
                    .anyMatch(field -> !top.text(field).isEmpty());
            lastPage |= !morePages;
            add(inside.get());
        } else {
            addRecord(top);
        }
    }

    private void addRecord(JsonValue json) {
        Predicate<String> has = field -> json.find(field).isPresent();
        if (has.test("CapacityBlockExtensionOfferingId")) {
            AwsDocuments.extensionOffer(json, offers);
        } else if (has.test("CapacityBlockOfferingId")) {
            AwsDocuments.blockOffer(json, offers);
        } else if (has.test("TrainingPlanOfferingId")) {
            AwsDocuments.trainingPlanOffer(json, offers);
        } else if (has.test("recommendationsPerSpec")) {
            GcpDocuments.advice(json, offers);
        } else if (has.test("CapacityReservationId")) {
            AwsDocuments.reservation(json, holdings);
        } else if (has.test("timeWindow")) {
            GcpDocuments.futureReservation(json, holdings);
        } else if (has.test("specificReservation")) {
            GcpDocuments.reservation(json, holdings);
        } else if (has.test("sku") && has.test("id")) {
            AzureDocuments.reservation(json, holdings);
        } else if (has.test("SpotPrice")) {
            spot.add(json);
        } else if (has.test("retailPrice")) {
            azure.add(json);
        } else {
            throw json.problem(
                    "This is not a plan, nor a list of offers, reservations or prices from AWS, GCP or Azure.");
        }
    }

    public Found<Capacity> offers() {
        return offers;
    }

    public Found<Capacity> holdings() {
        return holdings;
    }

    public SpotHistory spot() {
        return spot;
    }

    public Found<ListRate> rates() {
        return new Found<>(
                Stream.concat(spot.found().items().stream(), azure.found().items().stream())
                        .toList(),
                Stream.concat(spot.found().skipped().stream(), azure.found().skipped().stream())
                        .toList());
    }

    public String note() {
        return (spot.note()
                        + (morePages && !lastPage
                                ? " The provider has more pages than this. Import them together."
                                : ""))
                .strip();
    }
}
