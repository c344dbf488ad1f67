package gpuplan.engine.scenario;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.frontier.Frontier;
import gpuplan.engine.scenario.MovedWork.Effect;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The levers that search, and the new dates that any lever leads to. */
class PlanningAgainTest {
    private static final String ON_AWS = "'clouds':['aws'],'regions':['us-east-1','us-east-2']";
    private static final String BOOKED_WEEK = reservations(reservation(
            "r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-10','fee':60000"));
    private static final String MAIN =
            h100s("w", 64, 106, "'earliestStart':'2027-02-01','deadline':'2027-02-09'", runs(run("r", "02-01T11:30")));

    private static Lever lever(Lever.Kind kind, String target, String accelerator, int amount) {
        return new Lever(kind, target, accelerator, BigDecimal.valueOf(amount), true);
    }

    private static ScenarioResult supposing(Evaluation plan, Lever... levers) {
        ScenarioResult result = ScenarioResult.of(plan, List.of(levers));
        assertThat(result.refusal()).isEmpty();
        return result;
    }

    private static Workload workload(ScenarioResult result, String id) {
        return result.scenario().plan().workload(id).orElseThrow();
    }

    @Test
    void aSlipListsTheNewDatesAgainstEachDeadline() {
        String follower =
                h100s("eval", 8, 10, "'after':['w'],'deadline':'2027-02-20'", runs(run(VIRGINIA, "02-06T00:00")));
        String bystander = h100s("other", 8, 10, runs(run(VIRGINIA, "03-01T00:00")));
        Evaluation plan = evaluate(BOOKED_WEEK, workloads(MAIN, follower, bystander));

        // 1 Feb 11:30 + 5 days + 106 h is 10 Feb 21:30, and the deadline ends with 9 Feb.
        assertThat(supposing(plan, lever(Lever.Kind.SLIP, "w", "", 5)).moves())
                .extracting(move -> String.join(" | ", move.cells(plan.zone())))
                .containsExactly(
                        "w | 1 Feb to 5 Feb | 6 Feb to 10 Feb | 9 Feb | 21.5 h late",
                        "eval | 6 Feb, 00:00 to 10:00 | 10 Feb to 11 Feb | 20 Feb | 9 days to spare");
    }

    @Test
    void movedWorkThatHasAnErrorIsNeverOnTime() {
        String quota = "'quotas':[{'option':'aws-on-demand','region':'us-east-1','accelerator':'H100','gpus':8}]";
        Evaluation plan = evaluate(
                quota,
                workloads(
                        h100s("first", 8, 10, runs(run(VIRGINIA, "02-01T00:00"))),
                        h100s("second", 8, 10, runs(run(VIRGINIA, "02-02T00:00")))));

        // The slip puts 16 GPUs under a quota of 8, which also stops the job that has not moved.
        assertThat(supposing(plan, lever(Lever.Kind.SLIP, "first", "", 1)).moves())
                .hasSize(2)
                .allSatisfy(move -> {
                    assertThat(move.outcome()).isEqualTo("Cannot run as planned");
                    assertThat(move.detail()).contains("quota");
                });
    }

    @Test
    void planningAgainKeepsWorkThatCanOnlyBeLate() {
        Evaluation plan = evaluate(ON_AWS, BOOKED_WEEK, workloads(MAIN));
        ScenarioResult result =
                supposing(plan, lever(Lever.Kind.SLIP, "w", "", 5).planningAgain(true));

        assertThat(result.moves()).extracting(MovedWork::effect).containsExactly(Effect.LATE);
        assertThat(result.scenario().plan().deadlineOf(workload(result, "w"))).isEqualTo(at("02-10T00:00"));
    }

    @Test
    void planningAgainSaysWhenTheBudgetLeavesWorkOut() {
        String job = h100s("job", 8, 10, "'priority':'should'", runs(run(VIRGINIA, "02-01T00:00")));
        Evaluation plan = evaluate(ON_AWS, "'budget':600", workloads(job));
        ScenarioResult result =
                supposing(plan, lever(Lever.Kind.DEMAND, "", "", 100).planningAgain(true));

        assertThat(result.moves()).extracting(MovedWork::effect).containsExactly(Effect.LEFT_OUT);
        // 20 × 55.04.
        assertThat(result.notes()).singleElement().asString().contains("budget of $600", "about $1,101 more");
    }

    @Test
    void aRequestTakesIdleTimeAndIsAddedOnlyOnce() {
        Workload request = Workload.builder("r", "H100", 32, BigDecimal.valueOf(24))
                .name("Sweep")
                .after(List.of("gone"))
                .build();
        ScenarioResult result = supposing(evaluate(BOOKED_WEEK, workloads(MAIN)), Lever.adding(request));

        assertThat(result.scenario().totals().expensed().exact()).isEqualTo("$60,000.00");
        assertThat(workload(result, "r-2").runs()).extracting(Run::reservation).containsExactly("r");
        assertThat(result.moves())
                .extracting(MovedWork::title, MovedWork::effect)
                .containsExactly(tuple("Sweep", Effect.ADDED));
        assertThat(supposing(result.scenario(), Lever.adding(request)).effects())
                .containsExactly("The plan already has " + Words.quoted("Sweep") + ".");
    }

    @Test
    void anotherAcceleratorResizesWhatHasNotStartedAndLeavesABookingIdle() {
        String serving = "{'id':'chat','kind':'serving','accelerator':'H100','gpus':16,'earliestStart':'2027-03-01'}";
        String unknown = "{'id':'gen','accelerator':'L40S','gpus':8,'hours':10}";
        String pinned = h100s("held", 8, 10, "'pinned':true", runs(run(VIRGINIA, "03-01T00:00")));
        Evaluation plan = evaluate(ON_AWS, "'budget':1", BOOKED_WEEK, workloads(MAIN, serving, unknown, pinned));
        ScenarioResult result = supposing(plan, lever(Lever.Kind.ACCELERATOR, "", "B200", 0));

        // 106 h ÷ 2.12, and 16 GPUs ÷ 2.12 rounded up.
        assertThat(workload(result, "w").hours()).isEqualByComparingTo("50");
        assertThat(workload(result, "chat").gpus()).isEqualTo(8);
        assertThat(workload(result, "gen").hours()).isEqualByComparingTo("10");
        assertThat(workload(result, "held"))
                .isEqualTo(plan.plan().workload("held").orElseThrow());
        assertThat(result.scenario().schedule().workload("w").runs())
                .isNotEmpty()
                .allMatch(run -> run.machine().accelerator().equals("B200"));
        assertThat(workload(result, "chat").runs()).isEmpty();
        assertThat(workload(result, "chat").pinned()).isFalse();
        assertThat(result.scenario().plan().budget()).isEqualByComparingTo("1");
        assertThat(result.scenario().totals().idle().exact()).isEqualTo("$60,000.00");
        assertThat(String.join(" ", result.notes()))
                .contains(
                        "2.12 times",
                        "No speed is known for B200 against L40S",
                        "is pinned keeps its accelerator: held");
    }

    @Test
    void demandReachesServicesAndTokensWhereLongerRunsDoNot() {
        String serving = "{'id':'chat','kind':'serving','accelerator':'H100','gpus':16,'earliestStart':'2027-03-01'}";
        Plan plan = evaluate(BOOKED_WEEK, workloads(MAIN, serving)).plan();
        TokenWorkload tokens = TokenWorkload.builder("t", "any", BigDecimal.valueOf(900), BigDecimal.ZERO)
                .build();
        PlanningInputs before = evaluate().inputs().with(new PutItem(tokens).applyTo(plan));
        // Ten of the quarter's 90 days have passed.
        PlanningInputs inputs = new PlanningInputs(before.plan(), before.catalog(), at("01-11T00:00"));

        Plan grown = Levers.applied(inputs, List.of(lever(Lever.Kind.DEMAND, "", "", 50)));
        assertThat(grown.workloads()).extracting(Workload::gpus).containsExactly(64, 24);
        assertThat(grown.workloads().get(0).hours()).isEqualByComparingTo("159");
        assertThat(grown.tokenWorkloads())
                .extracting(each -> each.inputTokens().intValue())
                .containsExactly(1200, 100);

        Plan longer = Levers.applied(inputs, List.of(lever(Lever.Kind.LONGER, "", "", 50)));
        assertThat(longer.workloads()).extracting(Workload::gpus).containsExactly(64, 16);
        assertThat(longer.tokenWorkloads()).containsExactly(tokens);
    }

    @Test
    void aCutIsThePointOfTheCurveAndAnOldBudgetLeverMovesNothing() {
        String must = h100s("must", 8, 10, "'pinned':true", runs(run(VIRGINIA, "02-01T00:00")));
        String could = h100s("could", 8, 100, "'priority':'could'", runs(run(VIRGINIA, "03-01T00:00")));
        Evaluation plan = evaluate(ON_AWS, workloads(must, could));
        Lever cut = Lever.budgetOf(BigDecimal.valueOf(600));
        ScenarioResult result = supposing(plan, cut);

        assertThat(result.scenario().plan())
                .isEqualTo(Frontier.of(plan)
                        .at(new Money(cut.amount()))
                        .evaluation()
                        .plan());
        assertThat(result.moves())
                .extracting(MovedWork::id, MovedWork::effect)
                .containsExactly(tuple("could", Effect.LEFT_OUT));
        // 100 × 55.04 less, and 600 - 10 × 55.04 left.
        assertThat(result.effects()).containsExactly("-$5,504 · 1 left out · $50 left");
        assertThat(supposing(plan, cut.planningAgain(false)).scenario().plan().workloads())
                .isEqualTo(plan.plan().workloads());
    }

    @Test
    void planningAgainKeepsOutOfAClosedMarketAndPaysTheNewPrices() {
        String lost = h100s("lost", 8, 10, runs(run(VIRGINIA, "02-01T00:00")));
        Evaluation plan = evaluate(ON_AWS, workloads(lost));
        Lever closed = lever(Lever.Kind.NO_CAPACITY, "us-east-1", "H100", 0);
        assertThat(supposing(plan, closed).moves())
                .extracting(MovedWork::effect)
                .containsExactly(Effect.LEFT_OUT);

        ScenarioResult moved = supposing(plan, closed.planningAgain(true));
        assertThat(moved.scenario().schedule().runs().map(run -> run.offering().region()))
                .containsOnly("us-east-2");
        assertThat(moved.scenario().plan().quotas()).isEmpty();

        Evaluation dearer = supposing(plan, closed.planningAgain(true), lever(Lever.Kind.PRICE, "aws", "", 100))
                .scenario();
        assertThat(dearer.totals().expensed().known().dollars())
                .isEqualByComparingTo(
                        moved.scenario().totals().expensed().known().dollars().multiply(BigDecimal.valueOf(2)));
        assertThat(dearer.plan().prices()).hasSize(1);
    }

    @Test
    void aSearchIsMadeOnceAndAStoppedOneIsForgotten() {
        Evaluation plan = evaluate(ON_AWS, workloads(h100s("once", 8, 11)));
        List<Lever> levers = List.of(lever(Lever.Kind.LONGER, "", "", 10).planningAgain(true));
        AtomicInteger looks = new AtomicInteger();
        ScenarioResult.of(plan, levers, () -> looks.incrementAndGet() > 1);

        Plan first = ScenarioResult.of(plan, levers).scenario().plan();
        assertThat(first.workloads().get(0).runs()).isNotEmpty();
        Plan saved = plan.plan().with(copy -> copy.scenarios(List.of(new Scenario("Longer", levers))));
        Plan second = Levers.applied(plan.inputs().with(saved), levers);
        assertThat(second.workloads().get(0)).isSameAs(first.workloads().get(0));
        assertThat(second.scenarios()).isEqualTo(saved.scenarios());
    }
}
