package gpuplan.engine.risk;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.NO_BAD_LUCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.SPOT;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.chance;
import static gpuplan.Fixtures.chances;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import gpuplan.RandomDeals;
import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.app.workspace.Sample;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Chance;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    private static final String WEEK = reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30"));
    private static final String BOOKED_WEEK = reservations(reservation(
            "r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-10','fee':60000"));
    private static final String ON_THE_WEEK = runs(run("r", "02-01T11:30"));
    private static final int TRIALS = 20_000;

    /** Four standard errors of a share. */
    private static final Offset<Double> CLOSE = within(0.015);

    private static SimulationResult simulate(String... fields) {
        return new Simulation(evaluate(fields)).run(TRIALS, 1);
    }

    private static double onTime(SimulationResult risk, String id) {
        return risk.of(id).orElseThrow().onTime();
    }

    private static double mean(SimulationResult risk) {
        return risk.cost().mean().dollars().doubleValue();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void aChainOfIndependentStepsAgreesWithItsClosedForm(long seed) {
        Random random = new Random(seed);
        int nodes = 1 + random.nextInt(8);
        int hours = 24 + random.nextInt(100);
        List<String> offerings = new ArrayList<>(List.of(ON_DEMAND, AZURE, CALENDAR, FLEX));
        Map<String, Double> rates = Map.of(ON_DEMAND, 55.04, AZURE, 98.32, CALENDAR, 41.6, FLEX, 38.32);
        Collections.shuffle(offerings.subList(1, 4), random);
        List<String> chances = new ArrayList<>();
        double reached = 1;
        double expectedCost = 0;
        for (String offering : offerings) {
            double chance = (10 + random.nextInt(80)) / 100.0;
            chances.add(chance(offering, chance));
            expectedCost += reached * chance * nodes * hours * rates.get(offering);
            reached *= 1 - chance;
        }
        SimulationResult risk = simulate(
                workloads(h100s(
                        "w",
                        8 * nodes,
                        hours,
                        runs(run(ON_DEMAND, "01-11T00:00")),
                        fallbacks(offerings.subList(1, 4).toArray(String[]::new)))),
                chances(chances.toArray(String[]::new)),
                "'sameMarketCorrelation':0");
        assertThat(onTime(risk, "w")).isCloseTo(1 - reached, CLOSE);
        assertThat(mean(risk)).isCloseTo(expectedCost, withinPercentage(2));
        assertThat(risk.costIfAllRan().mean().dollars().doubleValue())
                .isCloseTo(expectedCost / (1 - reached), withinPercentage(2));
    }

    /** Two even chances under a Gaussian copula both fail with probability 1/4 + asin(ρ) / 2π. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 0.3, 0.5, 0.9, 1})
    void stepsInOneMarketFailTogetherByTheCopula(double correlation) {
        SimulationResult risk = simulate(
                WEEK,
                workloads(h100s("w", 64, 160, "'earliestStart':'2027-02-01'", ON_THE_WEEK, fallbacks(ON_DEMAND))),
                chances(chance(BLOCK, 0.5), chance(ON_DEMAND, 0.5)),
                "'sameMarketCorrelation':" + correlation);
        assertThat(risk.allRan()).isCloseTo(0.75 - Math.asin(correlation) / (2 * Math.PI), CLOSE);
    }

    @Test
    void workloadsLoseTheirReservationTogetherAndThenShareTheQuota() {
        String each = "'earliestStart':'2027-02-01'," + ON_THE_WEEK + "," + fallbacks(AZURE);
        SimulationResult risk = simulate(
                WEEK,
                workloads(h100s("a", 32, 160, each), h100s("b", 32, 160, each)),
                chances(chance(BLOCK, 0.6), chance(AZURE, 1)),
                "'quotas':[{'option':'azure-on-demand','region':'eastus','accelerator':'H100','gpus':32}]");
        assertThat(onTime(risk, "a")).isEqualTo(1);
        assertThat(onTime(risk, "b")).isCloseTo(0.6, CLOSE);
    }

    @Test
    void anOverrunIsPaidForAndDelaysWhatFollows() {
        SimulationResult risk = simulate(
                workloads(
                        h100s("a", 8, 100, "'worstCaseHours':160", runs(run(ON_DEMAND, "02-01T00:00"))),
                        h100s(
                                "b",
                                8,
                                14,
                                "'after':['a'],'deadline':'2027-02-06'",
                                runs(run(ON_DEMAND, "02-05T04:00")))),
                NO_BAD_LUCK);
        // The triangle's mean is 120 h, and it stays within b's 30 h of slack with probability 1 − (30/60)².
        assertThat(mean(risk)).isCloseTo((120 + 14) * 55.04, withinPercentage(0.5));
        assertThat(onTime(risk, "b")).isCloseTo(0.75, CLOSE);
    }

    @Test
    void workThatOutlastsItsBlockGoesOnAtItsFallbackOnlyIfItCheckpoints() {
        String job = "'worstCaseHours':187.5," + ON_THE_WEEK + "," + fallbacks(AZURE);
        SimulationResult resumes =
                simulate(BOOKED_WEEK, workloads(h100s("w", 64, 147.5, job, "'checkpoints':true")), NO_BAD_LUCK);
        assertThat(onTime(resumes, "w")).isEqualTo(1);
        // A quarter of the trials pass 167.5 h, by a third of 20 h on average, and restart once.
        assertThat(mean(resumes) - 60_000).isCloseTo(0.25 * (20 / 3.0 + 0.2) * 8 * 98.32, withinPercentage(5));
        assertThat(onTime(simulate(BOOKED_WEEK, workloads(h100s("w", 64, 147.5, job)), NO_BAD_LUCK), "w"))
                .isCloseTo(0.75, CLOSE);
    }

    @Test
    void aQueuesWaitEatsTheSlack() {
        SimulationResult risk = simulate(
                workloads(h100s("w", 8, 36, "'deadline':'2027-02-02'", runs(run(FLEX, "02-01T00:00")))),
                chances(chance(FLEX, 1)));
        // An exponential wait with a mean of 12 h, against 12 h of slack.
        assertThat(onTime(risk, "w")).isCloseTo(1 - Math.exp(-1), CLOSE);
        assertThat(risk.cost().p90().exact()).isEqualTo("$1,379.52");
    }

    @Test
    void spotCostsWhatTheComparisonExpects() {
        String assumptions =
                "'assumptions':{'spot-chance':1,'reclaims-per-day':6,'checkpoint-hours':2,'restart-hours':0.5}";
        String job = "'checkpoints':true,'assurance':'any'";
        // Spells average 4 h: a quarter 14.4 h, and the rest 0.533 h. One of mean m completes e^(−½/m) / (e^(2/m) − 1)
        // stretches of 2 h.
        double stretchesInASpell =
                0.25 * Math.exp(-0.5 / 14.4) / Math.expm1(2 / 14.4) + 0.75 * Math.exp(-0.9375) / Math.expm1(3.75);
        double expected = 50 * 4 / stretchesInASpell * 24.1061;
        assertThat(mean(simulate(workloads(h100s("w", 8, 100, job, runs(run(SPOT, "01-04T00:00")))), assumptions)))
                .isCloseTo(expected, withinPercentage(0.5));
        Evaluation unplaced = evaluate(workloads(h100s("w", 8, 100, job)), assumptions);
        Offer offer = unplaced.market()
                .offer(
                        Demand.leftBy(unplaced.schedule(), unplaced.schedule().workload("w")),
                        new Offering("aws-spot", "p5.48xlarge", "us-east-2"))
                .orElseThrow();
        assertThat(offer.cost().exact()).isEqualTo("$2,410.61");
        assertThat(offer.expected().total().dollars().doubleValue()).isCloseTo(expected, withinPercentage(0.1));
    }

    @Test
    void spotIsLeftInTimeForTheNextStep() {
        String rough = "'assumptions':{'spot-chance':1,'on-demand-chance':1,'reclaims-per-day':12,'spot-gap-hours':10}";
        String job = "'checkpoints':true,'assurance':'any','deadline':'2027-01-09'," + runs(run(SPOT, "01-04T00:00"));
        assertThat(onTime(simulate(workloads(h100s("w", 8, 100, job)), rough), "w"))
                .isLessThan(0.01);
        assertThat(onTime(simulate(workloads(h100s("w", 8, 100, job, fallbacks(AZURE))), rough), "w"))
                .isEqualTo(1);
    }

    @Test
    void onlyWhatRemainsIsAtRiskMidQuarter() {
        Plan plan = plan(
                workloads(h100s(
                        "w",
                        8,
                        100,
                        "'worstCaseHours':160",
                        runs(run(ON_DEMAND, "02-01T00:00", "'recordedAt':'2027-02-05','hoursDone':90,'hoursLost':6")))),
                chances(chance(ON_DEMAND, 0.1)));
        SimulationResult risk = new Simulation(evaluateAt(at("02-05T00:00"), plan)).run(TRIALS, 1);
        assertThat(risk.allRan()).isEqualTo(1);
        // 106 h as planned. The last 10 h may take 16, which adds 2 on average.
        assertThat(mean(risk)).isCloseTo(108 * 55.04, withinPercentage(0.1));
    }

    @Test
    void withoutBadLuckEveryTrialCostsWhatTheLedgerSays() {
        Plan lucky = plan(NO_BAD_LUCK);
        for (int seed = 0; seed < Seeds.count(60); seed++) {
            Plan plan = placedSoundly(seed).with(copy -> {
                copy.assumptions(lucky.assumptions());
                copy.chances(List.of(new Chance("gcp-spot", "", "", BigDecimal.ONE)));
            });
            Evaluation evaluation = evaluate(seed % 2 == 0 ? plan : new RandomDeals(seed).addedTo(plan));
            SimulationResult risk = new Simulation(evaluation).run(8, seed);
            assertThat(List.of(
                            risk.cost().percentile(0),
                            risk.cost().percentile(1),
                            risk.fullCost().spread().percentile(0),
                            risk.fullCost().spread().percentile(1)))
                    .as("seed %d", seed)
                    .containsOnly(evaluation.totals().expensed().known());
            assertThat(risk.allOnTime()).as("seed %d", seed).isEqualTo(1);
        }
    }

    /** Random workloads, each on a random row of its comparison. */
    private static Plan placedSoundly(long seed) {
        RandomPlans plans = new RandomPlans(seed);
        Random random = new Random(seed);
        Plan plan = plan();
        for (int index = 0; index < 4; index++) {
            Market market = Market.of(new PlanningInputs(plan, CATALOG, NOW));
            List<Offer> offers = market.allOffers(Demand.wholeOf(market.schedule(), plans.demand("w" + index))).stream()
                    .filter(Offer::isEligible)
                    .toList();
            plan = offers.isEmpty()
                    ? plan
                    : offers.get(random.nextInt(offers.size())).edit(plan).applyTo(plan);
        }
        return plan;
    }

    @Test
    void oneSeedGivesOneResultOnAnyNumberOfThreads() throws Exception {
        Simulation simulation = new Simulation(evaluate(Sample.FOUNDATION_MODEL.read(new PlanReader(CATALOG.rules()))));
        Set<List<Object>> results = new HashSet<>();
        for (int threads : List.of(1, 2, 7)) {
            ForkJoinPool pool = new ForkJoinPool(threads);
            SimulationResult risk = pool.submit(() -> simulation.run(3000, 42)).get();
            pool.shutdown();
            results.add(List.of(
                    risk.cost().mean(),
                    risk.cost().p90(),
                    risk.fullCost().spread().mean(),
                    risk.allOnTime(),
                    risk.workloads()));
        }
        assertThat(results).hasSize(1);
        assertThat(simulation.run(3000, 43).cost().mean())
                .isNotEqualTo(simulation.run(3000, 42).cost().mean());
    }

    @Test
    void theInputsThatMatterAreNamedAndNoOthers() {
        List<Simulation.Swing> swings =
                new Simulation(evaluate(WEEK, workloads(h100s("w", 64, 160, ON_THE_WEEK)))).swings(1, () -> true);
        assertThat(swings).extracting(Simulation.Swing::input).first().isEqualTo(Input.DATED_CHANCES);
        assertThat(swings.get(0).allOnTime()).isCloseTo(0.65 - 0.95, within(0.06));
        assertThat(swings).hasSize(1);
    }

    @Test
    void noPlanThatCanBeSavedBreaksTheSimulation() {
        for (int seed = 0; seed < 120; seed++) {
            SimulationResult risk = new Simulation(evaluateAt(
                            NOW.plus(Duration.ofDays(seed % 3 * 30L)),
                            seed % 4 == 0
                                    ? new RandomDeals(seed).addedTo(new RandomPlans(seed).withFallbacks())
                                    : new RandomPlans(seed).withFallbacks()))
                    .run(20, seed);
            assertThat(risk.cost().p50())
                    .as("seed %d", seed)
                    .isLessThanOrEqualTo(risk.cost().p90());
            assertThat(risk.allOnTime()).isBetween(0.0, risk.allRan());
        }
    }

    @Test
    void workThatIsRefusedHalfWayHasNotRun() {
        SimulationResult risk = simulate(
                workloads(h100s(
                        "w",
                        8,
                        160,
                        "'checkpoints':true",
                        runs(run(ON_DEMAND, "02-01T00:00", "'hours':10"), run(VIRGINIA, "02-02T00:00")))),
                chances(chance(ON_DEMAND, 1), chance(VIRGINIA, 0.5)));
        assertThat(risk.allRan()).isCloseTo(0.5, CLOSE);
        assertThat(risk.costIfAllRan().mean().exact()).isEqualTo("$8,806.40");
    }

    @Test
    void whatFollowsUnplacedWorkFailsAndNeededWorkLeftOutCounts() {
        SimulationResult risk = simulate(
                workloads(h100s("a", 8, 10), h100s("b", 8, 10, "'after':['a']", runs(run(ON_DEMAND, "02-01T00:00")))),
                NO_BAD_LUCK,
                "'budget':1000");
        assertThat(onTime(risk, "b")).isZero();
        assertThat(risk.overBudget()).isZero();
        assertThat(simulate(workloads(h100s("a", 8, 10)), NO_BAD_LUCK).allRan()).isZero();
    }

    @Test
    void idleTimeCatchesOnlyAsMuchAsItHolds() {
        String own = "'option':'own-capacity','machine':'rack','region':'home'";
        String job = "'earliestStart':'2027-02-01'," + runs(run(ON_DEMAND, "02-01T00:00")) + "," + fallbacks(own);
        Evaluation evaluation = evaluate(
                reservations(reservation(
                        "r",
                        own,
                        8,
                        "02-01T00:00",
                        "02-09T00:00",
                        "'accelerator':'H100','gpus':64,'fee':1000,'status':'booked'")),
                workloads(h100s("a", 64, 160, job), h100s("b", 64, 160, job)),
                chances(chance(ON_DEMAND, 0)));
        assertThat(new Simulation(evaluation).run(10, 1).workloads())
                .extracting(SimulationResult.WorkloadOutcome::ran)
                .containsExactly(1.0, 0.0);
        assertThat(codes(evaluation)).contains("fallback-quota");
    }

    @Test
    void dataIsMovedAgainToAnotherProvidersRegionOfTheSameName() {
        String own = "'option':'own-capacity','machine':'rack','region':'us-east-2'";
        String rack = reservation(
                "r", own, 1, "02-01T00:00", "02-09T00:00", "'accelerator':'H100','gpus':8,'fee':0,'status':'booked'");
        String split =
                "'checkpoints':true," + runs(run("r", "02-01T00:00", "'hours':10"), run(ON_DEMAND, "02-02T00:00"));
        String data = "'data':{'cloud':'gcp','region':'us-central1','gb':1000}";
        Evaluation evaluation =
                evaluate(reservations(rack), workloads(h100s("w", 8, 20, split, data)), chances(chance(ON_DEMAND, 0)));
        Evaluation onlyTheRack =
                evaluate(reservations(rack), workloads(h100s("w", 8, 10, runs(run("r", "02-01T00:00")), data)));
        // AWS refuses the second run, which saves its hours and its own transfer. The transfer to the rack remains.
        assertThat(new Simulation(evaluation).run(10, 1).cost().mean())
                .isEqualTo(onlyTheRack.totals().expensed().known())
                .isNotEqualTo(Money.ZERO);
    }

    @Test
    void workThatCannotResumeFallsBackWhereItIsKnownNotToFit() {
        SimulationResult risk = simulate(
                BOOKED_WEEK,
                workloads(h100s("w", 64, 160, runs(run("r", "02-07T00:00")), fallbacks(AZURE))),
                NO_BAD_LUCK);
        assertThat(risk.allRan()).isEqualTo(1);
        assertThat(risk.cost().mean().exact()).isEqualTo("$185,849.60");
    }

    @Test
    void aFallbackAfterThePeriodIsNotHeldAgainstItsBudget() {
        SimulationResult risk = simulate(
                workloads(h100s(
                        "w",
                        8,
                        48,
                        "'deadline':'2027-04-30'",
                        "'earliestStart':'2027-03-31'",
                        runs(run(ON_DEMAND, "03-31T00:00")),
                        fallbacks(AZURE))),
                chances(chance(ON_DEMAND, 0), chance(AZURE, 1)));
        assertThat(risk.cost().mean().exact()).isEqualTo("$2,359.68");
    }

    @Test
    void aRunBetweenTwoPartsOfAnotherWaitsOnlyForTheFirst() {
        Evaluation evaluation = evaluate(
                reservations(reservation("b", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'status':'booked'")),
                workloads(
                        h100s(
                                "split",
                                8,
                                48,
                                "'checkpoints':true",
                                runs(run("b", "02-01T11:30", "'hours':24"), run("b", "02-05T00:00"))),
                        h100s("between", 8, 24, "'deadline':'2027-02-04'", runs(run("b", "02-03T00:00")))));

        assertThat(new Simulation(evaluation).run(100, 1).allOnTime()).isEqualTo(1.0);
    }
}
