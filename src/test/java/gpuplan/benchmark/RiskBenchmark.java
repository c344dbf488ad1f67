package gpuplan.benchmark;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.workloads;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;

/** Fifty workloads with two fallbacks and a worst case each: a third on spot, a third on draft blocks, and a third queued. */
public class RiskBenchmark extends WarmBenchmark {
    private final Evaluation plan = evaluate(quarter());
    private final List<Lever> levers = List.of(
            new Lever(Lever.Kind.SLIP, "w1", "", BigDecimal.valueOf(5), true),
            new Lever(Lever.Kind.PRICE, "aws", "", BigDecimal.valueOf(15), true));
    private final List<Lever> everyRunLonger =
            List.of(new Lever(Lever.Kind.LONGER, "", "", BigDecimal.valueOf(20), true));

    private static Plan quarter() {
        Random random = new Random(1);
        Plan plan = plan();
        for (int index = 0; index < 50; index++) {
            int hours = 40 + random.nextInt(260);
            Workload workload = plan(workloads(h100s(
                            "w" + index,
                            8 << random.nextInt(4),
                            hours,
                            "'checkpoints':true,'assurance':'any','worstCaseHours':" + hours * 1.3,
                            "'earliestStart':'" + LocalDate.of(2027, 1, 4).plusDays(random.nextInt(50)) + "'",
                            fallbacks(CALENDAR, AZURE))))
                    .workloads()
                    .get(0);
            Offering offering = List.of(
                            new Offering("aws-spot", "p5.48xlarge", "us-east-2"),
                            new Offering("aws-capacity-block", "p5.48xlarge", "us-west-2"),
                            new Offering("gcp-flex-start", "a3-highgpu-8g", "us-east4"))
                    .get(index % 3);
            List<String> after = index % 5 == 4 ? List.of("w" + (index - 3)) : List.of();
            Market market = Market.of(new PlanningInputs(plan, CATALOG, NOW));
            List<Offer> forms = market.offers(
                    Demand.wholeOf(market.schedule(), workload.with(copy -> copy.after(after))), offering);
            plan = forms.get(forms.size() - 1).edit(plan).applyTo(plan);
        }
        return plan;
    }

    @Benchmark
    public SimulationResult simulateTenThousandTrials() {
        return new Simulation(plan).run(10_000, 1);
    }

    @Benchmark
    public SimulationResult simulateFirstEstimate() {
        return new Simulation(plan).run(500, 1);
    }

    @Benchmark
    public ScenarioResult pullTwoLevers() {
        return ScenarioResult.of(plan, levers);
    }

    @Benchmark
    public ScenarioResult lengthenEveryRun() {
        return ScenarioResult.of(plan, everyRunLonger);
    }
}
