package gpuplan.engine.risk;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.NO_BAD_LUCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.chance;
import static gpuplan.Fixtures.chances;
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
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.WorkErrors;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import org.junit.jupiter.api.Test;

/** A node costs $55.04 an hour on demand at AWS, $47.757 in a block, and $98.32 at Azure, the only other market here. */
class FullCostTest {
    private static final String TWO_MARKETS = "'clouds':['aws','azure'],'regions':['us-east-2','eastus']";
    private static final String REFUSED = chances(chance(ON_DEMAND, 0));
    private static final String IN_FEBRUARY = runs(run(ON_DEMAND, "02-01T00:00"));
    private static final String BOOKED_WEEK = reservations(reservation(
            "r", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-10','fee':7000"));
    private static final String ON_THE_WEEK = runs(run("r", "02-01T11:30"));

    private static SimulationResult simulate(int trials, String... fields) {
        return new Simulation(evaluate(fields)).run(trials, 1);
    }

    private static String costOf(String... fields) {
        return simulate(1, fields).fullCost().spread().mean().exact();
    }

    @Test
    void aRefusalIsPaidForByTheNextWayAndHeldAgainstTheBudget() {
        SimulationResult risk = simulate(
                4000,
                TWO_MARKETS,
                workloads(h100s("w", 8, 100, IN_FEBRUARY)),
                chances(chance(ON_DEMAND, 0.7)),
                "'budget':6000");

        FullCost cost = risk.fullCost();
        assertThat(cost.p50().whole()).isEqualTo("$5,504");
        assertThat(cost.p90().whole()).isEqualTo("$9,832");
        assertThat(cost.overBudget().orElseThrow()).isCloseTo(0.3, within(0.03));
        assertThat(cost.notes()).isEmpty();
        assertThat(risk.workloads().get(0).nextWay()).startsWith("Azure").endsWith("eastus");
        assertThat(risk.cost().percentile(0).exact()).isEqualTo("$0.00");
        assertThat(risk.overBudget()).isZero();
        WorkAtRisk work = risk.atRisk().get(0);
        assertThat(work.notDone()).isCloseTo(0.3, within(0.03));
        assertThat(work.gpuHours()).isEqualTo(800);
        assertThat(work.gpuHoursMissed()).isCloseTo(240, within(24.0));
    }

    /** 100 h at Azure, and then 10 h as planned at AWS. */
    @Test
    void workThatFollowsARefusalIsPaidForToo() {
        String follower = h100s("b", 8, 10, "'after':['a']", runs(run(ON_DEMAND, "02-07T00:00")));
        String first = h100s("a", 8, 100, runs(run("r", "02-01T11:30")));
        SimulationResult risk = simulate(
                1,
                TWO_MARKETS,
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-06T11:30")),
                workloads(first, follower),
                chances(chance(BLOCK, 0), chance(ON_DEMAND, 1)));

        assertThat(risk.fullCost().spread().mean().exact()).isEqualTo("$10,382.40");
        assertThat(risk.workloads()).extracting(WorkloadOutcome::ran).containsOnly(0.0);
    }

    /** Holding a capacity reservation from December would cost over $50,000. A later 7-day block is 168 × $47.757. */
    @Test
    void theNextWayIsNotHeldIdleForWeeks() {
        SimulationResult risk = simulate(
                1,
                "'clouds':['aws'],'regions':['us-east-2']",
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30")),
                workloads(h100s(
                        "w",
                        8,
                        160,
                        "'assurance':'reserved','earliestStart':'2027-02-01','deadline':'2027-02-12'",
                        ON_THE_WEEK)),
                chances(chance(BLOCK, 0)));

        assertThat(risk.fullCost().spread().mean().exact()).isEqualTo("$8,023.18");
    }

    @Test
    void everyKindOfWorkIsPaidFor() {
        String dates = "'earliestStart':'2027-02-01','deadline':'2027-02-10'";
        String pool = "{'id':'p','kind':'batch','accelerator':'H100','gpuHours':800,'minGpus':8,'gpus':8,"
                + runs(run(ON_DEMAND, "02-01T00:00", "'gpus':8,'hours':100")) + "}";
        String nightly = h100s("n", 8, 4, dates, "'repeats':{'rule':'FREQ=DAILY'}", IN_FEBRUARY);
        String onlyAws = "'clouds':['aws'],'regions':['us-east-2','us-east-1']";

        // 100 h, 10 × 4 h and 240 h, at $55.04 in the other region.
        assertThat(costOf(onlyAws, REFUSED, workloads(pool))).isEqualTo("$5,504.00");
        assertThat(costOf(onlyAws, REFUSED, workloads(nightly))).isEqualTo("$2,201.60");
        assertThat(costOf(onlyAws, REFUSED, workloads(serving("s", 8, dates, IN_FEBRUARY))))
                .isEqualTo("$13,209.60");
    }

    /** The block is usable for 167.5 h. Any overrun of up to a day takes a day's extension, at 24 × $47.757. */
    @Test
    void anOverrunBeyondItsBlockPaysForAnExtension() {
        SimulationResult risk = simulate(
                500, TWO_MARKETS, BOOKED_WEEK, workloads(h100s("w", 8, 167, "'worstCaseHours':187", ON_THE_WEEK)));

        assertThat(risk.fullCost().spread().p90().exact()).isEqualTo("$8,146.17");
        assertThat(risk.workloads().get(0).nextWay()).isEqualTo("An extension");
        assertThat(risk.cost().p90().exact()).isEqualTo("$7,000.00");
        assertThat(risk.atRisk().get(0).late()).isCloseTo(0.95, within(0.04));
    }

    /** The block's last half hour needs its extension. That half hour costs $55.04 ÷ 2, and not a day of a reservation. */
    @Test
    void aSmallRemainderIsNotChargedAWholeReservation() {
        assertThat(new Simulation(evaluate(withoutItsExtension("'checkpoints':true")))
                        .run(1, 1)
                        .fullCost()
                        .spread()
                        .mean()
                        .exact())
                .isEqualTo("$7,027.52");
    }

    /** The block's $7,000 is lost, and all 168 h are run again in the other region's 8-day block, at $47.757. */
    @Test
    void aJobWithoutCheckpointsStartsAgainIfItsExtensionIsRefused() {
        Evaluation underWay = evaluateAt(at("02-05T00:00"), withoutItsExtension("'checkpoints':false"));
        SimulationResult risk = new Simulation(underWay).run(1, 1);

        assertThat(risk.fullCost().spread().mean().exact()).isEqualTo("$16,169.34");
        assertThat(risk.fullCost().cautions()).singleElement().asString().contains("w must start again");
        assertThat(risk.atRisk().get(0).remark()).startsWith("Starting again on AWS");
        // From 5 February 00:00 to 8 February 11:30, on 8 GPUs.
        assertThat(risk.atRisk().get(0).gpuHoursMissed()).isCloseTo(83.5 * 8, within(0.01));
    }

    private static Plan withoutItsExtension(String checkpoints) {
        String extension = reservation("more", BLOCK, 1, "02-08T11:30", "02-09T11:30", "'extends':'r'");
        return plan(
                "'clouds':['aws'],'regions':['us-east-2','us-east-1']",
                BOOKED_WEEK.replace("}]", "}," + extension + "]"),
                workloads(h100s("w", 8, 168, checkpoints, ON_THE_WEEK)),
                chances(chance(BLOCK, 0)));
    }

    /** A draft that is half over and was never bought. Its elapsed hours are no saving, and 83 h go to Azure. */
    @Test
    void hoursThatHavePassedAreNotRefunded() {
        Plan plan = plan(
                TWO_MARKETS,
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'fee':7000")),
                workloads(h100s("w", 8, 167, "'checkpoints':true", ON_THE_WEEK)),
                chances(chance(BLOCK, 0)));
        Money cost = new Simulation(evaluateAt(at("02-04T23:30"), plan))
                .run(1, 1)
                .fullCost()
                .spread()
                .mean();

        assertThat(cost.exact()).isEqualTo("$11,660.56");
    }

    /** The fallback's 48 h at $98.32 all fall in April. */
    @Test
    void workThatIsPushedPastThePeriodIsNoSaving() {
        SimulationResult risk = simulate(
                1,
                workloads(h100s(
                        "w",
                        8,
                        48,
                        "'deadline':'2027-04-30'",
                        runs(run(ON_DEMAND, "03-20T00:00")),
                        fallbacks(AZURE + ",'notBefore':'2027-04-02'"))),
                chances(chance(ON_DEMAND, 0), chance(AZURE, 1)));

        assertThat(risk.cost().mean().exact()).isEqualTo("$0.00");
        assertThat(risk.fullCost().spread().mean().exact()).isEqualTo("$4,719.36");
    }

    /** The $4,000 of credit pays Azure's next way, and AWS falls short by the whole $6,000. */
    @Test
    void creditsAndShortfallsAreSettledOnIt() {
        FullCost cost = simulate(
                        1,
                        TWO_MARKETS,
                        REFUSED,
                        workloads(h100s("w", 8, 100, IN_FEBRUARY)),
                        "'credits':[{'id':'c','cloud':'azure','amount':4000,'expires':'2027-03-31'}]",
                        "'spendCommitments':[{'id':'e','cloud':'aws','amount':6000,'from':'2027-01-01','to':'2027-03-31'}]")
                .fullCost();

        assertThat(cost.spread().mean().exact()).isEqualTo("$11,832.00");
        assertThat(cost.beforeCredits().spread().mean().exact()).isEqualTo("$15,832.00");
    }

    @Test
    void withNoWayTheWorkKeepsItsPlannedPriceAndTheCostIsIncomplete() {
        String own = "'option':'own-capacity','machine':'rack','region':'home'";
        String rack = reservation(
                "r",
                own,
                1,
                "02-01T00:00",
                "02-05T04:00",
                "'accelerator':'H100','gpus':8,'fee':1000,'status':'booked'");
        FullCost cost = simulate(
                        2000,
                        "'regions':['nowhere']",
                        reservations(rack),
                        workloads(h100s(
                                "w", 8, 100, "'name':'Evals','worstCaseHours':130", runs(run("r", "02-01T00:00")))))
                .fullCost();

        // The mean overrun is a third of 30 h, at $10 an hour.
        assertThat(cost.spread().mean().dollars().doubleValue()).isCloseTo(1100, withinPercentage(1));
        assertThat(cost.p90().complete()).isFalse();
        assertThat(cost.notes()).containsExactly("The cost is incomplete: no other way to run Evals has a price.");
    }

    /** Half of the job is placed. Its fallback would do the rest, but the plan's estimate stands for that. */
    @Test
    void unplacedWorkCountsOnceAtItsEstimate() {
        String half = runs(run(AZURE, "02-01T00:00", "'hours':50"));
        FullCost cost = simulate(
                        1,
                        "'clouds':['azure'],'regions':['eastus'],'budget':5000",
                        NO_BAD_LUCK,
                        workloads(h100s("w", 8, 100, "'checkpoints':true", half, fallbacks(AZURE))))
                .fullCost();

        assertThat(cost.spread().mean()).isEqualTo(cost.planned().known());
        assertThat(cost.withoutUnplaced().p90().whole()).isEqualTo("$4,916");
        assertThat(cost.overBudgetText()).contains("100%");
        assertThat(cost.notes().get(0)).endsWith("P90 is $4,916 and the chance of going over budget is 0%.");
    }

    @Test
    void aP90BelowThePlanSaysWhy() {
        FullCost cost = simulate(
                        1,
                        workloads(h100s("w", 8, 100, "'name':'Evals'", IN_FEBRUARY, fallbacks(FLEX))),
                        chances(chance(ON_DEMAND, 0), chance(FLEX, 1)))
                .fullCost();

        assertThat(cost.notes())
                .containsExactly(
                        "P90 is below the planned cost because what replaces refused GPUs costs less for Evals.");
    }

    @Test
    void workWithAnErrorIsNeverOnTimeAndSaysWhy() {
        SimulationResult risk = simulate(
                1,
                BOOKED_WEEK,
                NO_BAD_LUCK,
                "'budget':1",
                workloads(
                        h100s("a", 8, 24, ON_THE_WEEK),
                        h100s("b", 8, 24, ON_THE_WEEK),
                        h100s("alone", 8, 24, runs(run("r", "02-04T00:00"))),
                        h100s("next", 8, 24, "'after':['a']", runs(run("r", "02-06T00:00")))));

        assertThat(risk.of("a").orElseThrow().error()).contains("need 16 at once");
        assertThat(risk.atRisk()).extracting(work -> work.workload().id()).containsExactlyInAnyOrder("a", "b", "next");
        assertThat(risk.of("alone").orElseThrow().onTime()).isEqualTo(1);
        assertThat(risk.allOnTime()).isZero();
        assertThat(risk.allRan()).isEqualTo(1);
    }

    @Test
    void anUnconfirmedPurchaseLeavesChancesUnknownUnlessAnErrorSettlesThem() {
        String draft = reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30"));
        String onIt = h100s("a", 8, 100, ON_THE_WEEK);
        String follower = h100s("b", 8, 24, "'after':['a']", runs(run(ON_DEMAND, "03-01T00:00")));
        SimulationResult risk = simulateOn4February(draft, NO_BAD_LUCK, workloads(onIt, follower));

        assertThat(risk.workloads()).extracting(WorkloadOutcome::onTimeText).containsExactly("Unknown", "Unknown");
        assertThat(risk.allOnTime()).isZero();
        assertThat(risk.allOnTimeText()).isEqualTo("Unknown");
        assertThat(risk.atRisk()).extracting(WorkAtRisk::lateText).containsExactly("?", "?");
        assertThat(risk.atRisk()).extracting(WorkAtRisk::gpuHoursMissed).containsOnly(0.0);

        SimulationResult overfull =
                simulateOn4February(draft, NO_BAD_LUCK, workloads(onIt, follower, h100s("c", 8, 100, ON_THE_WEEK)));
        assertThat(overfull.workloads()).extracting(WorkloadOutcome::onTimeText).containsOnly("0%");
        assertThat(overfull.allOnTimeText()).isEqualTo("0%");
    }

    private static SimulationResult simulateOn4February(String... fields) {
        return new Simulation(evaluateAt(at("02-04T00:00"), plan(fields))).run(1, 1);
    }

    @Test
    void workThatIsOnlyLateDoesNotStopItsFollowers() {
        assertThat(WorkErrors.of(evaluate(workloads(
                        h100s("late", 8, 100, "'deadline':'2027-02-02'", IN_FEBRUARY),
                        h100s("next", 8, 24, "'after':['late']", runs(run(ON_DEMAND, "03-01T00:00")))))))
                .containsOnlyKeys("late");
    }

    @Test
    void quotasReservationsAndForerunnersMakeErrorsOfTheWorkThatTheyStop() {
        assertThat(WorkErrors.of(evaluate(
                        BOOKED_WEEK,
                        "'quotas':[{'option':'aws-on-demand','region':'us-east-2','accelerator':'H100','gpus':8}]",
                        workloads(
                                h100s("over", 16, 24, IN_FEBRUARY),
                                h100s("within", 8, 24, runs(run(ON_DEMAND, "03-01T00:00"))),
                                h100s("outside", 8, 48, runs(run("r", "02-07T11:30"))),
                                h100s("early", 8, 24, "'after':['within']", ON_THE_WEEK)))))
                .containsOnlyKeys("over", "outside", "early");
    }
}
