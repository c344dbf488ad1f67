package gpuplan.model.demand;

import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.Instant;

/**
 * What a run had really done by some moment, in clock hours.
 *
 * @param hoursLost those that it held its GPUs for and has nothing to show for
 */
public record RecordedProgress(Instant recordedAt, BigDecimal hoursDone, BigDecimal hoursLost) {
    public RecordedProgress {
        Require.time("recordedAt", recordedAt);
        hoursDone = Require.between("hoursDone", hoursDone, BigDecimal.ZERO, Limits.HOURS);
        hoursLost = Require.between("hoursLost", hoursLost, BigDecimal.ZERO, Limits.HOURS);
    }
}
