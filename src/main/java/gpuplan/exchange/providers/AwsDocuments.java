package gpuplan.exchange.providers;

import gpuplan.exchange.json.JsonValue;
import gpuplan.model.plan.Limits;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads what {@code aws ec2} and {@code aws sagemaker} print about offers and reservations. */
final class AwsDocuments {
    private static final Pattern REGION = Pattern.compile("[a-z]{2}(-gov)?-[a-z]+-\\d+");

    /** Before its start a block shows a count of 0, and its real one only in this tag. */
    private static final String COUNT_TAG = "aws:ec2capacityreservation:incrementalRequestedQuantity";

    private AwsDocuments() {}

    static String regionOf(JsonValue zone) {
        Matcher region = REGION.matcher(zone.text());
        if (!region.lookingAt()) {
            throw zone.problem("Expected a zone such as us-east-1a, but found " + Words.quoted(zone.text()) + ".");
        }
        return region.group();
    }

    private static BigDecimal fee(JsonValue offer) {
        if (!offer.text("CurrencyCode").matches("|USD")) {
            throw offer.get("CurrencyCode").problem("Only fees in US dollars can be read.");
        }
        return offer.get("UpfrontFee").quotedDecimal(BigDecimal.ZERO, Limits.AMOUNT);
    }

    static void blockOffer(JsonValue offer, Found<Capacity> found) {
        boolean ultra = offer.find("UltraserverType").isPresent();
        JsonValue zone = offer.get("AvailabilityZone");
        found.items()
                .add(Capacity.offer(
                        offer.get("CapacityBlockOfferingId").text(),
                        "aws-capacity-block",
                        offer.get(ultra ? "UltraserverType" : "InstanceType").text(),
                        regionOf(zone),
                        zone.text(),
                        Capacity.count(offer.get(ultra ? "UltraserverCount" : "InstanceCount")),
                        List.of(Capacity.window(offer, "StartDate", "EndDate")),
                        fee(offer)));
    }

    static void extensionOffer(JsonValue offer, Found<Capacity> found) {
        JsonValue zone = offer.get("AvailabilityZone");
        found.items()
                .add(Capacity.offer(
                        offer.get("CapacityBlockExtensionOfferingId").text(),
                        "aws-capacity-block",
                        offer.get("InstanceType").text(),
                        regionOf(zone),
                        zone.text(),
                        Capacity.count(offer.get("InstanceCount")),
                        List.of(Capacity.window(
                                offer, "CapacityBlockExtensionStartDate", "CapacityBlockExtensionEndDate")),
                        fee(offer)));
    }

    static void trainingPlanOffer(JsonValue offer, Found<Capacity> found) {
        String id = offer.get("TrainingPlanOfferingId").text();
        List<JsonValue> parts = offer.list("ReservedCapacityOfferings", part -> part).stream()
                .sorted(Comparator.comparing(part -> part.get("StartTime").instant()))
                .toList();
        if (parts.isEmpty()
                || parts.stream()
                                .map(part -> part.text("InstanceType") + " "
                                        + part.optional("InstanceCount", Capacity::count))
                                .distinct()
                                .count()
                        > 1) {
            found.skip(id, "Its segments are missing, or differ in their machines.");
            return;
        }
        JsonValue first = parts.get(0);
        String zones = parts.stream()
                .map(part -> part.get("AvailabilityZone").text())
                .distinct()
                .collect(Collectors.joining(", "));
        found.items()
                .add(Capacity.offer(
                        id,
                        "sagemaker-training-plan",
                        first.get("InstanceType").text().replaceFirst("^ml\\.", ""),
                        regionOf(first.get("AvailabilityZone")),
                        zones,
                        Capacity.count(first.get("InstanceCount")),
                        parts.stream()
                                .map(part -> Capacity.window(part, "StartTime", "EndTime"))
                                .toList(),
                        fee(offer)));
    }

    static void reservation(JsonValue json, Found<Capacity> found) {
        Map<String, JsonValue> tags = new HashMap<>();
        json.list("Tags", tag -> tag)
                .forEach(tag -> tag.find("Value").ifPresent(value -> tags.put(tag.text("Key"), value)));
        String state = json.get("State").text();
        int total = Capacity.count(json.get("TotalInstanceCount"));
        int nodes = total > 0
                ? total
                : Optional.ofNullable(tags.get(COUNT_TAG))
                        .or(() -> json.findIn("CommitmentInfo", "CommittedInstanceCount"))
                        .map(Capacity::count)
                        .orElse(0);
        boolean block = json.text("ReservationType").equals("capacity-block");
        Optional<JsonValue> committedUntil =
                json.findIn("CommitmentInfo", "CommitmentEndDate").filter(any -> !block && !state.equals("active"));
        Capacity.Hold hold = switch (state) {
            case "active", "scheduled", "payment-pending", "pending", "delayed" -> Capacity.Hold.HELD;
            case "assessing" -> Capacity.Hold.NOT_YET;
            case "expired" -> Capacity.Hold.ENDED;
            case "cancelled", "cancelling" -> Capacity.Hold.CANCELLED;
            case "failed", "payment-failed", "unsupported" -> Capacity.Hold.FAILED;
            default -> null;
        };
        if (hold == null) {
            found.unknownState(json.get("CapacityReservationId").text(), state);
            return;
        }
        JsonValue zone = json.get("AvailabilityZone");
        found.items()
                .add(new Capacity(
                        json.get("CapacityReservationId").text(),
                        Optional.ofNullable(tags.get("Name"))
                                .map(JsonValue::text)
                                .orElse(""),
                        block
                                ? "aws-capacity-block"
                                : committedUntil.isPresent() ? "aws-future-reservation" : "aws-capacity-reservation",
                        json.get("InstanceType").text(),
                        regionOf(zone),
                        zone.text(),
                        nodes,
                        json.get("StartDate").instant(),
                        json.find("EndDate")
                                .or(() -> committedUntil)
                                .map(JsonValue::instant)
                                .orElse(null),
                        List.of(),
                        null,
                        json.text("OwnerId"),
                        state,
                        hold,
                        state.equals("active")
                                ? json.find("AvailableInstanceCount")
                                        .map(free -> total - Capacity.count(free))
                                        .orElse(null)
                                : null,
                        json.optional("CreateDate", JsonValue::instant)));
    }
}
