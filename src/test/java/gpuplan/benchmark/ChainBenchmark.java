package gpuplan.benchmark;

import static gpuplan.Fixtures.evaluate;

import gpuplan.Chains;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Auto-plans, simulates and delays a chain in which each workload follows the one before it, in a heap of 512 MB. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "-Xmx512m"})
public class ChainBenchmark {
    @Param({"500", "2000"})
    public int length;

    @Benchmark
    public Proposal optimize() {
        return planned(Chains.unplaced(length));
    }

    /** The budget reaches for fewer than 200 links, so each of the rest needs a reason. */
    @Benchmark
    public Proposal optimizeWithLittleMoney() {
        return planned(Chains.unplaced(length, "'budget':5000"));
    }

    @Benchmark
    public SimulationResult simulate() {
        return new Simulation(evaluate(Chains.placed(length))).run(Simulation.USUAL_TRIALS, 1);
    }

    @Benchmark
    public ScenarioResult slipTheFirst() {
        return ScenarioResult.of(
                evaluate(Chains.placed(length)), List.of(new Lever(Lever.Kind.SLIP, "w0", "", BigDecimal.ONE, true)));
    }

    private static Proposal planned(Plan plan) {
        return new AutoPlanner(evaluate(plan), 1).plan(Goal.CHEAPEST, Duration.ofSeconds(1), AutoPlanner.Watcher.NONE);
    }
}
