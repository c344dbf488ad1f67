package gpuplan.providers.listings;

import gpuplan.formats.json.JsonValue;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a list of Azure capacity reservations, as {@code az} flattens it or as the REST API nests it. */
final class AzureDocuments {
    private static final Pattern PATH = Pattern.compile(
            "(?i)/subscriptions/([^/]+)/resourceGroups/([^/]+)/.*/capacityReservationGroups/([^/]+)/capacityReservations/([^/]+)");

    private static final LocalTime BLOCK_STARTS = LocalTime.NOON;
    private static final LocalTime BLOCK_ENDS = LocalTime.of(11, 30);

    private AzureDocuments() {}

    /** Of a whole resource id, the resource group, the group and the name, with slashes between. Other text stays as it is. */
    static String shortened(String id) {
        Matcher path = PATH.matcher(id);
        return path.matches() ? path.replaceFirst("$2/$3/$4") : id;
    }

    static void reservation(JsonValue json, ParseResult<ListedReservation> found) {
        Matcher path = PATH.matcher(json.get("id").text());
        if (!path.matches()) {
            throw json.get("id").problem("This is not the id of a capacity reservation.");
        }
        JsonValue properties = json.find("properties").orElse(json);
        Optional<JsonValue> schedule = properties.find("scheduleProfile");
        // Azure sets provisioningTime again at every update, so it is only the latest that the start can be.
        Instant created = properties.optional("timeCreated", JsonValue::instant);

        Optional<JsonValue> start = schedule.flatMap(profile -> profile.find("start"));
        Optional<JsonValue> end = schedule.flatMap(profile -> profile.find("end"));
        String state = properties.get("provisioningState").text().strip().toLowerCase(Locale.ROOT);
        if (!state.matches("succeeded|updating|creating|deleting|failed|cancell?ed")) {
            found.unknownState(path.group(4), state);
            return;
        }
        ListedReservation.Builder held = new ListedReservation.Builder(
                shortened(path.group()),
                end.isEmpty() ? "azure-capacity-reservation" : "azure-capacity-block",
                start.map(time -> timeOf(time, end.isEmpty() ? LocalTime.MIDNIGHT : BLOCK_STARTS))
                        .orElseGet(() -> created != null
                                ? created
                                : properties.get("provisioningTime").instant()));
        held.name = path.group(4);
        held.machine = json.get("sku").get("name").text();
        held.region = regionOf(json);
        held.zone = String.join(", ", json.list("zones", JsonValue::text));
        held.nodes = ListedReservation.count(json.get("sku").get("capacity"));
        held.end = end.map(time -> timeOf(time, BLOCK_ENDS)).orElse(null);
        held.account = path.group(1);
        held.state = state;
        held.hold = switch (state) {
            case "succeeded", "updating" -> ListedReservation.Hold.HELD;
            case "deleting" -> ListedReservation.Hold.CANCELLED;
            default -> ListedReservation.Hold.NOT_YET;
        };
        held.inUse = properties
                .findIn("instanceView", "utilizationInfo")
                .map(use -> use.list("virtualMachinesAllocated", vm -> vm).size())
                .orElse(null);
        held.created = created;
        if (start.isPresent() && end.isEmpty()) {
            addMinimumTerm(held, schedule.orElseThrow());
        } else if (start.isEmpty() && created == null) {
            held.remark = "The list gives only its last update, so it may have begun earlier: check its start.";
        }
        found.items().add(held.build());
    }

    /** A future reservation has a start and no end. It locks at {@code modifiableUntil}, until so many days after its start. */
    private static void addMinimumTerm(ListedReservation.Builder future, JsonValue schedule) {
        future.locksAt = schedule.optional("modifiableUntil", JsonValue::instant);
        future.committedUntil = schedule.optional(
                "minimumCommitmentDays", days -> future.start.plus(Duration.ofDays(ListedReservation.count(days))));
        if (future.committedUntil == null) {
            future.remark = "The list gives no minimum term. If it has one, enter it under Committed until.";
        }
    }

    /** A bare date stands for the given time of that day, in UTC. */
    private static Instant timeOf(JsonValue json, LocalTime onABareDate) {
        Instant instant = json.instant();
        return json.text().strip().matches("\\d{4}-\\d\\d-\\d\\d")
                ? instant.atZone(ZoneOffset.UTC).with(onABareDate).toInstant()
                : instant;
    }

    static String regionOf(JsonValue json) {
        return json.get("location").text().toLowerCase(Locale.ROOT).replace(" ", "");
    }
}
