package gpuplan.providers.aws;

import gpuplan.formats.Spelling;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.supply.Payment;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.providers.listings.ListedCommitment;
import gpuplan.providers.listings.ListedCommitmentBuilder;
import gpuplan.providers.listings.ListedThroughput;
import gpuplan.providers.listings.ListedValues;
import gpuplan.providers.listings.ParseResult;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads AWS's lists of savings plans, Reserved Instances and Provisioned Throughput. */
final class AwsCommitments {
    private static final Map<String, String> SAVINGS_PLANS = Map.of(
            "Compute", "aws-compute-savings-plan",
            "EC2Instance", "aws-instance-savings-plan",
            "SageMaker", "sagemaker-savings-plan");

    private AwsCommitments() {}

    /** AWS's name for the type of a savings plan option. */
    static String typeOf(String option) {
        return SAVINGS_PLANS.keySet().stream()
                .filter(type -> option.equals(SAVINGS_PLANS.get(type)))
                .findAny()
                .orElse("Compute");
    }

    static String nameOf(Payment payment) {
        return switch (payment) {
            case MONTHLY -> "No Upfront";
            case PARTIAL -> "Partial Upfront";
            case UPFRONT -> "All Upfront";
        };
    }

    private static Payment payment(JsonValue json) {
        return Stream.of(Payment.values())
                .filter(payment -> nameOf(payment).equals(json.text()))
                .findAny()
                .orElseThrow(() ->
                        json.problem(Spelling.expected("No Upfront, Partial Upfront or All Upfront", json.text())));
    }

    static void savingsPlan(JsonValue json, ParseResult<ListedCommitment> found) {
        String id = json.get("savingsPlanId").text();
        String type = json.get("savingsPlanType").text();
        String option = SAVINGS_PLANS.get(type);
        if (option == null) {
            found.skip(id, "A savings plan of the type " + Words.quoted(type) + " covers no GPUs.");
            return;
        }
        ListedValues.requireDollars(json, "currency");
        boolean oneFamily = type.equals("EC2Instance");
        ListedCommitment.builder(id, option, ListedValues.window(json, "start", "end"))
                .hourly(ListedValues.dollars(json.get("commitment")))
                .family(oneFamily ? json.get("ec2InstanceFamily").text() : "")
                .region(oneFamily ? json.get("region").text() : "")
                .payment(payment(json.get("paymentOption")))
                .build()
                .addTo(found, json.get("state"));
    }

    /** A regional one names no region: that is the one in which the command was run. */
    static void reservedInstance(JsonValue json, ParseResult<ListedCommitment> found) {
        String id = json.get("ReservedInstancesId").text();
        if (!json.text("ProductDescription").matches("|Linux/UNIX.*")) {
            found.skip(id, "It is for " + json.text("ProductDescription") + ". Only Linux/UNIX is planned with.");
            return;
        }
        ListedValues.requireDollars(json, "CurrencyCode");
        String option =
                json.get("OfferingClass").text().equals("convertible") ? "aws-convertible-ri" : "aws-standard-ri";
        ListedCommitmentBuilder listed =
                ListedCommitment.builder(id, option, ListedValues.window(json, "Start", "End"));
        listed.rate(rate(json, listed.years()))
                .nodes(ListedValues.count(json.get("InstanceCount")))
                .machine(json.get("InstanceType").text())
                .region(json.find("AvailabilityZone")
                        .map(Ec2Documents::regionOf)
                        .orElse(""))
                .payment(payment(json.get("OfferingType")))
                .build()
                .addTo(found, json.get("State"));
    }

    /** Dollars per node-hour: the upfront price spread over the term, and the hourly charges. Null if not stated. */
    private static @Nullable BigDecimal rate(JsonValue json, int years) {
        BigDecimal upFront = json.optional("FixedPrice", ListedValues::dollars);
        if (upFront == null) {
            return null;
        }
        BigDecimal spread = upFront.divide(Hours.of(CommitmentTerms.lengthOf(years)), 9, RoundingMode.HALF_UP);
        BigDecimal rate = Stream.concat(
                        json.list("RecurringCharges", charge -> charge.get("Amount")).stream(),
                        json.find("UsagePrice").stream())
                .map(ListedValues::dollars)
                .reduce(spread, BigDecimal::add);
        return rate.signum() == 0 ? null : rate;
    }

    static void throughput(JsonValue json, ParseResult<ListedThroughput> found) {
        String name = json.get("provisionedModelName").text();
        String state = json.get("status").text();
        if (state.equals("Failed")) {
            found.skip(name, "It failed, and holds no units.");
        } else if (!state.matches("Creating|InService|Updating")) {
            found.unknownState(name, state);
        } else {
            TokenWay way = switch (json.text("commitmentDuration")) {
                case "" -> TokenWay.NO_TERM;
                case "OneMonth" -> TokenWay.ONE_MONTH;
                case "SixMonths" -> TokenWay.SIX_MONTHS;
                default -> throw json.get("commitmentDuration").problem("Expected OneMonth or SixMonths.");
            };
            String model = json.find("foundationModelArn")
                    .orElseGet(() -> json.get("modelArn"))
                    .text();
            found.add(new ListedThroughput(
                    name,
                    ListedValues.lastPart(model),
                    ListedValues.count(json.get("modelUnits")),
                    way,
                    json.get("creationTime").instant()));
        }
    }
}
