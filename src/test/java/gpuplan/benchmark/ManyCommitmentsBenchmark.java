package gpuplan.benchmark;

import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times {@code cost} in a fresh JVM under a 512 MB heap, as a user waits for it. The small file has 36 savings plans over 50 daily shapes for three years, which make
 * about 66,000 ledger rows. It should take at most three times as long as a planned quarter of 200 workloads.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 5)
@Fork(1)
public class ManyCommitmentsBenchmark {
    @Param({"200 workloads", "many commitments"})
    public String plan;

    private Path file;

    @Setup
    public void writeThePlan() throws IOException {
        file = plan.startsWith("many")
                ? Fixtures.RESOURCES.resolve("cases/inputs/many-commitments.json")
                : Files.writeString(
                        Files.createTempFile("quarter", ".json"), Fixtures.fileOf(LargeQuarters.planned(200)));
    }

    @Benchmark
    public void cost() throws IOException, InterruptedException {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "gpuplan.launch.Main",
                        "cost",
                        file.toString(),
                        "--now",
                        "2026-12-25")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (java.waitFor() != 0) {
            throw new IOException("The command failed.");
        }
    }
}
