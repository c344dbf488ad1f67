package gpuplan.providers.aws;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.ListRate;
import gpuplan.providers.listings.HeldLists;
import gpuplan.providers.listings.ListedReservation;
import gpuplan.providers.listings.ListingReader;
import gpuplan.providers.listings.OtherOutput;
import gpuplan.providers.listings.OtherOutput.Form;
import gpuplan.providers.listings.OtherOutput.Kind;
import gpuplan.providers.listings.ParseResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Tells the records that {@code aws} prints by their fields, and hands each to the class that reads it. */
final class AwsReader implements ListingReader {
    private static final String LISTS =
            "(?:CapacityReservations?|CapacityBlock\\w*|TrainingPlan\\w+|ReservedInstances\\w*|SpotPriceHistory|savingsPlans|searchResults|provisionedModelSummaries|Quotas?)";
    private static final String RECEIPT =
            "This is the receipt of a purchase or a cancellation. To record it, import the output of aws ";
    private static final OtherOutput OTHER = new OtherOutput(
            "--output json",
            List.of(
                    new Form(
                            "the AWS CLI's table",
                            "\\A\\s*+-++\\s++\\| ++(?:Describe|List|Search|Get|Create|Purchase)[A-Z]\\w++ ++\\|"),
                    new Form("the AWS CLI's text", "\\A\\s*+(?=[A-Z]++\\t)(?!QUOTAS?\\t)(?i:" + LISTS + ")\\t"),
                    new Form("the AWS CLI's YAML", OtherOutput.YAML_WITH + LISTS + "(?:Id)?:")),
            List.of(
                    new Kind("Quotas Quota RequestedQuota QuotaCode", OtherOutput.QUOTAS),
                    new Kind("Reservations Instances InstanceId", OtherOutput.MACHINES),
                    new Kind(
                            "ReservedInstancesOfferings ReservedInstancesOfferingId",
                            "These are offers of Reserved Instances. Give the chosen id to the purchase command, and then import the output of aws ec2 describe-reserved-instances."),
                    new Kind(
                            "searchResults planType",
                            "These are offers of savings plans, which have no amount. Give the chosen offeringId to the purchase command, and then import the output of aws savingsplans describe-savings-plans."),
                    new Kind(
                            "CapacityReservationCancellationQuote CapacityReservationCancellationQuotes CapacityReservationCancellationQuoteId",
                            "This is a quote for cancelling a reservation. Enter what it comes to as that reservation's Charge to cancel."),
                    new Kind(
                            "CapacityBlockExtensions CapacityBlockExtensionStatus Return",
                            RECEIPT + "ec2 describe-capacity-reservations."),
                    new Kind("TrainingPlanExtensions TrainingPlanArn", RECEIPT + "sagemaker list-training-plans."),
                    new Kind("ReservedInstancesId", RECEIPT + "ec2 describe-reserved-instances."),
                    new Kind("savingsPlanId", RECEIPT + "savingsplans describe-savings-plans."),
                    new Kind("provisionedModelArn", RECEIPT + "bedrock list-provisioned-model-throughputs."),
                    new Kind(
                            "CapacityBlockDurationHours UpfrontFee",
                            "This is an offer without its id, which is needed to buy it. Run the command again without --query.")));

    private final ParseResult<ListedReservation> blocks = new ParseResult<>();
    private final SpotHistory spot = new SpotHistory();

    @Override
    public List<String> envelopes() {
        return List.of(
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
                "SpotPriceHistory");
    }

    @Override
    public List<String> nameFields() {
        return List.of(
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
                "InstanceType");
    }

    @Override
    public boolean read(JsonValue json, ParseResult<ListedReservation> offers, HeldLists held) {
        Predicate<String> has = field -> json.find(field).isPresent();
        if (has.test("CapacityBlockExtensionOfferingId") && !has.test("CapacityBlockExtensionStatus")) {
            offers.add(Ec2Documents.extensionOffer(json));
        } else if (has.test("CapacityBlockOfferingId")) {
            offers.add(Ec2Documents.blockOffer(json));
        } else if (has.test("TrainingPlanOfferingId")) {
            offers.add(SageMakerDocuments.offer(json));
        } else if (has.test("TrainingPlanExtensionOfferingId") && !has.test("ExtendedAt")) {
            offers.add(SageMakerDocuments.extensionOffer(json));
        } else if (has.test("TrainingPlanArn") && has.test("Status")) {
            SageMakerDocuments.held(json, held.reservations());
        } else if (has.test("CapacityReservationId") && has.test("State") && !has.test("InstanceId")) {
            Ec2Documents.reservation(json, held.reservations());
        } else if (has.test("CapacityBlockId") && has.test("CapacityReservationIds")) {
            Ec2Documents.block(json, blocks);
        } else if (has.test("savingsPlanId") && has.test("state")) {
            AwsCommitments.savingsPlan(json, held.commitments());
        } else if (has.test("ReservedInstancesId") && has.test("State")) {
            AwsCommitments.reservedInstance(json, held.commitments());
        } else if (has.test("provisionedModelName")) {
            Bedrock.read(json, held.throughput());
        } else if (has.test("SpotPrice")) {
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

    @Override
    public OtherOutput otherOutput() {
        return OTHER;
    }
}
