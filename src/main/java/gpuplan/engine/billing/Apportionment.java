package gpuplan.engine.billing;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects the exact weights of an item's rows, month by month, and then shares the item's rounded total among them. */
final class Apportionment {
    static final int DECIMALS_OF_A_WORKED_OUT_RATE = 6;
    private static final int DECIMALS_OF_GPU_HOURS = 4;

    private final Map<Key, Part> parts = new LinkedHashMap<>();

    private record Key(YearMonth month, Account account, boolean priced) {}

    /**
     * One formula's claim on the rows.
     *
     * @param zone where months are cut
     * @param period the plan's period in that zone
     * @param weight the weight of the whole formula, in the unit that all of the item's sources share
     * @param billedShare the part of it that is invoiced as it passes
     */
    record Source(
            Formula formula,
            @Nullable BigDecimal rate,
            ZoneId zone,
            Window period,
            BigDecimal weight,
            BigDecimal billedShare,
            @Nullable Covering covering) {
        Source(Formula formula, @Nullable BigDecimal rate, ZoneId zone, Window period, BigDecimal weight) {
            this(formula, rate, zone, period, weight, BigDecimal.ONE, null);
        }
    }

    /** The commitment under which some use is paid for, and the price that it takes the place of. */
    record Covering(Discount by, @Nullable Price without) {}

    private static final class Part {
        final Set<Source> sources = Collections.newSetFromMap(new IdentityHashMap<>(2));
        final List<Source> inOrder = new ArrayList<>(1);
        /** Before, in and after the period. */
        final List<BigDecimal> weights = Arrays.asList(BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO);

        final List<BigDecimal> billedWeights = Arrays.asList(BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO);

        @Nullable
        BigDecimal gpuSeconds;

        Window during;

        Part(Window during) {
            this.during = during;
        }

        BigDecimal weight() {
            return sum(weights);
        }
    }

    /**
     * Spreads a charge over the months of a window.
     *
     * @param gpuSeconds the GPU-seconds paid for in any part of the window
     * @param weightPerGpuSecond what each of them weighs
     * @param gpusKnown false if the GPU-seconds are only proportions
     */
    void spread(
            Source source,
            Account account,
            Window window,
            Function<Window, BigDecimal> gpuSeconds,
            BigDecimal weightPerGpuSecond,
            boolean gpusKnown) {
        Window period = source.period();
        for (YearMonth month : window.months(source.zone())) {
            Window inMonth = window.intersect(Window.of(month, source.zone()));
            List<Window> sides = List.of(
                    Window.between(inMonth.start(), Instants.earlier(inMonth.end(), period.start())),
                    inMonth.intersect(period),
                    Window.between(Instants.later(inMonth.start(), period.end()), inMonth.end()));
            for (int side = 0; side < sides.size(); side++) {
                BigDecimal seconds = sides.get(side).isEmpty() ? BigDecimal.ZERO : gpuSeconds.apply(sides.get(side));
                if (seconds.signum() > 0) {
                    Part part = add(source, account, month, inMonth, side, seconds.multiply(weightPerGpuSecond));
                    part.gpuSeconds =
                            gpusKnown ? seconds.add(requireNonNullElse(part.gpuSeconds, BigDecimal.ZERO)) : null;
                }
            }
        }
    }

    /** Puts a whole charge at one instant. */
    void charge(Source source, Account account, Instant at) {
        int side = at.isBefore(source.period().start()) ? 0 : source.period().contains(at) ? 1 : 2;
        add(source, account, YearMonth.from(at.atZone(source.zone())), new Window(at, at), side, source.weight());
    }

    /** Puts a part of a charge into a month of the period. */
    void chargeInPeriod(Source source, Account account, YearMonth month, BigDecimal weight) {
        add(source, account, month, Window.of(month, source.zone()).intersect(source.period()), 1, weight);
    }

    private Part add(Source source, Account account, YearMonth month, Window during, int side, BigDecimal weight) {
        Part part = parts.computeIfAbsent(
                new Key(month, account, source.formula().price() != null), key -> new Part(during));
        if (part.sources.add(source)) {
            part.inOrder.add(source);
        }
        part.weights.set(side, part.weights.get(side).add(weight));
        part.billedWeights.set(side, part.billedWeights.get(side).add(weight.multiply(source.billedShare())));
        part.during = part.during.span(during);
        return part;
    }

    /** The priced rows add up to {@code total}. The flags say in which of their two columns. */
    List<LedgerRow> rows(Money total, boolean billed, boolean expensed) {
        List<Part> priced = parts.entrySet().stream()
                .filter(part -> part.getKey().priced())
                .map(Map.Entry::getValue)
                .toList();
        List<BigDecimal> weights = priced.stream().map(Part::weight).toList();
        List<BigDecimal> billedWeights =
                priced.stream().map(part -> sum(part.billedWeights)).toList();
        boolean partlyPrepaid = sum(billedWeights).compareTo(sum(weights)) < 0;
        List<Money> amounts = total.split(weights);
        Iterator<Money> shares = amounts.iterator();
        Iterator<Money> billedShares = (partlyPrepaid
                        ? Money.ofRatio(total.dollars().multiply(sum(billedWeights)), sum(weights))
                                .split(billedWeights)
                        : amounts)
                .iterator();
        List<LedgerRow> rows = new ArrayList<>();
        parts.forEach((key, part) -> {
            if (key.priced()) {
                Amount amount = bySide(shares.next(), part.weights);
                Amount invoiced = bySide(billedShares.next(), part.billedWeights);
                rows.add(row(key, part, billed ? invoiced : Amount.ZERO, expensed ? amount : Amount.ZERO));
            } else {
                rows.add(row(key, part, null, null));
            }
        });
        return rows;
    }

    private static BigDecimal sum(List<BigDecimal> weights) {
        BigDecimal sum = BigDecimal.ZERO;
        for (BigDecimal weight : weights) {
            sum = sum.add(weight);
        }
        return sum;
    }

    private static Amount bySide(Money money, List<BigDecimal> weights) {
        if (weights.get(0).signum() == 0 && weights.get(2).signum() == 0) {
            return new Amount(Money.ZERO, money, Money.ZERO);
        }
        List<Money> sides = money.split(weights);
        return new Amount(sides.get(0), sides.get(1), sides.get(2));
    }

    /** Use that is partly covered has the average of its rates. */
    private static @Nullable BigDecimal rateOf(Part part) {
        BigDecimal first = part.inOrder.get(0).rate();
        if (first == null
                || part.inOrder.stream()
                        .allMatch(source -> source.rate() != null && first.compareTo(source.rate()) == 0)) {
            return first;
        }
        BigDecimal nodeSeconds = sum(part.inOrder.stream()
                .map(source ->
                        source.formula() instanceof Formula.Metered metered ? metered.unitSeconds() : BigDecimal.ZERO)
                .toList());
        return nodeSeconds.signum() == 0
                ? first
                : part.weight().divide(nodeSeconds, DECIMALS_OF_A_WORKED_OUT_RATE, RoundingMode.HALF_UP);
    }

    private static LedgerRow row(Key key, Part part, @Nullable Amount billed, @Nullable Amount expensed) {
        BigDecimal whole = part.inOrder.stream().map(Source::weight).reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal weight = part.weight();
        BigDecimal share = weight.signum() == 0 || weight.compareTo(whole) == 0
                ? BigDecimal.ONE
                : weight.divide(whole, MathContext.DECIMAL64);
        BigDecimal gpuHours = part.gpuSeconds == null
                ? null
                : part.gpuSeconds.divide(Hours.SECONDS_PER_HOUR, DECIMALS_OF_GPU_HOURS, RoundingMode.HALF_UP);
        BigDecimal wholeGpuHours = part.gpuSeconds == null
                ? null
                : part.gpuSeconds.divide(
                        Hours.SECONDS_PER_HOUR.multiply(share), DECIMALS_OF_GPU_HOURS, RoundingMode.HALF_UP);
        List<Formula> formulas = part.inOrder.stream().map(Source::formula).toList();
        List<LedgerRow.Covered> covered = new ArrayList<>(0);
        for (int index = 0; index < part.inOrder.size(); index++) {
            Covering covering = part.inOrder.get(index).covering();
            if (covering != null) {
                covered.add(new LedgerRow.Covered(index, covering.by(), covering.without()));
            }
        }
        return new LedgerRow(
                key.month(),
                key.account(),
                gpuHours,
                rateOf(part),
                billed,
                expensed,
                part.during,
                formulas,
                share,
                wholeGpuHours,
                List.copyOf(covered));
    }
}
