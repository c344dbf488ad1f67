package gpuplan.engine.billing;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.PeriodSplit.Side;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Collects the exact amounts of an item's rows, month by month, and then rounds them to cents.
 *
 * <p>Rounding follows the running total. For example, $100 spread evenly over three months has the running totals
 * 33.33, 66.67 and 100.00, so its months get 33.33, 33.34 and 33.33. Each side of the period's edge counts as a month
 * of its own. The rows therefore add up to the item's total, no later change moves a cent in an earlier month, and two
 * plans that meet at an edge agree on it. Within one month, cents go by largest remainder.
 */
final class Apportionment {

    private static final int DECIMALS_OF_GPU_HOURS = 4;

    /** Shares are kept to 34 digits. Dropping the last digits lets an exact half cent round as a half cent. */
    private static final int DECIMALS_KEPT = 12;

    private final Map<Key, Part> parts = new LinkedHashMap<>();
    private BigDecimal beforePeriod = BigDecimal.ZERO;

    /** What tells one row from another. A row has one rate, and at most one commitment. */
    private record Key(
            YearMonth month,
            LedgerKey key,
            boolean priced,
            @Nullable BigDecimal rate,
            LedgerRow.@Nullable Covered covered) {}

    /**
     * One cost that is to be spread over rows.
     *
     * @param rate dollars per node-hour; null for a cost without nodes
     * @param zone the time zone in which months begin
     * @param period the stretch that the plan counts
     * @param unavoidableUntil the cost of the hours before this moment counts as committed
     * @param billedShare the part of the cost, from 0 to 1, that is invoiced as it passes
     */
    record Source(
            Formula formula,
            @Nullable BigDecimal rate,
            ZoneId zone,
            Window period,
            Instant unavoidableUntil,
            BigDecimal billedShare,
            LedgerRow.@Nullable Covered covered) {

        /** For an item that a cloud invoices in full, with no commitment. */
        static Source of(
                PlanningInputs inputs,
                String item,
                Provider provider,
                Formula formula,
                @Nullable BigDecimal rate,
                Instant unavoidableUntil) {
            Window period = inputs.countedPeriod(item, provider);
            return new Source(formula, rate, provider.billingZone(), period, unavoidableUntil, BigDecimal.ONE, null);
        }

        /** With only a part of the cost, from 0 to 1, invoiced as it passes. */
        Source billing(BigDecimal share) {
            return new Source(formula, rate, zone, period, unavoidableUntil, share, covered);
        }

        /** The cost in 3,600ths of a dollar. Without a price, 1 stands in, so that the rows still have shares. */
        BigDecimal weight() {
            return requireNonNullElse(formula.scaledDollars(), BigDecimal.ONE);
        }
    }

    private static final class Part {
        final List<Source> sources = new ArrayList<>(1);
        final List<Accrual.Piece> pieces = new ArrayList<>(1);
        final Map<Side, BigDecimal> weights = new EnumMap<>(Side.class);
        final Map<Side, Money> expensed = new EnumMap<>(Side.class);
        final Map<Side, Money> billed = new EnumMap<>(Side.class);

        @Nullable
        BigDecimal gpuSeconds;

        BigDecimal gpuSecondsInPeriod = BigDecimal.ZERO;
        BigDecimal unavoidable = BigDecimal.ZERO;
        Money committed = Money.ZERO;
        Window during;

        Part(Window during) {
            this.during = during;
        }

        BigDecimal weight(Side side) {
            return weights.getOrDefault(side, BigDecimal.ZERO);
        }
    }

    /**
     * Spreads a charge over the months of a window.
     *
     * @param gpuSeconds the GPU-seconds paid for in any part of the window
     * @param allGpuSeconds those that the source's whole formula pays for
     * @param gpusKnown false if the GPU-seconds are only proportions
     */
    void spread(
            Source source,
            LedgerKey key,
            Window window,
            Function<Window, BigDecimal> gpuSeconds,
            BigDecimal allGpuSeconds,
            boolean gpusKnown) {
        Window period = source.period();
        BigDecimal whole = source.weight();
        UnaryOperator<BigDecimal> weightOf = seconds -> seconds.compareTo(allGpuSeconds) == 0
                ? whole
                : whole.multiply(seconds).divide(allGpuSeconds, MathContext.DECIMAL128);
        for (YearMonth month : window.months(source.zone())) {
            Window inMonth = window.intersect(Window.of(month, source.zone()));
            for (Side side : Side.values()) {
                Window during = side.partOf(inMonth, period);
                BigDecimal seconds = during.isEmpty() ? BigDecimal.ZERO : gpuSeconds.apply(during);
                if (seconds.signum() > 0) {
                    Part part = add(source, key, month, during, side, weightOf.apply(seconds));
                    part.pieces.add(new Accrual.Piece(during, gpuSeconds.andThen(weightOf), source.unavoidableUntil()));
                    part.gpuSeconds =
                            gpusKnown ? seconds.add(requireNonNullElse(part.gpuSeconds, BigDecimal.ZERO)) : null;
                    if (gpusKnown && side == Side.INSIDE) {
                        part.gpuSecondsInPeriod = part.gpuSecondsInPeriod.add(seconds);
                    }
                    Instant until = source.unavoidableUntil();
                    if (side != Side.BEFORE && until.isAfter(during.start())) {
                        part.unavoidable = part.unavoidable.add(weightOf.apply(
                                until.isBefore(during.end())
                                        ? gpuSeconds.apply(new Window(during.start(), until))
                                        : seconds));
                    }
                }
            }
        }
    }

    /** Puts a whole charge at one instant. */
    void charge(Source source, LedgerKey key, Instant at) {
        Side side = Side.of(at, source.period());
        Part part =
                add(source, key, YearMonth.from(at.atZone(source.zone())), new Window(at, at), side, source.weight());
        part.pieces.add(new Accrual.Piece(new Window(at, at), any -> source.weight(), source.unavoidableUntil()));
        if (side != Side.BEFORE && at.isBefore(source.unavoidableUntil())) {
            part.unavoidable = part.unavoidable.add(source.weight());
        }
    }

    private Part add(Source source, LedgerKey ledgerKey, YearMonth month, Window during, Side side, BigDecimal weight) {
        boolean priced = source.formula().price() != null;
        boolean unplanned = ledgerKey.charge() == Charge.IDLE && side != Side.INSIDE;
        BigDecimal rate = source.rate() == null ? null : source.rate().stripTrailingZeros();
        Key key = new Key(
                month, unplanned ? ledgerKey.charged(Charge.UNPLANNED) : ledgerKey, priced, rate, source.covered());
        Part part = parts.computeIfAbsent(key, any -> new Part(during));
        // A source's shares are added one after another, so only the last can be the same.
        if (part.sources.isEmpty() || !isSame(Lists.last(part.sources), source)) {
            part.sources.add(source);
        }
        part.weights.merge(side, weight, BigDecimal::add);
        part.during = part.during.span(during);
        if (priced && side == Side.BEFORE) {
            beforePeriod = beforePeriod.add(weight);
        }
        return part;
    }

    /** Two runs of one size and length are equal as values, and are still two costs. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Source one, Source other) {
        return one == other;
    }

    /** Rounds the item's committed money once. A row that is wholly committed gets exactly its expense. */
    private void roundCommitted(List<Part> priced) {
        BigDecimal exact = priced.stream().map(part -> part.unavoidable).reduce(beforePeriod, BigDecimal::add);
        Money left = cents(exact).minus(cents(beforePeriod));
        List<Part> partly = new ArrayList<>();
        for (Part part : priced) {
            BigDecimal avoidable =
                    part.weight(Side.INSIDE).add(part.weight(Side.AFTER)).subtract(part.unavoidable);
            if (avoidable.setScale(DECIMALS_KEPT, RoundingMode.HALF_UP).signum() == 0) {
                part.committed = amountOf(part.expensed).fromThePeriodOn();
                left = left.minus(part.committed);
            } else if (part.unavoidable.signum() != 0) {
                partly.add(part);
            }
        }
        Iterator<Money> shares = left.split(
                        partly.stream().map(part -> part.unavoidable.abs()).toList())
                .iterator();
        partly.forEach(part -> part.committed = shares.next());
    }

    private static Money cents(BigDecimal scaledDollars) {
        return Money.ofRatio(scaledDollars.setScale(DECIMALS_KEPT, RoundingMode.HALF_UP), Hours.SECONDS_PER_HOUR);
    }

    /** The rounded rows. The flags say whether the amounts count as billed, as expensed, or as both. */
    List<LedgerRow> rows(boolean billed, boolean expensed) {
        SortedMap<YearMonth, List<Part>> byMonth = new TreeMap<>();
        parts.forEach((key, part) -> {
            if (key.priced()) {
                byMonth.computeIfAbsent(key.month(), any -> new ArrayList<>()).add(part);
            }
        });
        if (expensed) {
            round(byMonth.values(), part -> BigDecimal.ONE, part -> part.expensed);
            roundCommitted(byMonth.values().stream().flatMap(List::stream).toList());
        }
        if (billed) {
            round(byMonth.values(), part -> part.sources.get(0).billedShare(), part -> part.billed);
        }
        return parts.entrySet().stream()
                .map(entry -> row(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static void round(
            Collection<List<Part>> months,
            Function<Part, BigDecimal> shareOf,
            Function<Part, Map<Side, Money>> column) {
        BigDecimal exact = BigDecimal.ZERO;
        Money rounded = Money.ZERO;
        for (Side side : Side.values()) {
            for (List<Part> month : months) {
                List<Part> sharing = new ArrayList<>();
                List<BigDecimal> weights = new ArrayList<>();
                for (Part part : month) {
                    BigDecimal weight = part.weights.get(side);
                    if (weight != null) {
                        BigDecimal counted = weight.multiply(shareOf.apply(part));
                        sharing.add(part);
                        weights.add(counted.abs());
                        exact = exact.add(counted);
                    }
                }
                if (!sharing.isEmpty()) {
                    Money soFar = cents(exact);
                    Iterator<Money> shares = soFar.minus(rounded).split(weights).iterator();
                    sharing.forEach(part -> column.apply(part).put(side, shares.next()));
                    rounded = soFar;
                }
            }
        }
    }

    private static PeriodSplit amountOf(Map<Side, Money> sides) {
        return new PeriodSplit(
                sides.getOrDefault(Side.BEFORE, Money.ZERO),
                sides.getOrDefault(Side.INSIDE, Money.ZERO),
                sides.getOrDefault(Side.AFTER, Money.ZERO));
    }

    private static LedgerRow row(Key key, Part part) {
        BigDecimal whole = part.sources.stream().map(Source::weight).reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal weight = part.weights.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal share = weight.signum() == 0 || weight.compareTo(whole) == 0
                ? BigDecimal.ONE
                : weight.divide(whole, MathContext.DECIMAL64);
        BigDecimal gpuHours = part.gpuSeconds == null
                ? null
                : part.gpuSeconds.divide(Hours.SECONDS_PER_HOUR, DECIMALS_OF_GPU_HOURS, RoundingMode.HALF_UP);
        BigDecimal wholeGpuHours = part.gpuSeconds == null || share.compareTo(BigDecimal.ONE) == 0
                ? gpuHours
                : part.gpuSeconds.divide(
                        Hours.SECONDS_PER_HOUR.multiply(share), DECIMALS_OF_GPU_HOURS, RoundingMode.HALF_UP);
        return new LedgerRow(
                key.month(),
                key.key(),
                gpuHours,
                part.gpuSecondsInPeriod.divide(Hours.SECONDS_PER_HOUR, DECIMALS_OF_GPU_HOURS, RoundingMode.HALF_UP),
                part.sources.get(0).rate(),
                key.priced() ? amountOf(part.billed) : null,
                key.priced() ? amountOf(part.expensed) : null,
                key.priced() ? Total.of(part.committed) : part.unavoidable.signum() == 0 ? Total.ZERO : Total.UNKNOWN,
                part.during,
                part.sources.get(0).period(),
                part.sources.stream().map(Source::formula).toList(),
                share,
                wholeGpuHours,
                key.covered(),
                new Accrual(part.pieces));
    }
}
