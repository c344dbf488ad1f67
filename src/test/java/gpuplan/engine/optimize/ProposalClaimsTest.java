package gpuplan.engine.optimize;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.RealisticQuarters;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.optimize.bound.Prover;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.engine.optimize.explain.Change;
import gpuplan.engine.optimize.explain.LeftOut;
import gpuplan.engine.optimize.explain.Obstacles;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.ProblemBuilder;
import gpuplan.engine.optimize.problem.SafetyMargin;
import gpuplan.engine.optimize.search.Inserter;
import gpuplan.engine.optimize.search.Solution;
import gpuplan.engine.optimize.search.VerifiedSolution;
import gpuplan.engine.scenario.Levers;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Window;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a proposal says of itself must be true: its proof, its cautions and its remedies. */
class ProposalClaimsTest {
    private static final String RESERVED =
            "'clouds':['aws'],'regions':['us-east-2'],'earliestStart':'2027-02-01','assurance':'reserved'";
    private static final String BOOKED = "'status':'booked','purchased':'2026-12-10'";
    private static final Duration AMPLE = Duration.ofMinutes(1);

    private static Proposal propose(Goal goal, Evaluation start) {
        return new AutoPlanner(start, 1).plan(goal, AMPLE, AutoPlanner.Watcher.NONE);
    }

    private static Proposal cheapest(String... fields) {
        return propose(Goal.CHEAPEST, evaluate(fields));
    }

    private static void assertBoundAllows(Proposal proposal, Evaluation rival) {
        assertThat(errors(rival)).isEmpty();
        assertThat(rival.ledger().wholeLifeOfThisPlan().known())
                .isLessThan(proposal.quality().cost().known());
        assertThat(proposal.quality().optimal()).isFalse();
        assertThat(proposal.quality().lowerBound())
                .isLessThanOrEqualTo(rival.ledger().wholeLifeOfThisPlan().known());
    }

    @Test
    void theBoundAllowsForADraftThatIsExtendedToALengthThatIsNotSold() {
        Evaluation extended = evaluate(
                reservations(
                        reservation("r", BLOCK, 8, "02-01T11:30", "02-15T11:30"),
                        reservation("x", BLOCK, 8, "02-15T11:30", "02-17T11:30", "'extends':'r'")),
                workloads(h100s("w", 64, 380, RESERVED, runs(run("r", "02-01T11:30")))));
        assertBoundAllows(cheapest(workloads(h100s("w", 64, 380, RESERVED))), extended);
        // 8 × 384 × 47.757 in two fees.
        SolutionQuality kept = propose(Goal.CHEAPEST, extended).quality();
        assertThat(kept.cost().whole()).isEqualTo("$146,710");
        assertThat(kept.optimal()).isTrue();
    }

    @Test
    void theBoundAllowsForAnExtensionOfAQuote() {
        String quote = reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'status':'quoted','fee':60000");
        assertBoundAllows(
                cheapest(reservations(quote), workloads(h100s("w", 64, 200, RESERVED))),
                evaluate(
                        reservations(quote, reservation("x", BLOCK, 8, "02-08T11:30", "02-10T11:30", "'extends':'r'")),
                        workloads(h100s("w", 64, 200, RESERVED, runs(run("r", "02-01T11:30"))))));
    }

    @Test
    void anOpenEndedReservationHasRoomPastThePeriodAtACostThatIsNotKnown() {
        String open = reservations("{'id':'r'," + HELD + ",'nodes':1,'start':'2027-03-01T00:00:00Z'," + BOOKED + "}");
        String april = "'earliestStart':'2027-03-30','deadline':'2027-04-20'";
        Evaluation onIt = evaluate(open, workloads(h100s("w", 8, 200, april, runs(run("r", "03-30T00:00")))));
        assertBoundAllows(cheapest(open, workloads(h100s("w", 8, 200, april))), onIt);
        SolutionQuality kept = propose(Goal.CHEAPEST, onIt).quality();
        assertThat(kept.cost().complete()).isFalse();
        assertThat(kept.claim()).isEqualTo(SolutionQuality.Claim.NONE);
    }

    @Test
    void aBoundAboveTheCostProvesNothing() {
        Evaluation placed = cheapest(workloads(h100s("w", 64, 160, RESERVED))).evaluation();
        MovablePart movable = MovablePart.of(placed);
        Problem problem = new ProblemBuilder(movable).build(any -> SafetyMargin.USUAL, false);
        SolutionQuality quality = new Prover(movable, () -> true).against(70_000, problem, placed);
        assertThat(quality.proof()).isEqualTo("No bound is proved for it");
        assertThat(quality.gap(3)).isEmpty();
        assertThat(quality.lowerBound()).isEqualTo(Money.ZERO);
    }

    @Test
    void admittingNothingIsNotOptimalAndAMustThatIsLeftOutIsNeverOnTime() {
        Proposal proposal = cheapest(workloads(h100s("w", 64, 160, RESERVED)), "'budget':100");
        assertThat(proposal.quality().proof()).isEqualTo("No work could be admitted");
        assertThat(proposal.leastOnTime()).contains(0.0);
        assertThat(proposal.cautions()).contains("Must work is left out: w.");
        assertThat(proposal.notes()).anyMatch(note -> note.startsWith("In no trial"));
    }

    @Test
    void anErrorOfTheFixedPartExcusesNoMoreOfTheSame() {
        String pinned = h100s("p", 16, 100, "'pinned':true", runs(run(ON_DEMAND, "02-01T00:00")));
        String work = workloads(pinned, h100s("w", 16, 100, runs(run(ON_DEMAND, "03-01T00:00"))));
        Proposal overBudget = cheapest(work, "'budget':1000");
        // 2 × 100 × 55.04.
        assertThat(overBudget.quality().cost().exact()).isEqualTo("$11,008.00");
        assertThat(overBudget.leftOut()).extracting(LeftOut::code).containsExactly(FindingCode.OVER_BUDGET);
        Evaluation overQuota = evaluate(
                workloads(h100s("w", 16, 100, runs(run(ON_DEMAND, "03-01T00:00"))), pinned),
                "'quotas':[{'option':'aws-on-demand','region':'us-east-2','accelerator':'H100','gpus':8}]");
        assertThat(MovablePart.of(overQuota).faultsOf(overQuota))
                .extracting(Finding::code)
                .containsExactly(FindingCode.OVER_QUOTA);
    }

    @Test
    void whatAPinnedMustFollowsRanksAsAMust() {
        String work = workloads(
                h100s("first", 64, 160, RESERVED, "'priority':'could'"),
                h100s("rival", 64, 160, RESERVED, "'priority':'should'"),
                h100s("p", 8, 1, "'pinned':true,'after':['first']", runs(run(ON_DEMAND, "03-01T00:00"))));
        assertThat(cheapest(work, "'budget':70000").leftOut())
                .extracting(each -> each.workload().id())
                .containsExactly("rival");
        assertThat(cheapest(work, "'budget':1000").cautions())
                .contains("first is left out, but p cannot be moved and must follow it.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterASlipNoMustGivesWayToLesserWork(boolean keep) throws IOException {
        Plan sample = Fixtures.read(Files.readString(Path.of("sample-plans/foundation-model.json")));
        Plan slipped = Levers.applied(
                new PlanningInputs(sample, CATALOG, NOW),
                sample.scenarios().get(0).levers());
        Proposal proposal = new AutoPlanner(evaluate(slipped), 1)
                .plan(Goal.CHEAPEST.keeping(keep), AMPLE, new AutoPlanner.Watcher() {
                    private int reports;

                    @Override
                    public boolean isStopped() {
                        // The first plan, and the first round.
                        return reports >= 2;
                    }

                    @Override
                    public void found(Goal goal, SolutionQuality quality) {
                        reports++;
                    }
                });
        assertThat(proposal.mustsLeftOut()).isEmpty();
        assertThat(errors(proposal.evaluation())).allMatch(error -> error.startsWith("unplaced"));
        assertThat(proposal.cautions())
                .anyMatch(caution -> caution.startsWith("Must work is at risk") && caution.contains("Pretrain 7B"));
    }

    @Test
    void aReservationWithNoRoomForTheWorstCaseIsNamed() {
        Proposal proposal = cheapest(workloads(h100s("w", 64, 167.5, RESERVED, "'worstCaseHours':200")));
        assertThat(proposal.cautions())
                .anyMatch(caution -> caution.startsWith("No room is reserved for the worst case of w (32.5 h short)"))
                .anyMatch(caution -> caution.startsWith("Must work is at risk") && caution.contains("w ("));
        assertThat(propose(Goal.SAFEST, proposal.start()).cautions())
                .noneMatch(caution -> caution.startsWith("No room"));
    }

    @Test
    void aSaferPlanAtTheSameCostTakesTheCheapestsPlace() {
        Evaluation start = evaluate(workloads(
                h100s("w", 64, 160, "'assurance':'reserved','earliestStart':'2027-02-01','deadline':'2027-02-28'")));
        Proposal cheapest = propose(Goal.CHEAPEST, start);
        Proposal safest = propose(Goal.SAFEST, start);
        assertThat(safest.quality().cost()).isEqualTo(cheapest.quality().cost());
        assertThat(cheapest.orBetter(safest).plan()).isEqualTo(safest.plan()).isNotEqualTo(cheapest.plan());
        assertThat(cheapest.orBetter(safest).goal()).isEqualTo(Goal.CHEAPEST);
        assertThat(safest.orBetter(cheapest).plan()).isEqualTo(safest.plan());
    }

    @Test
    void aChanceNeverRoundsUpToItsGoal() {
        assertThat(Stream.of(0.9699, 0.97, 0.57, 0.004, 0.0, 0.999, 1.0).map(Proposal::percent))
                .containsExactly("96%", "97%", "57%", "<1%", "0%", "99%", "100%");
    }

    @Test
    void aRemedysBudgetAdmitsTheWorkloadEvenWhereOthersWantTheMoney() {
        for (int seed = 1; seed <= 3; seed++) {
            Plan plan = new RealisticQuarters(seed).plan(10).with(copy -> copy.budgets(Map.of()));
            Evaluation all =
                    quickly(evaluate(plan.with(copy -> copy.budget(null)))).evaluation();
            BigDecimal budget = BigDecimal.valueOf(
                    Math.round(0.7 * all.totals().expensed().known().dollars().doubleValue()));
            Proposal tight = quickly(evaluate(plan.with(copy -> copy.budget(budget))));
            assertThat(tight.leftOut()).isNotEmpty();
            for (LeftOut each : tight.leftOut()) {
                String remedy = each.remedies().get(0);
                BigDecimal more =
                        new BigDecimal(remedy.substring(1, remedy.indexOf(' ')).replace(",", ""));
                assertThat(quickly(evaluate(tight.plan().with(copy -> copy.budget(budget.add(more)))))
                                .leftOut())
                        .as("seed %d: %s", seed, each.text())
                        .noneMatch(other ->
                                other.workload().id().equals(each.workload().id()));
            }
        }
    }

    private static Proposal quickly(Evaluation start) {
        return new AutoPlanner(start, 1, () -> false).plan(Goal.CHEAPEST, Duration.ZERO, AutoPlanner.Watcher.NONE);
    }

    @Test
    void moneyThatAHigherPriorityWouldTakeIsPartOfTheRemedy() {
        // 8 × 24 × 47.757, and in a block of its own 8 × 168 × 47.757.
        assertThat(cheapest(
                                workloads(
                                        h100s("small", 64, 23, RESERVED, "'deadline':'2027-02-03'"),
                                        h100s(
                                                "big",
                                                64,
                                                160,
                                                RESERVED.replace("02-01", "03-01"),
                                                "'priority':'could'")),
                                "'budget':0")
                        .leftOut())
                .flatExtracting(LeftOut::remedies)
                .containsExactly("$9,170 more budget", "$73,355 more budget (of which small would take a part first)");
    }

    @Test
    void remediesCoverAChainAndALaterStartForServing() {
        // From 1 February, 160 h end on the 7th, and 48 more on the 9th.
        assertThat(cheapest(workloads(
                                h100s("w", 64, 160, RESERVED, "'deadline':'2027-02-05'"),
                                h100s("next", 64, 48, RESERVED, "'after':['w'],'deadline':'2027-02-08'")))
                        .leftOut()
                        .get(1)
                        .remedies())
                .containsExactly("A deadline of 7 Feb for w and a deadline of 9 Feb");
        // 100 h from 1 February end on the 5th, at 04:00.
        String tuning = h100s("w", 8, 100, "'pinned':true", runs(run(ON_DEMAND, "02-01T00:00")));
        assertThat(cheapest(workloads(tuning, serving("s", 8, "'after':['w']"))).leftOut())
                .flatExtracting(LeftOut::remedies)
                .containsExactly("A start on 6 Feb");
        // Calendar mode needs notice.
        Plan soon = Fixtures.plan(
                "'clouds':['gcp']",
                "'quotas':[{'option':'gcp-on-demand','region':'us-central1','accelerator':'H100','gpus':0}]",
                workloads(serving("s", 8, "'regions':['us-central1']", "'deadline':'2027-01-31'")));
        assertThat(propose(Goal.CHEAPEST, evaluateAt(at("01-01T00:00"), soon)).leftOut())
                .singleElement()
                .satisfies(each -> assertThat(each.text()).contains("a start on 5 Jan"));
    }

    @Test
    void workThatFitsIsNotBlamedOnTheBudgetAndWorkThatFailsACheckSaysSo() {
        MovablePart movable = MovablePart.of(evaluate(workloads(h100s("w", 8, 10)), "'budget':100000"));
        Problem problem = new ProblemBuilder(movable).build(any -> SafetyMargin.USUAL, false);
        VerifiedSolution empty = VerifiedSolution.of(new Solution(problem, List.of()));
        assertThat(new Obstacles(empty, empty.evaluation()).leftOut())
                .extracting(LeftOut::text)
                .containsExactly(
                        "There is room for it, which the search ended too soon to find. A longer search would admit it.");
        Solution late = new Solution(problem, List.of());
        new Inserter(late, new Random(0))
                .insert(
                        problem.workloads().get(0),
                        EpochSpan.inside(new Window(at("05-01T00:00"), at("05-09T00:00"))),
                        0);
        VerifiedSolution refused = VerifiedSolution.of(late);
        assertThat(new Obstacles(refused, refused.evaluation()).leftOut())
                .singleElement()
                .satisfies(each -> assertThat(each.text()).contains("fails a check", "after"));
    }

    @Test
    void aMoveShowsEachRunAndTheOldCost() {
        String first = reservation("r", BLOCK, 8, "03-01T11:30", "03-15T11:30");
        String job = "'checkpoints':true";
        Evaluation before = evaluate(
                reservations(reservation("r", BLOCK, 8, "03-01T11:30", "03-22T11:30")),
                workloads(h100s("w", 64, 384, job, runs(run("r", "03-01T11:30")))));
        Evaluation after = evaluate(
                reservations(first, reservation("s", BLOCK, 8, "03-15T11:30", "03-18T11:30")),
                workloads(h100s(
                        "w", 64, 384, job, runs(run("r", "03-01T11:30", "'hours':335.5"), run("s", "03-15T11:30")))));
        assertThat(Change.between(before, after).get(0).details())
                .isEqualTo(
                        "AWS Capacity Block, p5.48xlarge in us-east-2, 1 Mar to 15 Mar; 15 Mar to 17 Mar · $146,710, its share of $155,879 reserved. Was AWS Capacity Block, p5.48xlarge in us-east-2, 1 Mar to 17 Mar · $146,710, its share of $192,556 reserved");
    }

    @Test
    void aDifferenceFromAPlanWithUnknownCostsIsMarked() {
        Proposal proposal = cheapest(
                reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-03T11:30")),
                workloads(h100s("w", 64, 160, RESERVED, runs(run("r", "02-01T11:30")))));
        assertThat(proposal.extraCost().complete()).isFalse();
        assertThat(proposal.notes()).anyMatch(note -> note.contains("$18,339 + ?"));
        assertThat(proposal.missesABookingAt(NOW.plusSeconds(60))).isFalse();
        assertThat(proposal.missesABookingAt(at("02-01T11:29"))).isTrue();
    }

    @Test
    void aSearchThatIsStoppedAtOnceClaimsNoGapEarlyAndSimulatesLittle() {
        List<SolutionQuality> live = new ArrayList<>();
        Proposal proposal = new AutoPlanner(evaluate(new RealisticQuarters(1).plan(10)), 1)
                .plan(Goal.SAFEST, AMPLE, new AutoPlanner.Watcher() {
                    @Override
                    public boolean isStopped() {
                        return true;
                    }

                    @Override
                    public void found(Goal goal, SolutionQuality quality) {
                        live.add(quality);
                    }
                });
        assertThat(live).extracting(SolutionQuality::claim).containsExactly(SolutionQuality.Claim.PENDING);
        assertThat(errors(proposal.evaluation())).isEmpty();
        assertThat(proposal.notes()).anyMatch(note -> note.contains("only 1,000 trials"));
    }
}
