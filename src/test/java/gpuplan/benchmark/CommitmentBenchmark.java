package gpuplan.benchmark;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.planfile.PlanReader;
import gpuplan.model.edit.PutCommitment;
import gpuplan.workspace.Sample;
import org.openjdk.jmh.annotations.Benchmark;

/** The inference sample, with its savings plan running for one year or for three. */
public class CommitmentBenchmark extends WarmBenchmark {
    private final Situation oneYear =
            new Situation(Sample.INFERENCE_LAUNCH.read(new PlanReader(CATALOG.rules())), CATALOG, NOW);
    private final Situation threeYears =
            oneYear.with(new PutCommitment(oneYear.plan().commitments().get(0).with(copy -> copy.years = 3))
                    .applyTo(oneYear.plan()));

    @Benchmark
    public Evaluation evaluateOneYear() {
        return Evaluation.of(oneYear);
    }

    @Benchmark
    public Evaluation evaluateThreeYears() {
        return Evaluation.of(threeYears);
    }
}
