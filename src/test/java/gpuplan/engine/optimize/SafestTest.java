package gpuplan.engine.optimize;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.chance;
import static gpuplan.Fixtures.chances;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.fileOf;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.read;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.explain.Change;
import gpuplan.engine.optimize.explain.InTheWay;
import gpuplan.model.demand.Fallback;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The chance that everything gets GPUs, the fallbacks that buy it, and what is said where it cannot be bought. */
class SafestTest {
    private static final String COULD = "'priority':'could'";

    private static final String ONLY_OHIO = "'clouds':['aws'],'regions':['us-east-2']";

    private static Proposal planned(Goal goal, Evaluation start) {
        return new AutoPlanner(start, 1, () -> false).plan(goal, 0.002, Duration.ofHours(1), AutoPlanner.Watcher.NONE);
    }

    private static List<Fallback> stepsOf(Plan plan) {
        return plan.workloads().get(0).fallbacks();
    }

    private static InTheWay inTheWay(Proposal proposal) {
        assertThat(proposal.missesAllRan()).isTrue();
        assertThat(proposal.exposed()).hasSize(1);
        return proposal.exposed().get(0);
    }

    @Test
    void everyKindOfWorkIsProtectedAtAnyPriority() {
        // Four requests of at most 90% each would all be granted in about 66% of trials.
        Proposal proposal = planned(
                Goal.SAFEST,
                evaluate(workloads(
                        h100s("job", 16, 200, COULD),
                        serving("chat", 8, COULD, "'ramp':[{'from':'2027-02-15','gpus':16}]"),
                        h100s("evals", 8, 4, COULD, "'repeats':{'rule':'FREQ=WEEKLY'}"),
                        "{'id':'pool','kind':'batch','accelerator':'H100','gpus':32,'gpuHours':4000," + COULD + "}")));
        assertThat(proposal.risk().allRan()).isGreaterThanOrEqualTo(0.85);
        assertThat(proposal.leftOut()).isEmpty();
        assertThat(proposal.exposed()).isEmpty();
        assertThat(proposal.plan().workloads())
                .allSatisfy(work -> assertThat(work.fallbacks()).isNotEmpty().allMatch(Fallback::autoPlanned));
    }

    @Test
    void planningAgainReplacesItsOwnFallbacksAndKeepsTheUsers() {
        Plan first = planned(Goal.SAFEST, evaluate(workloads(h100s("job", 16, 200, fallbacks(VIRGINIA)))))
                .plan();
        assertThat(stepsOf(first)).extracting(Fallback::autoPlanned).startsWith(false, true);
        assertThat(read(fileOf(first))).isEqualTo(first);
        assertThat(planned(Goal.SAFEST, evaluate(first)).changes()).isEmpty();

        Evaluation protectedPlan = evaluate(first);
        assertThat(new AutoPlanner(protectedPlan, 1).cheapestPlan(true, 0, () -> false))
                .isSameAs(protectedPlan);

        Proposal cheapest = planned(Goal.CHEAPEST.keeping(true), protectedPlan);
        assertThat(stepsOf(cheapest.plan())).containsExactly(stepsOf(first).get(0));
        assertThat(fileOf(cheapest.plan())).doesNotContain("autoPlanned");
        assertThat(cheapest.changes()).extracting(Change::kind).containsExactly(Change.Kind.UNPROTECTED);
    }

    @Test
    void aPileOfFallbacksGrowsNoFurther() {
        String pile = fallbacks(Collections.nCopies(9, VIRGINIA).toArray(String[]::new));
        Proposal proposal = planned(Goal.SAFEST, evaluate(workloads(h100s("job", 16, 200, ONLY_OHIO, pile))));
        assertThat(stepsOf(proposal.plan())).hasSize(9);
        assertThat(inTheWay(proposal).text()).contains("9 fallbacks", "Remove your own fallbacks");
    }

    @Test
    void workThatNoFallbackCanHelpTakesTheSurerRequest() {
        String pile = fallbacks(Collections.nCopies(8, VIRGINIA).toArray(String[]::new));
        Proposal proposal = planned(
                Goal.SAFEST,
                evaluate(
                        workloads(h100s("job", 8, 100, COULD, ONLY_OHIO, pile)),
                        chances(chance(BLOCK, 0.5), chance(ON_DEMAND, 0.95))));
        assertThat(proposal.risk().allRan()).isCloseTo(0.95, within(0.01));
    }

    @Test
    void aPinnedRunIsNamedAndLeftAlone() {
        Proposal proposal = planned(
                Goal.SAFEST,
                evaluate(workloads(
                        h100s("pinned", 8, 100, COULD, "'pinned':true", runs(run(ON_DEMAND, "2027-02-01T00:00"))),
                        h100s("free", 8, 100, COULD))));
        InTheWay exposed = inTheWay(proposal);
        assertThat(exposed.ran()).isCloseTo(0.75, within(0.02));
        assertThat(exposed.text()).contains("AWS On demand in us-east-2", "75%", "Unpin it");
        assertThat(stepsOf(proposal.plan())).isEmpty();
        assertThat(proposal.plan().workloads().get(1).fallbacks()).isNotEmpty();
        assertThat(proposal.cautions()).anyMatch(caution -> caution.endsWith("In the way: pinned."));
    }

    @Test
    void aStartedJobThatNeedsAnExtensionIsToldToBookItOrBeTrimmed() {
        Plan started = plan(
                reservations(reservation(
                        "block", BLOCK, 1, "2027-02-01T11:30", "2027-02-22T11:30", "'status':'booked'", "'fee':20000")),
                workloads(h100s("job", 8, 504, runs(run("block", "2027-02-01T11:30")))));
        InTheWay exposed = inTheWay(planned(Goal.SAFEST, evaluateAt(at("2027-02-10T00:00"), started)));
        assertThat(exposed.ran()).isCloseTo(0.8, within(0.02));
        assertThat(exposed.text()).contains("extension", "keeps no checkpoints", "Book ", "Trim to 503.5 h");
    }

    @Test
    void withNoOtherMarketItSaysWhatWouldOpenOne() {
        Proposal proposal = planned(
                Goal.SAFEST,
                evaluate(
                        workloads(serving("chat", 8, COULD, ONLY_OHIO)),
                        "'assumptions':{'dated-chance':0.3,'held-chance':0.3,'on-demand-chance':0.3}"));
        assertThat(inTheWay(proposal).text()).contains("no other market", "Allowing another region would open");
    }

    @Test
    void aBookingThatCannotWaitForAnApprovalIsNamed() {
        Plan urgent = plan(workloads(h100s("job", 8, 95, ONLY_OHIO, "'assurance':'reserved','deadline':'2027-02-05'")));
        assertThat(planned(Goal.CHEAPEST, evaluateAt(at("2027-02-01T00:00"), urgent))
                        .cautions())
                .anyMatch(caution -> caution.startsWith("Booking closes within a day"));
    }

    @Test
    void aQuotaThatShutsAMarketIsNamed() {
        Proposal proposal = planned(
                Goal.SAFEST,
                evaluate(
                        workloads(serving("chat", 8, COULD, "'clouds':['azure'],'regions':['eastus','westus3']")),
                        "'quotas':[{'option':'azure-on-demand','region':'westus3','accelerator':'H100','gpus':0}]",
                        "'assumptions':{'held-chance':0.3,'on-demand-chance':0.3}"));
        assertThat(inTheWay(proposal).text()).contains("More quota for", "westus3");
    }

    /** A 4-day block fits the budget at $47.757 an hour. On demand, 95 h at $55.04 are $229 over it. */
    @Test
    void aBudgetThatRulesOutTheSurerRequestIsNamed() {
        Proposal proposal = planned(
                Goal.SAFEST,
                evaluate(
                        workloads(h100s(
                                "job",
                                8,
                                95,
                                COULD,
                                ONLY_OHIO,
                                "'earliestStart':'2027-02-01','deadline':'2027-02-06'")),
                        "'budget':5000",
                        "'assumptions':{'dated-chance':0.3,'held-chance':0.1,'on-demand-chance':0.6}"));
        assertThat(inTheWay(proposal).text()).contains("About $229 more budget would buy AWS On demand", "60%");
    }
}
