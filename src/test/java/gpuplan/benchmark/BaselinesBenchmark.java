package gpuplan.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.Threads;
import gpuplan.app.workspace.Workspace;
import gpuplan.engine.versions.Versions;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** Stores, edits, exports and reads the large plan, with no baseline and with twenty, under a 512 MB heap. */
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "-Xmx512m"})
public class BaselinesBenchmark extends InstalledAppBenchmark {
    private static final int WARM_UP_EDITS = 100;
    private static final int EDITS = 41;
    private static final int CHANGES_BETWEEN_BASELINES = 100;

    @Benchmark
    public void editAndReopen() throws IOException {
        Plan plan = LargeQuarters.planned(LargeQuarters.WORKLOADS);
        Path folder = Files.createTempDirectory("gpuplan");
        try {
            System.out.printf(
                    "%n| Baselines | Edit | Its save | Store grows by | Reopen | File | Write it | Read it |%n|---|---|---|---|---|---|---|---|%n");
            measure(plan, folder.resolve("none"));
            measure(withBaselines(plan), folder.resolve("twenty"));
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static Plan withBaselines(Plan first) {
        Plan plan = first;
        for (int index = 0; index < Limits.BASELINES; index++) {
            Baseline baseline = Versions.freeze(Fixtures.evaluate(plan), "Baseline " + index);
            plan = plan.with(copy -> copy.baselines(Lists.plus(copy.baselines(), baseline)));
            for (int change = 0; change < CHANGES_BETWEEN_BASELINES; change++) {
                plan = lengthen(plan, index * CHANGES_BETWEEN_BASELINES + change)
                        .applyTo(plan);
            }
        }
        return plan;
    }

    private static Edit lengthen(Plan plan, int index) {
        Workload workload = plan.workloads().get(index);
        return new PutItem(workload.withHours(workload.hours().add(BigDecimal.ONE)));
    }

    /** Edits are evaluated on the calling thread, and saved when it asks, so that each can be timed. */
    private static void measure(Plan plan, Path folder) throws IOException {
        Environment environment = Fixtures.environment(folder);
        Threads threads = Fixtures.threads(Runnable::run, Runnable::run, Runnable::run, Runnable::run, work -> {});
        try (Workspace workspace = new Workspace(environment, threads)) {
            OpenPlan open = workspace.create(plan);
            long[] edits = new long[WARM_UP_EDITS + EDITS];
            long[] saves = new long[edits.length];
            long storeBefore = Files.size(environment.storeFile());
            long growth = 0;
            for (int index = 0; index < edits.length; index++) {
                long start = System.nanoTime();
                open.apply("Lengthen", lengthen(open.plan(), index));
                edits[index] = System.nanoTime() - start;
                assertThat(open.saveNow()).isTrue();
                saves[index] = System.nanoTime() - start - edits[index];
                growth = index == 0 ? Files.size(environment.storeFile()) - storeBefore : growth;
            }

            long start = System.nanoTime();
            boolean reopenedWhole =
                    workspace.open(open.id()).evaluation().plan().equals(open.plan());
            long reopened = System.nanoTime();
            Path file = Files.write(folder.resolve("plan.json"), PlanWriter.bytesOf(open.plan()));
            long written = System.nanoTime();
            boolean readWhole = environment.planReader().read(file).equals(open.plan());
            long read = System.nanoTime();
            assertThat(reopenedWhole && readWhole).isTrue();
            System.out.printf(
                    Locale.ROOT,
                    "| %d | %.0f ms | %.0f ms | %.1f MB | %.1f s | %.1f MB | %.1f s | %.1f s |%n",
                    plan.baselines().size(),
                    medianMillis(edits),
                    medianMillis(saves),
                    growth / 1e6,
                    (reopened - start) / 1e9,
                    Files.size(file) / 1e6,
                    (written - reopened) / 1e9,
                    (read - written) / 1e9);
        }
    }

    private static double medianMillis(long[] nanos) {
        return Arrays.stream(nanos).skip(WARM_UP_EDITS).sorted().toArray()[EDITS / 2] / 1e6;
    }
}
