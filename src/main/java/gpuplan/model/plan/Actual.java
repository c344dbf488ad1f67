package gpuplan.model.plan;

import java.math.BigDecimal;

/**
 * What a run has really done since its start, in clock hours.
 *
 * @param hoursLost those that it held its GPUs for and has nothing to show for
 */
public record Actual(BigDecimal hoursDone, BigDecimal hoursLost) {
    public Actual {
        hoursDone = Require.between("hoursDone", hoursDone, BigDecimal.ZERO, Limits.HOURS);
        hoursLost = Require.between("hoursLost", hoursLost, BigDecimal.ZERO, Limits.HOURS);
    }
}
