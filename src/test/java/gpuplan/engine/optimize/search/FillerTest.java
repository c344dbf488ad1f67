package gpuplan.engine.optimize.search;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.optimize.explain.Trimmed;
import gpuplan.model.demand.Run;
import org.junit.jupiter.api.Test;

/** Pools, recurring jobs and services in Ohio, where a node of 8 H100s is $55.04 an hour, or $47.757 in a block. */
class FillerTest {
    private static final String OHIO = "'clouds':['aws'],'regions':['us-east-2']";
    private static final String FEBRUARY = "'earliestStart':'2027-02-01','deadline':'2027-02-28'";
    private static final String BOOKED = "'status':'booked','purchased':'2026-12-10','fee':200000";

    /** 64 GPUs for 335.5 usable hours, which is 21,472 GPU-hours. */
    private static final String FORTNIGHT =
            reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-15T11:30", BOOKED));

    private static final String NIGHTLY =
            "'kind':'batch','repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':12}";

    private static String pool(String id, int gpuHours, int least, int most, String... more) {
        return "{'id':'%s','kind':'batch','accelerator':'H100','gpuHours':%d,'minGpus':%d,'gpus':%d,%s}"
                .formatted(id, gpuHours, least, most, String.join(",", more));
    }

    private static String own(int nodes, String start, String end) {
        String hardware =
                "'option':'own-capacity','machine':'hgx','region':'lab','provider':'Lab','accelerator':'H100'";
        return reservations(
                reservation("own", hardware, nodes, start, end, "'status':'booked','fee':1000,'gpus':" + 8 * nodes));
    }

    @Test
    void aPoolFillsTheSpaceAroundAJobInTwoRuns() {
        Solved solved = Solved.of(
                OHIO, FORTNIGHT, workloads(h100s("w", 40, 200, FEBRUARY), pool("p", 13_000, 8, 64, FEBRUARY)));

        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$200,000.00");
        assertThat(solved.workload("p").runs()).hasSize(2);
    }

    @Test
    void aPoolUsesTheIdlePartOfANewDraft() {
        // The job's 12 GPUs take 2 nodes for 7 days: 2 × 168 × 47.757. That leaves 4 × 167.5 = 670 GPU-hours.
        Solved solved = Solved.of(
                OHIO,
                workloads(h100s("w", 12, 167, FEBRUARY, "'assurance':'reserved'"), pool("p", 600, 1, 4, FEBRUARY)));

        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$16,046.35");
    }

    @Test
    void aPoolUsesWhatACommitmentLeavesUnused() {
        // The plan pays for one node all quarter: 2,160 × 43.344.
        Solved solved = Solved.of(
                "'clouds':['aws'],'regions':['us-east-1']",
                commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':43.344,'status':'booked'")),
                workloads(pool("p", 5000, 8, 64, FEBRUARY)));

        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$93,623.04");
    }

    @Test
    void idleTimeGoesToTheWorkThatWouldPayMostWithoutIt() {
        // The pool must be reserved and has one week, so the job goes on spot for 8 × 160 × 24.1061.
        String week = "'earliestStart':'2027-02-01T11:30:00Z','deadline':'2027-02-08T11:30:00Z'";
        Solved solved = Solved.of(
                OHIO,
                reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30", BOOKED)),
                workloads(
                        h100s("w", 64, 160, FEBRUARY, "'checkpoints':true,'assurance':'any'"),
                        pool("p", 10_720, 8, 64, week)));

        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$230,855.81");
    }

    @Test
    void aStandingPoolKeepsItsFloorBeyondItsReservation() {
        Solved solved = Solved.of(OHIO, FORTNIGHT, workloads(pool("p", 20_000, 8, 64, FEBRUARY, "'standing':true")));

        assertThat(solved.errors()).isEmpty();
        // Outside the block it buys only its floor: one node for 672 - 335.5 h, at most at the on-demand price.
        assertThat(solved.verified().cost().dollars().doubleValue())
                .isBetween(200_000 + 336.5 * 47.757, 200_000 + 336.5 * 55.04);
    }

    @Test
    void aStandingPoolTooNarrowForTwoRunsWidensItsFloor() {
        // 24 GPUs for all 672 hours.
        Solved solved = Solved.of(OHIO, workloads(pool("p", 16_128, 16, 24, FEBRUARY, "'standing':true")));

        assertThat(solved.errors()).isEmpty();
    }

    @Test
    void aPoolIsTrimmedToTheBudgetAfterWholeWorkOfAHigherPriority() {
        // The job's 10 h cost 550.40. The rest pays for 10 node-hours, or 80 GPU-hours.
        Solved solved = Solved.of(
                OHIO,
                "'budget':1100.80",
                workloads(
                        pool("p", 160, 8, 8, FEBRUARY, "'priority':'could'"),
                        h100s("w", 8, 10, FEBRUARY, "'priority':'should'")));

        assertThat(solved.errors()).isEmpty();
        assertThat(solved.leftOut()).isEmpty();
        assertThat(solved.trimmed())
                .extracting(Trimmed::text)
                .containsExactly(
                        "It gets 80 of its 160 GPU-hours. The budget does not reach. $551 more budget would admit the rest.");
        assertThat(solved.changeOf("p"))
                .startsWith("80 of 160 GPU-hours: AWS On demand, p5.48xlarge in us-east-2, 8 GPUs,");
    }

    @Test
    void aPoolIsTrimmedToItsCostCenterItsQuotaAndItsDates() {
        String could = "'priority':'could','costCenter':'Ads'," + FEBRUARY;
        String quotas = "'quotas':[{'option':'aws-on-demand','region':'us-east-2','accelerator':'H100','gpus':8},"
                + "{'option':'aws-capacity-block','region':'us-east-2','accelerator':'H100','gpus':0}]";

        assertThat(Solved.of(OHIO, "'budgets':{'Ads':550.40}", workloads(pool("p", 160, 8, 8, could)))
                        .trimmed())
                .extracting(Trimmed::text)
                .containsExactly(
                        "It gets 80 of its 160 GPU-hours. The budget does not reach. $551 more budget for Ads would admit the rest.");
        // February has 672 hours.
        assertThat(Solved.of(OHIO, quotas, workloads(pool("p", 6000, 8, 16, could)))
                        .trimmed())
                .singleElement()
                .extracting(Trimmed::text)
                .asString()
                .startsWith(
                        "It gets 5,376 of its 6,000 GPU-hours. Quota is short throughout its dates. 8 more H100 GPUs");
        assertThat(Solved.of(OHIO, workloads(pool("p", 6000, 8, 8, could))).trimmed())
                .singleElement()
                .satisfies(pool -> {
                    // It gives up a half hour between a block and the next run, which is not worth a run of its own.
                    assertThat(pool.gpuHours().doubleValue()).isBetween(5376.0 - 4, 5376.0);
                    assertThat(pool.reason()).isEqualTo("Too little time is left for all of it on at most 8 GPUs.");
                    assertThat(pool.remedies()).containsExactly("A deadline of 4 Mar");
                });
    }

    @Test
    void aPoolThatMustRunIsNeverTrimmed() {
        Solved solved = Solved.of(OHIO, "'budget':550.40", workloads(pool("p", 160, 8, 8, FEBRUARY)));

        assertThat(solved.leftOut()).containsExactly("The budget does not reach. $551 more budget would admit it.");
    }

    @Test
    void aRecurringJobTakesIdleTimeWhileThereIsAny() {
        Solved solved = Solved.of(OHIO, FORTNIGHT, workloads(h100s("evals", 8, 4, NIGHTLY)));

        // At 02:00 the block has 14 of the 90 nights: 200,000 + 76 × 4 × 55.04.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$216,732.16");
        assertThat(solved.changeOf("evals")).contains("14 occurrences at 02:00, 2 Feb to 15 Feb");
    }

    @Test
    void twoRecurringJobsTakeTurnsOnOneNode() {
        Solved solved = Solved.of(
                "'timeZone':'America/New_York'",
                own(1, "01-01T00:00", "04-02T00:00"),
                workloads(h100s("a", 8, 4, NIGHTLY), h100s("b", 8, 4, NIGHTLY)));

        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$1,000.00");
    }

    @Test
    void aRecurringJobThatMustBeReservedGetsABlockForEachOccurrence() {
        String mondays = "'repeats':{'rule':'FREQ=WEEKLY;BYDAY=MO','at':'12:00'},'assurance':'reserved'," + FEBRUARY;
        Solved solved = Solved.of(OHIO, workloads(h100s("w", 8, 12, mondays)));

        // 4 × 24 × 47.757, each to the cent.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$4,584.68");
    }

    @Test
    void aDailyPeakOverflowsItsReservedFloor() {
        Solved solved = Solved.of(
                OHIO,
                own(1, "01-01T00:00", "04-01T00:00"),
                workloads(serving("chat", 16, DAYTIME_PEAK, "'clouds':[],'regions':['lab','us-east-2']")));

        // 1,000 + 90 × 12 × 55.04.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$60,443.20");
        assertThat(solved.workload("chat").stated().runs())
                .extracting(Run::reservation)
                .containsExactly("own", null);
    }

    @Test
    void aRampOutgrowsItsReservationIntoABlock() {
        Solved solved = Solved.of(
                OHIO,
                own(2, "01-01T00:00", "04-01T00:00"),
                workloads(serving(
                        "chat",
                        16,
                        "'ramp':[{'from':'2027-03-18T11:30:00Z','gpus':32}],'deadline':'2027-03-31T11:00:00Z'")));

        // 1,000 + 2 nodes × 13 days × 24 × 47.757.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$30,800.37");
    }

    @Test
    void everyKindWaitsForItsForerunner() {
        Solved solved = Solved.of(
                OHIO,
                workloads(
                        pool("first", 800, 8, 16, "'priority':'could'"),
                        h100s("nightly", 8, 4, NIGHTLY, FEBRUARY, "'after':['first']"),
                        pool("second", 800, 8, 16, "'after':['nightly']"),
                        serving(
                                "chat",
                                8,
                                "'earliestStart':'2027-03-10','ramp':[{'from':'2027-03-20','gpus':16}],'after':['second']"),
                        h100s("early", 8, 4, NIGHTLY, "'priority':'could','after':['nightly']")));

        assertThat(solved.errors()).isEmpty();
        assertThat(solved.leftOut())
                .containsExactly("Its occurrence of 1 Jan comes before the work that it follows has ended.");
    }
}
