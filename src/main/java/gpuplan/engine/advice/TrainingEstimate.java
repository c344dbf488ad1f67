package gpuplan.engine.advice;

import gpuplan.model.catalog.Accelerator;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * The GPU-hours that a training run is likely to take, downtime included and ablations left out.
 *
 * @param basis the arithmetic, and what in it is assumed
 */
public record TrainingEstimate(double fastest, double likely, double slowest, String basis) {
    private static final double FLOP_PER_PARAMETER_AND_TOKEN = 6;
    private static final double SECONDS_PER_HOUR = 3600;
    private static final double FLOP_PER_TERAFLOP = 1e12;
    /** Assumed: a measured rate comes from a short, healthy run, and a long one can lose this share to restarts and stalls. */
    private static final double LOST_BY_A_LONG_RUN = 0.15;

    /** The share of peak that published runs sustained: the usual figure, and the ends of their range. */
    public record Utilisation(double lowest, double usual, double highest) {
        private static final Utilisation A100 = new Utilisation(0.318, 0.38, 0.435);
        private static final Utilisation H100 = new Utilisation(0.253, 0.30, 0.345);

        /** Accelerators with no published runs of their own take the H100's. */
        public static Utilisation assumedFor(String accelerator) {
            return accelerator.startsWith("A100") ? A100 : H100;
        }

        /** The same spread around the user's own figure. */
        public Utilisation around(double share) {
            return new Utilisation(lowest * share / usual, share, Math.min(1, highest * share / usual));
        }
    }

    /** From the size of the model and its data; empty if the accelerator's peak rate is unknown. */
    public static Optional<TrainingEstimate> fromModel(
            BigDecimal parameters, BigDecimal tokens, Accelerator accelerator, Utilisation utilisation) {
        return Optional.ofNullable(accelerator.peakTeraflops()).map(peak -> {
            double atPeak = FLOP_PER_PARAMETER_AND_TOKEN
                    * parameters.doubleValue()
                    * tokens.doubleValue()
                    / (peak.doubleValue() * FLOP_PER_TERAFLOP * SECONDS_PER_HOUR);
            return new TrainingEstimate(
                    atPeak / utilisation.highest(),
                    atPeak / utilisation.usual(),
                    atPeak / utilisation.lowest(),
                    "6 × " + Words.large(parameters) + " parameters × " + Words.large(tokens) + " tokens ÷ ("
                            + Words.number(peak) + " TFLOP/s × " + percent(utilisation.usual())
                            + " × 3,600 s). The utilisation is assumed, and the range takes it from "
                            + percent(utilisation.lowest()) + " to " + percent(utilisation.highest()) + ".");
        });
    }

    /** From a throughput that the user has measured, in tokens a second for each GPU. */
    public static TrainingEstimate fromThroughput(BigDecimal tokens, BigDecimal tokensPerGpuSecond) {
        double measured = tokens.doubleValue() / tokensPerGpuSecond.doubleValue() / SECONDS_PER_HOUR;
        return new TrainingEstimate(
                measured,
                measured,
                measured / (1 - LOST_BY_A_LONG_RUN),
                Words.large(tokens) + " tokens ÷ (" + Words.number(tokensPerGpuSecond)
                        + " a second × 3,600 s). The slow end assumes that " + percent(LOST_BY_A_LONG_RUN)
                        + " of the time is lost to restarts.");
    }

    /** Whether a workload with so many GPUs could hold even the slow end. */
    public boolean fits(int gpus) {
        return slowest / gpus < Limits.HOURS.doubleValue();
    }

    /** The workload with the likely time as its hours, and the slow end as its worst case. */
    public Workload applyTo(Workload workload) {
        int gpus = workload.gpus();
        return workload.with(copy -> copy.hours(clockHours(likely, gpus)).worstCaseHours(clockHours(slowest, gpus)));
    }

    /** Rounded up to a tenth of an hour: the estimate is no finer. */
    public static BigDecimal clockHours(double gpuHours, int gpus) {
        return BigDecimal.valueOf(gpuHours / gpus).setScale(1, RoundingMode.UP);
    }

    private static String percent(double share) {
        return Words.percent(BigDecimal.valueOf(share));
    }
}
