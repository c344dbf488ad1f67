package gpuplan.engine.checks;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.PlacementRemoval;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.scenario.Levers;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A draft or quote whose start has passed may have been bought, so the user is asked and planning leaves it alone. */
class PurchaseChecksTest {
    private static final Instant NOW = at("01-18T00:00");
    private static final String PAST_BLOCK = reservations(reservation("r", BLOCK, 2, "01-11T11:30", "01-25T11:30"));
    private static final String WORK_ON_IT =
            workloads(h100s("w", 8, 300, "'checkpoints':true", runs(run("r", "01-11T11:30"))));

    static Stream<String> inDoubt() {
        return Stream.of(
                PAST_BLOCK,
                reservations(reservation("r", BLOCK, 2, "01-17T23:59", "01-25T11:30", "'status':'quoted','fee':9000")),
                reservations(reservation("r", HELD, 2, "01-17T12:00", "01-25T00:00")),
                commitments(commitment("r", "aws-compute-savings-plan", "'hourly':10")),
                commitments(commitment("r", "aws-compute-savings-plan", "'hourly':10,'status':'quoted'")),
                tokens("1000000", "1000000", "'option':'bedrock-provisioned','units':1"));
    }

    @ParameterizedTest
    @MethodSource("inDoubt")
    void totalsAreIncompleteUntilTheUserAnswers(String item) {
        Plan plan = plan(item);
        Evaluation evaluation = evaluateAt(NOW, plan);
        List<Finding> withFixes = evaluation.findings().stream()
                .filter(finding -> finding.fix() != null)
                .toList();

        assertThat(evaluation.totals().gaps()).containsExactly(PurchaseChecks.GAP);
        assertThat(evaluation.totals().expensed().complete()).isFalse();
        assertThat(withFixes).singleElement().matches(Finding::asksIfBought);
        assertThat(codes(evaluation)).containsOnlyOnce("too-late-to-book");
        assertThat(evaluateAt(NOW, withFixes.get(0).fix().edit().get().applyTo(plan))
                        .totals()
                        .complete())
                .isTrue();
        assertThat(Fixtures.evaluate(plan).totals().complete())
                .as("before its start")
                .isTrue();
    }

    @Test
    void bookingsOwnCapacityAndTokensOnDemandAreNeverInDoubt() {
        Plan plan = plan(
                reservations(
                        reservation("booked", BLOCK, 2, "01-11T11:30", "01-25T11:30", "'status':'booked','fee':9000"),
                        reservation("dropped", BLOCK, 2, "01-11T11:30", "01-25T11:30", "'status':'cancelled'"),
                        reservation(
                                "own",
                                "'option':'own-capacity','machine':'hgx','region':'lab'",
                                1,
                                "01-01T00:00",
                                "04-01T00:00",
                                "'accelerator':'H100','gpus':8,'fee':1000")),
                tokens("1000000", "1000000"));

        assertThat(evaluateAt(NOW, plan).totals().complete()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 90, 719})
    void whatIsDraftedToStartNowStaysAnOrdinaryDraftForAWorkingDay(int minutes) {
        Plan plan = plan(
                reservations(reservation("r", HELD, 1, "01-01T00:00", "01-05T04:00")),
                commitments(commitment("c", "aws-compute-savings-plan", "'hourly':10")),
                workloads(h100s("w", 8, 100, runs(run("r", "01-01T00:00")))));
        Instant now = at("01-01T00:00").plus(Duration.ofMinutes(minutes));
        Evaluation evaluation = evaluateAt(now, plan);

        assertThat(codes(evaluation)).doesNotContain("too-late-to-book").contains("draft-not-booked");
        assertThat(evaluation.totals().gaps()).doesNotContain(PurchaseChecks.GAP);
        assertThat(PlacementRemoval.of(evaluation.inputs(), plan.workloads().get(0))
                        .edit()
                        .applyTo(plan)
                        .reservations())
                .isEmpty();
    }

    @Test
    void oneThatIsStillWantedMovesWithItsWork() {
        Plan plan = plan(PAST_BLOCK, WORK_ON_IT);

        Plan moved = PurchaseChecks.postponed(
                        evaluateAt(NOW, plan).schedule(), plan.reservations().get(0))
                .orElseThrow()
                .edit()
                .get()
                .applyTo(plan);

        assertThat(moved.workloads().get(0).runs().get(0).start()).isEqualTo(at("01-18T11:30"));
        assertThat(errors(evaluateAt(NOW, moved))).isEmpty();
    }

    @Test
    void placingAgainAndAutoPlanLeaveItAsItIs() {
        for (Plan plan : List.of(plan(PAST_BLOCK, WORK_ON_IT), plan(PAST_BLOCK, workloads(h100s("w", 8, 300))))) {
            Evaluation evaluation = evaluateAt(NOW, plan);
            Plan cleared = PlacementRemoval.of(
                            evaluation.inputs(), plan.workloads().get(0))
                    .edit()
                    .applyTo(plan);
            Plan planned = new AutoPlanner(evaluation, 1)
                    .plan(Goal.CHEAPEST, Duration.ZERO, AutoPlanner.Watcher.NONE)
                    .plan();

            assertThat(cleared.reservations()).isEqualTo(plan.reservations());
            assertThat(planned.reservations()).containsAll(plan.reservations());
            assertThat(planned.workloads().get(0).runs())
                    .containsAll(plan.workloads().get(0).runs());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'kind':'slip','workload':'w','days':1",
                "'kind':'grow','workload':'w','percent':-50",
                "'kind':'drop','workload':'w'"
            })
    void leversLeaveItAsItIs(String lever) {
        Plan plan = plan(PAST_BLOCK, WORK_ON_IT, "'scenarios':[{'name':'s','levers':[{" + lever + "}]}]");

        assertThat(Levers.applied(
                                new PlanningInputs(plan, CATALOG, NOW),
                                plan.scenarios().get(0).levers())
                        .reservations())
                .containsAll(plan.reservations());
    }

    @Test
    void aHeldOneThatIsStillWantedKeepsItsEnd() {
        Plan plan = plan(reservations(reservation("r", HELD, 1, "01-04T00:00", "03-01T00:00")));
        Reservation moved = PurchaseChecks.postponed(
                        evaluateAt(at("01-20T00:00"), plan).schedule(),
                        plan.reservations().get(0))
                .orElseThrow()
                .edit()
                .get()
                .applyTo(plan)
                .reservations()
                .get(0);
        assertThat(moved.start()).isEqualTo(at("01-20T00:00"));
        assertThat(moved.end()).isEqualTo(at("03-01T00:00"));
    }

    @Test
    void theBudgetLeftIsNoUpperBoundWhileAnAnswerCouldRaiseIt() {
        assertThat(evaluateAt(NOW, plan(PAST_BLOCK)).totals().hedgeOfLeft()).isEqualTo("about ");
        assertThat(evaluate(workloads(h100s(
                                "w", 8, 10, runs(run(ON_DEMAND.replace("us-east-2", "nowhere-1"), "02-01T00:00")))))
                        .totals()
                        .hedgeOfLeft())
                .isEqualTo("at most ");
    }
}
