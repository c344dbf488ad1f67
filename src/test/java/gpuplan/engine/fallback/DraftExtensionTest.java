package gpuplan.engine.fallback;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.chance;
import static gpuplan.Fixtures.chances;
import static gpuplan.Fixtures.codes;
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
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A booked week is usable for 167.5 hours, so a job of 168 needs half an hour of its extension. */
class DraftExtensionTest {
    private static final String BOOKED = "'status':'booked','purchased':'2026-12-10','fee':60000";

    private static Plan extended(String extension, String workload) {
        return plan(
                reservations(
                        reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30", BOOKED),
                        reservation("x", BLOCK, 8, "02-08T11:30", "02-09T11:30", "'extends':'r'," + extension)),
                chances(chance(BLOCK, 0.6), chance(AZURE, 1)),
                workloads(workload));
    }

    private static Plan drafted(double hours, String more) {
        return extended("'status':'draft'", h100s("w", 64, hours, runs(run("r", "02-01T11:30")), more));
    }

    private static FallbackChain chainOf(Evaluation evaluation) {
        return FallbackChain.of(evaluation.market(), evaluation.schedule().workload("w"))
                .orElseThrow();
    }

    private static double onTime(Evaluation evaluation) {
        return new Simulation(evaluation).run(4000, 1).of("w").orElseThrow().onTime();
    }

    @ParameterizedTest
    @CsvSource({"167.5, 1", "168, 0.6", "180, 0.6"})
    void itCanBeRefusedHoweverLittleOfItIsNeeded(double hours, double chance) {
        for (Instant now : List.of(NOW, at("02-03T00:00"))) {
            Evaluation evaluation = evaluateAt(now, drafted(hours, "'checkpoints':false"));
            assertThat(chainOf(evaluation).chance().value().doubleValue()).isEqualTo(chance);
            assertThat(onTime(evaluation)).isCloseTo(chance, within(0.025));
            assertThat(codes(evaluation).contains("no-fallback")).isEqualTo(chance < 1);
        }
    }

    @Test
    void aBookedExtensionIsCertain() {
        Evaluation evaluation = evaluate(extended(BOOKED, h100s("w", 64, 180, runs(run("r", "02-01T11:30")))));
        assertThat(chainOf(evaluation).chance().isSettled()).isTrue();
        assertThat(onTime(evaluation)).isEqualTo(1);
        assertThat(codes(evaluation)).doesNotContain("no-fallback");
    }

    @Test
    void aFallbackCatchesTheRefusal() {
        assertThat(onTime(evaluate(drafted(168, fallbacks(AZURE))))).isEqualTo(1);
    }

    @Test
    void idleTimeThatReachesIntoItIsNotAlreadyBooked() {
        assertThat(Stream.of(160, 168).map(hours -> {
                    Plan plan = extended("'status':'draft'", h100s("w", 64, hours));
                    return Guarantee.of(
                            Comparison.of(
                                            new PlanningInputs(plan, CATALOG, NOW),
                                            plan.workloads().get(0))
                                    .rows()
                                    .get(0),
                            NOW);
                }))
                .containsExactly(Guarantee.BOOKED, Guarantee.ONCE_BOOKED);
    }

    @Test
    void whenItFallsThroughOnlyTheHoursBeyondTheBlockMove() {
        Evaluation before = evaluate(drafted(180, "'checkpoints':true," + fallbacks(AZURE)));
        Evaluation after = evaluate(FallThrough.of(before.schedule(), chainOf(before)));
        assertThat(after.plan().reservation("x")).isEmpty();
        assertThat(after.totals().expensed().exact())
                .as("60,000 + 8 × 12.5 × 98.32")
                .isEqualTo("$69,832.00");
        assertThat(errors(after)).isEmpty();
    }

    @Test
    void aSafeGoalGivesFallbacksToWorkThatRestsOnIt() {
        Plan plan = extended(
                "'status':'quoted','fee':1",
                h100s("w", 64, 168, "'earliestStart':'2027-02-01'", runs(run("r", "02-01T11:30"))));
        Proposal proposal = new AutoPlanner(evaluate(plan), 1)
                .plan(Goal.BALANCED, Duration.ofMillis(300), AutoPlanner.Watcher.NONE);
        assertThat(proposal.plan().workloads().get(0).fallbacks()).isNotEmpty();
        assertThat(proposal.leastOnTime().orElseThrow()).isGreaterThan(0.85);
    }
}
