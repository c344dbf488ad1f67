package gpuplan.providers.aws;

import static gpuplan.providers.bills.RowCharges.firstOf;

import gpuplan.formats.bills.Columns;
import gpuplan.formats.bills.FocusRules;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillChargeBuilder;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.HostedModel;
import gpuplan.model.catalog.Machine;
import gpuplan.providers.bills.RowCharges;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a row of any AWS bill is for, from its usage type, such as {@code USE2-BoxUsage:p5.48xlarge}. */
final class AwsCharges implements FocusRules {
    static final String PROVIDER = "aws";
    static final String BLOCK = "aws-capacity-block";

    private static final String FAMILY = "(?:p|gr?|inf|trn|dl)\\d[a-z0-9-]{0,12}";

    /** Group 1 is the family of an instance type, and group 2 that of an UltraServer. */
    private static final Pattern MACHINE =
            Pattern.compile("\\b(" + FAMILY + ")\\.(?:\\d*xlarge|large|metal)|\\bu-(p6e-gb\\d+)x\\d+");

    /** A savings plan or a Dedicated Host is for a family, and names no size. */
    private static final Pattern FAMILY_ONLY = Pattern.compile("(?:EC2SP|HostUsage):(" + FAMILY + ")");

    /** Other usage types that name a machine, such as {@code EBSOptimized}, repeat the hours of these. */
    private static final Pattern MACHINE_HOURS =
            Pattern.compile("(BoxUsage|SpotUsage|DedicatedUsage|HeavyUsage|UnusedBox|UnusedDed):|[:-]ml\\.");

    /** These count every hour of a capacity reservation, which its used and unused rows count again. */
    private static final Pattern ALL_RESERVED_HOURS =
            Pattern.compile("(^|-)(Reservation|DedicatedRes):|per (Dedicated )?Reservation");

    private static final Pattern UNUSED = Pattern.compile("Unused(Box:|Ded:| Reservation)");
    private static final Pattern PREPAID = Pattern.compile("CapacityBlockFee|TrainingPlanUpfrontFee");
    private static final Pattern RESERVATION =
            Pattern.compile("(?:^|capacity-reservation/)(cr-[^/]+)|training-plan/([^/]+)");
    private static final Pattern TOKENS = Pattern.compile(
            "(?:[A-Z]{2,4}\\d?-)?(.+?)-(?:(?:cache-\\w+-)?(?:input|output)-token|ProvisionedThroughput).*");
    private static final String MARKETPLACE_MODEL = " (Amazon Bedrock Edition)";

    /** The codes with which usage types start, each followed by its region. */
    private static final List<String> REGIONS = List.of(("USE1 us-east-1 USE2 us-east-2 USW1 us-west-1 USW2 us-west-2"
                    + " CAN1 ca-central-1 SAE1 sa-east-1 EU eu-west-1 EUW2 eu-west-2 EUW3 eu-west-3 EUC1 eu-central-1"
                    + " EUN1 eu-north-1 EUS2 eu-south-2 MEC1 me-central-1 APN1 ap-northeast-1 APN2 ap-northeast-2"
                    + " APN3 ap-northeast-3 APS1 ap-southeast-1 APS2 ap-southeast-2 APS3 ap-south-1"
                    + " APS4 ap-southeast-3 APS5 ap-south-2 APS6 ap-southeast-4")
            .split(" "));

    /**
     * What a file says of a row, beyond its charge. Each is "" where it does not say.
     *
     * @param words other text that may name the machine, or say "Spot", for a file with no usage type
     */
    record Usage(String type, String operation, String words) {}

    @Override
    public List<String> columns() {
        return List.of("x_UsageType", "SkuMeter", "x_Operation", "PricingCategory", "SkuPriceDetails");
    }

    @Override
    public String account(String stated) {
        return accountOf(stated);
    }

    /** A spreadsheet drops the leading zeros of an account's 12 digits, and its bill would count beside the real one. */
    static String accountOf(String stated) {
        return stated.matches("\\d{8,11}") ? "0".repeat(12 - stated.length()) + stated : stated;
    }

    @Override
    public Described describe(BillCharge charge, UnaryOperator<String> cell, Catalog catalog) {
        String spot = cell.apply("PricingCategory").equals("Dynamic") ? "Spot " : "";
        // Before FOCUS 1.1, a Capacity Block has no column of its own, and comes as a commitment.
        String block = reservationIn(charge.commitmentId());
        return describe(
                block.isEmpty()
                        ? charge
                        : charge.with(copy -> copy.reservationId(block).commitmentId("")),
                new Usage(
                        firstOf(cell.apply("x_UsageType"), cell.apply("SkuMeter")),
                        cell.apply("x_Operation"),
                        spot + charge.description() + " " + cell.apply("SkuPriceDetails")),
                catalog);
    }

    /** The id of the capacity reservation, or the name of the training plan, that an ARN is for; else "". */
    static String reservationIn(String arn) {
        if (!arn.contains("cr-") && !arn.contains("training-plan/")) {
            return "";
        }
        Matcher id = RESERVATION.matcher(arn);
        return !id.find() ? "" : id.group(1) != null ? id.group(1) : id.group(2);
    }

    /** Adds the machine, region and option, and tells a prepaid fee and idle hours from other usage. */
    static Described describe(BillCharge stated, Usage usage, Catalog catalog) {
        Kind kind = kindOf(stated.kind(), firstOf(usage.type(), stated.description()));
        if (kind == Kind.TAX) {
            return RowCharges.withoutHours(stated);
        }
        BillChargeBuilder charge = BillChargeBuilder.builder(stated).kind(kind);
        if (stated.service().contains("Bedrock") || usage.type().contains("TokenCount")) {
            return RowCharges.withoutHours(charge.machine(modelOf(stated.service(), usage.type(), catalog))
                    .region(regionOf(stated, usage, catalog))
                    .option(bedrockOption(usage.type()))
                    .build());
        }
        Matcher named = MACHINE.matcher(usage.type().contains(":") ? usage.type() : usage.type() + " " + usage.words());
        Matcher familyOnly = FAMILY_ONLY.matcher(usage.type());
        String name = named.find() ? named.group() : "";
        String family = !name.isEmpty()
                ? named.group(named.group(1) != null ? 1 : 2)
                : familyOnly.find() ? familyOnly.group(1) : "";
        if (family.isEmpty()) {
            return RowCharges.withoutHours(charge.build());
        }
        List<Machine> ofFamily = RowCharges.machinesOf(PROVIDER, catalog).stream()
                .filter(machine -> machine.family().equals(family))
                .toList();
        // The catalog has an UltraServer as one machine, and a row for one of its instances does not say which.
        boolean partOfUltraServer = name.startsWith("p6e-gb");
        Optional<Integer> gpus = partOfUltraServer
                ? Optional.of(AwsNames.GPUS_PER_ULTRASERVER_INSTANCE)
                : ofFamily.stream()
                        .filter(machine -> machine.name().equals(name))
                        .map(Machine::gpus)
                        .findAny();
        charge.onAccelerator(true)
                .machine(partOfUltraServer ? "" : name)
                .accelerator(ofFamily.isEmpty() ? "" : ofFamily.get(0).accelerator())
                .region(regionOf(stated, usage, catalog))
                .option(firstOf(stated.option(), optionOf(stated, usage)));
        boolean hasHours = RowCharges.paysForHours(kind) && countsHours(stated, usage);
        return new Described(
                charge.build(), hasHours ? gpus.map(BigDecimal::valueOf).orElse(null) : null);
    }

    private static Kind kindOf(Kind stated, String usageType) {
        if (stated == Kind.CREDIT || stated == Kind.TAX) {
            return stated;
        }
        if (PREPAID.matcher(usageType).find()) {
            return Kind.PREPAID_FEE;
        }
        return stated == Kind.USAGE && UNUSED.matcher(usageType).find() ? Kind.UNUSED : stated;
    }

    private static boolean countsHours(BillCharge stated, Usage usage) {
        boolean typeTells = usage.type().contains(":") || usage.type().contains("ml.");
        return typeTells
                ? MACHINE_HOURS.matcher(usage.type()).find()
                : stated.unit().matches("(?i)h(ou)?rs?")
                        && !ALL_RESERVED_HOURS.matcher(stated.description()).find()
                        && !stated.description().contains("Mbps");
    }

    private static String optionOf(BillCharge stated, Usage usage) {
        String type = usage.type();
        boolean spot = firstOf(type, usage.words()).contains("Spot");
        if (type.contains("TrainingPlan") || type.contains("Cluster-Reserved")) {
            return "sagemaker-training-plan";
        }
        if (type.contains("ml.") || stated.service().contains("SageMaker")) {
            return spot
                    ? "sagemaker-spot"
                    : stated.reservationId().isEmpty() ? "sagemaker-on-demand" : "sagemaker-training-plan";
        }
        if (type.contains("CapacityBlock") || usage.operation().contains(":CB")) {
            return BLOCK;
        }
        if (spot) {
            return "aws-spot";
        }
        if (!RowCharges.paysForHours(stated.kind())) {
            return "";
        }
        String words = firstOf(type, stated.description());
        boolean reserved = !stated.reservationId().isEmpty()
                || UNUSED.matcher(words).find()
                || ALL_RESERVED_HOURS.matcher(words).find();
        return reserved ? "aws-capacity-reservation" : "aws-on-demand";
    }

    private static String bedrockOption(String usageType) {
        String type = Columns.plain(usageType);
        return type.contains("provisioned")
                ? "bedrock-provisioned"
                : type.contains("batch") ? "bedrock-batch" : type.contains("token") ? "bedrock-on-demand" : "";
    }

    /** As the catalog spells it, if it has the model. */
    private static String modelOf(String service, String usageType, Catalog catalog) {
        Matcher tokens = TOKENS.matcher(usageType);
        String stated = service.endsWith(MARKETPLACE_MODEL)
                ? service.replace(MARKETPLACE_MODEL, "")
                : tokens.matches() ? tokens.group(1) : "";
        String plain = Columns.plain(stated);
        return catalog.longTerm().models().stream()
                .map(HostedModel::name)
                .filter(name -> plain.contains(Columns.plain(name)))
                .max(Comparator.comparing(String::length))
                .orElse(stated);
    }

    private static String regionOf(BillCharge stated, Usage usage, Catalog catalog) {
        if (!stated.region().isEmpty()) {
            // The catalog names a Local Zone with its letter, which a bill leaves out.
            String localZone = stated.region() + "a";
            return catalog.geography(localZone).isPresent() ? localZone : stated.region();
        }
        String code = usage.type().split("[-:]", 2)[0];
        int index = REGIONS.indexOf(code);
        if (index >= 0 && index % 2 == 0) {
            return REGIONS.get(index + 1);
        }
        // Only us-east-1 has usage types with no code.
        return usage.type().matches("[A-Z][a-z]\\w+:.*") ? "us-east-1" : "";
    }
}
