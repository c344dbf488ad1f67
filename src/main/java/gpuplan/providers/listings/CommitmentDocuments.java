package gpuplan.providers.listings;

import gpuplan.formats.ProviderNames;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.supply.Payment;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the three clouds' lists of savings plans, reserved instances and committed use discounts. */
final class CommitmentDocuments {
    /** An Azure order, or one reservation or savings plan within it. */
    static final Pattern AZURE_ID = Pattern.compile(
            "(?i).*/(reservation|savingsPlan)Orders/([^/]+)(?:/(?:reservations|savingsPlans)/([^/]+))?/?");

    private static final Map<String, String> AWS_SAVINGS_PLANS = Map.of(
            "Compute",
            "aws-compute-savings-plan",
            "EC2Instance",
            "aws-instance-savings-plan",
            "SageMaker",
            "sagemaker-savings-plan");

    private static final BigDecimal MOST_RESOURCES = BigDecimal.valueOf(Integer.MAX_VALUE);

    private CommitmentDocuments() {}

    /** Null for a state that is not understood. The clouds' words for their states do not clash. */
    private static ListedReservation.@Nullable Hold holdOf(String state) {
        return switch (state) {
            case "active", "queued", "payment-pending", "not yet active", "succeeded", "confirmedbilling" ->
                ListedReservation.Hold.HELD;
            case "creating", "created", "pendingbilling", "pendingresourcehold", "confirmedresourcehold" ->
                ListedReservation.Hold.NOT_YET;
            case "retired", "expired" -> ListedReservation.Hold.ENDED;
            case "returned", "pending-return", "cancelled" -> ListedReservation.Hold.CANCELLED;
            case "payment-failed", "queued-deleted", "failed", "billingfailed" -> ListedReservation.Hold.FAILED;
            default -> null;
        };
    }

    private static void add(
            ParseResult<ListedCommitment> found,
            String id,
            JsonValue stated,
            BiFunction<String, ListedReservation.Hold, ListedCommitment> inState) {
        String state = stated.text().toLowerCase(Locale.ROOT).replace('_', ' ');
        ListedReservation.Hold hold = holdOf(state);
        if (hold == null) {
            found.unknownState(id, state);
        } else {
            found.items().add(inState.apply(state, hold));
        }
    }

    private static Payment awsPayment(JsonValue json) {
        return switch (json.text()) {
            case "No Upfront" -> Payment.MONTHLY;
            case "Partial Upfront" -> Payment.PARTIAL;
            case "All Upfront" -> Payment.UPFRONT;
            default ->
                throw json.problem("Expected No Upfront, Partial Upfront or All Upfront, but found "
                        + Words.quoted(json.text()) + ".");
        };
    }

    /** The nearer of the two terms that are sold. */
    private static int yearsOf(Window term) {
        return term.length().compareTo(CommitmentTerms.lengthOf(2)) < 0 ? 1 : 3;
    }

    private static BigDecimal dollars(JsonValue json) {
        return json.quotedDecimal(BigDecimal.ZERO, Limits.AMOUNT);
    }

    static void awsSavingsPlan(JsonValue json, ParseResult<ListedCommitment> found) {
        String id = json.get("savingsPlanId").text();
        String type = json.get("savingsPlanType").text();
        String option = AWS_SAVINGS_PLANS.get(type);
        if (option == null) {
            found.skip(id, "A savings plan of the type " + Words.quoted(type) + " covers no GPUs.");
            return;
        }
        AwsDocuments.requireDollars(json, "currency");
        Window term = ListedReservation.window(json, "start", "end");
        boolean tied = type.equals("EC2Instance");
        ListedCommitment.Size size = ListedCommitment.Size.ofSpend(
                dollars(json.get("commitment")),
                tied ? json.get("ec2InstanceFamily").text() : "",
                tied ? json.get("region").text() : "");
        add(
                found,
                id,
                json.get("state"),
                (state, hold) -> new ListedCommitment(
                        id,
                        "",
                        option,
                        yearsOf(term),
                        term.start(),
                        term.end(),
                        size,
                        awsPayment(json.get("paymentOption")),
                        state,
                        hold));
    }

    /** A regional one names no region: that is the one in which the command was run. */
    static void awsReservedInstance(JsonValue json, ParseResult<ListedCommitment> found) {
        String id = json.get("ReservedInstancesId").text();
        if (!json.text("ProductDescription").matches("|Linux/UNIX.*")) {
            found.skip(id, "It is for " + json.text("ProductDescription") + ". Only Linux/UNIX is planned with.");
            return;
        }
        AwsDocuments.requireDollars(json, "CurrencyCode");
        Window term = ListedReservation.window(json, "Start", "End");
        int years = yearsOf(term);
        BigDecimal rate = json.optional(
                "FixedPrice",
                upFront -> Stream.concat(
                                json.list("RecurringCharges", charge -> charge.get("Amount")).stream(),
                                json.find("UsagePrice").stream())
                        .map(CommitmentDocuments::dollars)
                        .reduce(
                                dollars(upFront)
                                        .divide(Hours.of(CommitmentTerms.lengthOf(years)), 9, RoundingMode.HALF_UP),
                                BigDecimal::add));
        ListedCommitment.Size size = ListedCommitment.Size.ofNodes(
                ListedReservation.count(json.get("InstanceCount")),
                json.get("InstanceType").text(),
                json.find("AvailabilityZone").map(AwsDocuments::regionOf).orElse(""),
                rate == null || rate.signum() == 0 ? null : rate);
        String option =
                json.get("OfferingClass").text().equals("convertible") ? "aws-convertible-ri" : "aws-standard-ri";
        add(
                found,
                id,
                json.get("State"),
                (state, hold) -> new ListedCommitment(
                        id,
                        "",
                        option,
                        years,
                        term.start(),
                        term.end(),
                        size,
                        awsPayment(json.get("OfferingType")),
                        state,
                        hold));
    }

    static void gcpCommitment(JsonValue json, ParseResult<ListedCommitment> found) {
        String name = json.get("name").text();
        List<JsonValue> resources = json.list("resources", resource -> resource);
        List<String> types = resources.stream()
                .map(resource -> ListedReservation.lastPart(resource.text("acceleratorType")))
                .filter(type -> !type.isEmpty())
                .distinct()
                .toList();
        if (types.isEmpty()) {
            found.skip(name, "It commits to no GPUs.");
            return;
        }
        String family =
                types.size() == 1 ? ProviderNames.gcpFamilyOf(types.get(0)).orElse(null) : null;
        if (family == null) {
            found.fault(
                    name, "The catalog has no machine with " + Words.list(types, "and") + ". Enter its cost by hand.");
            return;
        }
        String machine = json.list("reservations", held -> held).stream()
                .flatMap(held -> held.findIn("specificReservation", "instanceProperties", "machineType").stream())
                .map(type -> ListedReservation.lastPart(type.text()))
                .findFirst()
                .orElse("");
        ListedCommitment.Size size = new ListedCommitment.Size(
                null,
                family,
                machine,
                ListedReservation.lastPart(json.get("region").text()),
                0,
                null,
                amountOf("ACCELERATOR", resources),
                amountOf("VCPU", resources));
        Window term = ListedReservation.window(json, "startTimestamp", "endTimestamp");
        add(
                found,
                name,
                json.get("status"),
                (state, hold) -> new ListedCommitment(
                        name,
                        name,
                        "gcp-committed-use",
                        yearsOf(term),
                        term.start(),
                        term.end(),
                        size,
                        Payment.MONTHLY,
                        state,
                        hold));
    }

    private static int amountOf(String type, List<JsonValue> resources) {
        return resources.stream()
                .filter(resource -> resource.text("type").equals(type))
                .map(resource -> resource.get("amount").quotedDecimal(BigDecimal.ZERO, MOST_RESOURCES))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .min(MOST_RESOURCES)
                .intValue();
    }

    /** An order has no machine, region or hourly amount. The reservations and savings plans within it do, and their ids begin with the order's. */
    static void azure(JsonValue json, ParseResult<ListedCommitment> found) {
        Matcher path = AZURE_ID.matcher(json.text("id"));
        if (!path.matches()) {
            throw json.get("id").problem("This is not the id of a reservation or a savings plan.");
        }
        JsonValue properties = json.find("properties").orElse(json);
        String id = path.group(2) + (path.group(3) == null ? "" : "/" + path.group(3));
        String name = properties.text("displayName");
        if (!properties.text("reservedResourceType").matches("|VirtualMachines")) {
            found.skip(name.isEmpty() ? id : name, "It is not for virtual machines.");
            return;
        }
        boolean reserved = path.group(1).equalsIgnoreCase("reservation");
        Optional<JsonValue> spend = properties.find("commitment");
        spend.ifPresent(amount -> AwsDocuments.requireDollars(amount, "currencyCode"));
        ListedCommitment.Size size = reserved
                ? ListedCommitment.Size.ofNodes(
                        properties
                                .find("quantity")
                                .or(() -> properties.find("originalQuantity"))
                                .map(ListedReservation::count)
                                .orElse(0),
                        json.findIn("sku", "name").map(JsonValue::text).orElse(""),
                        json.find("location").isPresent() ? AzureDocuments.regionOf(json) : "",
                        null)
                : ListedCommitment.Size.ofSpend(
                        spend.map(amount -> dollars(amount.get("amount"))).orElse(null), "", "");
        JsonValue term = properties.get("term");
        if (!term.text().matches("P[13]Y")) {
            throw term.problem("Only terms of 1 and 3 years are planned with.");
        }
        Instant start = properties
                .find("benefitStartTime")
                .or(() -> properties.find("effectiveDateTime"))
                .orElseGet(() -> properties.get("createdDateTime"))
                .instant();
        Instant end = properties
                .find("expiryDateTime")
                .or(() -> properties.find("expiryDate"))
                .map(JsonValue::instant)
                .orElse(null);
        Payment payment = properties.text("billingPlan").matches("Monthly|P1M") ? Payment.MONTHLY : Payment.UPFRONT;
        add(
                found,
                name.isEmpty() ? id : name,
                properties.get("provisioningState"),
                (state, hold) -> new ListedCommitment(
                        id,
                        name,
                        reserved ? "azure-reserved-instance" : "azure-savings-plan",
                        term.text().equals("P1Y") ? 1 : 3,
                        start,
                        end,
                        size,
                        payment,
                        state,
                        hold));
    }
}
