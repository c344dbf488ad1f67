package gpuplan.benchmark;

import gpuplan.Fixtures;
import gpuplan.RealisticQuarters;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import java.math.BigDecimal;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Lengthens one workload, another each time, and evaluates the whole plan as the window does. */
@Warmup(iterations = 10, time = 2)
public class EvaluationBenchmark extends WarmBenchmark {
    @Param({"200", "2000"})
    public int workloads;

    private Evaluation planned;
    private Evaluation requests;
    private Evaluation nightly;
    private int edits;

    @Setup
    public void generate() {
        planned = Fixtures.evaluate(LargeQuarters.planned(workloads));
        nightly = Fixtures.evaluate(LargeQuarters.withNightlyJobs(workloads));
        requests = Fixtures.evaluate(new RealisticQuarters(1).plan(workloads));
    }

    @Benchmark
    public Evaluation editPlannedQuarter() {
        return editAndEvaluate(planned);
    }

    /** A tenth of the workloads run every night, half of those on one reservation and half on demand. */
    @Benchmark
    public Evaluation editWithNightlyJobs() {
        return editAndEvaluate(nightly);
    }

    /** The slowest case: every workload is priced against the whole market. */
    @Benchmark
    public Evaluation editWithNothingPlaced() {
        return editAndEvaluate(requests);
    }

    private Evaluation editAndEvaluate(Evaluation last) {
        Plan plan = last.plan();
        Workload workload = plan.workloads().get(edits++ % workloads);
        return Evaluation.of(last.inputs()
                .with(new PutItem(workload.withHours(workload.hours().add(BigDecimal.ONE))).applyTo(plan)));
    }
}
