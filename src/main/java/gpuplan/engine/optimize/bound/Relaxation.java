package gpuplan.engine.optimize.bound;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.rules.AllowedValues;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.ExtensionTerms;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The modes in which one workload could run, ignoring what is hard to bound: slack, the rounding of shared
 * reservations, and exact times. No mode costs more than any real placement that it stands for.
 */
final class Relaxation {
    private final Problem problem;
    private final MovableWorkload workload;
    private final EpochSpan window;

    /** Whether the workload's hours may be divided among offerings. */
    final boolean divisible;

    /** Whether its GPUs may be divided: it is larger than one reservation, or the user has spread it. */
    private final boolean spread;

    /**
     * The workload on one source.
     *
     * @param window the time in which it could have GPUs there
     * @param mostShare the largest share of its work that fits there
     * @param cost in dollars, for all of its work
     * @param nodes the average number that it keeps busy
     */
    record Mode(Candidate candidate, EpochSpan window, double mostShare, double cost, double nodes) {}

    Relaxation(Problem problem, MovableWorkload workload, EpochSpan window) {
        this.problem = problem;
        this.workload = workload;
        this.window = window;
        int gpus = workload.stated.gpus();
        this.spread = workload.currentRuns.stream().anyMatch(run -> run.gpus() < gpus)
                || workload.allowed.stream()
                        .map(Candidate::source)
                        .filter(source -> source.isNewDraft()
                                && source.option().purchaseModel().hasFixedDates())
                        .anyMatch(source ->
                                source.nodesFor(gpus) < source.machine().nodesFor(gpus));
        this.divisible = spread || workload.stated.checkpoints();
    }

    EpochSpan window() {
        return window;
    }

    /** The fewest GPUs that the workload uses at any time. */
    int floorGpus() {
        return workload.stated.requirement().floorGpus();
    }

    /** {@code shared} tests whether other workloads could run on a source too. */
    List<Mode> modes(Predicate<CapacitySource> shared) {
        List<Mode> modes = workload.allowed.stream()
                .flatMap(candidate -> mode(candidate, shared.test(candidate.source())).stream())
                .toList();
        double cheapestUnlimited = modes.stream()
                .filter(mode -> mode.mostShare() == 1
                        && mode.candidate().source().idle() == null
                        && mode.candidate().source().limits().isEmpty())
                .mapToDouble(Mode::cost)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        // A dearer mode can help only by being faster than the cheapest, or by using what is already paid for.
        double hoursOfCheapestUnlimited = modes.stream()
                .filter(mode -> mode.cost() == cheapestUnlimited)
                .mapToDouble(mode -> mode.candidate().hours())
                .max()
                .orElse(0);
        return Lists.without(
                modes,
                mode -> mode.cost() > cheapestUnlimited
                        && !mode.candidate().source().mayBePaidFor()
                        && (!divisible || mode.candidate().hours() >= hoursOfCheapestUnlimited));
    }

    private Optional<Mode> mode(Candidate candidate, boolean shared) {
        CapacitySource source = candidate.source();
        double seconds = candidate.hours() * EpochSpan.HOUR - 1;
        List<EpochSpan> gaps = Lists.without(gapsAt(source), gap -> !divisible && gap.length() < seconds);
        if (gaps.isEmpty() || (!divisible && seconds > source.longestRun())) {
            return Optional.empty();
        }
        double nodes = source.isPayAsYouGo()
                        && !spread
                        && (workload.stated.requirement().isFlat() || workload.spansItsDates())
                ? source.machine().nodesFor(workload.stated.gpus()) * candidate.billedShare()
                : averageGpus() / source.machine().gpus();
        double nodeHours = source.isNewDraft()
                        && !shared
                        && !divisible
                        && source.commitments().isEmpty()
                ? nodeHoursAlone(candidate)
                : nodes * candidate.hours();
        double mostShare = seconds <= 0
                ? 1
                : Math.min(1, gaps.stream().mapToLong(EpochSpan::length).sum() / seconds);
        EpochSpan reach = new EpochSpan(gaps.get(0).start(), Lists.last(gaps).end());
        double cost = nodeHours * source.leastRate() + candidate.transfer();
        return Optional.of(new Mode(candidate, reach, mostShare, cost, nodes));
    }

    private double averageGpus() {
        if (!workload.spansItsDates() || workload.stated.requirement().isFlat()) {
            return floorGpus();
        }
        ZoneId zone = problem.movable().inputs().zone();
        double gpuSeconds = workload.stated.requirement().demandIn(window.window(), zone).stream()
                .mapToDouble(
                        step -> (double) step.count() * step.window().length().toSeconds())
                .sum();
        return gpuSeconds / window.length();
    }

    /**
     * With no other workload to share a draft, this one pays for all the rounding. If it needs reserved capacity that
     * is held until released, it also pays for holding that from today.
     */
    private double nodeHoursAlone(Candidate candidate) {
        CapacitySource source = candidate.source();
        boolean heldFromToday = source.option().purchaseModel().isHeldUntilReleased()
                && workload.stated.assurance() == Assurance.RESERVED;
        long early = heldFromToday ? Math.max(0, window.start() - source.firstStart() - EpochSpan.DAY) : 0;
        Duration needed = Duration.ofSeconds(candidate.seconds() - 1 + early);
        double hours = SaleableShapes.shortestFor(withExtensions(source), Instant.EPOCH, needed)
                .map(sold -> (double) sold.length().toSeconds() / EpochSpan.HOUR)
                .orElse(candidate.hours());
        return source.nodesFor(workload.stated.gpus()) * hours;
    }

    /** Terms that sell every length which a draft and extensions of it can add up to. */
    private static Terms withExtensions(CapacitySource source) {
        Terms terms = source.terms();
        AllowedValues first = terms.hours();
        ExtensionTerms extension = source.option().extension();
        if (first == null || extension == null) {
            return terms;
        }
        long step = Stream.of(first, extension.hours())
                .flatMap(allowed -> allowed.ranges().stream())
                .flatMap(run -> Stream.of(run.from(), run.from() == run.to() ? 0 : run.step()))
                .map(BigInteger::valueOf)
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValueExact();
        AllowedValues sums = new AllowedValues(List.of(new AllowedValues.Range(first.least(), first.most(), step)));
        return terms.extending(
                new ExtensionTerms(sums, extension.shortestLead(), extension.longestLead(), extension.likelyCap()));
    }

    private List<EpochSpan> gapsAt(CapacitySource source) {
        int gpus = spread ? 1 : Math.max(1, floorGpus());
        CapacitySource.IdleTime idle = source.idle();
        if (source.isIdleTime()) {
            return floorGpus() == 0
                    ? List.of(window)
                    : free(requireNonNull(idle).resource()).gaps(window, gpus);
        }
        long from = idle == null ? source.firstStart() : divisible ? idle.usableEnd() : window.start();
        if (window.end() <= Math.max(window.start(), idle == null ? from : idle.usableEnd())) {
            return List.of();
        }
        List<EpochSpan> gaps = List.of(new EpochSpan(Math.max(window.start(), from), window.end()));
        for (CapacitySource.NodeUse limit : idle == null ? source.limits() : List.<CapacitySource.NodeUse>of()) {
            gaps = free(limit.resource()).gaps(gaps, source.machine().nodesFor(gpus) * limit.perNode());
        }
        return gaps;
    }

    private CapacityProfile free(int resource) {
        return problem.resources().get(resource).freeAtMost();
    }
}
