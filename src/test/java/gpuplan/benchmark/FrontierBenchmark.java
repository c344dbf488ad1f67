package gpuplan.benchmark;

import gpuplan.Fixtures;
import gpuplan.RealisticQuarters;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.frontier.Frontier;
import gpuplan.engine.frontier.Point;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Comparator;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Timeout;

/** The seconds until each of the seven points, from the top down as the page asks for them, each plan in a cold JVM. */
@Timeout(time = 30, timeUnit = TimeUnit.MINUTES)
public class FrontierBenchmark extends InstalledAppBenchmark {
    private static final Instant BEFORE = Fixtures.at("2026-12-29T00:00");

    private static Evaluation realQuarter() throws IOException {
        return Fixtures.evaluateAt(
                BEFORE, Fixtures.read(Files.readString(Fixtures.RESOURCES.resolve("auto-plan/real-quarter.json"))));
    }

    @Benchmark
    public void realQuarterUnplanned() throws IOException {
        print("A real quarter, unplanned", realQuarter());
    }

    /** Planning it first warms the JVM, so this one is not cold. */
    @Benchmark
    public void realQuarterOn10February() throws IOException {
        Plan planned = new AutoPlanner(realQuarter(), 1)
                .cheapestPlan(false, 1, () -> false)
                .plan();
        print("The same, planned, on 10 February", Fixtures.evaluateAt(Fixtures.at("02-10T00:00"), planned));
    }

    @Benchmark
    public void workloads200() {
        print("200 workloads, unplanned", Fixtures.evaluate(new RealisticQuarters(1).plan(200)));
    }

    private static void print(String name, Evaluation start) {
        long began = System.nanoTime();
        Frontier frontier = Frontier.of(start);
        StringBuilder seconds = new StringBuilder();
        for (Money budget : frontier.usualBudgets().stream()
                .sorted(Comparator.reverseOrder())
                .toList()) {
            Point point = frontier.at(budget);
            seconds.append(String.format(
                    Locale.ROOT,
                    " %.1f s, %s |",
                    (System.nanoTime() - began) / 1e9,
                    point.expensed().whole()));
        }
        System.out.printf("%n| %s |%s%n", name, seconds);
    }
}
