package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.rules.AllowedValues;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.ExtensionTerms;
import gpuplan.model.rules.Terms;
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
 * The ways in which one job could run, with everything left out that is hard to bound: slack, the rounding of shared reservations, and exact times.
 * Each costs no more than any real placement that it stands for.
 */
final class Relaxation {
    private final Problem problem;
    private final Job job;
    private final Span window;

    /** Whether it may be divided among offerings. */
    final boolean divisible;

    /** Whether its GPUs may be, as they are where it is larger than a reservation, or the user has spread it. */
    private final boolean spread;

    /**
     * One way.
     *
     * @param window in which it could have GPUs there
     * @param mostShare of its work that fits there
     * @param cost in dollars, for all of its work
     * @param nodes that it keeps busy, on average
     */
    record Mode(Route route, Span window, double mostShare, double cost, double nodes) {}

    Relaxation(Problem problem, Job job, Span window) {
        this.problem = problem;
        this.job = job;
        this.window = window;
        int gpus = job.workload.gpus();
        this.spread = job.home.stream().anyMatch(run -> run.gpus() < gpus)
                || job.allowed.stream()
                        .map(Route::site)
                        .anyMatch(site -> site.kind() == Site.Kind.BLOCK
                                && site.option().purchaseModel().hasFixedDates()
                                && (long) site.nodesFor(gpus) * site.machine().gpus() < gpus);
        this.divisible = spread || job.workload.checkpoints();
    }

    Span window() {
        return window;
    }

    /** The GPUs that it never goes below. */
    int floorGpus() {
        return job.workload.requirement().floorGpus();
    }

    /** {@code shared} are the sites on which other jobs could run too. */
    List<Mode> modes(Predicate<Site> shared) {
        List<Mode> modes = job.allowed.stream()
                .flatMap(route -> mode(route, shared.test(route.site())).stream())
                .toList();
        double cheapestUnlimited = modes.stream()
                .filter(mode -> mode.mostShare() == 1
                        && mode.route().site().room() == null
                        && mode.route().site().ceilings().isEmpty())
                .mapToDouble(Mode::cost)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        // A slower way can be cheaper in part, but nothing gains by a dearer one that is no faster.
        double hoursOfCheapestUnlimited = modes.stream()
                .filter(mode -> mode.cost() == cheapestUnlimited)
                .mapToDouble(mode -> mode.route().hours())
                .max()
                .orElse(0);
        return Lists.without(
                modes,
                mode -> mode.cost() > cheapestUnlimited
                        && !mode.route().site().mayBePaidFor()
                        && (!divisible || mode.route().hours() >= hoursOfCheapestUnlimited));
    }

    private Optional<Mode> mode(Route route, boolean shared) {
        Site site = route.site();
        double seconds = route.hours() * Span.HOUR - 1;
        List<Span> gaps = Lists.without(gapsAt(site), gap -> !divisible && gap.length() < seconds);
        if (gaps.isEmpty() || (!divisible && seconds > site.longestRun())) {
            return Optional.empty();
        }
        double nodes = site.kind() == Site.Kind.RUN
                        && !spread
                        && (job.workload.requirement().isFlat() || job.spansItsDates())
                ? site.machine().nodesFor(job.workload.gpus()) * route.billedShare()
                : averageGpus() / site.machine().gpus();
        double nodeHours = site.kind() == Site.Kind.BLOCK
                        && !shared
                        && !divisible
                        && site.credits().isEmpty()
                ? nodeHoursAlone(route)
                : nodes * route.hours();
        double mostShare = seconds <= 0
                ? 1
                : Math.min(1, gaps.stream().mapToLong(Span::length).sum() / seconds);
        return Optional.of(new Mode(
                route,
                new Span(gaps.get(0).start(), gaps.get(gaps.size() - 1).end()),
                mostShare,
                nodeHours * site.leastRate() + route.transfer(),
                nodes));
    }

    private double averageGpus() {
        if (!job.spansItsDates() || job.workload.requirement().isFlat()) {
            return floorGpus();
        }
        ZoneId zone = problem.leeway().inputs().zone();
        double gpuSeconds = job.workload.requirement().demandIn(window.window(), job.workload.gpus(), zone).stream()
                .mapToDouble(
                        step -> (double) step.count() * step.window().length().toSeconds())
                .sum();
        return gpuSeconds / window.length();
    }

    /** With nobody to share with, it pays for all the rounding, and for holding from today if it must be sure. */
    private double nodeHoursAlone(Route route) {
        Site site = route.site();
        boolean heldFromToday =
                site.option().purchaseModel().isHeldUntilReleased() && job.workload.assurance() == Assurance.RESERVED;
        long early = heldFromToday ? Math.max(0, window.start() - site.firstStart() - Span.DAY) : 0;
        return site.nodesFor(job.workload.gpus())
                * SaleableShapes.shortestFor(
                                withExtensions(site), Instant.EPOCH, Duration.ofSeconds(route.seconds() - 1 + early))
                        .map(sold -> (double) sold.length().toSeconds() / Span.HOUR)
                        .orElse(route.hours());
    }

    /** Terms that sell every length which a draft and extensions of it can add up to. */
    private static Terms withExtensions(Site site) {
        Terms terms = site.terms();
        AllowedValues first = terms.hours();
        ExtensionTerms extension = site.option().extension();
        if (first == null || extension == null) {
            return terms;
        }
        long step = Stream.of(first, extension.hours())
                .flatMap(allowed -> allowed.runs().stream())
                .flatMap(run -> Stream.of(run.from(), run.from() == run.to() ? 0 : run.step()))
                .map(BigInteger::valueOf)
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValueExact();
        AllowedValues sums = new AllowedValues(List.of(new AllowedValues.Rungs(first.least(), first.most(), step)));
        return terms.extending(
                new ExtensionTerms(sums, extension.shortestLead(), extension.longestLead(), extension.likelyCap()));
    }

    private List<Span> gapsAt(Site site) {
        int gpus = spread ? 1 : Math.max(1, floorGpus());
        Site.Room room = site.room();
        if (site.kind() == Site.Kind.ROOM) {
            return floorGpus() == 0
                    ? List.of(window)
                    : free(requireNonNull(room).resource()).gaps(window, gpus);
        }
        long from = room == null ? site.firstStart() : divisible ? room.usableEnd() : window.start();
        if (window.end() <= Math.max(window.start(), room == null ? from : room.usableEnd())) {
            return List.of();
        }
        List<Span> gaps = List.of(new Span(Math.max(window.start(), from), window.end()));
        for (Site.Draw ceiling : room == null ? site.ceilings() : List.<Site.Draw>of()) {
            gaps = free(ceiling.resource()).gaps(gaps, site.machine().nodesFor(gpus) * ceiling.perNode());
        }
        return gaps;
    }

    private Profile free(int resource) {
        return problem.resources().get(resource).freeAtMost();
    }
}
