package gpuplan.engine.risk;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * What a plan's trials came to. Costs are the period's expense, after credits and with shortfalls.
 *
 * @param cost in which work that gets no GPUs costs nothing, as in {@code overBudget}. Show {@code fullCost} first.
 * @param costIfAllRan null if there was no trial in which every placed workload got GPUs. A recurring job is judged by
 *     one occurrence, so any others that got no GPUs count here at their planned price.
 * @param overBudget null without a budget
 * @param workloads those that are placed, each after those that it follows
 * @param deals null for a plan with no credit or spend commitment
 */
public record SimulationResult(
        Evaluation evaluation,
        int trials,
        long seed,
        Spread cost,
        @Nullable Spread costIfAllRan,
        @Nullable Double overBudget,
        double allRan,
        double allOnTime,
        List<WorkloadOutcome> workloads,
        @Nullable Deals deals,
        FullCost fullCost) {
    public static final String UNKNOWN = "Unknown";

    /** What became of credits and spend commitments, over all trials. */
    public record Deals(Spread beforeCredits, Spread credits, Spread shortfall) {}

    /** The costs of some trials, from the least up. */
    public static final class Spread {
        private final double[] sorted;

        Spread(DoubleStream costs) {
            sorted = costs.sorted().toArray();
        }

        Spread plus(double dollars) {
            return new Spread(Arrays.stream(sorted).map(cost -> cost + dollars));
        }

        public Money mean() {
            return money(Arrays.stream(sorted).sum() / sorted.length);
        }

        /** The least cost that this share of the trials stays within. */
        public Money percentile(double share) {
            return money(sorted[Math.max(0, (int) Math.ceil(share * sorted.length) - 1)]);
        }

        public Money p50() {
            return percentile(0.5);
        }

        public Money p90() {
            return percentile(0.9);
        }

        /** The share of the trials that cost over one amount and at most another. */
        public double shareBetween(double from, double to) {
            return (double) Arrays.stream(sorted)
                            .filter(cost -> cost > from && cost <= to)
                            .count()
                    / sorted.length;
        }

        private static Money money(double dollars) {
            return new Money(BigDecimal.valueOf(dollars));
        }
    }

    /**
     * How one workload fared.
     *
     * @param onTime the share of the trials. For a recurring job, that is the chance for any one of its occurrences.
     * @param stepShares the share of the trials that ended on each fallback
     * @param gpuHoursMissed the mean of the GPU-hours that were not done by its deadline; for a pool, of those placed
     * @param error why it cannot run as planned, in which case it is never on time; otherwise ""
     * @param inDoubt whether that error is only a purchase that nobody has confirmed, which leaves its chance unknown
     * @param nextWay what most often finishes the work that its fallbacks leave; "" if none is needed or has a price
     * @param nextWayShare the share of the trials in which the full cost pays for such work
     * @param startsAgain the share of the trials in which a job with no checkpoints loses all that it has done
     */
    public record WorkloadOutcome(
            FallbackChain chain,
            double ran,
            double onTime,
            List<Double> stepShares,
            double gpuHoursMissed,
            String error,
            boolean inDoubt,
            String nextWay,
            double nextWayShare,
            double startsAgain) {
        public String onTimeText() {
            return inDoubt ? UNKNOWN : percent(onTime);
        }

        /** The mean of the GPU-hours that a pool gets by its deadline, with those that it has had; otherwise empty. */
        public Optional<BigDecimal> gpuHoursDone() {
            ResolvedWorkload workload = chain.resolvedWorkload();
            return Optional.ofNullable(workload.stated().gpuHours())
                    .filter(any -> !workload.isFinished())
                    .map(asked -> asked.subtract(workload.gpuHoursLeft())
                            .subtract(BigDecimal.valueOf(gpuHoursMissed))
                            .max(BigDecimal.ZERO)
                            .setScale(0, RoundingMode.HALF_UP));
        }

        /** What the chance of being on time means for this workload, in sentences; "" where it needs no saying. */
        public String note() {
            ResolvedWorkload workload = chain.resolvedWorkload();
            String lacking = Shortfall.of(workload).text();
            List<String> sentences = new ArrayList<>();
            if (workload.stated().repeats() != null && !workload.isFinished()) {
                sentences.add("The chance is for any one occurrence");
            }
            sentences.add(lacking);
            gpuHoursDone()
                    .filter(any -> gpuHoursMissed >= 1)
                    .ifPresent(done -> sentences.add("On average it gets " + Words.number(done)
                            + (lacking.isEmpty()
                                    ? " of its "
                                            + Shortfall.gpuHours(requireNonNull(
                                                    workload.stated().gpuHours()))
                                    : "")));
            return sentences.stream()
                    .filter(sentence -> !sentence.isEmpty())
                    .map(sentence -> sentence + ".")
                    .collect(Collectors.joining(" "));
        }

        public Optional<FallbackStep> likeliestFallback() {
            return chain.steps().stream().filter(step -> shareOf(step) > 0).max(Comparator.comparing(this::shareOf));
        }

        public double shareOf(FallbackStep step) {
            return stepShares.get(step.number() - 1);
        }
    }

    /** Trials play work that has an error as if it were planned well, and mending it may take a request that can be refused. */
    public String allRanText() {
        boolean hasErrors =
                workloads.stream().anyMatch(outcome -> !outcome.error().isEmpty());
        return (hasErrors && allRan > 0 ? "At most " : "") + percent(allRan);
    }

    /** Whether {@link #allOnTime} is 0 only for want of an answer to whether something was bought. */
    public boolean allOnTimeIsUnknown() {
        return allRan > 0
                && workloads.stream().anyMatch(WorkloadOutcome::inDoubt)
                && workloads.stream().allMatch(outcome -> outcome.inDoubt() || outcome.onTime() > 0);
    }

    public String allOnTimeText() {
        return allOnTimeIsUnknown() ? UNKNOWN : percent(allOnTime);
    }

    /** The work that may not get done, or not on time, with the unplaced. */
    public List<WorkAtRisk> atRisk() {
        return WorkAtRisk.allOf(this);
    }

    /** The workloads with no run, which are left out of the trials. */
    public List<Workload> unplaced() {
        return evaluation.schedule().unplaced();
    }

    public Optional<WorkloadOutcome> of(String workloadId) {
        return workloads.stream()
                .filter(outcome -> outcome.chain().workload().id().equals(workloadId))
                .findFirst();
    }

    /** A simulated share as a whole percent. Only a certainty reads 0% or 100%: 0.998 reads ">99%". */
    public static String percent(double share) {
        return share > 0 && share < 0.005
                ? "<1%"
                : share < 1 && share >= 0.995 ? ">99%" : Math.round(100 * share) + "%";
    }

    /** A change in a share, such as "+11 points". */
    public static String points(double change) {
        long points = Math.round(100 * change);
        return (points > 0 ? "+" : "") + points + (Math.abs(points) == 1 ? " point" : " points");
    }
}
