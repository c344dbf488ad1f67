package gpuplan.benchmark;

import static gpuplan.Fixtures.evaluate;

import gpuplan.RealisticQuarters;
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
import java.time.Duration;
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
            "%n| Workloads | First plan | Took | Cost | Bound | Gap | With ten times the time | Above that | Lowest hourly price | Cheapest row |%n|---|---|---|---|---|---|---|---|---|---|";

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
        SolutionQuality quality = new AutoPlanner(quarter(50), seeds.seed)
                .plan(Goal.CHEAPEST, timeFor(50), AutoPlanner.Watcher.NONE)
                .quality();
        System.out.printf(
                "%n| Seed %d | %s, %d left out |%n", seeds.seed, quality.cost().whole(), quality.leftOut());
    }

    private static Evaluation quarter(int workloads) {
        return evaluate(new RealisticQuarters(1).plan(workloads));
    }

    private static Duration timeFor(int workloads) {
        return Duration.ofSeconds(workloads > 50 ? 60 : 10);
    }

    private static void print(int workloads) {
        System.out.println(HEADER.formatted() + row(workloads));
    }

    private static String row(int workloads) {
        Evaluation start = quarter(workloads);
        Duration time = timeFor(workloads);
        List<Long> foundAfter = new ArrayList<>();
        long began = System.nanoTime();
        SolutionQuality quality = new AutoPlanner(start, 1)
                .plan(Goal.CHEAPEST, time, new AutoPlanner.Watcher() {
                    @Override
                    public void found(Goal goal, SolutionQuality best) {
                        foundAfter.add(System.nanoTime() - began);
                    }
                })
                .quality();
        double took = (System.nanoTime() - began) / 1e9;
        SolutionQuality longer = new AutoPlanner(start, 2)
                .plan(Goal.CHEAPEST, time.multipliedBy(10), AutoPlanner.Watcher.NONE)
                .quality();
        return String.format(
                Locale.ROOT,
                "%n| %d | %.2f s | %.0f s | %s, %d left out | %s | %s | %s, %d left out, in %.0f s | %+.2f%% | %s | %s |",
                workloads,
                foundAfter.get(0) / 1e9,
                took,
                quality.cost().whole(),
                quality.leftOut(),
                quality.lowerBound().whole(),
                quality.gap(3).map(Words::percent).orElse("none proved"),
                longer.cost().whole(),
                longer.leftOut(),
                (System.nanoTime() - began) / 1e9 - took,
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
