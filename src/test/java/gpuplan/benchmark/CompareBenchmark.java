package gpuplan.benchmark;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.workloads;

import gpuplan.app.workspace.Sample;
import gpuplan.engine.advice.Advice;
import gpuplan.engine.advice.BreakEvens;
import gpuplan.engine.advice.WeightPreset;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.catalog.CatalogReader;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.model.demand.Workload;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** One checkpointing job that runs on every accelerator, against the whole catalog, in the foundation-model sample. */
public class CompareBenchmark extends WarmBenchmark {
    private final PlanningInputs inputs = new PlanningInputs(
            Sample.FOUNDATION_MODEL.read(new PlanReader(CATALOG.rules())), CatalogReader.read(null), NOW);
    private final Workload job = plan(workloads(h100s(
                    "job",
                    64,
                    380,
                    "'checkpoints':true,'assurance':'any','data':{'cloud':'aws','region':'us-east-2','gb':20000}")))
            .workloads()
            .get(0)
            .with(copy -> {
                copy.alsoRunsOn(inputs.catalog().acceleratorNames());
                copy.clouds(List.of());
                copy.regions(List.of());
            });

    @Benchmark
    public Comparison compareWholeCatalog() {
        return Comparison.of(inputs, job);
    }

    @Benchmark
    public List<BreakEvens.BreakEven> adviseWithBreakEvens() {
        return BreakEvens.of(Advice.of(Comparison.of(inputs, job), WeightPreset.FLEXIBLE.weights()));
    }
}
