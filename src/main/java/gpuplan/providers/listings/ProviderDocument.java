package gpuplan.providers.listings;

import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.BadInputException;
import gpuplan.formats.Preview;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.ListRate;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One or more files that a provider's tool printed. Each record is recognised by its own fields, so an envelope that a query has stripped does not matter. */
public final class ProviderDocument {
    /** Each is matched against the whole plan, so many more would take minutes. */
    public static final int MOST_RECORDS = 2_000;

    private static final List<String> ENVELOPES = List.of(
            "CapacityBlockOfferings",
            "CapacityBlockExtensionOfferings",
            "TrainingPlanOfferings",
            "TrainingPlanExtensionOfferings",
            "TrainingPlanSummaries",
            "CapacityBlocks",
            "ReservedInstances",
            "savingsPlans",
            "provisionedModelSummaries",
            "CapacityReservations",
            "CapacityReservation",
            "SpotPriceHistory",
            "Items",
            "items",
            "value",
            "recommendations");

    /** The fields that may name a record, the most telling first. */
    private static final List<String> NAMES = List.of(
            "CapacityReservationId",
            "CapacityBlockExtensionOfferingId",
            "CapacityBlockOfferingId",
            "CapacityBlockId",
            "TrainingPlanName",
            "TrainingPlanOfferingId",
            "TrainingPlanExtensionOfferingId",
            "savingsPlanId",
            "ReservedInstancesId",
            "provisionedModelName",
            "name",
            "armSkuName",
            "InstanceType");

    /** With more records than this unread, the document is something else. Finding each one's line also means reading the text again. */
    private static final int MOST_UNREAD = 100;

    private final ParseResult<ListedReservation> offers = new ParseResult<>();
    private final ParseResult<ListedReservation> holdings = new ParseResult<>();
    private final ParseResult<ListedReservation> blocks = new ParseResult<>();
    private final ParseResult<ListedCommitment> commitments = new ParseResult<>();
    private final ParseResult<ListedThroughput> throughput = new ParseResult<>();
    private final List<Preview.Skipped> unread = new ArrayList<>();
    private @Nullable BadInputException firstProblem;
    private int records;
    private final SpotHistory spot = new SpotHistory();
    private final AzurePrices azure;
    private boolean morePages;
    private boolean lastPage;

    public ProviderDocument(LocalDate today) {
        this.azure = new AzurePrices(today);
    }

    public void add(JsonValue top) {
        // An Azure order lists the ids of its savings plans under the name of AWS's envelope.
        List<JsonValue> inside = top.isObject()
                        && top.find("billingScopeId").or(() -> top.find("term")).isEmpty()
                ? ENVELOPES.stream().flatMap(name -> top.find(name).stream()).toList()
                : List.of();
        if (top.isList()) {
            top.list(item -> item).forEach(this::add);
        } else if (!inside.isEmpty()) {
            morePages = Stream.of("NextToken", "nextToken", "NextPageLink", "nextLink", "nextPageToken")
                    .anyMatch(field -> !top.text(field).isEmpty());
            lastPage |= !morePages;
            inside.forEach(this::add);
        } else {
            addOrName(top);
        }
    }

    /** One record that cannot be read does not sink the rest. */
    private void addOrName(JsonValue json) {
        records++;
        try {
            json.checked(() -> {
                addRecord(json);
                return json;
            });
        } catch (BadInputException problem) {
            firstProblem = requireNonNullElse(firstProblem, problem);
            if (unread.size() == MOST_UNREAD) {
                throw firstProblem;
            }
            unread.add(new Preview.Skipped(nameOf(json), "It cannot be read. " + problem.getMessage(), true));
        }
    }

    private String nameOf(JsonValue json) {
        return NAMES.stream()
                .flatMap(field -> json.find(field).stream())
                .filter(JsonValue::isText)
                .map(JsonValue::text)
                .findFirst()
                .orElse("Record " + records);
    }

    /** Throws the first record's problem if no record at all could be read. */
    public void requireReadable() {
        if (firstProblem != null && unread.size() == records) {
            throw firstProblem;
        }
    }

    private void addRecord(JsonValue json) {
        Predicate<String> has = field -> json.find(field).isPresent();
        String id =
                json.find("id").filter(JsonValue::isText).map(JsonValue::text).orElse("");
        if (has.test("CapacityBlockExtensionOfferingId") && !has.test("CapacityBlockExtensionStatus")) {
            AwsDocuments.extensionOffer(json, offers);
        } else if (has.test("CapacityBlockOfferingId")) {
            AwsDocuments.blockOffer(json, offers);
        } else if (has.test("TrainingPlanOfferingId")) {
            SageMakerDocuments.offer(json, offers);
        } else if (has.test("TrainingPlanExtensionOfferingId") && !has.test("ExtendedAt")) {
            SageMakerDocuments.extensionOffer(json, offers);
        } else if (has.test("TrainingPlanArn") && has.test("Status")) {
            SageMakerDocuments.held(json, holdings);
        } else if (has.test("recommendationsPerSpec")) {
            GcpDocuments.advice(json, offers);
        } else if (has.test("CapacityReservationId") && has.test("State") && !has.test("InstanceId")) {
            AwsDocuments.reservation(json, holdings);
        } else if (has.test("CapacityBlockId") && has.test("CapacityReservationIds")) {
            AwsDocuments.block(json, blocks);
        } else if (has.test("savingsPlanId") && has.test("state")) {
            CommitmentDocuments.awsSavingsPlan(json, commitments);
        } else if (has.test("ReservedInstancesId") && has.test("State")) {
            CommitmentDocuments.awsReservedInstance(json, commitments);
        } else if (has.test("startTimestamp") && has.test("plan")) {
            CommitmentDocuments.gcpCommitment(json, commitments);
        } else if (CommitmentDocuments.AZURE_ID.matcher(id).matches()) {
            CommitmentDocuments.azure(json, commitments);
        } else if (has.test("provisionedModelName")) {
            ListedThroughput.read(json, throughput);
        } else if (has.test("timeWindow")) {
            GcpDocuments.futureReservation(json, holdings);
        } else if (has.test("specificReservation") || has.test("aggregateReservation")) {
            GcpDocuments.reservation(json, holdings);
        } else if (has.test("sku") && has.test("id")) {
            AzureDocuments.reservation(json, holdings);
        } else if (has.test("SpotPrice")) {
            spot.add(json);
        } else if (has.test("retailPrice")) {
            azure.add(json);
        } else {
            throw json.problem(OtherOutput.whatIs(json));
        }
    }

    public ParseResult<ListedReservation> offers() {
        return offers.isEmpty() ? offers : offers.plusSkipped(unread);
    }

    /** A block's own record gives the type of its UltraServers, and stands in for a reservation that is not listed beside it. */
    public ParseResult<ListedReservation> holdings() {
        Map<String, ListedReservation> ofBlocks = new LinkedHashMap<>();
        blocks.items().forEach(block -> ofBlocks.put(block.id(), block));
        List<ListedReservation> all = new ArrayList<>();
        for (ListedReservation held : holdings.items()) {
            ListedReservation block = ofBlocks.remove(held.id());
            all.add(block == null ? held : held.nodes() == 0 ? block : UltraServers.as(block.machine(), held));
        }
        all.addAll(ofBlocks.values());
        return new ParseResult<>(all, holdings.skipped())
                .plusSkipped(holdings.isEmpty() ? blocks.skipped() : List.of());
    }

    public HeldLists listing() {
        HeldLists listing = new HeldLists(holdings(), commitments, throughput);
        return listing.isEmpty() ? listing : listing.plusSkipped(unread);
    }

    public SpotHistory spot() {
        return spot;
    }

    public ParseResult<ListRate> rates() {
        ParseResult<ListRate> rates = new ParseResult<>(
                Stream.concat(spot.found().items().stream(), azure.found().items().stream())
                        .toList(),
                Stream.concat(spot.found().skipped().stream(), azure.found().skipped().stream())
                        .toList());
        return rates.isEmpty() ? rates : rates.plusSkipped(unread);
    }

    public String note() {
        return (spot.note()
                        + (morePages && !lastPage
                                ? " The provider has more pages than this. Import them together."
                                : ""))
                .strip();
    }
}
