package gpuplan.engine.commit;

import gpuplan.engine.billing.Cover;
import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.billing.Usage;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A stretch of the future in which the same commitments are in force, and a sample of the plan's use stands for the demand.
 *
 * @param cover those commitments applied to the sample
 */
public record Era(Window window, Window sample, Cover cover) {

    /** Cuts a horizon wherever one of the plan's commitments starts or ends. */
    public static List<Era> over(
            Window horizon, Window sample, List<Discount> discounts, List<Usage> usages, Prices prices) {
        List<Instant> cuts = Stream.concat(
                        Stream.of(horizon.start(), horizon.end()),
                        discounts.stream()
                                .map(discount -> discount.commitment().term())
                                .flatMap(term -> Stream.of(term.start(), term.end()))
                                .filter(horizon::contains))
                .distinct()
                .sorted()
                .toList();
        return IntStream.range(1, cuts.size())
                .mapToObj(index -> new Era(
                        new Window(cuts.get(index - 1), cuts.get(index)),
                        sample,
                        Cover.within(
                                sample,
                                discounts.stream()
                                        .filter(discount ->
                                                discount.commitment().term().contains(cuts.get(index - 1)))
                                        .toList(),
                                usages,
                                prices)))
                .toList();
    }

    /** Whether a sample stands for it. Otherwise it holds the planned hours themselves. */
    boolean isProjected() {
        return !window.equals(sample);
    }

    /** What an amount over the sample comes to over as much of this era as lies in {@code part}. */
    public BigDecimal scaled(BigDecimal inSample, Window part) {
        return inSample.multiply(Hours.seconds(window.intersect(part).length()))
                .divide(Hours.seconds(sample.length()), MathContext.DECIMAL128);
    }
}
