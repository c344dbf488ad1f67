package gpuplan.formats;

import java.util.Map;
import java.util.Optional;

/** Names that are written into booking commands, and read back from providers' lists. */
public final class ProviderNames {
    /** What the name of every resource that the commands create begins with. */
    public static final String PREFIX = "gpuplan-";

    /** Google's accelerator type for each of its machine families. */
    private static final Map<String, String> GCP_ACCELERATORS = Map.ofEntries(
            Map.entry("a4-highgpu", "nvidia-b200"),
            Map.entry("a3-ultragpu", "nvidia-h200-141gb"),
            Map.entry("a3-megagpu", "nvidia-h100-mega-80gb"),
            Map.entry("a3-highgpu", "nvidia-h100-80gb"),
            Map.entry("a2-ultragpu", "nvidia-a100-80gb"),
            Map.entry("a2-highgpu", "nvidia-tesla-a100"),
            Map.entry("g2-standard", "nvidia-l4"));

    private ProviderNames() {}

    public static Optional<String> gcpAcceleratorOf(String family) {
        return Optional.ofNullable(GCP_ACCELERATORS.get(family));
    }

    public static Optional<String> gcpFamilyOf(String accelerator) {
        return GCP_ACCELERATORS.entrySet().stream()
                .filter(entry -> entry.getValue().equals(accelerator))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
