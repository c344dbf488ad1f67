package gpuplan.engine.frontier;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.Fixtures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Acme sells a node of 8 GPUs at $80 an hour, so a GPU-hour costs $10. */
class FrontierTest {
    private static final String ONLY_ACME = "'clouds':['acme'],'providers':[{'id':'acme','name':'Acme','machines':"
            + "[{'machine':'hgx','accelerator':'H100','gpus':8,'fastNetwork':true}]}],"
            + "'prices':[{'option':'acme-on-demand','machine':'hgx','region':'any','rate':80}]";
    private static final String ACME = "'option':'acme-on-demand','machine':'hgx','region':'any'";
    private static final String SHOULD = "'priority':'should'";
    private static final String COULD = "'priority':'could'";

    /** One node for 100 hours, which cost $5,000 whatever runs. */
    private static final String OWN = reservations(reservation(
            "own",
            "'option':'own-capacity','machine':'hgx','region':'lab'",
            1,
            "02-01T00:00",
            "02-05T04:00",
            "'status':'booked','fee':5000,'accelerator':'H100','gpus':8"));

    private static Frontier frontier(String... fields) {
        return Frontier.of(Fixtures.evaluate(ONLY_ACME, String.join(",", fields)));
    }

    private static Money dollars(long amount) {
        return new Money(BigDecimal.valueOf(amount));
    }

    private static List<String> leftOut(Point point) {
        return point.unplaced().stream().map(Workload::id).toList();
    }

    @Test
    void aPoolIsTrimmedToTheHourBeforeWholeWorkGoesAndThenPrioritiesRule() {
        Frontier frontier = frontier(workloads(
                h100s("m", 8, 100),
                h100s("s", 8, 50, SHOULD),
                h100s("c", 8, 25, COULD),
                "{'id':'p','kind':'batch','accelerator':'H100','gpus':8,'gpuHours':800,'priority':'could'}"));

        Point most = frontier.at(dollars(18_050));

        assertThat(frontier.everything().known()).isEqualTo(dollars(22_000));
        // $4,050 is left for the pool, which pays for 50 whole hours of a node.
        assertThat(most.expensed().known()).isEqualTo(dollars(18_000));
        assertThat(most.summary()).isEqualTo("Trims p (could) to 400 of 800 GPU-hours.");
        // Without c, $1,999 is left, which buys back 24 hours of the pool. Without s, $3,999 buys back c and the same.
        Point withoutC = frontier.at(dollars(13_999));
        Point withoutS = frontier.at(dollars(11_999));
        assertThat(withoutC.givesUp(most))
                .containsExactly("Trims p (could) to 192 of 800 GPU-hours.", "Leaves out c (could).");
        assertThat(withoutS.givesUp(withoutC)).containsExactly("Leaves out s (should).", "What this frees goes to c.");
        assertThat(withoutS.expensed().known()).isEqualTo(dollars(11_920));
        assertThat(frontier.thresholds()).isEqualTo("$12,000 pays for every should and must; $8,000 for every must.");
        assertThat(frontier.usualBudgets()).hasSize(7).startsWith(Money.ZERO).endsWith(dollars(22_000));
    }

    @Test
    void workThatIsBoughtBackNeverOutdoesALargerBudget() {
        Frontier frontier =
                frontier(workloads(h100s("m", 8, 100), h100s("s", 8, 60, SHOULD), h100s("c", 8, 30, COULD)));

        // m costs $8,000, s $4,800 and c $2,400.
        assertThat(LongStream.of(15_199, 12_799, 10_399, 7999, 7199, 4799, 2399)
                        .mapToObj(budget -> String.join(" ", leftOut(frontier.at(dollars(budget))))))
                .containsExactly("c", "s", "s c", "m", "m c", "m s", "m s c");
    }

    @Test
    void aPointDoesNotDependOnWhatWasAskedBeforeOrOnASearchThatWasStopped() {
        Frontier usual = frontier(workloads(h100s("m", 8, 100), h100s("s", 8, 60, SHOULD), h100s("c", 8, 30, COULD)));
        Evaluation start = usual.start();
        Ladder fresh = new Ladder(Evaluation.of(Frontier.bare(start)));
        AtomicInteger asked = new AtomicInteger();
        usual.at(Money.ZERO);
        fresh.top(() -> false);

        assertThatThrownBy(() -> new Frontier(start, fresh, () -> asked.incrementAndGet() > 3).at(dollars(5000)))
                .isInstanceOf(CancellationException.class);

        assertThat(new Frontier(start, fresh, () -> false)
                        .at(dollars(5000))
                        .evaluation()
                        .plan())
                .isEqualTo(usual.at(dollars(5000)).evaluation().plan());
    }

    @Test
    void anotherClockOrPlanNeverGetsARememberedAnswer() {
        Evaluation plan = Fixtures.evaluate();
        RecentAnswers<String> answers = new RecentAnswers<>(1);
        answers.remember("first", plan.inputs(), "answer");

        assertThat(answers.recall("first", plan.inputs())).contains("answer");
        assertThat(answers.recall(
                        "first",
                        Fixtures.evaluateAt(at("02-10T00:00"), plan.plan()).inputs()))
                .isEmpty();
        assertThat(answers.recall("first", Fixtures.evaluate("'budget':1").inputs()))
                .isEmpty();
        answers.remember("second", plan.inputs(), "later");
        assertThat(answers.recall("first", plan.inputs())).isEmpty();
    }

    @Test
    void placedWorkThatCannotRunIsNamed() {
        String pinned = "'pinned':true," + runs(run("own", "02-01T00:00"));

        assertThat(frontier(OWN, workloads(h100s("a", 8, 10, pinned), h100s("b", 8, 10, pinned)))
                        .at(dollars(5000))
                        .summary())
                .endsWith("a and b cannot run as planned, because of an error in the plan.");
    }

    @Test
    void aForerunnerStaysAsLongAsItsFollowerDoes() {
        Frontier frontier = frontier(workloads(
                h100s("data", 8, 10, COULD), h100s("train", 8, 10, "'after':['data']"), h100s("s", 8, 10, SHOULD)));

        assertThat(leftOut(frontier.at(dollars(1600)))).containsExactly("s");
        assertThat(leftOut(frontier.at(dollars(799)))).containsExactly("data", "train", "s");
    }

    @Test
    void aMustTakesThePaidTimeOfLowerWorkBeforeItIsLeftOut() {
        Frontier frontier = frontier(
                OWN,
                workloads(
                        h100s("c", 8, 100, COULD, runs(run("own", "02-01T00:00"))),
                        h100s("m", 8, 60, runs(run(ACME, "02-10T00:00"))),
                        h100s("small", 8, 40, COULD, runs(run(ACME, "02-10T00:00")))));

        Point floor = frontier.at(dollars(5000));

        assertThat(frontier.floor().known()).isEqualTo(dollars(5000));
        assertThat(floor.summary()).isEqualTo("Leaves out c (could). Moves m (to paid time) and small (to paid time).");
        assertThat(floor.gpuHours()).isEqualByComparingTo("800");
    }

    @Test
    void aSmallCutMovesOnlyTheWorkThatSavesMost() {
        Frontier frontier = frontier(
                OWN,
                workloads(
                        h100s("small", 8, 40, runs(run(ACME, "02-10T00:00"))),
                        h100s("large", 8, 60, runs(run(ACME, "02-10T00:00")))));

        // $5,000 is booked, and the two jobs cost $3,200 and $4,800 where they are.
        assertThat(frontier.at(dollars(13_000)).moved()).isEmpty();
        assertThat(frontier.at(dollars(12_999)).summary())
                .isEqualTo("All the work is placed. Moves large (to paid time).");
        assertThat(frontier.at(dollars(8199)).summary())
                .isEqualTo("All the work is placed. Moves small (to paid time) and large (to paid time).");
        assertThat(frontier.thresholds()).isEqualTo("Even the floor pays for all the work with more moved.");
    }

    @Test
    void theRestOfARunningJobMovesToPaidTimeBeforeItsFollowerGoes() {
        String later = reservation(
                "later",
                "'option':'own-capacity','machine':'hgx','region':'lab'",
                1,
                "02-10T00:00",
                "02-15T00:00",
                "'status':'booked','fee':1000,'accelerator':'H100','gpus':8");
        String block = reservation(
                "block",
                BLOCK,
                1,
                "02-01T11:30",
                "02-03T11:30",
                "'status':'booked','purchased':'2026-12-10','fee':2000");
        String more = reservation("more", BLOCK, 1, "02-03T11:30", "02-04T11:30", "'extends':'block'");
        Plan plan = Fixtures.plan(
                "'clouds':['aws','own'],'regions':['us-east-2']",
                reservations(block, more, later),
                workloads(
                        h100s("train", 8, 60, "'checkpoints':true", runs(run("block", "02-01T11:30"))),
                        h100s("tune", 8, 24, "'after':['train']", runs(run("later", "02-13T00:00")))));

        Point floor = Frontier.of(Fixtures.evaluateAt(at("02-02T00:00"), plan)).at(dollars(3000));

        assertThat(floor.expensed().known()).isEqualTo(dollars(3000));
        assertThat(floor.summary()).isEqualTo("All the work is placed. Moves the rest of train (to paid time).");
    }

    @Test
    void aServiceThatCannotGrowKeepsItsPaidGpus() {
        String chat = "{'id':'chat','kind':'serving','accelerator':'H100','gpus':8,'earliestStart':'2027-02-01',"
                + "'deadline':'2027-02-04','ramp':[{'from':'2027-02-04','gpus':16}],"
                + runs(run("own", "02-01T00:00", "'gpus':8"), run(ACME, "02-04T00:00", "'gpus':8")) + "}";
        Frontier frontier =
                Frontier.of(Fixtures.evaluateAt(at("02-02T00:00"), Fixtures.plan(ONLY_ACME, OWN, workloads(chat))));

        // Its own node gives 4 days of 8 GPUs. The second node costs $80 an hour, on the last day.
        assertThat(frontier.at(dollars(5000)).summary()).isEqualTo("Trims chat (must) to 768 of 960 GPU-hours.");
        assertThat(frontier.at(dollars(5850)).summary()).isEqualTo("Trims chat (must) to 848 of 960 GPU-hours.");
    }

    @Test
    void runningWorkStopsAtTheFloorWhilePinnedWorkStays() {
        Plan plan = Fixtures.plan(
                ONLY_ACME,
                workloads(
                        h100s("running", 8, 100, runs(run(ACME, "02-09T00:00"))),
                        h100s("held", 8, 10, COULD, "'pinned':true", runs(run(ACME, "03-01T00:00")))));
        Frontier frontier = Frontier.of(Fixtures.evaluateAt(at("02-10T00:00"), plan));

        Point below = frontier.at(dollars(2000));

        // 24 elapsed hours and the 10 pinned ones, at $80.
        assertThat(frontier.floor().known()).isEqualTo(dollars(2720));
        assertThat(below.summary())
                .isEqualTo(
                        "This is $720 below the floor, so no plan can meet it. Stops running (must) at 192 of 800 GPU-hours.");
        assertThat(String.join(" ", frontier.notes())).contains("forerunners: held.", "would stop: running.");
    }

    @Test
    void workThatACreditPaysForStaysAtTheFloorAndAShortfallIsInIt() {
        String work = workloads(h100s("m", 8, 10), h100s("c", 8, 100, COULD));
        Frontier credit =
                frontier(work, "'credits':[{'id':'gift','cloud':'acme','amount':1000,'expires':'2027-03-31'}]");
        Frontier promise = frontier(
                work,
                "'spendCommitments':[{'id':'edp','cloud':'acme','amount':3000,'from':'2027-01-01','to':'2027-03-31'}]");

        assertThat(leftOut(credit.at(Money.ZERO))).containsExactly("c");
        assertThat(promise.floor().known()).isEqualTo(dollars(3000));
        assertThat(leftOut(promise.at(dollars(3000)))).containsExactly("c");
    }

    @Test
    void aSharedDraftShrinksWhenItsLowerWorkGoes() {
        Frontier frontier = Frontier.of(Fixtures.evaluate(
                "'clouds':['aws'],'regions':['us-east-2']",
                reservations(reservation("r", BLOCK, 2, "02-01T11:30", "02-02T11:30")),
                workloads(
                        h100s("m", 8, 23, "'assurance':'reserved'", runs(run("r", "02-01T11:30"))),
                        h100s("c", 8, 23, COULD, "'assurance':'reserved'", runs(run("r", "02-01T11:30"))))));

        Point half = frontier.at(dollars(1200));

        // One node for 24 hours at $47.757.
        assertThat(half.expensed().known().plain()).isEqualTo("1146.17");
        assertThat(half.summary()).isEqualTo("Leaves out c (could).");
    }

    @Test
    void aSavedScenarioGivesExactlyThePointsPlanOnceThePlanIsReadAgain() {
        Frontier frontier = frontier(workloads(h100s("m", 8, 100), h100s("c", 8, 25, COULD)));
        Plan saved = frontier.start()
                .plan()
                .with(copy -> copy.scenarios(
                        List.of(new Scenario("Cut", List.of(Lever.budgetOf(BigDecimal.valueOf(9000)))))));
        Evaluation reopened = Fixtures.evaluate(Fixtures.read(Fixtures.fileOf(saved)));

        Plan scenario = ScenarioResult.of(
                        reopened, reopened.plan().scenarios().get(0).levers())
                .scenario()
                .plan();

        Plan point = frontier.at(dollars(9000)).evaluation().plan();
        assertThat(scenario.workloads()).isEqualTo(point.workloads());
        assertThat(scenario.budget()).isEqualByComparingTo("9000");
    }

    @ParameterizedTest
    @CsvSource({"2.4M, 2400000", "-20%, 2400000", "20 %, 2400000", "+10%, 3300000", "-$300k, 2700000", "0, 0"})
    void aBudgetIsTypedWholeOrAsAChange(String typed, long expected) {
        assertThat(TypedBudget.read(typed, Fixtures.evaluate("'budget':3000000")))
                .isEqualTo(dollars(expected));
    }

    @ParameterizedTest
    @CsvSource({
        "lots, Expected a budget",
        "5 GPUs, Expected a budget",
        "-120%, must be from $0",
        "1e30, must be from $0"
    })
    void anythingElseIsRefused(String typed, String reason) {
        assertThatThrownBy(() -> TypedBudget.read(typed, Fixtures.evaluate("'budget':3000000")))
                .hasMessageContaining(reason);
    }
}
