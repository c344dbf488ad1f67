package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.catalog.Machine;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A quota as its provider names and counts it. Plans count all quotas in GPUs.
 *
 * @param service the provider's id for the service that keeps it
 * @param code AWS's code for it, or "" where none is published
 * @param organizationCode AWS's code for a second quota, which all the accounts of an organization share, or ""
 */
public record ProviderQuota(
        Provider provider,
        String region,
        String name,
        Unit unit,
        String service,
        String code,
        String organizationCode) {
    private static final Map<String, String> AWS_ON_DEMAND =
            Map.of("P", "L-417A185B", "G and VT", "L-DB2E81BA", "Trn", "L-2C3B7624");
    private static final Map<String, String> AWS_SPOT =
            Map.of("P", "L-7212CCBC", "P5", "L-C4BD4855", "G and VT", "L-3819A6DF", "Trn", "L-6B0D517C");
    private static final Map<String, BlockCodes> AWS_BLOCKS = Map.of(
            "p5",
            new BlockCodes("L-DA6814F2", "L-8131B2C6"),
            "p5e",
            new BlockCodes("L-C45F30BC", "L-AD1D1866"),
            "p5en",
            new BlockCodes("L-4F9BB70B", "L-7EA86503"),
            "p4d",
            new BlockCodes("L-2C8F52B3", "L-B67430DE"),
            "trn1",
            new BlockCodes("L-2E30FD7D", "L-C4947F9A"),
            "trn2",
            new BlockCodes("L-64569A79", "L-24E8B4C0"));

    private record BlockCodes(String account, String organization) {}

    /** What a quota counts. */
    public enum Unit {
        VCPUS("vCPU"),
        INSTANCES("instance"),
        GPUS("GPU");

        private final String noun;

        Unit(String noun) {
            this.noun = noun;
        }

        public String count(long amount) {
            return Words.count(amount, noun);
        }

        /** Null where the provider does not state it. */
        @Nullable
        Integer perNode(Machine machine) {
            return switch (this) {
                case VCPUS -> machine.vcpus();
                case INSTANCES -> Integer.valueOf(1);
                case GPUS -> Integer.valueOf(machine.gpus());
            };
        }
    }

    static ProviderQuota of(Order order, Machine machine) {
        BuyingOption option = order.option();
        String region = order.offering().region();
        boolean spot = option.quotaPool().endsWith("-spot");
        if (option.provider().is("gcp")) {
            // Vertex AI has quotas of its own, except in a reservation, which draws on Compute Engine's.
            boolean vertex =
                    order.runsOn(Platform.VERTEX) && !option.purchaseModel().reserves();
            String use = !vertex ? "" : order.isServing() ? " for Vertex AI serving" : " for Vertex AI training";
            return new ProviderQuota(
                    option.provider(),
                    region,
                    (spot ? "preemptible " : "") + machine.accelerator() + use,
                    Unit.GPUS,
                    vertex ? "aiplatform.googleapis.com" : "compute.googleapis.com",
                    "",
                    "");
        }
        if (option.provider().is("azure")) {
            return new ProviderQuota(
                    option.provider(),
                    region,
                    spot ? "Spot" : machine.family() + " family",
                    Unit.VCPUS,
                    "Microsoft.Compute",
                    "",
                    "");
        }
        if (option.platforms().contains(Platform.SAGEMAKER)) {
            String use = option.purchaseModel().hasFixedDates()
                    ? " training plan"
                    : spot ? " spot training" : order.isServing() ? " endpoint" : "";
            return new ProviderQuota(
                    option.provider(), region, "ml." + machine.name() + use, Unit.INSTANCES, "sagemaker", "", "");
        }
        if (option.prepaid()) {
            BlockCodes codes = AWS_BLOCKS.getOrDefault(machine.family(), new BlockCodes("", ""));
            return new ProviderQuota(
                    option.provider(),
                    region,
                    Words.capitalized(machine.family()).replace(' ', '-') + " Capacity Blocks",
                    Unit.VCPUS,
                    "ec2",
                    codes.account(),
                    codes.organization());
        }
        String group = ec2Group(machine.family(), spot);
        return new ProviderQuota(
                option.provider(),
                region,
                (spot ? "Spot " : "On-Demand ") + group,
                Unit.VCPUS,
                "ec2",
                (spot ? AWS_SPOT : AWS_ON_DEMAND).getOrDefault(group, ""),
                "");
    }

    /** On demand, all P families share a quota. On spot, "P" covers only P2 to P4. */
    private static String ec2Group(String family, boolean spot) {
        if (family.startsWith("p")) {
            return spot && !family.matches("p[234].*") ? "P5" : "P";
        }
        return family.startsWith("g") ? "G and VT" : family.startsWith("trn") ? "Trn" : family;
    }

    /** AWS does not say which spot quota covers P5e, P5en and P6. Counting them with P5 can only ask for too much. */
    boolean isOnlyAssumedToCover(Machine machine) {
        return code.equals(AWS_SPOT.get("P5")) && !machine.family().equals("p5");
    }
}
