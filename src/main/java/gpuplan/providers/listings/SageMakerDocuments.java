package gpuplan.providers.listings;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.time.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Reads what {@code aws sagemaker} prints about training plans: offers, offers to extend, and those that are held. */
final class SageMakerDocuments {
    private static final String OPTION = "sagemaker-training-plan";

    private SageMakerDocuments() {}

    static void offer(JsonValue json, ParseResult<ListedReservation> found) {
        found.items()
                .add(plan(
                        json, json.get("TrainingPlanOfferingId").text(), "ReservedCapacityOfferings", "InstanceCount"));
    }

    /** It names no machine or count: those are the extended plan's. */
    static void extensionOffer(JsonValue json, ParseResult<ListedReservation> found) {
        ListedReservation.Builder offer = new ListedReservation.Builder(
                json.get("TrainingPlanExtensionOfferingId").text(),
                OPTION,
                List.of(AwsDocuments.window(json, "StartDate", "EndDate", "Duration")));
        offer.extension = true;
        offer.fee = AwsDocuments.fee(json);
        json.find("AvailabilityZone").ifPresent(zone -> AwsDocuments.place(offer, zone));
        found.items().add(offer.build());
    }

    static void held(JsonValue json, ParseResult<ListedReservation> found) {
        String arn = json.get("TrainingPlanArn").text();
        String state = json.get("Status").text().toLowerCase(Locale.ROOT);
        ListedReservation.Hold hold = switch (state) {
            case "pending", "scheduled", "active" -> ListedReservation.Hold.HELD;
            case "expired" -> ListedReservation.Hold.ENDED;
            case "failed" -> ListedReservation.Hold.FAILED;
            default -> null;
        };
        if (hold == null) {
            found.unknownState(ListedReservation.lastPart(arn), state);
            return;
        }
        found.items()
                .add(plan(json, arn, "ReservedCapacitySummaries", "TotalInstanceCount")
                        .with(copy -> {
                            copy.name = ListedReservation.lastPart(arn);
                            copy.account = arn.replaceFirst("(?s)arn:[^:]*:sagemaker:[^:]*:(\\d+):.*|.*", "$1");
                            copy.state = state;
                            copy.hold = hold;
                        }));
    }

    /** A plan has one fee, and its dates and machines in segments. Segments that touch, as after an extension, are one. */
    private static ListedReservation plan(JsonValue json, String id, String segmentsField, String countField) {
        List<ListedReservation> parts = json.list(segmentsField, part -> segment(part, countField)).stream()
                .sorted(Comparator.comparing(ListedReservation::start))
                .toList();
        if (parts.stream()
                        .map(part -> part.nodes() + " " + part.machine())
                        .distinct()
                        .count()
                != 1) {
            throw json.problem("Its segments are missing, or differ in their machines.");
        }
        List<Window> stretches = new ArrayList<>();
        for (ListedReservation part : parts) {
            Window window = new Window(part.start(), requireNonNull(part.end()));
            Window previous = stretches.isEmpty() ? null : stretches.get(stretches.size() - 1);
            if (previous != null && previous.end().isAfter(window.start())) {
                throw json.problem("Its segments overlap. Enter each as a reservation by hand.");
            } else if (previous != null && previous.end().equals(window.start())) {
                stretches.set(stretches.size() - 1, previous.span(window));
            } else {
                stretches.add(window);
            }
        }
        ListedReservation.Builder plan = new ListedReservation.Builder(id, OPTION, stretches);
        plan.machine = parts.get(0).machine();
        plan.nodes = parts.get(0).nodes();
        plan.region = parts.get(0).region();
        plan.zone = parts.stream().map(ListedReservation::zone).distinct().collect(Collectors.joining(", "));
        plan.fee = AwsDocuments.fee(json);
        return plan.build();
    }

    private static ListedReservation segment(JsonValue json, String countField) {
        boolean ultra = json.find("UltraServerType").isPresent()
                && json.find("UltraServerCount").isPresent();
        ListedReservation.Builder segment = new ListedReservation.Builder(
                "", OPTION, List.of(AwsDocuments.window(json, "StartTime", "EndTime", "Duration")));
        segment.machine =
                json.get(ultra ? "UltraServerType" : "InstanceType").text().replaceFirst("^ml\\.", "");
        segment.nodes = ListedReservation.count(json.get(ultra ? "UltraServerCount" : countField));
        AwsDocuments.place(segment, json.get("AvailabilityZone"));
        return UltraServers.counted(segment.build());
    }
}
