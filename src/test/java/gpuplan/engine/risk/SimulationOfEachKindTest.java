package gpuplan.engine.risk;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.NO_BAD_LUCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.chance;
import static gpuplan.Fixtures.chances;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static gpuplan.MixedPlans.NIGHTLY;
import static gpuplan.MixedPlans.RACK;
import static gpuplan.MixedPlans.RAMP;
import static gpuplan.MixedPlans.pool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import gpuplan.MixedPlans;
import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.model.demand.Fallback;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** Pools, recurring jobs, ramps with overflow and jobs across a cluster, against their closed forms. */
class SimulationOfEachKindTest {
    private static final double NODE_HOUR = 55.04;
    private static final String INDEPENDENT = "'sameMarketCorrelation':0";

    /** About three standard errors of a share of 2,000 trials. */
    private static final Offset<Double> CLOSE = within(0.035);

    private static SimulationResult simulate(Evaluation evaluation) {
        return simulate(evaluation, 2000);
    }

    private static SimulationResult simulate(Evaluation evaluation, int trials) {
        return new Simulation(evaluation).run(trials, 1);
    }

    private static WorkloadOutcome outcome(SimulationResult risk) {
        return risk.of("w").orElseThrow();
    }

    private static double mean(SimulationResult.Spread costs) {
        return costs.mean().dollars().doubleValue();
    }

    @Test
    void aPoolLosesOnlyTheRunThatIsRefused() {
        String first = run(ON_DEMAND, "02-01T00:00", "'gpus':16,'hours':100");
        String second = run(VIRGINIA, "02-02T00:00", "'gpus':32,'hours':100");
        for (String order : List.of(runs(first, second), runs(second, first))) {
            SimulationResult risk = simulate(evaluate(
                    workloads(pool("w", 4800, order)),
                    chances(chance(ON_DEMAND, 0.5), chance(VIRGINIA, 0.8)),
                    INDEPENDENT));
            assertThat(outcome(risk).onTime()).isCloseTo(0.5 * 0.8, CLOSE);
            assertThat(mean(risk.cost())).isCloseTo((0.5 * 200 + 0.8 * 400) * NODE_HOUR, withinPercentage(2));
            assertThat(outcome(risk).gpuHoursDone().orElseThrow().doubleValue())
                    .isCloseTo(0.5 * 1600 + 0.8 * 3200, withinPercentage(2));
        }
    }

    @Test
    void aTrimmedPoolIsJudgedOnWhatIsPlacedUnlessItMustHaveAll() {
        String placed = runs(run("rack", "02-01T00:00", "'gpus':32,'hours':100"));
        WorkloadOutcome trimmed = outcome(
                simulate(evaluate(reservations(RACK), workloads(pool("w", 5000, placed, "'priority':'could'")))));
        assertThat(trimmed.onTime()).isEqualTo(1);
        assertThat(trimmed.note()).isEqualTo("Trimmed to 3,200 of 5,000 GPU-hours, and judged on those.");
        WorkloadOutcome needed = outcome(simulate(evaluate(reservations(RACK), workloads(pool("w", 5000, placed)))));
        assertThat(needed.onTime()).isZero();
        assertThat(needed.note()).startsWith("Only 3,200 of 5,000 GPU-hours are placed");
    }

    @Test
    void aPoolGivesWayToTheJobsOnEitherSide() {
        SimulationResult risk = simulate(evaluate(
                reservations(RACK),
                workloads(
                        pool("w", 768, runs(run("rack", "02-02T00:00", "'gpus':32,'hours':24"))),
                        h100s("first", 32, 24, "'worstCaseHours':36", runs(run("rack", "02-01T00:00"))),
                        h100s("next", 32, 24, "'deadline':'2027-02-03'", runs(run("rack", "02-03T00:00"))))));
        assertThat(risk.of("next").orElseThrow().onTime()).isEqualTo(1);
        // The first job overruns by a third of 12 h on average, and the pool loses that time on 32 GPUs.
        assertThat(outcome(risk).gpuHoursMissed()).isCloseTo(4 * 32, withinPercentage(4));
    }

    @Test
    void aSeriesPaysByTheNightAndIsAsLikelyOnTimeAsAnyOneNight() {
        String evals = h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00")));
        SimulationResult risk = simulate(evaluate(workloads(evals), chances(chance(ON_DEMAND, 0.9))));
        assertThat(outcome(risk).onTime()).isCloseTo(0.9, CLOSE);
        assertThat(mean(risk.cost())).isCloseTo(0.9 * 90 * 4 * NODE_HOUR, withinPercentage(0.5));
        assertThat(risk.costIfAllRan().p90().exact()).isEqualTo("$19,814.40");
        assertThat(outcome(risk).note()).isEqualTo("The chance is for any one occurrence.");
    }

    @Test
    void aSeriesThatHasStartedStillAsksForEachNight() {
        Plan plan = plan(
                workloads(h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00")))),
                chances(chance(ON_DEMAND, 0)));
        // 31 nights in January, and the one that is running.
        assertThat(simulate(evaluateAt(at("02-01T03:00"), plan), 1).cost().p90().exact())
                .isEqualTo("$7,045.12");
    }

    @Test
    void aSeriesPaysToMoveItsDataOnceToEachPlaceWhereItRuns() {
        String data = "'data':{'cloud':'gcp','region':'us-central1','gb':1000}";
        String evals = h100s(
                "w",
                8,
                4,
                NIGHTLY,
                data,
                "'earliestStart':'2027-02-01'",
                runs(run(ON_DEMAND, "02-01T02:00")),
                fallbacks(VIRGINIA));
        Evaluation allMoved = evaluate(workloads(evals), chances(chance(ON_DEMAND, 0), chance(VIRGINIA, 1)));
        double nights = 59 * 4 * NODE_HOUR;
        // It costs the same to move the data to either region.
        double transfer = allMoved.totals().expensed().known().dollars().doubleValue() - nights;
        assertThat(transfer).isGreaterThan(1);
        assertCosts(simulate(allMoved, 1), nights + transfer, nights + transfer);

        Evaluation halfMoved = evaluate(workloads(evals), chances(chance(ON_DEMAND, 0.5), chance(VIRGINIA, 1)));
        assertCosts(simulate(halfMoved, 10), nights + 2 * transfer, nights + 2 * transfer);
    }

    @Test
    void anOccurrenceThatOverrunsItsWindowIsLate() {
        String evals = h100s("w", 8, 4, NIGHTLY, "'worstCaseHours':8", runs(run(ON_DEMAND, "01-01T02:00")));
        SimulationResult risk = simulate(evaluate(workloads(evals), NO_BAD_LUCK));
        // The overrun stays within 2 of its 4 h with probability 1 − (2/4)², and is 4/3 h on average.
        assertThat(outcome(risk).onTime()).isCloseTo(0.75, CLOSE);
        assertThat(mean(risk.cost())).isCloseTo(90 * (4 + 4 / 3.0) * NODE_HOUR, withinPercentage(0.5));
    }

    @Test
    void overflowIsAtRiskUntilItIsNeededAndSavesOnlyWhatItWouldSupply() {
        Plan plan = plan(
                reservations(RACK),
                workloads(serving(
                        "w", 16, RAMP, runs(run("rack", "01-01T00:00", "'gpus':32"), run(VIRGINIA, "01-01T00:00")))),
                chances(chance(VIRGINIA, 0.7)));
        for (Instant now : List.of(NOW, at("02-20T00:00"))) {
            SimulationResult risk = simulate(evaluateAt(now, plan));
            assertThat(outcome(risk).onTime()).isCloseTo(0.7, CLOSE);
            assertThat(risk.cost().percentile(0).exact()).isEqualTo("$100,000.00");
            // 4 nodes for the last 17 days.
            assertThat(risk.cost().percentile(1).exact()).isEqualTo("$189,825.28");
        }
    }

    /** A service on a draft base of 16 GPUs, which is refused half of the time, and then on demand. */
    private static SimulationResult onADraftBase(String service, String overflow, String... more) {
        String base = reservation("base", HELD, 2, "01-01T00:00", "04-01T00:00", "'fee':100000");
        String layers = runs(run("base", "01-01T00:00", "'gpus':16"), overflow);
        List<String> fields = new ArrayList<>(List.of(more));
        fields.addAll(List.of(
                reservations(base),
                workloads(serving("w", 16, service, layers)),
                chances(chance(HELD, 0.5), chance(VIRGINIA, 1), chance(ON_DEMAND, 1))));
        return simulate(evaluate(fields.toArray(String[]::new)));
    }

    private static void assertCosts(SimulationResult risk, double one, double other) {
        assertThat(risk.cost().percentile(0).dollars().doubleValue()).isCloseTo(Math.min(one, other), within(0.01));
        assertThat(risk.cost().percentile(1).dollars().doubleValue()).isCloseTo(Math.max(one, other), within(0.01));
    }

    @Test
    void overflowWidensToCoverARefusedBase() {
        SimulationResult risk = onADraftBase(RAMP, run(VIRGINIA, "01-01T00:00"));
        assertThat(outcome(risk).onTime()).isEqualTo(1);
        // The ramp's levels last for 45, 28 and 17 days.
        assertCosts(risk, 100_000 + 24 * (28 * 2 + 17 * 6) * NODE_HOUR, 24 * (45 * 2 + 28 * 4 + 17 * 8) * NODE_HOUR);
    }

    @Test
    void overflowThatThePlanNeverNeedsCoversARefusedBase() {
        SimulationResult risk = onADraftBase("'name':'Flat'", run(VIRGINIA, "01-01T00:00"));
        assertThat(outcome(risk).onTime()).isEqualTo(1);
        assertCosts(risk, 100_000, 24 * 90 * 2 * NODE_HOUR);
    }

    @Test
    void overflowWidensOnlyUpToItsOwnGpus() {
        SimulationResult risk = onADraftBase(RAMP, run(VIRGINIA, "01-01T00:00", "'gpus':48"));
        assertThat(outcome(risk).onTime()).isCloseTo(0.5, CLOSE);
        assertCosts(risk, 100_000 + 24 * (28 * 2 + 17 * 6) * NODE_HOUR, 24 * (45 * 2 + 28 * 4 + 17 * 6) * NODE_HOUR);
    }

    @Test
    void overflowDoesNotWidenPastItsQuota() {
        SimulationResult risk = onADraftBase(
                RAMP,
                run(VIRGINIA, "01-01T00:00"),
                "'quotas':[{'option':'aws-on-demand','region':'us-east-1','accelerator':'H100','gpus':48}]");
        assertThat(outcome(risk).onTime()).isCloseTo(0.5, CLOSE);
        double overflow = 24 * (28 * 2 + 17 * 6) * NODE_HOUR;
        assertCosts(risk, 100_000 + overflow, overflow);
    }

    @Test
    void aServiceRunsIfAnyOfItsLayersIsGranted() {
        String layers = runs(run(ON_DEMAND, "01-01T00:00"), run(VIRGINIA, "01-01T00:00"), run(AZURE, "01-01T00:00"));
        SimulationResult risk = simulate(evaluate(
                workloads(serving("w", 16, layers)),
                chances(chance(ON_DEMAND, 0.5), chance(VIRGINIA, 0.5), chance(AZURE, 0.2))));
        assertThat(outcome(risk).onTime()).isCloseTo(1 - 0.5 * 0.5 * 0.8, CLOSE);
        assertThat(risk.cost().percentile(0).exact()).isEqualTo("$0.00");
        assertThat(risk.cost().p50().dollars().doubleValue()).isCloseTo(24 * 90 * 2 * NODE_HOUR, within(0.01));
    }

    @Test
    void overflowTakesTheGrowthThatARunningBaseIsRefused() {
        Plan plan = plan(
                workloads(serving("w", 16, RAMP, runs(run(ON_DEMAND, "01-01T00:00"), run(VIRGINIA, "01-01T00:00")))),
                chances(chance(ON_DEMAND, 0), chance(VIRGINIA, 1)));
        SimulationResult risk = simulate(evaluateAt(at("02-20T00:00"), plan), 1);
        assertThat(outcome(risk).onTime()).isEqualTo(1);
        assertThat(mean(risk.cost())).isCloseTo(24 * (45 * 2 + 28 * 4 + 17 * 8) * NODE_HOUR, within(0.01));
    }

    @Test
    void aRampThatHasStartedRisksOnlyItsGrowth() {
        Plan plan = plan(
                workloads(serving("w", 16, RAMP, runs(run(VIRGINIA, "01-01T00:00")))), chances(chance(VIRGINIA, 0)));
        SimulationResult risk = simulate(evaluateAt(at("02-20T00:00"), plan), 1);
        assertThat(outcome(risk).onTime()).isZero();
        assertThat(mean(risk.cost())).isCloseTo(24 * (45 * 2 + 45 * 4) * NODE_HOUR, within(0.01));
    }

    @Test
    void aJobAcrossTwoBlocksNeedsBothAndEndsWithTheFirstToEnd() {
        String across = runs(run("a", "02-02T11:30", "'gpus':16"), run("b", "02-02T11:30", "'gpus':16"));
        Evaluation evaluation = evaluate(
                reservations(
                        reservation("a", BLOCK, 2, "02-02T11:30", "02-09T11:30"),
                        reservation("b", BLOCK, 2, "02-01T11:30", "02-08T11:30")),
                workloads(h100s("w", 32, 123.5, "'worstCaseHours':163.5", across)),
                chances(chance(BLOCK, 0.8)),
                INDEPENDENT);
        WorkloadOutcome outcome = outcome(simulate(evaluation));
        assertThat(outcome.chain().chance().value()).isEqualByComparingTo("0.64");
        assertThat(outcome.ran()).isCloseTo(0.64, CLOSE);
        // Block b leaves 20 of the 40 h by which the job may overrun.
        assertThat(outcome.onTime()).isCloseTo(0.64 * 0.75, CLOSE);
    }

    @Test
    void withoutBadLuckEveryKindCostsWhatTheLedgerSays() {
        for (int seed = 0; seed < Seeds.count(15); seed++) {
            Plan plan = MixedPlans.of(seed, NO_BAD_LUCK);
            for (Instant now : List.of(NOW, MixedPlans.midQuarter(seed))) {
                Evaluation evaluation = evaluateAt(now, plan);
                assertThat(errors(evaluation)).as("seed %d at %s", seed, now).isEmpty();
                SimulationResult risk = new Simulation(evaluation).run(4, seed);
                assertThat(List.of(risk.cost().percentile(0), risk.cost().percentile(1)))
                        .as("seed %d at %s", seed, now)
                        .containsOnly(evaluation.totals().expensed().known());
                assertThat(risk.allOnTime()).as("seed %d at %s", seed, now).isEqualTo(1);
            }
        }
    }

    @Test
    void noPlanOfAnyKindBreaksTheSimulation() {
        for (int seed = 0; seed < Seeds.count(24); seed++) {
            List<Fallback> steps = seed % 2 == 0 ? MixedPlans.FALLBACKS : List.of();
            Plan plan =
                    new RandomPlans(seed).withEveryKind().withEachWorkload(workload -> workload.withFallbacks(steps));
            SimulationResult risk =
                    new Simulation(evaluateAt(NOW.plus(Duration.ofDays(seed % 3 * 30L)), plan)).run(10, seed);
            assertThat(risk.allOnTime()).as("seed %d", seed).isBetween(0.0, risk.allRan());
            assertThat(risk.cost().p50()).isLessThanOrEqualTo(risk.cost().p90());
        }
    }
}
