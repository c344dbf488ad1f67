package gpuplan.engine.billing;

import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.money.Price;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.supply.Term;
import org.jspecify.annotations.Nullable;

/**
 * One kind of use, as a commitment sees it.
 *
 * @param offering the machine and region; the option is "" for other usage
 * @param price per unit-hour without a commitment; null if that is unknown
 * @param usage the entry of other usage that is metered; null for the plan's GPUs
 */
public record Meter(
        Offering offering,
        String family,
        @Nullable Price price,
        @Nullable OtherUsage usage) {

    public static Meter of(Offering offering, Machine machine, @Nullable Price price) {
        return new Meter(offering, machine.family(), price, null);
    }

    static Meter of(OtherUsage usage, @Nullable Price price) {
        return new Meter(
                new Offering("", usage.machine(), usage.region()),
                usage.machine().replaceFirst("\\..*", ""),
                price,
                usage);
    }

    /** Whether a commitment on these terms could cover this use, if bought for the right machines and region. */
    public boolean isOpenTo(CommitmentTerms terms) {
        return usage == null
                ? terms.covers().contains(offering.option())
                : terms.services().contains(usage.service()) && (countsNodes() || !terms.countsNodes());
    }

    /** Whether its unit is a machine, which a rate per node-hour can price. */
    public boolean countsNodes() {
        return usage == null || usage.countsInstances();
    }

    /** What the price lists call its rate under a commitment. */
    public RateKey rateKey(Term term) {
        return new RateKey(offering.withOption(term.option()), term.years());
    }

    /** Such as "p5.48xlarge in us-east-1". */
    public String title() {
        return usage == null ? offering.machineInRegion() : usage.title();
    }

    String unit() {
        return usage == null ? "node-hours" : usage.unitName();
    }
}
