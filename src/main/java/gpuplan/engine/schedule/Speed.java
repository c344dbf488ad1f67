package gpuplan.engine.schedule;

import gpuplan.model.catalog.Accelerator;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Ratios;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Optional;

/**
 * How fast a workload goes on an accelerator, relative to the one it was sized for.
 *
 * @param basis where the figure comes from; "" if it is 1 by definition
 */
public record Speed(BigDecimal factor, String basis) {
    public static final Speed SAME = new Speed(BigDecimal.ONE, "");

    /** Coarser than the factor, so that dividing by a recurring ratio such as 1/0.44 comes out even. */
    private static final MathContext QUOTIENT = new MathContext(24);

    /** Empty where neither the workload nor the catalog knows. */
    public static Optional<Speed> of(Workload workload, String accelerator, Catalog catalog) {
        if (!workload.requirement().isAmountOfWork() || workload.accelerator().equals(accelerator)) {
            return Optional.of(SAME);
        }
        BigDecimal own = workload.speeds().get(accelerator);
        if (own != null) {
            return Optional.of(new Speed(own, "your figure"));
        }
        Accelerator from = catalog.accelerator(workload.accelerator()).orElse(null);
        Accelerator to = catalog.accelerator(accelerator).orElse(null);
        if (from == null || to == null || from.speedVsH100() == null || to.speedVsH100() == null) {
            return Optional.empty();
        }
        String basis = from.name().equals("H100")
                ? basisOf(to)
                : to.name().equals("H100") ? basisOf(from) : basisOf(from) + "; " + basisOf(to);
        return Optional.of(new Speed(Ratios.of(to.speedVsH100(), from.speedVsH100()), basis));
    }

    private static String basisOf(Accelerator chip) {
        return chip.name() + ": " + chip.speedBasis();
    }

    /** The clock time that so much work takes. */
    public Duration timeFor(Duration work) {
        return factor.compareTo(BigDecimal.ONE) == 0
                ? work
                : Hours.ofSeconds(Hours.seconds(work).divide(factor, QUOTIENT));
    }

    /** The work that gets done in so much clock time. */
    public Duration workIn(Duration time) {
        return factor.compareTo(BigDecimal.ONE) == 0
                ? time
                : Hours.ofSeconds(Hours.seconds(time).multiply(factor, QUOTIENT));
    }
}
