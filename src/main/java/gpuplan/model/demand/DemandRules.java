package gpuplan.model.demand;

import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which of a {@link Workload}'s fields go together, for the kinds of demand that have fields of their own. */
final class DemandRules {
    private DemandRules() {}

    /** Returns the GPU-hours without trailing zeros. */
    static @Nullable BigDecimal pool(
            @Nullable BigDecimal gpuHours,
            @Nullable Integer minGpus,
            int gpus,
            boolean standing,
            @Nullable BigDecimal hours,
            @Nullable BigDecimal worstCaseHours,
            Collection<BigDecimal> speeds) {
        if (gpuHours == null) {
            Require.that(minGpus == null, "minGpus", "Only a pool, which has GPU-hours, has a fewest number of GPUs.");
            Require.that(!standing, "standing", "Only a pool, which has GPU-hours, can be standing.");
            return null;
        }
        Require.that(hours == null, "gpuHours", "Give hours for a job or GPU-hours for a pool, but not both.");
        Require.that(worstCaseHours == null, "worstCaseHours", "A pool has GPU-hours, and no worst case in hours.");
        Require.that(gpuHours.signum() > 0, "gpuHours", "GPU-hours must be above 0.");
        Require.count("minGpus", minGpus, 1, Limits.GPUS);
        Require.that(minGpus == null || minGpus <= gpus, "minGpus", "A pool's fewest GPUs cannot be above its most.");
        BigDecimal slowest = speeds.stream().reduce(BigDecimal.ONE, BigDecimal::min);
        Require.that(
                gpuHours.compareTo(Limits.HOURS.multiply(slowest).multiply(BigDecimal.valueOf(gpus))) <= 0,
                "gpuHours",
                "On all of its GPUs the pool would last more than the limit of 10 years.");
        return Require.upTo("gpuHours", gpuHours, Limits.AMOUNT);
    }

    /** {@code spansItsDates} is whether the workload has neither hours nor GPU-hours. */
    static List<RampStep> ramp(List<RampStep> steps, boolean spansItsDates) {
        Require.that(
                steps.isEmpty() || spansItsDates,
                "ramp",
                "Only serving or development that spans its dates, with no hours, has a ramp.");
        Require.that(steps.size() <= Limits.RAMP_STEPS, "ramp", "A ramp has at most " + Limits.RAMP_STEPS + " steps.");
        for (int index = 1; index < steps.size(); index++) {
            Require.that(
                    steps.get(index)
                            .from()
                            .start(ZoneOffset.UTC)
                            .isAfter(steps.get(index - 1).from().start(ZoneOffset.UTC)),
                    "ramp[" + index + "].from",
                    "Each step must come after the one before it.");
        }
        return List.copyOf(steps);
    }

    static void onlySeriesCountOccurrences(List<Run> runs, boolean repeats) {
        for (int index = 0; index < runs.size() && !repeats; index++) {
            if (runs.get(index).occurrences() != null) {
                throw new InvalidValueException(
                        "runs[" + index + "].occurrences", "Only a job that repeats has occurrences.");
            }
        }
    }
}
