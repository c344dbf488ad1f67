package gpuplan.providers.listings;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what {@code gcloud compute} prints about calendar advice and reservations. */
final class GcpDocuments {
    private static final Pattern PROJECT = Pattern.compile("projects/([^/]+)");

    static final String CALENDAR = "gcp-calendar";
    static final String HELD = "gcp-reservation";

    private GcpDocuments() {}

    private static String regionOf(String zone) {
        return zone.replaceFirst("-[a-z]$", "");
    }

    static void advice(JsonValue answer, ParseResult<ListedReservation> found) {
        for (JsonValue spec : answer.get("recommendationsPerSpec").entries().values()) {
            if (spec.find("startTime").isPresent()) {
                String zone = ListedReservation.lastPart(spec.get("location").text());
                ListedReservation.Builder offer = new ListedReservation.Builder(
                        spec.get("recommendationId").text(),
                        CALENDAR,
                        List.of(ListedReservation.window(spec, "startTime", "endTime")));
                offer.region = regionOf(zone);
                offer.zone = zone;
                found.items().add(offer.build());
            }
            spec.find("otherLocations")
                    .map(JsonValue::entries)
                    .orElse(Map.of())
                    .forEach((zone, verdict) -> found.skip(
                            ListedReservation.lastPart(zone),
                            verdict.text("status").equals("RECOMMENDED")
                                    ? "It is recommended too, but with no dates. Search in that zone for an offer."
                                    : Words.capitalized(verdict.text("status")
                                                    .toLowerCase(Locale.ROOT)
                                                    .replace('_', ' '))
                                            + "."));
        }
    }

    static void futureReservation(JsonValue json, ParseResult<ListedReservation> found) {
        JsonValue window = json.get("timeWindow");
        Instant start = window.get("startTime").instant();
        Instant end = window.find("endTime")
                .map(JsonValue::instant)
                .orElseGet(() -> start.plusSeconds(window.get("duration")
                        .get("seconds")
                        .quotedDecimal(BigDecimal.ONE, BigDecimal.valueOf(Limits.LONGEST_WINDOW.toSeconds()))
                        .longValue()));
        String state =
                json.findIn("status", "procurementStatus").map(JsonValue::text).orElse("");
        ListedReservation.Hold hold = switch (state) {
            case "APPROVED", "COMMITTED", "PROCURING", "PROVISIONING", "FULFILLED", "PENDING_AMENDMENT_APPROVAL" ->
                ListedReservation.Hold.HELD;
            case "CANCELLED" -> ListedReservation.Hold.CANCELLED;
            case "DECLINED", "FAILED" -> ListedReservation.Hold.FAILED;
            case "DRAFTING", "PENDING_APPROVAL" -> ListedReservation.Hold.NOT_YET;
            default -> null;
        };
        add(
                json,
                json.text("reservationMode").equals("CALENDAR") ? CALENDAR : "gcp-future-reservation",
                "specificSkuProperties",
                "totalCount",
                start,
                end,
                state,
                hold,
                found);
    }

    static void reservation(JsonValue json, ParseResult<ListedReservation> found) {
        if (json.text("reservationMode").equals("CALENDAR")) {
            found.skip(
                    json.text("name"),
                    "It delivers a calendar booking. Import the list of future reservations for that.");
            return;
        }
        String state = json.text("status");
        add(
                json,
                HELD,
                "specificReservation",
                "count",
                json.get("creationTimestamp").instant(),
                json.optional("deleteAtTime", JsonValue::instant),
                state,
                switch (state) {
                    case "READY", "UPDATING", "CREATING" -> ListedReservation.Hold.HELD;
                    case "DELETING" -> ListedReservation.Hold.CANCELLED;
                    default -> null;
                },
                found);
    }

    /** Its name is what gcloud knows it by. {@code hold} is null for a state that is not understood. */
    private static void add(
            JsonValue json,
            String option,
            String sku,
            String count,
            Instant start,
            @Nullable Instant end,
            String state,
            ListedReservation.@Nullable Hold hold,
            ParseResult<ListedReservation> found) {
        String name = json.get("name").text();
        if (hold == null) {
            found.unknownState(name, state);
            return;
        }
        JsonValue machine =
                json.findIn(sku, "instanceProperties", "machineType").orElse(null);
        if (machine == null) {
            found.fault(
                    name,
                    "It names no machine type, as those for TPUs or made from a template do not. Enter it by hand.");
            return;
        }
        String zone = ListedReservation.lastPart(json.get("zone").text());
        Matcher project = PROJECT.matcher(json.get("zone").text());
        ListedReservation.Builder held = new ListedReservation.Builder(name, option, start);
        held.name = name;
        held.machine = ListedReservation.lastPart(machine.text());
        held.region = regionOf(zone);
        held.zone = zone;
        held.nodes = ListedReservation.count(json.get(sku).get(count));
        held.end = end;
        held.account = project.find() ? project.group(1) : "";
        held.state = state.toLowerCase(Locale.ROOT).replace('_', ' ');
        held.hold = hold;
        held.inUse =
                json.findIn(sku, "inUseCount").map(ListedReservation::count).orElse(null);
        held.created = json.optional("creationTimestamp", JsonValue::instant);
        held.deliveredAs = option.equals(HELD) ? List.of() : createdBy(json);
        found.items().add(held.build());
    }

    /** The names of the reservations that a future reservation has created, or is to create. */
    private static List<String> createdBy(JsonValue future) {
        return Stream.concat(
                        future.findIn("status", "autoCreatedReservations").stream()
                                .flatMap(urls -> urls.list(JsonValue::text).stream()),
                        Stream.of(future.text("reservationName")))
                .map(ListedReservation::lastPart)
                .filter(name -> !name.isBlank())
                .distinct()
                .toList();
    }
}
