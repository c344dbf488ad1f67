package gpuplan.benchmark;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;

import gpuplan.app.workspace.Sample;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.model.edit.PutItem;
import org.openjdk.jmh.annotations.Benchmark;

/** The inference sample, with its savings plan running for one year or for three. */
public class CommitmentBenchmark extends WarmBenchmark {
    private final PlanningInputs oneYear =
            new PlanningInputs(Sample.INFERENCE_LAUNCH.read(new PlanReader(CATALOG.rules())), CATALOG, NOW);
    private final PlanningInputs threeYears = oneYear.with(
            new PutItem(oneYear.plan().commitments().get(0).with(copy -> copy.years(3))).applyTo(oneYear.plan()));

    @Benchmark
    public Evaluation evaluateOneYear() {
        return Evaluation.of(oneYear);
    }

    @Benchmark
    public Evaluation evaluateThreeYears() {
        return Evaluation.of(threeYears);
    }
}
