package gpuplan.engine.optimize;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.RandomDeals;
import gpuplan.RandomPlans;
import gpuplan.RealisticQuarters;
import gpuplan.Seeds;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.optimize.bound.NativeSolver;
import gpuplan.engine.optimize.bound.Prover;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.engine.optimize.explain.Change;
import gpuplan.engine.optimize.explain.LeftOut;
import gpuplan.engine.optimize.problem.Effort;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.ProblemBuilder;
import gpuplan.engine.optimize.problem.SafetyMargin;
import gpuplan.engine.optimize.problem.TimeLimit;
import gpuplan.engine.optimize.search.PlanFromSolution;
import gpuplan.engine.optimize.search.Search;
import gpuplan.engine.optimize.search.VerifiedSolution;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AutoPlannerTest {
    private static final String OHIO = "'clouds':['aws'],'regions':['us-east-2'],'earliestStart':'2027-02-01'";
    private static final String RESERVED = OHIO + ",'assurance':'reserved'";
    private static final String BOOKED_WEEK = reservations(reservation(
            "r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-10','fee':60000"));

    /** Small plans stop long before this, once the search no longer helps. */
    private static final Duration AMPLE = Duration.ofMinutes(1);

    private static Proposal propose(Goal goal, Evaluation start) {
        return new AutoPlanner(start, 1).plan(goal, AMPLE, AutoPlanner.Watcher.NONE);
    }

    private static Proposal cheapest(String... fields) {
        Proposal proposal = propose(Goal.CHEAPEST, evaluate(fields));
        assertThat(errors(proposal.evaluation())).allMatch(error -> error.startsWith("unplaced"));
        return proposal;
    }

    private static String cost(Proposal proposal) {
        return proposal.quality().cost().exact();
    }

    @Test
    void aLoneJobIsProvedOptimalAndStartsAsSoonAsItCan() {
        Proposal proposal = cheapest(workloads(h100s("w", 64, 160, RESERVED)));
        assertThat(cost(proposal)).isEqualTo("$64,185.41");
        assertThat(proposal.quality().proof()).isEqualTo("Optimal");
        assertThat(proposal.plan().reservations())
                .extracting(Reservation::start)
                .containsExactly(at("02-01T11:30"));
    }

    @Test
    void twoHalfNodesShareOneSideBySide() {
        // One node for two days.
        assertThat(cost(cheapest(workloads(h100s("a", 4, 47, RESERVED), h100s("b", 4, 47, RESERVED)))))
                .isEqualTo("$2,292.34");
    }

    @Test
    void workThatCheckpointsFillsABookedBlockAndFinishesElsewhere() {
        Proposal proposal = cheapest(
                BOOKED_WEEK,
                workloads(h100s(
                        "w",
                        64,
                        267.5,
                        "'checkpoints':true,'earliestStart':'2027-02-01','regions':['us-east-2','us-central1']")));
        // The block's 167.5 h, and 8 × 100 × 38.32 on Flex-start.
        assertThat(cost(proposal)).isEqualTo("$90,656.00");
    }

    @Test
    void workThatCannotResumeGetsAnExtension() {
        Proposal proposal = cheapest(BOOKED_WEEK, workloads(h100s("w", 64, 200, RESERVED)));
        // 60,000 + 8 × 48 × 47.757.
        assertThat(cost(proposal)).isEqualTo("$78,338.69");
        assertThat(proposal.plan().reservations())
                .extracting(Reservation::extendsId)
                .containsExactly(null, "r");
    }

    @Test
    void aCommitmentThatIsHeldIsUsedFirst() {
        String unused = commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':43.344,'status':'booked'"));
        Proposal proposal = cheapest(unused, workloads(h100s("a", 8, 100), h100s("b", 8, 100)));
        // The quarter's 2,160 × 43.344, with the jobs one after the other under it.
        assertThat(cost(proposal)).isEqualTo("$93,623.04");
    }

    @Test
    void spotIsWeighedAtItsExpectedCostAndAQueueGetsSlack() {
        String job = workloads(h100s("w", 8, 100, OHIO, "'checkpoints':true,'assurance':'any'"));
        assertThat(cost(cheapest(job))).isEqualTo("$2,410.61");
        assertThat(cheapest(job, "'assumptions':{'reclaims-per-day':24,'checkpoint-hours':6}")
                        .plan()
                        .workloads()
                        .get(0)
                        .runs())
                .noneMatch(
                        run -> run.offering() != null && run.offering().option().equals("aws-spot"));
        // Flex-start would fit with 2 h to spare, so calendar mode takes it: 94 × 41.60.
        assertThat(cost(cheapest(workloads(h100s(
                        "w",
                        8,
                        94,
                        "'regions':['us-central1'],'earliestStart':'2027-02-01','deadline':'2027-02-04'")))))
                .isEqualTo("$3,910.40");
    }

    @Test
    void whatIsLeftOutSaysWhatWouldAdmitIt() {
        // 8 × 168 × 47.757 is 64,185.41.
        assertThat(cheapest(
                                workloads(h100s("w", 64, 160, RESERVED), h100s("next", 8, 1, "'after':['w']")),
                                "'budget':60000")
                        .leftOut())
                .extracting(LeftOut::text)
                .containsExactly(
                        "The budget does not reach. $4,186 more budget would admit it.",
                        // And an hour in the room that w leaves.
                        "It follows w, which has no GPUs. $4,186 more budget would admit it.");
        assertThat(cheapest(workloads(h100s("w", 64, 160, RESERVED, "'deadline':'2027-02-05'")))
                        .leftOut())
                .flatExtracting(LeftOut::remedies)
                .containsExactly("A deadline of 7 Feb");
        String quotas =
                "'quotas':[{'option':'aws-capacity-block','region':'us-east-2','accelerator':'H100','gpus':48},{'option':'aws-on-demand','region':'us-east-2','accelerator':'H100','gpus':0}]";
        assertThat(cheapest(workloads(h100s("w", 64, 160, RESERVED)), quotas).leftOut())
                .flatExtracting(LeftOut::remedies)
                .containsExactly("16 more H100 GPUs of AWS Capacity Block quota in us-east-2");
    }

    @Test
    void aCostCentersBudgetBindsOnlyItsOwnWork() {
        Proposal proposal = cheapest(
                workloads(h100s("a", 8, 100, "'costCenter':'Ads'"), h100s("b", 8, 100, "'costCenter':'Search'")),
                "'budgets':{'Ads':100}");
        assertThat(proposal.leftOut()).extracting(each -> each.workload().id()).containsExactly("a");
        assertThat(proposal.leftOut().get(0).text()).contains("more budget for Ads");
    }

    @Test
    void saferGoalsBuyRoomAndFallbacks() {
        Evaluation start = evaluate(workloads(h100s(
                "w",
                64,
                160,
                "'worstCaseHours':230,'assurance':'reserved','earliestStart':'2027-02-01','deadline':'2027-02-28'")));
        Proposal cheapest = propose(Goal.CHEAPEST, start);
        Proposal safest = propose(Goal.SAFEST, start);
        assertThat(cheapest.leastOnTime().orElseThrow()).isLessThan(0.2);
        assertThat(safest.shortOfGoal()).isEmpty();
        // 8 × 230 × 41.60.
        assertThat(cost(safest)).isEqualTo("$76,544.00");
        assertThat(safest.plan().workloads().get(0).fallbacks()).isNotEmpty();
    }

    @Test
    void afterASlipLittleMovesAndAValidPlanNeverGetsDearer() {
        Evaluation start = evaluate(new RealisticQuarters(3).plan(14));
        Proposal first = new AutoPlanner(start, 1).plan(Goal.CHEAPEST, Duration.ZERO, AutoPlanner.Watcher.NONE);
        assertThat(new AutoPlanner(first.evaluation(), 2)
                        .plan(Goal.CHEAPEST, Duration.ZERO, AutoPlanner.Watcher.NONE)
                        .quality()
                        .cost()
                        .known())
                .isLessThanOrEqualTo(first.quality().cost().known());
        Workload slipping = first.plan().workloads().stream()
                .filter(workload -> first.plan().workloads().stream()
                        .noneMatch(other -> other.after().contains(workload.id())))
                .findFirst()
                .orElseThrow();
        Plan slipped = new PutItem(slipping.with(copy -> {
                    copy.earliestStart(Moment.of(slipping.runs().get(0).start().plus(Duration.ofDays(2))));
                    copy.deadline(null);
                }))
                .applyTo(first.plan());
        Proposal mended = propose(Goal.CHEAPEST.keeping(true), evaluate(slipped));
        assertThat(errors(mended.evaluation())).isEmpty();
        assertThat(mended.changes())
                .filteredOn(change -> change.kind() == Change.Kind.MOVED)
                .extracting(Change::subject)
                .containsExactly(slipping.id());
    }

    @Test
    void withoutTheNativeLibraryThereIsStillAPlanAndABound() {
        Proposal proposal = new AutoPlanner(evaluate(new RealisticQuarters(1).plan(10)), 1, () -> false)
                .plan(Goal.CHEAPEST, Duration.ZERO, AutoPlanner.Watcher.NONE);
        assertThat(errors(proposal.evaluation())).isEmpty();
        assertThat(proposal.quality().lowerBound())
                .isLessThan(proposal.quality().cost().known());
        assertThat(proposal.cautions()).last().asString().contains("could not be loaded");
    }

    @Test
    void noProposalAddsAnErrorOrTouchesWhatIsFixed() {
        for (int seed = 0; seed < Seeds.count(8); seed++) {
            RandomPlans plans = new RandomPlans(seed);
            Plan drawn = seed % 4 == 0 ? plans.longTermPlan() : seed % 2 == 0 ? plans.withEveryKind() : plans.plan();
            Plan plan = seed % 7 < 3 ? new RandomDeals(seed).addedTo(drawn) : drawn;
            boolean pins = seed % 5 == 0;
            Evaluation start = evaluateAt(
                    NOW.plus(Duration.ofDays(seed % 3 * 12L)),
                    plan.with(copy -> copy.workloads(plan.workloads().stream()
                            .map(workload -> workload.with(
                                    each -> each.pinned(pins && workload.id().equals("w1"))))
                            .toList())));
            MovablePart movable = MovablePart.of(start);
            Search search = new Search(
                    new ProblemBuilder(movable)
                            .build(any -> pins ? SafetyMargin.WORST_CASE : SafetyMargin.USUAL, false),
                    start,
                    seed,
                    new Effort(Long.MAX_VALUE / 2, new TimeLimit(AMPLE, () -> false)));
            search.improve(new Effort(Long.MAX_VALUE / 2, new TimeLimit(AMPLE, () -> false)), any -> false);
            VerifiedSolution verified = VerifiedSolution.of(search.best());
            Evaluation result = verified.evaluation();
            assertThat(movable.faultsOf(result)).as("seed %d", seed).isEmpty();
            // Only under commitments is the search's arithmetic approximate.
            assertThat(Lists.without(
                            List.copyOf(verified.dropped().values()),
                            fault -> fault.code() == FindingCode.OVER_BUDGET
                                    && !plan.commitments().isEmpty()))
                    .as(
                            "seed %d: %s",
                            seed, movable.faultsOf(evaluateAt(start.now(), new PlanFromSolution(search.best()).plan())))
                    .isEmpty();
            assertThat(result.plan().reservations())
                    .as("seed %d", seed)
                    .containsAll(
                            Lists.without(plan.reservations(), reservation -> reservation.status() == Status.DRAFT));
            assertThat(result.plan().workloads())
                    .containsAll(Lists.without(
                            start.plan().workloads(),
                            workload -> movable.started().containsKey(workload.id())
                                    || (!workload.pinned()
                                            && !start.schedule()
                                                    .workload(workload.id())
                                                    .hasStarted(start.now()))));
            assertThat(result.plan().commitments()).isEqualTo(plan.commitments());
            SolutionQuality quality = new Prover(movable, NativeSolver::isAvailable)
                    .proved(verified.solution().problem, result, new TimeLimit(AMPLE, () -> false));
            // A bound that came out above the cost would end as no claim.
            assertThat(quality.claim() == SolutionQuality.Claim.NONE
                            && quality.cost().complete()
                            && quality.cost().known().signum() > 0)
                    .as("seed %d", seed)
                    .isFalse();
        }
    }
}
