package gpuplan.benchmark;

import static gpuplan.Fixtures.at;

import gpuplan.Fixtures;
import gpuplan.app.autoplan.AutoPlan;
import gpuplan.app.fit.TypedRequest;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fit.Fit;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.catalog.CatalogReader;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.plan.Plan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import org.openjdk.jmh.annotations.Benchmark;

/** A typed request of each kind on 10 February, in a lab's quarter of 14 requests that was auto-planned on 29 December. */
public class FitBenchmark extends WarmBenchmark {
    private final PlanningInputs inputs = plannedQuarter();

    private static PlanningInputs plannedQuarter() {
        try {
            Plan asked = Fixtures.read(Files.readString(Fixtures.RESOURCES.resolve("auto-plan/real-quarter.json")));
            Catalog bundled = CatalogReader.read(null);
            Plan planned = new AutoPlanner(Evaluation.of(new PlanningInputs(asked, bundled, at("2026-12-29T00:00"))), 1)
                    .plan(Goal.CHEAPEST, 1, AutoPlan.USUAL_LIMIT, new AutoPlanner.Watcher() {})
                    .plan();
            return new PlanningInputs(planned, bundled, at("02-10T00:00"));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private Fit fit(String line) {
        return Fit.of(inputs, TypedRequest.read(line, inputs).workload().orElseThrow());
    }

    @Benchmark
    public Fit job() {
        return fit("DPO sweep, must, 8xH100 for 3 days, 10 Feb to 19 Mar");
    }

    @Benchmark
    public Fit pool() {
        return fit("Ablations, must, H100, 8-32 GPUs, 6000 GPU-hours, 11 Feb to 20 Mar");
    }

    @Benchmark
    public Fit service() {
        return fit("Demo serving, must, 16xH100, ongoing, from 12 Feb");
    }

    @Benchmark
    public Fit recurringJob() {
        return fit("Extra evals, must, 8xH100, 4 h nightly, 11 Feb to 15 Mar");
    }
}
