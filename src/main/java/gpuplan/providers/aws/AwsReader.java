package gpuplan.providers.aws;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.ListRate;
import gpuplan.providers.listings.HeldLists;
import gpuplan.providers.listings.ListedReservation;
import gpuplan.providers.listings.ListingReader;
import gpuplan.providers.listings.ParseResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tells the records that {@code aws} prints by their fields, and hands each to the class that reads it. */
final class AwsReader implements ListingReader {
    private final ParseResult<ListedReservation> blocks = new ParseResult<>();
    private final SpotHistory spot = new SpotHistory();

    @Override
    public boolean read(JsonValue json, ParseResult<ListedReservation> offers, HeldLists held) {
        if (json.hasAny("CapacityBlockExtensionOfferingId") && !json.hasAny("CapacityBlockExtensionStatus")) {
            offers.add(Ec2Documents.extensionOffer(json));
        } else if (json.hasAny("CapacityBlockOfferingId")) {
            offers.add(Ec2Documents.blockOffer(json));
        } else if (json.hasAny("TrainingPlanOfferingId")) {
            offers.add(SageMakerDocuments.offer(json));
        } else if (json.hasAny("TrainingPlanExtensionOfferingId") && !json.hasAny("ExtendedAt")) {
            offers.add(SageMakerDocuments.extensionOffer(json));
        } else if (json.hasAny("TrainingPlanArn") && json.hasAny("Status")) {
            SageMakerDocuments.held(json, held.reservations());
        } else if (json.hasAny("CapacityReservationId") && json.hasAny("State") && !json.hasAny("InstanceId")) {
            Ec2Documents.reservation(json, held.reservations());
        } else if (json.hasAny("CapacityBlockId") && json.hasAny("CapacityReservationIds")) {
            Ec2Documents.block(json, blocks);
        } else if (json.hasAny("savingsPlanId") && json.hasAny("state")) {
            AwsCommitments.savingsPlan(json, held.commitments());
        } else if (json.hasAny("ReservedInstancesId") && json.hasAny("State")) {
            AwsCommitments.reservedInstance(json, held.commitments());
        } else if (json.hasAny("provisionedModelName")) {
            AwsCommitments.throughput(json, held.throughput());
        } else if (json.hasAny("SpotPrice")) {
            spot.add(json);
        } else {
            return false;
        }
        return true;
    }

    /** A block's own record gives the type of its UltraServers, and stands in for a reservation that is not listed. */
    @Override
    public ParseResult<ListedReservation> completed(ParseResult<ListedReservation> reservations) {
        Map<String, ListedReservation> ofBlocks = new LinkedHashMap<>();
        blocks.items().forEach(block -> ofBlocks.put(block.id(), block));
        List<ListedReservation> all = new ArrayList<>();
        for (ListedReservation held : reservations.items()) {
            ListedReservation block = ofBlocks.remove(held.id());
            all.add(block == null ? held : held.nodes() == 0 ? block : UltraServers.as(block.machine(), held));
        }
        all.addAll(ofBlocks.values());
        return new ParseResult<>(all, reservations.isEmpty() ? blocks.skipped() : reservations.skipped());
    }

    @Override
    public ParseResult<ListRate> rates() {
        return spot.found();
    }

    @Override
    public String note() {
        return spot.note();
    }
}
