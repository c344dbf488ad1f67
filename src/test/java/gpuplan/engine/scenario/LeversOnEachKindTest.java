package gpuplan.engine.scenario;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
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

import gpuplan.MixedPlans;
import gpuplan.Seeds;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.demand.RampStep;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the levers do to pools, recurring jobs, ramps with overflow, and jobs across a cluster. */
class LeversOnEachKindTest {
    private static final String EVALS = h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00")));
    private static final String CHAT =
            serving("w", 16, RAMP, runs(run("rack", "01-01T00:00", "'gpus':32"), run(VIRGINIA, "01-01T00:00")));

    private static Lever lever(Lever.Kind kind, String target, int amount) {
        return new Lever(kind, target, kind == Lever.Kind.NO_CAPACITY ? "H100" : "", BigDecimal.valueOf(amount), true);
    }

    private static Evaluation supposing(Evaluation plan, Lever.Kind kind, String target, int amount) {
        ScenarioResult result = ScenarioResult.of(plan, List.of(lever(kind, target, amount)));
        assertThat(result.refusal()).isEmpty();
        assertThat(errors(result.scenario())).isEmpty();
        return result.scenario();
    }

    /** The node-hours bought on demand, at $55.04, beside any rack of $100,000. */
    private static double nodeHours(Evaluation evaluation) {
        double rack = evaluation.plan().reservation("rack").isPresent() ? 100_000 : 0;
        return Math.round((evaluation.totals().expensed().known().dollars().doubleValue() - rack) / 55.04 * 100)
                / 100.0;
    }

    private static Evaluation inFebruary(String... fields) {
        return evaluateAt(at("02-01T00:00"), plan(fields));
    }

    @Test
    void anOverrunLengthensOnlyTheNightsToCome() {
        assertThat(nodeHours(supposing(inFebruary(workloads(EVALS)), Lever.Kind.LONGER, "", 25)))
                .isEqualTo(31 * 4 + 59 * 5);
    }

    @Test
    void aSeriesThatSlipsSkipsThoseNights() {
        assertThat(nodeHours(supposing(evaluate(workloads(EVALS)), Lever.Kind.SLIP, "w", 5)))
                .isEqualTo(85 * 4);
        Evaluation paused = supposing(inFebruary(workloads(EVALS)), Lever.Kind.SLIP, "w", 5);
        assertThat(nodeHours(paused)).isEqualTo(85 * 4);
        assertThat(paused.schedule()
                        .workload("w-resumed")
                        .window()
                        .orElseThrow()
                        .start())
                .isEqualTo(at("02-06T02:00"));
    }

    @Test
    void whatIsDroppedKeepsWhatItHasRun() {
        assertThat(nodeHours(supposing(inFebruary(workloads(EVALS)), Lever.Kind.DROP, "w", 0)))
                .isEqualTo(31 * 4);
        String ramp = serving("w", 16, RAMP, runs(run(VIRGINIA, "01-01T00:00")));
        assertThat(nodeHours(supposing(inFebruary(workloads(ramp)), Lever.Kind.DROP, "w", 0)))
                .isEqualTo(31 * 24 * 2);
        String pool = pool("w", 1600, runs(run(ON_DEMAND, "01-31T00:00", "'gpus':16")));
        assertThat(nodeHours(supposing(inFebruary(workloads(pool)), Lever.Kind.DROP, "w", 0)))
                .isEqualTo(24 * 2);
    }

    @Test
    void aSlipMovesTheStepsOfARamp() {
        Evaluation slipped = supposing(inFebruary(reservations(RACK), workloads(CHAT)), Lever.Kind.SLIP, "w", 7);
        assertThat(slipped.plan().workload("w").orElseThrow().ramp())
                .extracting(step -> step.from().iso())
                .containsExactly("2027-02-22", "2027-03-22");
        assertThat(nodeHours(slipped)).isEqualTo(10 * 24 * 4);
    }

    @Test
    void aDraftForAStepMovesWithIt() {
        String blocked = serving(
                "w", 16, RAMP, runs(run("rack", "01-01T00:00", "'gpus':32"), run("r", "03-15T00:00", "'gpus':32")));
        Evaluation plan = evaluate(
                reservations(RACK, reservation("r", CALENDAR, 4, "03-15T00:00", "04-01T00:00")), workloads(blocked));
        assertThat(supposing(plan, Lever.Kind.SLIP, "w", 7)
                        .plan()
                        .reservation("r")
                        .orElseThrow()
                        .start())
                .isEqualTo(at("03-22T00:00"));
    }

    @Test
    void aRampGrowsFromNowAndItsOverflowTakesTheGrowth() {
        Evaluation grown = supposing(inFebruary(reservations(RACK), workloads(CHAT)), Lever.Kind.GROW, "w", 50);
        assertThat(grown.plan().workload("w").orElseThrow().ramp())
                .extracting(RampStep::gpus)
                .containsExactly(24, 48, 96);
        assertThat(nodeHours(grown)).isEqualTo(24 * (28 * 2 + 17 * 8));
    }

    @Test
    void aFlatServiceInTwoPlacesGrowsInBoth() {
        String moving = serving(
                "w", 32, runs(run("rack", "01-01T00:00", "'gpus':32,'hours':1416"), run(VIRGINIA, "03-01T00:00")));
        Evaluation grown = supposing(inFebruary(reservations(RACK), workloads(moving)), Lever.Kind.GROW, "w", 25);
        assertThat(nodeHours(grown)).isEqualTo(24 * (28 + 31 * 5));
    }

    @Test
    void aPoolThatGrowsUsesIdleTimeAndATrimmedOneStaysAsTrimmed() {
        String pool = pool("w", 6400, "'priority':'could'", runs(run("rack", "02-01T00:00", "'gpus':32,'hours':100")));
        Evaluation grown = supposing(evaluate(reservations(RACK), workloads(pool)), Lever.Kind.GROW, "w", 50);
        assertThat(grown.plan().workload("w").orElseThrow().gpuHours()).isEqualByComparingTo("9600");
        assertThat(grown.schedule().workload("w").gpuHoursLeft()).isEqualByComparingTo("4800");
        assertThat(nodeHours(grown)).isZero();
    }

    @Test
    void aPoolThatShrinksGivesUpWhatItPaysForFirst() {
        String pool = pool(
                "w",
                4800,
                runs(
                        run(ON_DEMAND, "02-01T00:00", "'gpus':16,'hours':100"),
                        run("rack", "03-01T00:00", "'gpus':32,'hours':100")));
        assertThat(nodeHours(supposing(evaluate(reservations(RACK), workloads(pool)), Lever.Kind.GROW, "w", -25)))
                .isEqualTo((1600 - 1200) / 8.0);
    }

    @Test
    void aStandingPoolGrowsItsFloor() {
        String pool = pool("w", 8 * 2160, "'standing':true", runs(run(ON_DEMAND, "01-01T00:00", "'gpus':8")));
        Evaluation grown = supposing(inFebruary(workloads(pool)), Lever.Kind.GROW, "w", 100);
        assertThat(grown.plan().workload("w").orElseThrow().minGpus()).isEqualTo(16);
        assertThat(nodeHours(grown)).isEqualTo(24 * (31 + 59 * 2));
    }

    @Test
    void aPoolGivesWayToAJobAndMakesUpItsHours() {
        Evaluation plan = evaluate(
                reservations(RACK),
                workloads(
                        h100s("job", 32, 48, runs(run("rack", "02-01T00:00"))),
                        pool(
                                "w",
                                3200,
                                "'earliestStart':'2027-02-01'",
                                runs(run("rack", "02-03T00:00", "'gpus':32")))));
        Evaluation longer = supposing(plan, Lever.Kind.GROW, "job", 50);
        assertThat(longer.schedule().workload("job").window().orElseThrow().end())
                .isEqualTo(at("02-04T00:00"));
        assertThat(longer.schedule().workload("w").window())
                .contains(Window.of(at("02-04T00:00"), Duration.ofHours(100)));
        assertThat(nodeHours(longer)).isZero();
    }

    @Test
    void aPoolThatSlipsPausesAndThenCatchesUp() {
        String pool = pool("w", 1600, runs(run(ON_DEMAND, "01-31T00:00", "'gpus':16")));
        Evaluation paused = supposing(inFebruary(workloads(pool)), Lever.Kind.SLIP, "w", 2);
        assertThat(paused.schedule().workload("w").runs())
                .noneMatch(run -> run.window().overlaps(Window.of(at("02-01T00:00"), Duration.ofDays(2))));
        assertThat(nodeHours(paused)).isCloseTo(200, within(0.02));
    }

    @Test
    void theNightsThatAJobOverrunsIntoMoveToTheirFallback() {
        String evals = h100s(
                "w",
                8,
                4,
                NIGHTLY,
                "'earliestStart':'2027-02-03'",
                runs(run("rack", "02-03T02:00")),
                fallbacks(ON_DEMAND));
        Evaluation plan =
                evaluate(reservations(RACK), workloads(h100s("job", 32, 48, runs(run("rack", "02-01T00:00"))), evals));
        assertThat(nodeHours(supposing(plan, Lever.Kind.GROW, "job", 100))).isEqualTo(2 * 4);
    }

    @Test
    void aClosedMarketTakesTheNightsToCome() {
        String evals = h100s("w", 8, 4, NIGHTLY, runs(run(ON_DEMAND, "01-01T02:00")), fallbacks(VIRGINIA));
        Evaluation moved = supposing(inFebruary(workloads(evals)), Lever.Kind.NO_CAPACITY, "us-east-2", 0);
        assertThat(moved.schedule().workload("w").runs())
                .extracting(
                        run -> run.offering().region() + " " + run.stretches().size())
                .containsExactly("us-east-2 31", "us-east-1 59");
    }

    @Test
    void usingABlocksIdleTimeIsNoReasonToBuyMoreBlocks() {
        String block =
                reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-10'");
        String evals = h100s("w", 8, 4, NIGHTLY, runs(run(VIRGINIA, "01-01T02:00")));
        ScenarioResult closed = ScenarioResult.of(
                evaluate(reservations(block), workloads(evals)),
                List.of(lever(Lever.Kind.NO_CAPACITY, "us-east-1", 0)));
        assertThat(closed.scenario().plan().reservations()).hasSize(1);
        // The block holds 7 of the 90 nights.
        assertThat(closed.scenario().schedule().workload("w").gpuHoursLeft()).isEqualByComparingTo("" + 83 * 4 * 8);
        assertThat(closed.effects().get(0)).endsWith("1 left without GPUs");
    }

    @Test
    void aJobThatOutgrowsAClusterExtendsEachBlockThatItOutlasts() {
        Evaluation plan = evaluate(MixedPlans.of(1));
        Evaluation longer = supposing(plan, Lever.Kind.GROW, "job", 200);
        assertThat(longer.plan().reservations())
                .extracting(Reservation::extendsId)
                .contains("a", "b");
        assertThat(ScenarioResult.of(plan, List.of(lever(Lever.Kind.GROW, "job", 200)))
                        .effects()
                        .get(0))
                .endsWith("2 blocks are extended");
    }

    @Test
    void noLeverBreaksASoundPlanOrChangesItsPast() {
        for (int seed = 0; seed < Seeds.count(9); seed++) {
            Plan plan = MixedPlans.of(seed)
                    .withEachWorkload(each -> each.withFallbacks(MixedPlans.FALLBACKS.subList(2, 3)));
            Evaluation before = evaluateAt(seed % 3 == 0 ? NOW : MixedPlans.midQuarter(seed), plan);
            for (Lever lever : leversFor(List.of("pool", "series", "service").get(seed / 3 % 3), seed)) {
                ScenarioResult result = ScenarioResult.of(before, List.of(lever));
                String what = "seed " + seed + " at " + before.now() + ", " + lever;
                assertThat(result.refusal()).as(what).isEmpty();
                assertThat(result.newErrors())
                        .as(what)
                        .extracting(Finding::message)
                        .isEmpty();
                assertThat(gpuHoursRun(result.scenario())).as(what).isCloseTo(gpuHoursRun(before), within(0.01));
            }
        }
    }

    private static List<Lever> leversFor(String target, int seed) {
        return List.of(
                lever(Lever.Kind.SLIP, target, 1 + seed % 9),
                lever(Lever.Kind.GROW, target, seed % 2 == 0 ? 60 : -40),
                lever(Lever.Kind.LONGER, "", seed % 2 == 0 ? -30 : 30),
                lever(Lever.Kind.DROP, target, 0),
                lever(Lever.Kind.NO_CAPACITY, "us-east-1", 0));
    }

    private static double gpuHoursRun(Evaluation evaluation) {
        Window past = new Window(Instant.EPOCH, evaluation.now());
        return Load.hoursOf(evaluation
                        .schedule()
                        .runs()
                        .flatMap(run -> run.demand().stream())
                        .map(step -> new Load.Step(step.window().intersect(past), step.count()))
                        .toList())
                .doubleValue();
    }
}
