package gpuplan.exchange.providers;

import gpuplan.exchange.json.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a list of Azure capacity reservations, as {@code az} flattens it or as the REST API nests it. */
final class AzureDocuments {
    private static final Pattern PATH = Pattern.compile(
            "(?i)/subscriptions/([^/]+)/resourceGroups/([^/]+)/.*/capacityReservationGroups/([^/]+)/capacityReservations/([^/]+)");

    private AzureDocuments() {}

    /** Of a whole resource id, the resource group, the group and the name, with slashes between. Other text stays as it is. */
    static String shortened(String id) {
        Matcher path = PATH.matcher(id);
        return path.matches() ? path.replaceFirst("$2/$3/$4") : id;
    }

    static void reservation(JsonValue json, Found<Capacity> found) {
        Matcher path = PATH.matcher(json.get("id").text());
        if (!path.matches()) {
            throw json.get("id").problem("This is not the id of a capacity reservation.");
        }
        JsonValue properties = json.find("properties").orElse(json);
        Optional<JsonValue> schedule = properties.find("scheduleProfile");
        // Azure sets provisioningTime again at every update, so it is only the latest that the start can be.
        Instant created = properties.optional("timeCreated", JsonValue::instant);
        Instant since =
                created != null ? created : properties.get("provisioningTime").instant();
        Instant end = schedule.flatMap(profile -> profile.find("end"))
                .map(JsonValue::instant)
                .orElse(null);
        String state = properties.get("provisioningState").text().strip().toLowerCase(Locale.ROOT);
        if (!state.matches("succeeded|updating|creating|deleting|failed|cancell?ed")) {
            found.unknownState(path.group(4), state);
            return;
        }
        found.items()
                .add(new Capacity(
                        shortened(path.group()),
                        path.group(4),
                        end == null ? "azure-capacity-reservation" : "azure-capacity-block",
                        json.get("sku").get("name").text(),
                        json.get("location").text().toLowerCase(Locale.ROOT).replace(" ", ""),
                        String.join(", ", json.list("zones", JsonValue::text)),
                        Capacity.count(json.get("sku").get("capacity")),
                        schedule.flatMap(profile -> profile.find("start"))
                                .map(JsonValue::instant)
                                .orElse(since),
                        end,
                        List.of(),
                        null,
                        path.group(1),
                        state,
                        switch (state) {
                            case "succeeded", "updating" -> Capacity.Hold.HELD;
                            case "deleting" -> Capacity.Hold.CANCELLED;
                            default -> Capacity.Hold.NOT_YET;
                        },
                        properties
                                .findIn("instanceView", "utilizationInfo")
                                .map(use -> use.list("virtualMachinesAllocated", vm -> vm)
                                        .size())
                                .orElse(null),
                        created));
    }
}
