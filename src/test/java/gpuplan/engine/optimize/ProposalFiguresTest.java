package gpuplan.engine.optimize;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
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
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.engine.optimize.bound.Spend;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The new spend, the bound on each kind of demand, and the offer to trim a job. */
class ProposalFiguresTest {
    private static final String OHIO = "'clouds':['aws'],'regions':['us-east-2']";
    private static final String BOOKED = "'status':'booked','purchased':'2026-12-10'";
    private static final String WEEK = reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30", BOOKED, "'fee':60000");
    private static final String FEBRUARY = "'earliestStart':'2027-02-01','deadline':'2027-02-28'";

    private static Proposal cheapest(Evaluation start) {
        return new AutoPlanner(start, 1).plan(Goal.CHEAPEST, 0.02, Duration.ofHours(1), AutoPlanner.Watcher.NONE);
    }

    private static Proposal cheapest(String... fields) {
        return cheapest(evaluate(fields));
    }

    @Test
    void theNewSpendLeavesOutAllThatIsOwedOrGoneAndKeepsWhatIsOnlyPinned() {
        // Half of the block lies before the period, and the savings plan runs for a year.
        Spend spend = Spend.of(evaluate(
                reservations(reservation("r", BLOCK, 1, "2026-12-25T11:30", "01-08T11:30", BOOKED, "'fee':14000")),
                commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':43.344,'status':'booked'")),
                workloads(h100s("w", 16, 100, "'pinned':true", runs(run(VIRGINIA, "02-01T00:00"))))));
        // The savings plan covers one of the two nodes: 100 × 55.04.
        assertThat(spend.newSpend().exact()).isEqualTo("$5,504.00");
        // 14,000 + 2,160 × 43.344 + 5,504.
        assertThat(spend.cost().exact()).isEqualTo("$113,127.04");
    }

    @Test
    void theGapIsAShareOfTheNewSpend() {
        // 30 and 17 hours share two days of 8 nodes, and the bound does not round a shared block: 1 hour of 48.
        String march = OHIO + ",'assurance':'reserved','earliestStart':'2027-03-20'";
        SolutionQuality quality = cheapest(
                        reservations(WEEK), workloads(h100s("a", 64, 30, march), h100s("b", 64, 17, march)))
                .quality();
        assertThat(quality.spend().newSpend().exact()).isEqualTo("$18,338.69");
        assertThat(quality.proof()).isEqualTo("New spend within 2.1% of the best possible");
        assertThat(quality.gapOfCost(3).orElseThrow()).isEqualByComparingTo("0.005");
    }

    @Test
    void theBoundAllowsForAJobOnIdleTimeBesideAPurchase() {
        SolutionQuality quality = cheapest(OHIO, reservations(WEEK), workloads(h100s("w", 128, 167.5, FEBRUARY)))
                .quality();
        // Half of the GPUs are paid for, and the other half take a week of their own: 8 × 168 × 47.757.
        assertThat(quality.leastNewSpend().whole()).isEqualTo("$64,185");
    }

    @Test
    void nightlyWorkIsNotBoundedAtTheRateOfABlockThatWouldStandIdleAllDay() {
        Proposal proposal = cheapest(
                OHIO,
                workloads(h100s(
                        "evals", 8, 4, "'kind':'batch','repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':6}")));
        // 90 × 4 × 55.04.
        assertThat(proposal.quality().cost().exact()).isEqualTo("$19,814.40");
        assertThat(proposal.quality().proof()).isEqualTo("Optimal");
    }

    @Test
    void aTrimmedPoolIsBoundedForTheHoursThatItGets() {
        Proposal proposal = cheapest(
                OHIO,
                "'budget':60000",
                reservations(WEEK),
                workloads(
                        "{'id':'pool','kind':'batch','accelerator':'H100','gpuHours':30000,'gpus':64,'priority':'could',"
                                + FEBRUARY + "}"));
        // 64 × 167.5.
        assertThat(proposal.trimmed())
                .singleElement()
                .satisfies(pool -> assertThat(pool.gpuHours()).isEqualByComparingTo("10720"));
        assertThat(proposal.quality().proof()).isEqualTo("Optimal for the work admitted");
    }

    @Test
    void aPlanWithAnErrorIsNeverOptimal() {
        String pinned = h100s("p", 64, 200, "'pinned':true", runs(run("r", "02-01T11:30")));
        SolutionQuality quality = cheapest(
                        OHIO, reservations(WEEK), workloads(pinned, h100s("w", 8, 10, "'deadline':'2027-01-20'")))
                .quality();
        assertThat(quality.optimal()).isFalse();
        assertThat(quality.proof()).isEqualTo("Least cost, but errors remain");
    }

    @Test
    void aJobThatOutlastsItsBlockByLittleCanBeTrimmedInPlaceOfAnExtension() {
        Plan unstarted = plan(OHIO, reservations(WEEK), workloads(h100s("w", 64, 168, FEBRUARY)));
        Plan started =
                plan(OHIO, reservations(WEEK), workloads(h100s("w", 64, 168, FEBRUARY, runs(run("r", "02-01T11:30")))));
        for (Evaluation start : new Evaluation[] {evaluate(unstarted), evaluateAt(at("02-04T00:00"), started)}) {
            Proposal extended = cheapest(start);
            // 8 × 24 × 47.757.
            assertThat(extended.quality().spend().newSpend().exact()).isEqualTo("$9,169.34");
            assertThat(extended.quality().optimal()).isTrue();
            JobTrim trim = extended.jobTrims().get(0);
            assertThat(trim.text()).contains("by 30 min", "167.5 h in place of 168 h", "the $9,169 extension");

            Proposal trimmed = cheapest(evaluateAt(start.now(), trim.edit().applyTo(start.plan())));
            assertThat(errors(trimmed.evaluation())).isEmpty();
            assertThat(trimmed.quality().spend().newSpend().exact()).isEqualTo("$0.00");
            assertThat(trimmed.jobTrims()).isEmpty();
        }
    }

    @Test
    void aLongOverrunIsNoCaseForTrimming() {
        assertThat(cheapest(OHIO, reservations(WEEK), workloads(h100s("w", 64, 200, FEBRUARY)))
                        .jobTrims())
                .isEmpty();
    }

    @Test
    void theNotesSayWhatIsFixedAndWhatIsSpentBeforeThePeriod() {
        Proposal proposal = cheapest(workloads(h100s(
                "w", 8, 100, "'pinned':true,'earliestStart':'2026-12-28'", runs(run(VIRGINIA, "2026-12-31T00:00")))));
        // 24 × 55.04.
        assertThat(proposal.notes())
                .anyMatch(note -> note.startsWith("Pinned or started runs are left in place: w."))
                .anyMatch(note -> note.startsWith("Of the new spend, $1,321 is for time before this quarter."));
    }
}
