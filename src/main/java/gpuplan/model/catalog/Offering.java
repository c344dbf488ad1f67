package gpuplan.model.catalog;

/** An option, a machine and a region. */
public record Offering(String option, String machine, String region) {
    public String machineLabel() {
        return Machine.labelOf(machine);
    }

    public Offering withOption(String other) {
        return new Offering(other, machine, region);
    }
}
