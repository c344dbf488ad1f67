package gpuplan.model.catalog;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What has been measured about spot capacity. Most offerings have no observation. */
public record SpotObservations(List<Interruptions> interruptions, List<Obtainability> obtainability) {
    /** The share of instances that the provider reclaimed in a month, as the band that it published, such as {@code 5-10%}. */
    public record Interruptions(String machine, String region, String monthlyBand, LocalDate asOf) {}

    /**
     * How often a request for so many one-GPU machines was filled in a zone. It measures launching, not surviving.
     *
     * @param shareOfTime from 0 to 1
     * @param meanSpellHours how long it could be filled at a stretch; null if that was not recorded
     */
    public record Obtainability(
            String option,
            String accelerator,
            String zone,
            int vms,
            BigDecimal shareOfTime,
            @Nullable BigDecimal meanSpellHours,
            LocalDate from,
            LocalDate to) {}

    public Optional<Interruptions> interruptionsOf(Offering offering) {
        return interruptions.stream()
                .filter(seen -> seen.machine().equals(offering.machine())
                        && seen.region().equals(offering.region()))
                .findFirst();
    }

    /** For each of the region's zones, the smallest request tried that covers {@code gpus}, or else the largest tried. */
    public List<Obtainability> obtainabilityOf(Offering offering, String accelerator, int gpus) {
        List<Obtainability> inRegion = obtainability.stream()
                .filter(seen -> seen.option().equals(offering.option())
                        && seen.accelerator().equals(accelerator)
                        && seen.zone().startsWith(offering.region() + "-"))
                .toList();
        int size = inRegion.stream()
                .mapToInt(Obtainability::vms)
                .filter(vms -> vms >= gpus)
                .min()
                .orElse(inRegion.stream().mapToInt(Obtainability::vms).max().orElse(0));
        return inRegion.stream().filter(seen -> seen.vms() == size).toList();
    }
}
