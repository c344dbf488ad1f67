package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.pricing.Prices;
import gpuplan.model.money.Price;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies commitments to use, clock hour by clock hour, with nothing carried over. For example, a plan of $50 an hour
 * that meets one node at a committed $40 covers that node and leaves $10 unused, however busy the next hour is.
 *
 * <p>Time is cut into stretches in which every hour is alike, and each distinct hour is worked out once. The work
 * therefore grows with the changes in use, and not with the length of a term.
 */
public final class CommitmentAllocation {
    private static final Duration HOUR = Duration.ofHours(1);

    private final Prices prices;
    private final List<ResolvedCommitment> commitments;
    private final List<Kind> kinds;
    private final Map<Kind, List<Portion>> portions = new HashMap<>();
    private final Map<String, Flow> spares = new HashMap<>();
    private final Map<String, Flow> doubts = new HashMap<>();

    /** The stretches follow one another without gaps. Every hour of stretch i is like {@code hours.get(i)}. */
    private final List<Window> stretches;

    /** In epoch seconds. */
    private final long[] stretchStarts;

    private final List<CoveredHour> hours = new ArrayList<>();

    /** Each commitment on one use asks for the same tally. Only the ledger asks, while it is being built. */
    private final Map<Tallied, Map<CoveredHour, BigDecimal>> tallies = new HashMap<>();

    private record Tallied(Usage usage, Window window) {}

    /** The part of some use that is paid for in one way. */
    public final class Portion {
        private final @Nullable ResolvedCommitment by;
        private final @Nullable Price price;
        private final Function<CoveredHour, BigDecimal> shareIn;

        private Portion(
                @Nullable ResolvedCommitment by, @Nullable Price price, Function<CoveredHour, BigDecimal> shareIn) {
            this.by = by;
            this.price = price;
            this.shareIn = shareIn;
        }

        /** The commitment that pays; null for the part that no commitment covers. */
        public @Nullable ResolvedCommitment by() {
            return by;
        }

        /** Per unit-hour; null where the price is unknown. */
        public @Nullable Price price() {
            return price;
        }

        /** Its share of the use over time, from 0 to 1. */
        public Flow share() {
            return flowOf(shareIn);
        }

        /** The unit-seconds of one item's use, within a window, that are paid for in this way. */
        BigDecimal unitSeconds(Usage usage, Window window) {
            BigDecimal sum = BigDecimal.ZERO;
            for (Map.Entry<CoveredHour, BigDecimal> use : tally(usage, window).entrySet()) {
                BigDecimal share = shareIn.apply(use.getKey());
                sum = share.signum() == 0 ? sum : sum.add(share.multiply(use.getValue()));
            }
            return sum;
        }
    }

    /**
     * Use that no commitment covers, evened out within each clock hour.
     *
     * @param idle whether it is unused time in a reservation, which is covered last
     */
    public record Uncovered(Meter meter, boolean idle, Flow units) {}

    /** All use of one kind is covered in proportion, whoever's it is. */
    private record Kind(Meter meter, boolean idle, boolean late) {
        static Kind of(Usage usage) {
            return new Kind(usage.meter(), usage.key().charge() == Charge.IDLE, usage.late());
        }
    }

    /**
     * What a commitment has to give over time.
     *
     * @param amount in nodes, or in dollars an hour
     * @param active above zero whenever the commitment applies, even if a missing rate hides what is left of it
     */
    private record Allowance(ResolvedCommitment commitment, Flow amount, Flow active) {}

    public static CommitmentAllocation of(List<ResolvedCommitment> commitments, List<Usage> usages, Prices prices) {
        return new CommitmentAllocation(whole(commitments, each -> each.stated().term()), usages, prices);
    }

    /** The use in one window, as if these commitments were in force all through it. */
    public static CommitmentAllocation within(
            Window window, List<ResolvedCommitment> commitments, List<Usage> usages, Prices prices) {
        List<Usage> inWindow = usages.stream()
                .map(usage -> usage.withUnits(usage.units().within(window), false))
                .toList();
        return new CommitmentAllocation(whole(commitments, any -> inWholeHours(window)), inWindow, prices);
    }

    private static List<Allowance> whole(
            List<ResolvedCommitment> commitments, Function<ResolvedCommitment, Window> term) {
        return commitments.stream()
                .map(each -> new Allowance(
                        each, Flow.of(term.apply(each), each.size()), Flow.of(term.apply(each), BigDecimal.ONE)))
                .toList();
    }

    /** What further use would get from what the commitments have to spare. Nothing that they cover now is displaced. */
    public CommitmentAllocation ofFurther(Usage usage) {
        List<Allowance> allowances = new ArrayList<>();
        Window span =
                usage.units().span().map(CommitmentAllocation::inWholeHours).orElse(null);
        for (ResolvedCommitment commitment : commitments) {
            if (span != null && commitment.covers(usage.meter())) {
                Flow spare = spare(commitment).within(span);
                Flow active = spare.plus(doubtful(commitment).within(span));
                allowances.add(new Allowance(commitment, spare, active));
            }
        }
        return new CommitmentAllocation(allowances, List.of(usage), prices);
    }

    private CommitmentAllocation(List<Allowance> allowances, List<Usage> usages, Prices prices) {
        this.prices = prices;
        this.commitments = allowances.stream().map(Allowance::commitment).toList();
        Map<Kind, Flow.Builder> sums = new LinkedHashMap<>();
        usages.forEach(usage ->
                sums.computeIfAbsent(Kind.of(usage), kind -> new Flow.Builder()).add(usage.units()));
        this.kinds = List.copyOf(sums.keySet());
        List<Flow> use = sums.values().stream().map(Flow.Builder::build).toList();
        List<Flow> given = allowances.stream()
                .flatMap(allowance -> Stream.of(allowance.amount(), allowance.active()))
                .toList();
        this.stretches = stretches(Lists.concat(given, use));
        this.stretchStarts = stretches.stream()
                .mapToLong(stretch -> stretch.start().getEpochSecond())
                .toArray();

        Set<CoveredHour> distinct = sweep(allowances, cutsOf(given), use);
        for (int index = 0; index < commitments.size(); index++) {
            int commitment = index;
            spares.put(commitments.get(index).id(), flowIfAny(distinct, hour -> hour.spare(commitment)));
            doubts.put(commitments.get(index).id(), flowIfAny(distinct, hour -> hour.doubtful(commitment)));
        }
        for (int kind = 0; kind < kinds.size(); kind++) {
            portions.put(kinds.get(kind), portionsOf(kind, distinct));
        }
    }

    /** Works out the hour of each stretch, and returns the distinct hours. */
    private Set<CoveredHour> sweep(List<Allowance> allowances, Set<Instant> allowancesChange, List<Flow> use) {
        List<List<CoveredHour.Claim>> claims =
                commitments.stream().map(this::claimsOn).toList();
        Set<CoveredHour> distinct = new LinkedHashSet<>();
        Map<List<BigDecimal>, CoveredHour> byUse = new HashMap<>();
        for (Window stretch : stretches) {
            if (allowancesChange.contains(stretch.start())) {
                byUse.clear();
            }
            Window first = Window.of(stretch.start(), HOUR);
            hours.add(byUse.computeIfAbsent(
                    use.stream().map(units -> units.over(first)).toList(), wanted -> {
                        CoveredHour hour = new CoveredHour(wanted, allowances.size());
                        for (int index = 0; index < allowances.size(); index++) {
                            if (allowances.get(index).active().over(first).signum() > 0) {
                                hour.apply(index, allowances.get(index).amount().over(first), claims.get(index));
                            }
                        }
                        distinct.add(hour);
                        return hour;
                    }));
        }
        return distinct;
    }

    /** The kinds of use that a commitment may cover, in the order in which it does. */
    private List<CoveredHour.Claim> claimsOn(ResolvedCommitment commitment) {
        record Ranked(boolean late, Precedence precedence, CoveredHour.Claim claim) {}
        List<Ranked> claims = new ArrayList<>();
        for (int index = 0; index < kinds.size(); index++) {
            Kind kind = kinds.get(index);
            if (commitment.covers(kind.meter())) {
                Price rate = commitment.rateFor(kind.meter(), prices).orElse(null);
                BigDecimal takes =
                        commitment.terms().countsNodes() ? BigDecimal.ONE : rate == null ? null : rate.dollars();
                claims.add(new Ranked(
                        kind.late(),
                        Precedence.of(kind.meter(), kind.idle(), rate),
                        new CoveredHour.Claim(index, takes)));
            }
        }
        claims.sort(Comparator.comparing(Ranked::late).thenComparing(Ranked::precedence));
        return claims.stream().map(Ranked::claim).toList();
    }

    private List<Portion> portionsOf(int kind, Set<CoveredHour> distinct) {
        Meter meter = kinds.get(kind).meter();
        List<Portion> ways = new ArrayList<>();
        for (int index = 0; index < commitments.size(); index++) {
            int commitment = index;
            ResolvedCommitment resolved = commitments.get(index);
            if (resolved.covers(meter)) {
                ways.add(new Portion(
                        resolved, resolved.rateFor(meter, prices).orElse(null), hour -> hour.share(commitment, kind)));
            }
        }
        ways.add(new Portion(null, meter.price(), hour -> hour.uncoveredShare(kind)));
        return Lists.without(ways, way -> isAlwaysZero(distinct, way.shareIn));
    }

    private static boolean isAlwaysZero(Set<CoveredHour> distinct, Function<CoveredHour, BigDecimal> figure) {
        return distinct.stream().allMatch(hour -> figure.apply(hour).signum() == 0);
    }

    private Flow flowIfAny(Set<CoveredHour> distinct, Function<CoveredHour, BigDecimal> figure) {
        return isAlwaysZero(distinct, figure) ? Flow.NONE : flowOf(figure);
    }

    private Flow flowOf(Function<CoveredHour, BigDecimal> figure) {
        Map<CoveredHour, BigDecimal> known = new HashMap<>();
        Flow.Builder flow = new Flow.Builder();
        for (int index = 0; index < stretches.size(); index++) {
            flow.add(stretches.get(index), known.computeIfAbsent(hours.get(index), figure));
        }
        return flow.build();
    }

    static Window inWholeHours(Window window) {
        return new Window(
                window.start().truncatedTo(ChronoUnit.HOURS), Instants.roundUp(window.end(), ChronoUnit.HOURS));
    }

    /** Cuts time so that each piece is either one clock hour, or whole hours in which none of the flows changes. */
    public static List<Window> stretches(List<Flow> flows) {
        return Window.cutAt(cutsOf(flows).stream().sorted().toList());
    }

    /** The whole hours on either side of each change. */
    private static Set<Instant> cutsOf(List<Flow> flows) {
        Set<Instant> cuts = new LinkedHashSet<>();
        flows.forEach(flow -> flow.changes().forEach(change -> {
            cuts.add(change.truncatedTo(ChronoUnit.HOURS));
            cuts.add(Instants.roundUp(change, ChronoUnit.HOURS));
        }));
        return cuts;
    }

    /** One item's unit-seconds in a window, summed by the distinct hours that they fall in. */
    private Map<CoveredHour, BigDecimal> tally(Usage usage, Window window) {
        return tallies.computeIfAbsent(new Tallied(usage, window), any -> {
            Map<CoveredHour, BigDecimal> tally = new HashMap<>();
            for (Flow.Step step : usage.units().stepsIn(window)) {
                Window used = step.window();
                for (int index = stretchAt(used.start()); index < stretches.size(); index++) {
                    Window stretch = stretches.get(index);
                    if (!stretch.start().isBefore(used.end())) {
                        break;
                    }
                    BigDecimal seconds = Hours.seconds(stretch.intersect(used).length());
                    tally.merge(hours.get(index), step.level().multiply(seconds), BigDecimal::add);
                }
            }
            return tally;
        });
    }

    private int stretchAt(Instant moment) {
        int found = Arrays.binarySearch(stretchStarts, moment.getEpochSecond());
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    /** The ways in which some use is paid for, the commitments first. */
    public List<Portion> portionsOf(Usage usage) {
        return requireNonNull(portions.get(Kind.of(usage)));
    }

    public List<Uncovered> uncovered() {
        return IntStream.range(0, kinds.size())
                .mapToObj(kind -> new Uncovered(
                        kinds.get(kind).meter(), kinds.get(kind).idle(), flowOf(hour -> hour.uncoveredUnits(kind))))
                .filter(rest -> !rest.units().isEmpty())
                .toList();
    }

    public boolean mayCover(Meter meter) {
        return commitments.stream().anyMatch(commitment -> commitment.covers(meter));
    }

    /** What a commitment is known to leave unused, in its own unit: nodes, or dollars an hour. */
    Flow spare(ResolvedCommitment commitment) {
        return requireNonNull(spares.get(commitment.id()));
    }

    /** The part of a commitment that is either unused or goes to use whose committed rate is unknown. */
    Flow doubtful(ResolvedCommitment commitment) {
        return requireNonNull(doubts.get(commitment.id()));
    }
}
