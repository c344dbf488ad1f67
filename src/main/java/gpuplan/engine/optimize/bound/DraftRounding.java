package gpuplan.engine.optimize.bound;

import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.rules.AllowedValues;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.ExtensionTerms;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.EpochSpan;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The idle time that a workload must pay for in new reservations that no other workload can share. */
final class DraftRounding {
    private DraftRounding() {}

    /** The fewest seconds that are paid for each second of running: 1.05 for a job of 160 hours in a block of 168. */
    static double paidForEachSecond(RelaxedWork work, CapacitySource source) {
        long seconds = work.leastSeconds();
        double exact = work.mostSeconds();
        Terms terms = withExtensions(source);
        if (work.runsInOneStretch()) {
            return Math.max(1, shortestHolding(terms, seconds + heldEarly(work, source)) / exact);
        }
        return work.occurrences().isEmpty()
                ? 1
                : Math.max(1, leastForAnOccurrence(work.occurrences(), seconds, shortestHolding(terms, 1)) / exact);
    }

    /** Capacity that is held until released counts as reserved only if it is held, and paid for, from today. */
    private static long heldEarly(RelaxedWork work, CapacitySource source) {
        boolean fromToday = source.option().purchaseModel().isHeldUntilReleased()
                && work.workload().stated.assurance() == Assurance.RESERVED;
        return fromToday ? Math.max(0, work.window().start() - source.firstStart() - EpochSpan.DAY) : 0;
    }

    private static long shortestHolding(Terms terms, long seconds) {
        return SaleableShapes.shortestFor(terms, Instant.EPOCH, Duration.ofSeconds(seconds))
                .map(sold -> sold.length().toSeconds())
                .orElse(seconds);
    }

    /**
     * A reservation that holds several occurrences reaches from the last moment at which the first can start to the
     * first at which the last can end. Four hours a night, in a window of six, thus take at least 13 hours each.
     */
    private static double leastForAnOccurrence(List<EpochSpan> windows, long seconds, long shortestSold) {
        double least = (double) Math.max(seconds, shortestSold);
        for (int first = 0; first < windows.size(); first++) {
            for (int last = first + 1; last < windows.size(); last++) {
                long reach = windows.get(last).start() - windows.get(first).end() + 2 * seconds;
                least = Math.min(least, (double) Math.max(reach, shortestSold) / (last - first + 1));
            }
        }
        return least;
    }

    /** Terms that sell every length which a draft and extensions of it can add up to. */
    private static Terms withExtensions(CapacitySource source) {
        Terms terms = source.terms();
        AllowedValues first = terms.hours();
        ExtensionTerms extension = source.option().extension();
        if (first == null || extension == null) {
            return terms;
        }
        long step = commonStep(Stream.of(first, extension.hours()));
        AllowedValues sums = new AllowedValues(List.of(new AllowedValues.Range(first.least(), first.most(), step)));
        return terms.extending(
                new ExtensionTerms(sums, extension.shortestLead(), extension.longestLead(), extension.likelyCap()));
    }

    /** The most hours of which every one of some lengths is a multiple. */
    static long commonStep(Stream<AllowedValues> lengths) {
        return lengths.flatMap(allowed -> allowed.ranges().stream())
                .flatMap(run -> Stream.of(run.from(), run.from() == run.to() ? 0 : run.step()))
                .map(BigInteger::valueOf)
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValueExact();
    }
}
