package gpuplan.providers.listings;

import gpuplan.formats.BadInputException;
import gpuplan.formats.json.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Names the output of a provider's tool that Import cannot take: what is not JSON, and JSON that has nothing which a plan holds. */
public final class OtherOutput {
    /** The first lines tell which tool printed a text. */
    private static final int CHARACTERS_LOOKED_AT = 8_000;

    private static final String YAML = "\\A\\s*+(?:---\\s++)?(?:- )*+\\w++:\\s(?s:.*?)";
    private static final String GCLOUD_COLUMNS =
            "(?:IN_USE_COUNT|TOTAL_COUNT|PROCUREMENT_STATUS|END_TIMESTAMP|MEMORY_GB|SHARE_TYPE)";
    private static final String AWS_LISTS =
            "(?:CapacityReservations?|CapacityBlock\\w*|TrainingPlan\\w+|ReservedInstances\\w*|SpotPriceHistory|savingsPlans|searchResults|provisionedModelSummaries|Quotas?)";

    private record Form(Pattern pattern, String what, String flag) {
        Form(String regex, String what, String flag) {
            this(Pattern.compile(regex, Pattern.MULTILINE), what, flag);
        }
    }

    private static final List<Form> FORMS = List.of(
            new Form(
                    "(?=" + YAML
                            + ")(?s:.*?)^[ -]*+(?:kind: compute#|(?:creationTimestamp|selfLink|recommendationsPerSpec|quotaId):)",
                    "gcloud's YAML",
                    "--format=json"),
            new Form(
                    "\\A\\s*+(?:NAME [A-Z_ ]*" + GCLOUD_COLUMNS + "|NAME: (?s:.*?)^" + GCLOUD_COLUMNS
                            + ":|NAME {2,}[A-Z_ ]*\\R.* [a-z]+-[a-z]+\\d+-[a-z]\\b)",
                    "gcloud's table",
                    "--format=json"),
            new Form(
                    "\\A\\s*+-++\\s++\\| ++(?:Describe|List|Search|Get|Create|Purchase)[A-Z]\\w++ ++\\|",
                    "the AWS CLI's table",
                    "--output json"),
            new Form(
                    "\\A\\s*+(?=[A-Z]++\\t)(?!QUOTAS?\\t)(?i:" + AWS_LISTS + ")\\t",
                    "the AWS CLI's text",
                    "--output json"),
            new Form("(?=" + YAML + ")(?s:.*?)^[ -]*+" + AWS_LISTS + "(?:Id)?:", "the AWS CLI's YAML", "--output json"),
            new Form("(?=" + YAML + ")(?s:.*?)^[ -]*+provisioningState:", "the Azure CLI's YAML", "--output json"),
            new Form(
                    "\\A\\s*+.*\\b(?:ProvisioningState|ResourceGroup|BillingPlan)\\b.*\\R-++ ++-",
                    "the Azure CLI's table",
                    "--output json"),
            new Form(
                    "\\A(?=.*\\t).*/providers/(?i:microsoft\\.(?:compute|capacity|billingbenefits))/",
                    "the Azure CLI's TSV",
                    "--output json"));

    private static final String QUOTAS =
            "This is about quotas, which are not imported. Enter each limit, in GPUs, under Quotas.";
    private static final String MACHINES =
            "This describes machines or running instances. It has no offer, reservation or price for the plan.";
    private static final String RECEIPT =
            "This is the receipt of a purchase or a cancellation. To record it, import the output of ";

    /** What a record is, by a field that tells it from the others. The first that fits counts. */
    private static final List<Map.Entry<String, String>> RECORDS = List.of(
            Map.entry("Quotas Quota RequestedQuota QuotaCode quotaId quotaConfig currentValue", QUOTAS),
            Map.entry("Reservations Instances InstanceId guestCpus machineType capabilities", MACHINES),
            Map.entry(
                    "ReservedInstancesOfferings ReservedInstancesOfferingId",
                    "These are offers of Reserved Instances. Give the chosen id to the purchase command, and then import the output of aws ec2 describe-reserved-instances."),
            Map.entry(
                    "searchResults planType",
                    "These are offers of savings plans, which have no amount. Give the chosen offeringId to the purchase command, and then import the output of aws savingsplans describe-savings-plans."),
            Map.entry(
                    "pricingCurrencyTotal billingCurrencyTotal",
                    "This is Azure's price for an order that is not placed yet. Once it is, import the output of az reservations list."),
            Map.entry(
                    "CapacityReservationCancellationQuote CapacityReservationCancellationQuotes CapacityReservationCancellationQuoteId",
                    "This is a quote for cancelling a reservation. Enter what it comes to as that reservation's Charge to cancel."),
            Map.entry(
                    "CapacityBlockExtensions CapacityBlockExtensionStatus Return",
                    RECEIPT + "aws ec2 describe-capacity-reservations."),
            Map.entry("TrainingPlanExtensions TrainingPlanArn", RECEIPT + "aws sagemaker list-training-plans."),
            Map.entry("ReservedInstancesId", RECEIPT + "aws ec2 describe-reserved-instances."),
            Map.entry("savingsPlanId", RECEIPT + "aws savingsplans describe-savings-plans."),
            Map.entry("provisionedModelArn", RECEIPT + "aws bedrock list-provisioned-model-throughputs."),
            Map.entry(
                    "CapacityBlockDurationHours UpfrontFee",
                    "This is an offer without its id, which is needed to buy it. Run the command again without --query."));

    private OtherOutput() {}

    /** Throws {@link BadInputException}, with the flag to add, if a text is what a provider's tool prints in another form than JSON. */
    public static void refuseIfNotJson(String name, String text) {
        String beginning = text.substring(0, Math.min(text.length(), CHARACTERS_LOOKED_AT));
        for (Form form : FORMS) {
            if (form.pattern().matcher(beginning).lookingAt()) {
                throw new BadInputException(
                        name,
                        "",
                        "This is " + form.what() + " output. Run the command again with " + form.flag()
                                + ", and import that.");
            }
        }
    }

    /** What a record is that none of the readers takes. */
    static String whatIs(JsonValue json) {
        JsonValue properties =
                json.find("properties").filter(JsonValue::isObject).orElse(json);
        return RECORDS.stream()
                .filter(kind -> Arrays.stream(kind.getKey().split(" "))
                        .anyMatch(field -> json.find(field)
                                .or(() -> properties.find(field))
                                .isPresent()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(
                        "This is not a plan, nor a list of offers, reservations or prices from AWS, GCP or Azure. If a query made it, it must keep the provider's field names.");
    }
}
