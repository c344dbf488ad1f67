package gpuplan.benchmark;

import static gpuplan.Fixtures.evaluate;

import gpuplan.Fixtures;
import gpuplan.RealisticQuarters;
import gpuplan.app.autoplan.AutoPlan;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Timeout;

/** Auto-plans a seeded quarter beside two baselines, and again with ten times the time. Each size prints its row of the table in docs/performance.md. */
@Timeout(time = 30, timeUnit = TimeUnit.MINUTES)
public class AutoPlanBenchmark extends InstalledAppBenchmark {
    private static final String HEADER =
            "%n| Workloads | First plan | Took | Cost | Bound | Gap on new spend | With ten times the effort | Above that | Lowest hourly price | Cheapest row |%n|---|---|---|---|---|---|---|---|---|---|";

    /** A lab's 14 requests, with pools, recurring jobs and a ramp, beside its four reservations. */
    @Benchmark
    public void realQuarter() throws IOException {
        Evaluation start =
                evaluate(Fixtures.read(Files.readString(Fixtures.RESOURCES.resolve("auto-plan/real-quarter.json"))));
        Timed timed = Timed.planning(start, 1, 1);
        SolutionQuality quality = timed.quality();
        System.out.printf(
                Locale.ROOT,
                "%n| First proposal | Final | New spend | Its bound | Gap |%n|---|---|---|---|---|%n| %.2f s | %.1f s | %s, %d left out | %s | %s |%n",
                timed.first(),
                timed.last(),
                quality.spend().newSpend().whole(),
                quality.leftOut(),
                quality.leastNewSpend().whole(),
                gapOf(quality));
    }

    /** The seconds until the first plan and until the proposal. */
    private record Timed(SolutionQuality quality, double first, double last) {
        static Timed planning(Evaluation start, long seed, double effort) {
            List<Long> foundAfter = new ArrayList<>();
            long began = System.nanoTime();
            SolutionQuality quality = new AutoPlanner(start, seed)
                    .plan(Goal.CHEAPEST, effort, AutoPlan.USUAL_LIMIT, new AutoPlanner.Watcher() {
                        @Override
                        public void found(Goal goal, SolutionQuality best) {
                            foundAfter.add(System.nanoTime() - began);
                        }
                    })
                    .quality();
            return new Timed(quality, foundAfter.get(0) / 1e9, (System.nanoTime() - began) / 1e9);
        }
    }

    private static String gapOf(SolutionQuality quality) {
        return quality.gap(3).map(Words::percent).orElse("none proved");
    }

    @Benchmark
    public void workloads010() {
        print(10);
    }

    @Benchmark
    public void workloads050() {
        print(50);
    }

    @Benchmark
    public void workloads200() {
        print(200);
    }

    /** Each seed has a JVM of its own, as cold as a user's. */
    @State(Scope.Benchmark)
    public static class Seeds {
        @Param({"3", "4", "5", "6", "7", "8", "9", "10", "11", "12"})
        public long seed;
    }

    @Benchmark
    public void spreadAt050(Seeds seeds) {
        SolutionQuality quality = Timed.planning(quarter(50), seeds.seed, 1).quality();
        System.out.printf(
                "%n| Seed %d | %s, %d left out |%n", seeds.seed, quality.cost().whole(), quality.leftOut());
    }

    private static Evaluation quarter(int workloads) {
        // Regions cost nothing here, so that the costs compare with the baselines', which take no heed of them.
        return evaluate(new RealisticQuarters(1).plan(workloads).with(copy -> copy.regionCost(BigDecimal.ZERO)));
    }

    private static void print(int workloads) {
        System.out.println(HEADER.formatted() + row(workloads));
    }

    private static String row(int workloads) {
        Evaluation start = quarter(workloads);
        Timed usual = Timed.planning(start, 1, 1);
        Timed tenTimes = Timed.planning(start, 2, 10);
        SolutionQuality quality = usual.quality();
        SolutionQuality longer = tenTimes.quality();
        return String.format(
                Locale.ROOT,
                "%n| %d | %.2f s | %.0f s | %s, %d left out | %s | %s | %s, %d left out, in %.0f s | %+.2f%% | %s | %s |",
                workloads,
                usual.first(),
                usual.last(),
                quality.cost().whole(),
                quality.leftOut(),
                quality.lowerBound().whole(),
                gapOf(quality),
                longer.cost().whole(),
                longer.leftOut(),
                tenTimes.last(),
                100
                        * quality.cost()
                                .minus(longer.cost())
                                .known()
                                .shareOf(longer.cost().known())
                                .doubleValue(),
                baseline(
                        start,
                        Comparator.comparing(
                                (Offer offer) -> offer.rate().dollars().doubleValue()
                                        / offer.machine().gpus()),
                        false),
                baseline(start, Offer.CHEAPEST, true));
    }

    /** Each job in turn on the row that it likes best, of those that its plan so far allows. */
    private static String baseline(Evaluation start, Comparator<Offer> liking, boolean usesIdleTime) {
        Plan plan = start.plan();
        for (Workload workload : plan.inOrderOfWork()) {
            Comparison comparison = Comparison.of(start.inputs().with(plan), workload);
            Optional<Offer> row = comparison.rows().stream()
                    .filter(offer -> offer.isEligible() && (usesIdleTime || offer.idleIn() == null))
                    .min(liking);
            plan = row.isPresent() ? comparison.take(row.get()).applyTo(plan) : plan;
        }
        Evaluation result = evaluate(plan);
        return result.ledger().wholeLifeOfThisPlan().whole() + ", "
                + plan.workloads().stream()
                        .filter(workload -> workload.runs().isEmpty())
                        .count() + " left out, " + Words.count(result.count(Severity.ERROR), "error");
    }
}
