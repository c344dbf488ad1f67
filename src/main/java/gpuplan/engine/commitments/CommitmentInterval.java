package gpuplan.engine.commitments;

import gpuplan.engine.billing.CommitmentAllocation;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.pricing.Prices;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A stretch of the future in which the same commitments are in force, and a sample of the plan's use stands for the demand.
 *
 * @param allocation those commitments applied to the sample
 */
public record CommitmentInterval(Window window, Window sample, CommitmentAllocation allocation) {

    /** Cuts a horizon wherever one of the plan's commitments starts or ends. */
    public static List<CommitmentInterval> over(
            Window horizon, Window sample, List<ResolvedCommitment> commitments, List<Usage> usages, Prices prices) {
        List<Instant> cuts = Stream.concat(
                        Stream.of(horizon.start(), horizon.end()),
                        commitments.stream()
                                .map(commitment -> commitment.stated().term())
                                .flatMap(term -> Stream.of(term.start(), term.end()))
                                .filter(horizon::contains))
                .distinct()
                .sorted()
                .toList();
        List<CommitmentInterval> intervals = new ArrayList<>();
        for (Window window : Window.cutAt(cuts)) {
            List<ResolvedCommitment> inForce = commitments.stream()
                    .filter(commitment -> commitment.stated().term().contains(window.start()))
                    .toList();
            intervals.add(new CommitmentInterval(
                    window, sample, CommitmentAllocation.within(sample, inForce, usages, prices)));
        }
        return intervals;
    }

    /** Whether a sample stands for the interval. Otherwise the interval holds the planned hours themselves. */
    boolean isProjected() {
        return !window.equals(sample);
    }

    /** Scales an amount from the sample's length to that of the interval's overlap with {@code part}. */
    public BigDecimal scaled(BigDecimal inSample, Window part) {
        return inSample.multiply(Hours.seconds(window.intersect(part).length()))
                .divide(Hours.seconds(sample.length()), MathContext.DECIMAL128);
    }
}
