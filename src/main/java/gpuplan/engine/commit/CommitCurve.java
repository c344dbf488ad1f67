package gpuplan.engine.commit;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Cover;
import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.Precedence;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Commitment;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some demand would cost under each size of one commitment. The plan's uncovered use, from the commitment's start to the period's end, is taken
 * to repeat for as long as the user expects it to last.
 *
 * <p>In any hour each further dollar or node of commitment avoids a known amount, until that hour's use runs out. So cost is a broken line in the
 * size, and its lowest point is at one of the corners.
 */
public final class CommitCurve {
    private static final MathContext PRECISE = MathContext.DECIMAL128;

    /** AWS takes an hourly amount to five decimals. */
    private static final int DECIMALS_OF_AN_HOURLY_AMOUNT = 5;

    private final Discount discount;
    private final Window sample;
    private final Window period;
    private final int months;
    private final Duration lasts;
    private final List<Meter> unpriced = new ArrayList<>();
    private final List<Price> pricesUsed = new ArrayList<>();
    private final NavigableMap<BigDecimal, Corner> corners = new TreeMap<>();

    /** What the commitment takes of the sample: in dollar-seconds an hour at ordinary rates, and in seconds of its own size. */
    private record Take(BigDecimal avoided, BigDecimal used) {
        static final Take NONE = new Take(BigDecimal.ZERO, BigDecimal.ZERO);

        Take plus(Take other) {
            return new Take(avoided.add(other.avoided), used.add(other.used));
        }

        Take times(BigDecimal factor) {
            return new Take(avoided.multiply(factor, PRECISE), used.multiply(factor, PRECISE));
        }
    }

    private record Corner(Take soFar, Take slope) {}

    /** Some use, with how much of the commitment a unit of it takes and what that unit costs without. */
    private record Claim(Flow units, BigDecimal each, BigDecimal ordinary, Precedence precedence) {}

    /**
     * One size of the commitment, over the demand's whole life.
     *
     * @param size nodes, or dollars an hour
     * @param owed for the commitment, over all its terms
     * @param onDemand for the use that it leaves uncovered
     * @param use the share of it that is used while the demand lasts
     * @param coverage the share of the demand, by its ordinary cost, that it covers
     * @param breakEvenMonths how long the demand must last to repay one term; null if it never does
     * @param afterPeriod what is owed for its first term after the plan's period
     */
    public record Point(
            BigDecimal size,
            Money owed,
            Money onDemand,
            BigDecimal use,
            BigDecimal coverage,
            @Nullable BigDecimal breakEvenMonths,
            Money afterPeriod) {
        public Money cost() {
            return owed.plus(onDemand);
        }

        /** Such as "Month 8". */
        public String breakEvenText() {
            return breakEvenMonths == null ? "Never" : "Month " + breakEvenMonths.setScale(0, RoundingMode.CEILING);
        }
    }

    /** The size of {@code template} plays no part. */
    CommitCurve(Situation situation, Prices prices, List<Cover.Uncovered> demand, Commitment template, int months) {
        discount = Discount.of(situation, prices, template);
        period = situation.billingPeriod(discount.option().cloud());
        this.months = months;
        lasts = Hours.ofMonths(months);
        sample = Window.of(template.start(), lasts).intersect(period);
        List<Claim> claims = new ArrayList<>();
        for (Cover.Uncovered rest : demand) {
            Flow units = discount.covers(rest.meter()) ? rest.units().within(sample) : Flow.NONE;
            Price ordinary = rest.meter().price();
            Price rate = discount.rateFor(rest.meter(), prices).orElse(null);
            if (units.isEmpty()) {
                continue;
            }
            if (ordinary == null || rate == null) {
                unpriced.add(rest.meter());
                continue;
            }
            pricesUsed.addAll(List.of(ordinary, rate));
            claims.add(new Claim(
                    units,
                    discount.terms().countsNodes() ? BigDecimal.ONE : rate.dollars(),
                    ordinary.dollars(),
                    Precedence.of(rest.meter(), rest.idle(), rate)));
        }
        claims.sort(Comparator.comparing(Claim::precedence));
        findCorners(claims);
    }

    private void findCorners(List<Claim> claims) {
        NavigableMap<BigDecimal, Take> bends = new TreeMap<>(Map.of(BigDecimal.ZERO, Take.NONE));
        for (Window stretch : Cover.stretches(claims.stream().map(Claim::units).toList())) {
            BigDecimal seconds = Hours.seconds(stretch.length());
            BigDecimal from = BigDecimal.ZERO;
            for (Claim claim : claims) {
                BigDecimal to = from.add(
                        claim.units().over(stretch).divide(seconds, PRECISE).multiply(claim.each()));
                Take slope = new Take(claim.ordinary().multiply(seconds).divide(claim.each(), PRECISE), seconds);
                bends.merge(from, slope, Take::plus);
                bends.merge(to, new Take(slope.avoided().negate(), seconds.negate()), Take::plus);
                from = to;
            }
        }
        Take slope = Take.NONE;
        for (Map.Entry<BigDecimal, Take> bend : bends.entrySet()) {
            slope = slope.plus(bend.getValue());
            corners.put(bend.getKey(), new Corner(takeAt(bend.getKey()), slope));
        }
    }

    private Take takeAt(BigDecimal size) {
        Map.Entry<BigDecimal, Corner> last = corners.floorEntry(size);
        return last == null
                ? Take.NONE
                : last.getValue().soFar().plus(last.getValue().slope().times(size.subtract(last.getKey())));
    }

    /** What is bought, without its size. */
    public String title() {
        return discount.title();
    }

    public int months() {
        return months;
    }

    public Discount discount() {
        return discount;
    }

    /** The part of the plan whose demand is taken to repeat. */
    public Window sample() {
        return sample;
    }

    /** Use that it would cover and that lacks a rate. While there is any, the curve has no points. */
    public List<Meter> unpriced() {
        return unpriced.stream().distinct().toList();
    }

    public List<Price> pricesUsed() {
        return pricesUsed.stream().distinct().toList();
    }

    public boolean hasDemand() {
        return !unpriced.isEmpty() || peak().signum() > 0;
    }

    public boolean isPriced() {
        return unpriced.isEmpty() && hasDemand();
    }

    /** The size that covers the busiest hour. */
    public BigDecimal peak() {
        return corners.lastKey();
    }

    public long terms() {
        return CommitmentTerms.termsIn(lasts, discount.commitment().years());
    }

    /** The sizes on sale next to each corner, from 0 up. */
    public List<BigDecimal> corners() {
        int decimals = discount.terms().countsNodes() ? 0 : DECIMALS_OF_AN_HOURLY_AMOUNT;
        return corners.keySet().stream()
                .flatMap(size -> Stream.of(
                        size.setScale(decimals, RoundingMode.FLOOR), size.setScale(decimals, RoundingMode.CEILING)))
                .distinct()
                .sorted()
                .toList();
    }

    /** The smallest size with the lowest cost; 0 if committing does not pay. */
    public Point best() {
        return at(corners().stream()
                .min(Comparator.comparing((BigDecimal size) ->
                                owed(size).add(onDemand(size)).setScale(6, RoundingMode.HALF_UP))
                        .thenComparing(Comparator.naturalOrder()))
                .orElseThrow());
    }

    public Money saving(Point point) {
        return at(BigDecimal.ZERO).cost().minus(point.cost());
    }

    /** Only for a curve that is priced. */
    public Point at(BigDecimal size) {
        Take take = takeAt(size);
        BigDecimal sampleSeconds = Hours.seconds(sample.length());
        BigDecimal all = takeAt(peak()).avoided();
        Window term = discount.commitment().term();
        BigDecimal breakEven = take.avoided().signum() <= 0
                ? null
                : hourly(size)
                        .multiply(Hours.seconds(term.length()))
                        .multiply(sampleSeconds)
                        .divide(take.avoided().multiply(Hours.seconds(Hours.ofMonths(1))), MathContext.DECIMAL64);
        boolean repaid = breakEven != null
                && breakEven.compareTo(
                                BigDecimal.valueOf(12L * discount.commitment().years()))
                        <= 0;
        return new Point(
                size,
                dollars(owed(size)),
                dollars(onDemand(size)),
                size.signum() == 0
                        ? BigDecimal.ZERO
                        : take.used().divide(size.multiply(sampleSeconds), MathContext.DECIMAL64),
                all.signum() == 0 ? BigDecimal.ZERO : take.avoided().divide(all, MathContext.DECIMAL64),
                repaid ? breakEven : null,
                dollars(hourly(size)
                        .multiply(Hours.seconds(
                                Window.between(period.end(), term.end()).length()))));
    }

    /** The commitment at a size above 0. */
    public Commitment sized(BigDecimal size) {
        return discount.commitment().with(copy -> {
            if (discount.terms().countsNodes()) {
                copy.nodes = size.intValueExact();
            } else {
                copy.hourly = size;
            }
        });
    }

    private BigDecimal hourly(BigDecimal size) {
        return discount.terms().countsNodes()
                ? size.multiply(requireNonNull(discount.price()).dollars())
                : size;
    }

    /** The arithmetic of what a size above 0 is owed over all its terms. */
    public Formula owedFormula(BigDecimal size) {
        return new Discount(
                        sized(size),
                        discount.option(),
                        discount.terms().countsNodes() ? discount.price() : Price.of(size, null, Basis.YOURS))
                .owedFor(committedTime());
    }

    private Duration committedTime() {
        return discount.commitment().term().length().multipliedBy(terms());
    }

    private BigDecimal owed(BigDecimal size) {
        return hourly(size).multiply(Hours.seconds(committedTime()));
    }

    private BigDecimal onDemand(BigDecimal size) {
        BigDecimal coveredFor = Hours.seconds(lasts).min(Hours.seconds(committedTime()));
        return takeAt(peak())
                .avoided()
                .multiply(Hours.seconds(lasts))
                .subtract(takeAt(size).avoided().multiply(coveredFor))
                .divide(Hours.seconds(sample.length()), PRECISE);
    }

    private static Money dollars(BigDecimal scaled) {
        return Money.ofRatio(scaled.setScale(9, RoundingMode.HALF_UP), Hours.SECONDS_PER_HOUR);
    }
}
