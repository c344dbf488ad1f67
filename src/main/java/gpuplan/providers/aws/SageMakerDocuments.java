package gpuplan.providers.aws;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.time.Window;
import gpuplan.providers.listings.ListedReservation;
import gpuplan.providers.listings.ListedReservationBuilder;
import gpuplan.providers.listings.ListedStatus;
import gpuplan.providers.listings.ListedValues;
import gpuplan.providers.listings.ParseResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Reads what {@code aws sagemaker} prints about training plans: offers, offers to extend, and those that are held. */
final class SageMakerDocuments {
    private static final String OPTION = "sagemaker-training-plan";

    private SageMakerDocuments() {}

    static ListedReservation offer(JsonValue json) {
        return plan(json, json.get("TrainingPlanOfferingId").text(), "ReservedCapacityOfferings", "InstanceCount")
                .build();
    }

    /** It names no machine or count: those are the extended plan's. */
    static ListedReservation extensionOffer(JsonValue json) {
        String id = json.get("TrainingPlanExtensionOfferingId").text();
        Window window = Ec2Documents.window(json, "StartDate", "EndDate", "Duration");
        ListedReservationBuilder offer = ListedReservation.builder(id, OPTION, List.of(window))
                .extension(true)
                .fee(Ec2Documents.fee(json));
        json.find("AvailabilityZone").ifPresent(zone -> Ec2Documents.placed(offer, zone));
        return offer.build();
    }

    static void held(JsonValue json, ParseResult<ListedReservation> found) {
        String arn = json.get("TrainingPlanArn").text();
        String state = json.get("Status").text().toLowerCase(Locale.ROOT);
        ListedStatus status = switch (state) {
            case "pending", "scheduled", "active" -> ListedStatus.HELD;
            case "expired" -> ListedStatus.ENDED;
            case "failed" -> ListedStatus.FAILED;
            default -> null;
        };
        if (status == null) {
            found.unknownState(ListedValues.lastPart(arn), state);
            return;
        }
        found.add(plan(json, arn, "ReservedCapacitySummaries", "TotalInstanceCount")
                .name(ListedValues.lastPart(arn))
                .account(arn.replaceFirst("(?s)arn:[^:]*:sagemaker:[^:]*:(\\d+):.*|.*", "$1"))
                .state(state)
                .status(status)
                .undelivered(Ec2Documents.isUndelivered(state))
                .build());
    }

    /** A training plan has one fee, and its dates and machines in segments. Segments that touch are joined. */
    private static ListedReservationBuilder plan(JsonValue json, String id, String segmentsField, String countField) {
        List<ListedReservation> parts = json.list(segmentsField, part -> segment(part, countField)).stream()
                .sorted(Comparator.comparing(ListedReservation::start))
                .toList();
        if (parts.isEmpty()
                || parts.stream()
                        .anyMatch(part -> part.nodes() != parts.get(0).nodes()
                                || !part.machine().equals(parts.get(0).machine()))) {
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
        return ListedReservation.builder(id, OPTION, stretches)
                .machine(parts.get(0).machine())
                .nodes(parts.get(0).nodes())
                .region(parts.get(0).region())
                .zone(parts.stream().map(ListedReservation::zone).distinct().collect(Collectors.joining(", ")))
                .fee(Ec2Documents.fee(json));
    }

    private static ListedReservation segment(JsonValue json, String countField) {
        boolean ultra = json.find("UltraServerType").isPresent()
                && json.find("UltraServerCount").isPresent();
        Window window = Ec2Documents.window(json, "StartTime", "EndTime", "Duration");
        String machine = json.get(ultra ? "UltraServerType" : "InstanceType").text();
        ListedReservationBuilder segment = ListedReservation.builder("", OPTION, List.of(window))
                .machine(machine.replaceFirst("^ml\\.", ""))
                .nodes(ListedValues.count(json.get(ultra ? "UltraServerCount" : countField)));
        return UltraServers.counted(
                Ec2Documents.placed(segment, json.get("AvailabilityZone")).build());
    }
}
