package gpuplan.engine.actions;

import gpuplan.model.catalog.Machine;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A quota as its provider names and counts it. Plans count all quotas in GPUs.
 *
 * @param code AWS's code for it, or "" where none is published
 */
public record ProviderQuota(Cloud cloud, String region, String name, Unit unit, String code) {
    private static final Map<String, String> AWS_ON_DEMAND =
            Map.of("P", "L-417A185B", "G and VT", "L-DB2E81BA", "Trn", "L-2C3B7624");
    private static final Map<String, String> AWS_SPOT =
            Map.of("P", "L-7212CCBC", "G and VT", "L-3819A6DF", "Trn", "L-6B0D517C");
    private static final Map<String, String> AWS_BLOCKS = Map.of(
            "p5",
            "L-DA6814F2",
            "p5e",
            "L-C45F30BC",
            "p5en",
            "L-4F9BB70B",
            "p4d",
            "L-2C8F52B3",
            "trn1",
            "L-2E30FD7D",
            "trn2",
            "L-64569A79");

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

    static ProviderQuota of(BuyingOption option, Machine machine, String region) {
        Cloud cloud = option.cloud();
        boolean spot = option.quotaPool().endsWith("-spot");
        if (cloud == Cloud.GCP) {
            return new ProviderQuota(
                    cloud, region, (spot ? "preemptible " : "") + machine.accelerator(), Unit.GPUS, "");
        }
        if (cloud == Cloud.AZURE) {
            return new ProviderQuota(cloud, region, spot ? "Spot" : machine.family() + " family", Unit.VCPUS, "");
        }
        if (option.platforms().contains(Platform.SAGEMAKER)) {
            return new ProviderQuota(
                    cloud,
                    region,
                    "ml." + machine.name()
                            + (option.way() == Way.DATED ? " training plan" : spot ? " spot training" : ""),
                    Unit.INSTANCES,
                    "");
        }
        if (option.prepaid()) {
            return new ProviderQuota(
                    cloud,
                    region,
                    Words.capitalized(machine.family()).replace(' ', '-') + " Capacity Blocks",
                    Unit.VCPUS,
                    AWS_BLOCKS.getOrDefault(machine.family(), ""));
        }
        String group = machine.family().startsWith("p")
                ? "P"
                : machine.family().startsWith("g")
                        ? "G and VT"
                        : machine.family().startsWith("trn") ? "Trn" : machine.family();
        return new ProviderQuota(
                cloud,
                region,
                (spot ? "Spot " : "On-Demand ") + group,
                Unit.VCPUS,
                (spot ? AWS_SPOT : AWS_ON_DEMAND).getOrDefault(group, ""));
    }
}
