package gpuplan.providers.listings;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what {@code aws ec2} prints about offers and reservations. */
final class AwsDocuments {
    static final String BLOCK = "aws-capacity-block";
    static final String FUTURE = "aws-future-reservation";
    private static final Pattern REGION = Pattern.compile("[a-z]{2}(-gov)?-[a-z]+-\\d+");

    /** Every block and training plan ends at this time of day, in UTC. */
    private static final LocalTime END_TIME = LocalTime.of(11, 30);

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

    static void place(ListedReservation.Builder capacity, JsonValue zone) {
        capacity.region = regionOf(zone);
        capacity.zone = zone.text();
    }

    static void requireDollars(JsonValue json, String currencyField) {
        if (!json.text(currencyField).matches("|USD")) {
            throw json.get(currencyField).problem("Only amounts in US dollars can be read.");
        }
    }

    /** Null if a query has left it out. */
    static @Nullable BigDecimal fee(JsonValue json) {
        requireDollars(json, "CurrencyCode");
        return json.optional("UpfrontFee", fee -> fee.quotedDecimal(BigDecimal.ZERO, Limits.AMOUNT));
    }

    /** From a start and an end, or from a start and a length where a query has left out the end. The length's fields are {@code length} + Hours and Minutes. */
    static Window window(JsonValue json, String startField, String endField, String length) {
        Optional<JsonValue> hours = json.find(length + "Hours");
        if (json.find(endField).isPresent() || hours.isEmpty()) {
            return ListedReservation.window(json, startField, endField);
        }
        Instant start = json.get(startField).instant();
        Instant end = start.plus(Duration.ofHours(hours.get()
                .quotedDecimal(BigDecimal.ONE, BigDecimal.valueOf(Limits.LONGEST_WINDOW.toHours()))
                .longValue()));
        Optional<JsonValue> minutes = json.find(length + "Minutes");
        if (minutes.isPresent()) {
            return new Window(
                    start,
                    end.plus(Duration.ofMinutes(minutes.get()
                            .quotedDecimal(BigDecimal.ZERO, BigDecimal.valueOf(59))
                            .longValue())));
        }
        // A block that starts at once lasts some odd minutes more than its whole hours.
        Instant usualEnd = end.atZone(ZoneOffset.UTC).with(END_TIME).toInstant();
        return new Window(start, Window.of(end, Duration.ofHours(1)).contains(usualEnd) ? usualEnd : end);
    }

    static void blockOffer(JsonValue json, ParseResult<ListedReservation> found) {
        boolean ultra = json.find("UltraserverType").isPresent();
        ListedReservation.Builder offer = new ListedReservation.Builder(
                json.get("CapacityBlockOfferingId").text(),
                BLOCK,
                List.of(window(json, "StartDate", "EndDate", "CapacityBlockDuration")));
        offer.machine = json.get(ultra ? "UltraserverType" : "InstanceType").text();
        offer.nodes = ListedReservation.count(json.get(ultra ? "UltraserverCount" : "InstanceCount"));
        offer.fee = fee(json);
        place(offer, json.get("AvailabilityZone"));
        found.items().add(UltraServers.counted(offer.build()));
    }

    /** Its zone and {@code StartDate} are those of the block that it extends, which also supplies whatever the offer leaves out. */
    static void extensionOffer(JsonValue json, ParseResult<ListedReservation> found) {
        ListedReservation.Builder offer = new ListedReservation.Builder(
                json.get("CapacityBlockExtensionOfferingId").text(),
                BLOCK,
                List.of(window(
                        json,
                        "CapacityBlockExtensionStartDate",
                        "CapacityBlockExtensionEndDate",
                        "CapacityBlockExtensionDuration")));
        offer.extension = true;
        offer.bookingStart = json.optional("StartDate", JsonValue::instant);
        offer.machine = json.text("InstanceType");
        offer.nodes = json.find("InstanceCount").map(ListedReservation::count).orElse(0);
        offer.fee = fee(json);
        json.find("AvailabilityZone").ifPresent(zone -> place(offer, zone));
        found.items().add(UltraServers.counted(offer.build()));
    }

    /** Null for a state that is not understood. */
    private static ListedReservation.@Nullable Hold holdOf(String state) {
        return switch (state) {
            case "active", "scheduled", "payment-pending", "pending", "delayed" -> ListedReservation.Hold.HELD;
            case "assessing" -> ListedReservation.Hold.NOT_YET;
            case "expired" -> ListedReservation.Hold.ENDED;
            case "cancelled", "cancelling" -> ListedReservation.Hold.CANCELLED;
            case "failed", "payment-failed", "unsupported" -> ListedReservation.Hold.FAILED;
            default -> null;
        };
    }

    /** In these states AWS shows a count of 0 for machines that are still to come. */
    static boolean isUndelivered(String state) {
        return state.matches("scheduled|payment-pending|pending|delayed");
    }

    static void reservation(JsonValue json, ParseResult<ListedReservation> found) {
        String id = json.get("CapacityReservationId").text();
        String state = json.get("State").text();
        ListedReservation.Hold hold = holdOf(state);
        if (hold == null) {
            found.unknownState(id, state);
            return;
        }
        Map<String, JsonValue> tags = new HashMap<>();
        json.list("Tags", tag -> tag)
                .forEach(tag -> tag.find("Value").ifPresent(value -> tags.put(tag.text("Key"), value)));
        int total = ListedReservation.count(json.get("TotalInstanceCount"));
        Optional<Integer> committedCount =
                json.findIn("CommitmentInfo", "CommittedInstanceCount").map(ListedReservation::count);
        boolean block = json.text("ReservationType").equals("capacity-block");
        ListedReservation.Builder held = new ListedReservation.Builder(
                id,
                block ? BLOCK : "aws-capacity-reservation",
                json.get("StartDate").instant());
        held.name = Optional.ofNullable(tags.get("Name")).map(JsonValue::text).orElse("");
        held.machine = json.get("InstanceType").text();
        held.nodes = total > 0 || (!block && state.equals("active"))
                ? total
                : Optional.ofNullable(tags.get(COUNT_TAG))
                        .map(ListedReservation::count)
                        .or(() -> committedCount)
                        .orElse(0);
        held.end = json.optional("EndDate", JsonValue::instant);
        held.account = json.text("OwnerId");
        held.state = state;
        held.hold = hold;
        held.created = json.optional("CreateDate", JsonValue::instant);
        held.interruptible = json.flag("Interruptible");
        place(held, json.get("AvailabilityZone"));
        if (state.equals("active")) {
            held.inUse = json.optional("AvailableInstanceCount", free -> total - ListedReservation.count(free));
        }
        if (!block) {
            held.committedUntil = json.findIn("CommitmentInfo", "CommitmentEndDate")
                    .map(JsonValue::instant)
                    .orElse(null);
        }
        held.committedNodes = held.committedUntil == null ? 0 : committedCount.orElse(0);
        if (held.committedUntil != null && held.end != null && !state.equals("active")) {
            held.option = FUTURE;
        }
        if (held.committedUntil != null
                && committedCount.filter(count -> count < total).isPresent()) {
            held.remark = "AWS binds only " + committedCount.orElseThrow()
                    + " of them, but the plan counts all as committed until you enter a charge to cancel.";
        }
        found.items().add(UltraServers.counted(held.build()));
    }

    /** One of {@code describe-capacity-blocks}, which names a machine only for UltraServers. Each of its reservations is one of those. */
    static void block(JsonValue json, ParseResult<ListedReservation> found) {
        String state = json.get("State").text();
        ListedReservation.Hold hold = holdOf(state);
        List<String> reservations = json.list("CapacityReservationIds", JsonValue::text);
        if (hold == null) {
            found.unknownState(json.text("CapacityBlockId"), state);
            return;
        }
        if (json.text("UltraserverType").matches("|instances") || reservations.isEmpty()) {
            found.skip(
                    json.text("CapacityBlockId"),
                    "A block's own record has no machine or count. Those are in aws ec2 describe-capacity-reservations.");
            return;
        }
        for (String id : reservations) {
            ListedReservation.Builder held = new ListedReservation.Builder(
                    id, BLOCK, List.of(ListedReservation.window(json, "StartDate", "EndDate")));
            held.machine = json.text("UltraserverType");
            held.nodes = 1;
            held.state = state;
            held.hold = hold;
            held.created = json.optional("CreateDate", JsonValue::instant);
            place(held, json.get("AvailabilityZone"));
            found.items().add(held.build());
        }
    }
}
