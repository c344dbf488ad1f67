package gpuplan.model.catalog;

/** An option, a machine and a region. */
public record Offering(String option, String machine, String region) {
    public Offering withOption(String other) {
        return new Offering(other, machine, region);
    }
}
