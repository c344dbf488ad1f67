package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.model.math.Ratios;
import gpuplan.model.money.Price;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies commitments to use, clock hour by clock hour, with nothing carried over. It visits only the hours in which something changes and the even
 * stretches between them, so a long term costs no more to work out than a short one.
 */
public final class Cover {
    private static final BigDecimal DUST = new BigDecimal("1e-15");

    private final Prices prices;
    private final Map<String, Flow> spares = new HashMap<>();
    private final Map<String, Flow> doubts = new HashMap<>();
    private final List<Turn> turns = new ArrayList<>();
    private final Map<PoolKey, Pool> pools = new LinkedHashMap<>();

    /**
     * The part of some use that is paid for in one way.
     *
     * @param by null for the part that nothing covers
     * @param price null where it is unknown
     * @param share of the use over time, from 0 to 1
     */
    public record Portion(@Nullable Discount by, @Nullable Price price, Flow share) {}

    /**
     * Use that no commitment covers, evened out within each clock hour.
     *
     * @param idle whether it is unused time in a reservation, which is covered last
     */
    public record Uncovered(Meter meter, boolean idle, Flow units) {}

    private record PoolKey(Meter meter, boolean idle, boolean late) {}

    /** All use of one kind. It is covered in proportion, whoever's it is. */
    private static final class Pool {
        final PoolKey key;
        final Flow units;
        final Flow.Builder uncoveredShare = new Flow.Builder();
        final Flow.Builder uncoveredUnits = new Flow.Builder();
        final List<Portion> portions = new ArrayList<>();

        /** In the stretch being swept, in unit-seconds. */
        BigDecimal wanted = BigDecimal.ZERO;

        BigDecimal left = BigDecimal.ZERO;
        boolean inDoubt;

        Pool(PoolKey key, Flow units) {
            this.key = key;
            this.units = units;
        }
    }

    private record Claim(Pool pool, @Nullable Price rate, Flow.Builder share) {}

    /** One commitment's turn, with the use that it may cover in the order in which it does. */
    private record Turn(
            Discount discount, Allowance allowance, List<Claim> claims, Flow.Builder spare, Flow.Builder doubtful) {}

    /** What a commitment gives, and when use without a rate is put in doubt by it. */
    private record Allowance(Flow amount, Flow active) {
        static Allowance whole(Discount discount, Window window) {
            return new Allowance(Flow.of(window, discount.size()), Flow.of(window, BigDecimal.ONE));
        }
    }

    public static Cover of(List<Discount> discounts, List<Usage> usages, Prices prices) {
        Map<Discount, Allowance> allowances = new LinkedHashMap<>();
        discounts.forEach(discount -> allowances.put(
                discount, Allowance.whole(discount, discount.commitment().term())));
        return new Cover(allowances, usages, prices);
    }

    /** The use in one window, as if these commitments were in force all through it. */
    public static Cover within(Window window, List<Discount> discounts, List<Usage> usages, Prices prices) {
        Map<Discount, Allowance> allowances = new LinkedHashMap<>();
        discounts.forEach(discount -> allowances.put(discount, Allowance.whole(discount, inWholeHours(window))));
        return new Cover(
                allowances,
                usages.stream()
                        .map(usage -> new Usage(
                                usage.account(), usage.meter(), usage.units().within(window), usage.gpusPerUnit()))
                        .toList(),
                prices);
    }

    /** What further use would get from what the commitments have to spare. Nothing that they cover now is displaced. */
    public Cover ofFurther(Usage usage) {
        Map<Discount, Allowance> allowances = new LinkedHashMap<>();
        Window span = usage.units().span().map(Cover::inWholeHours).orElse(null);
        for (Turn turn : turns) {
            if (span != null && turn.discount().covers(usage.meter())) {
                Flow spare = spare(turn.discount()).within(span);
                allowances.put(
                        turn.discount(),
                        new Allowance(
                                spare,
                                new Flow.Builder()
                                        .add(spare)
                                        .add(doubtful(turn.discount()).within(span))
                                        .build()));
            }
        }
        return new Cover(allowances, List.of(usage), prices);
    }

    private Cover(Map<Discount, Allowance> allowances, List<Usage> usages, Prices prices) {
        this.prices = prices;
        Map<PoolKey, Flow.Builder> sums = new LinkedHashMap<>();
        usages.forEach(usage ->
                sums.computeIfAbsent(keyOf(usage), key -> new Flow.Builder()).add(usage.units()));
        sums.forEach((key, sum) -> pools.put(key, new Pool(key, sum.build())));
        allowances.forEach((discount, allowance) ->
                turns.add(new Turn(discount, allowance, claimsOn(discount), new Flow.Builder(), new Flow.Builder())));
        stretches(Stream.concat(
                                allowances.values().stream()
                                        .flatMap(allowance -> Stream.of(allowance.amount(), allowance.active())),
                                pools.values().stream().map(pool -> pool.units))
                        .toList())
                .forEach(this::sweep);
        for (Turn turn : turns) {
            spares.put(turn.discount().id(), turn.spare().build());
            doubts.put(turn.discount().id(), turn.doubtful().build());
            turn.claims()
                    .forEach(claim -> claim.pool()
                            .portions
                            .add(new Portion(
                                    turn.discount(), claim.rate(), claim.share().build())));
        }
        for (Pool pool : pools.values()) {
            pool.portions.add(new Portion(null, pool.key.meter().price(), pool.uncoveredShare.build()));
            pool.portions.removeIf(portion -> portion.share().isEmpty());
        }
    }

    private static PoolKey keyOf(Usage usage) {
        return new PoolKey(usage.meter(), usage.account().charge() == Charge.IDLE, usage.late());
    }

    private List<Claim> claimsOn(Discount discount) {
        return pools.values().stream()
                .filter(pool -> discount.covers(pool.key.meter()))
                .map(pool -> new Claim(
                        pool, discount.rateFor(pool.key.meter(), prices).orElse(null), new Flow.Builder()))
                .sorted(Comparator.comparing((Claim claim) -> claim.pool().key.late()).thenComparing(claim -> Precedence.of(claim.pool().key.meter(), claim.pool().key.idle(), claim.rate())))
                .toList();
    }

    private static Window inWholeHours(Window window) {
        return new Window(
                window.start().truncatedTo(ChronoUnit.HOURS), Instants.roundUp(window.end(), ChronoUnit.HOURS));
    }

    /** Cuts time so that each piece is either one clock hour, or whole hours in which none of the flows changes. */
    public static List<Window> stretches(List<Flow> flows) {
        SortedSet<Instant> cuts = new TreeSet<>();
        flows.forEach(flow -> flow.changes().forEach(change -> {
            cuts.add(change.truncatedTo(ChronoUnit.HOURS));
            cuts.add(Instants.roundUp(change, ChronoUnit.HOURS));
        }));
        List<Instant> inOrder = List.copyOf(cuts);
        return IntStream.range(1, inOrder.size())
                .mapToObj(index -> new Window(inOrder.get(index - 1), inOrder.get(index)))
                .toList();
    }

    private void sweep(Window stretch) {
        BigDecimal seconds = Hours.seconds(stretch.length());
        for (Pool pool : pools.values()) {
            pool.wanted = pool.units.over(stretch);
            pool.left = pool.wanted;
            pool.inDoubt = false;
        }
        for (Turn turn : turns) {
            if (turn.allowance().active().over(stretch).signum() > 0) {
                take(turn, stretch, seconds);
            }
        }
        for (Pool pool : pools.values()) {
            if (pool.left.signum() > 0) {
                pool.uncoveredShare.add(stretch, Ratios.of(pool.left, pool.wanted));
                pool.uncoveredUnits.add(stretch, Ratios.of(pool.left, seconds));
            }
        }
    }

    /** Without a rate, nobody can say how much of a savings plan some use takes. That use is then unknown, and so is what this and later commitments have left. */
    private static void take(Turn turn, Window stretch, BigDecimal seconds) {
        BigDecimal allowance = turn.allowance().amount().over(stretch);
        boolean countsNodes = turn.discount().terms().countsNodes();
        boolean doubtful = false;
        for (Claim claim : turn.claims()) {
            Pool pool = claim.pool();
            doubtful |= pool.inDoubt;
            if (pool.left.signum() == 0) {
                continue;
            }
            BigDecimal each = countsNodes
                    ? BigDecimal.ONE
                    : claim.rate() == null ? null : claim.rate().dollars();
            BigDecimal taken = pool.left;
            if (each == null) {
                doubtful = true;
                pool.inDoubt = true;
            } else if (taken.multiply(each).compareTo(allowance) <= 0) {
                allowance = allowance.subtract(taken.multiply(each));
            } else {
                taken = Ratios.of(allowance, each).min(taken);
                allowance = BigDecimal.ZERO;
            }
            claim.share().add(stretch, Ratios.of(taken, pool.wanted));
            pool.left = pool.left.subtract(taken);
            // What a rounded share leaves over is no use.
            if (pool.left.compareTo(DUST) < 0) {
                pool.left = BigDecimal.ZERO;
            }
        }
        if (allowance.compareTo(DUST) > 0) {
            (doubtful ? turn.doubtful() : turn.spare()).add(stretch, Ratios.of(allowance, seconds));
        }
    }

    /** The ways in which some use is paid for, the commitments first. */
    public List<Portion> portionsOf(Usage usage) {
        return Collections.unmodifiableList(requireNonNull(pools.get(keyOf(usage))).portions);
    }

    public List<Uncovered> uncovered() {
        return pools.values().stream()
                .map(pool -> new Uncovered(pool.key.meter(), pool.key.idle(), pool.uncoveredUnits.build()))
                .filter(rest -> !rest.units().isEmpty())
                .toList();
    }

    public boolean mayCover(Meter meter) {
        return turns.stream().anyMatch(turn -> turn.discount().covers(meter));
    }

    /** What a commitment is known to leave unused, in its own unit: nodes, or dollars an hour. */
    Flow spare(Discount discount) {
        return requireNonNull(spares.get(discount.id()));
    }

    /** What may be unused, or may go to use that has no committed rate. */
    Flow doubtful(Discount discount) {
        return requireNonNull(doubts.get(discount.id()));
    }
}
