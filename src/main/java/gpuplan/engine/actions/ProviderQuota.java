package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.catalog.Machine;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A quota as its provider names and counts it. Plans count all quotas in GPUs.
 *
 * @param service the provider's id for the service that keeps it
 * @param code the provider's code for it, or "" where none is published
 * @param organizationCode the code of a second quota, which all the accounts of an organization share, or ""
 */
public record ProviderQuota(
        Provider provider,
        String region,
        String name,
        Unit unit,
        String service,
        String code,
        String organizationCode) {

    /** The quota that an order draws on, where the provider publishes no code for it. */
    public static ProviderQuota named(Order order, String name, Unit unit, String service) {
        return new ProviderQuota(order.provider(), order.region(), name, unit, service, "", "");
    }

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
}
