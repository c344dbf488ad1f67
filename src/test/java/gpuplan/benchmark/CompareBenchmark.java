package gpuplan.benchmark;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.workloads;

import gpuplan.engine.advice.Advice;
import gpuplan.engine.advice.BreakEvens;
import gpuplan.engine.advice.Stance;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.catalog.CatalogReader;
import gpuplan.exchange.planfile.PlanReader;
import gpuplan.model.plan.Workload;
import gpuplan.workspace.Sample;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** One checkpointing job that runs on every accelerator, against the whole catalog, in the foundation-model sample. */
public class CompareBenchmark extends WarmBenchmark {
    private final Situation situation =
            new Situation(Sample.FOUNDATION_MODEL.read(new PlanReader(CATALOG.rules())), CatalogReader.bundled(), NOW);
    private final Workload job = plan(workloads(h100s(
                    "job",
                    64,
                    380,
                    "'checkpoints':true,'assurance':'any','data':{'cloud':'aws','region':'us-east-2','gb':20000}")))
            .workloads()
            .get(0)
            .with(copy -> {
                copy.alsoRunsOn = situation.catalog().acceleratorNames();
                copy.clouds = List.of();
                copy.regions = List.of();
            });

    @Benchmark
    public Comparison compareWholeCatalog() {
        return Comparison.of(situation, job);
    }

    @Benchmark
    public List<BreakEvens.BreakEven> adviseWithBreakEvens() {
        return BreakEvens.of(Advice.of(Comparison.of(situation, job), Stance.FLEXIBLE.weights()));
    }
}
