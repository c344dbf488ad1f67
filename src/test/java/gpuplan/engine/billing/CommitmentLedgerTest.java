package gpuplan.engine.billing;

import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitmentLedgerTest {
    private static final String COMPUTE = "aws-compute-savings-plan";
    private static final String ONE_NODE = workloads(serving("api", 8, runs(run(VIRGINIA, "01-01T00:00"))));

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"monthly|$93,623.04", "partial|$236,658.24", "upfront|$379,693.44"})
    void paymentMovesTheInvoiceAndNotTheExpense(String payment, String billed) {
        // 43.344 × 2,160 = 93,623.04 in the quarter, of 379,693.44 in the year.
        Totals totals = evaluate(
                        ONE_NODE,
                        commitments(commitment(
                                "sp", COMPUTE, "'hourly':43.344,'status':'booked','payment':'" + payment + "'")))
                .totals();
        assertThat(List.of(totals.billed(), totals.expensed(), totals.committed(), totals.afterPeriod()))
                .extracting(Total::exact)
                .containsExactly(billed, "$93,623.04", "$379,693.44", "$286,070.40");
    }

    @Test
    void hoursThatABookedCommitmentCoversAreCommittedOnce() {
        Plan plan = plan(
                reservations(reservation(
                        "pool",
                        HELD.replace("us-east-2", "us-east-1"),
                        2,
                        "01-01T00:00",
                        "04-01T00:00",
                        "'status':'booked','rate':55.04")),
                commitments(commitment("sp", COMPUTE, "'hourly':43.344,'status':'booked'")));
        assertThat(evaluateAt(at("01-05T04:00"), plan).totals().committed().exact())
                .as("379,693.44 + 100 h × 55.04")
                .isEqualTo("$385,197.44");
    }

    @Test
    void aDailyShapeIsBilledAtItsFloorBetweenPeaks() {
        String weekdays = "'shape':{'floorGpus':8,'peakFrom':22,'peakTo':6,'peakDays':['fri','Saturday']}";
        // 13 Fridays and 13 Saturdays of 8 h with 2 more nodes: (2,160 + 416) × 55.04.
        assertThat(evaluate(workloads(serving("api", 24, weekdays, runs(run(VIRGINIA, "01-01T00:00")))))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$141,783.04");
    }

    @Test
    void theQuietHoursOfAShapeAreIdleInAReservation() {
        Evaluation held = evaluate(
                reservations(reservation("pool", HELD, 2, "01-01T00:00", "04-01T00:00")),
                workloads(serving("api", 16, DAYTIME_PEAK, runs(run("pool", "01-01T00:00")))));
        assertThat(held.totals().idle().exact()).as("1,080 h × 55.04").isEqualTo("$59,443.20");
    }

    @Test
    void aMissingRateLeavesAmountsEmptyAndIsAskedFor() {
        Evaluation ohio = evaluate(
                workloads(serving("api", 8, runs(run(ON_DEMAND, "01-01T00:00")))),
                commitments(commitment("sp", COMPUTE, "'hourly':40")));
        assertThat(ohio.ledger().rows())
                .filteredOn(row -> row.key().charge() != Charge.UNPLANNED)
                .isNotEmpty()
                .allMatch(row -> row.expensed() == null);
        assertThat(ohio.findingsAbout("sp"))
                .extracting(Finding::message)
                .singleElement()
                .asString()
                .contains("no 1-year rate for p5.48xlarge in us-east-2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"2026-12-20|$118,886.40", "2027-02-01|$93,623.04"})
    void cancellingEndsACommitmentOnlyBeforeItBegins(String date, String expensed) {
        assertThat(evaluate(
                                ONE_NODE,
                                commitments(commitment(
                                        "sp",
                                        COMPUTE,
                                        "'hourly':43.344,'status':'cancelled','cancelledAt':'" + date + "'")))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo(expensed);
    }

    @Test
    void tokensArePricedByTheMillionAndUnusedUnitsAreIdle() {
        assertThat(evaluate(tokens("9e9", "1e9")).totals().expensed().exact()).isEqualTo("$7,200.00");
        assertThat(evaluate(tokens("9e9", "1e9", "'option':'bedrock-batch'"))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$3,600.00");
        // 2 units of 100,000 a minute hold 25.92e9 tokens in the quarter, and are paid for to the end of June: 4,344 h
        // × 13.08 each.
        Totals totals = evaluate(
                        tokens(
                                "19.44e9",
                                "0",
                                "'option':'bedrock-provisioned','termMonths':6,'units':2,'unitTokensPerMinute':100000,'status':'booked'"))
                .totals();
        assertThat(List.of(totals.expensed(), totals.idle(), totals.afterPeriod(), totals.committed()))
                .extracting(Total::exact)
                .containsExactly("$56,505.60", "$14,126.40", "$57,133.44", "$113,639.04");
    }

    @Test
    void anUnknownModelIsUnpriced() {
        assertThat(errors(evaluate(tokens("1e9", "0").replace("Llama 3.1 70B", "Other"))))
                .containsExactly("no-price chat");
    }

    @Test
    void useThatOnePlanHasNoRateForLeavesALaterPlanInDoubt() {
        Evaluation both = evaluate(
                workloads(serving("api", 8, runs(run(ON_DEMAND, "01-01T00:00")))),
                "'prices':[{'option':'" + COMPUTE
                        + "','machine':'p5.48xlarge','region':'us-east-2','years':1,'rate':40}]",
                commitments(
                        commitment(
                                "small", "aws-instance-savings-plan", "'hourly':1,'family':'p5','region':'us-east-2'"),
                        commitment("large", COMPUTE, "'hourly':40")));
        assertThat(codes(both)).doesNotContain("commitment-unused");
        assertThat(both.totals().idle().isUnknown()).isTrue();
    }

    @Test
    void usageInAnotherUnitNeverTakesARatePerNode() {
        String vcpus =
                "'otherUsage':[{'id':'u','service':'ec2','machine':'p5.48xlarge','region':'us-east-1','quantity':192,'unit':'vCPU-hours','rate':0.28}]";
        assertThat(errors(evaluate(vcpus, commitments(commitment("sp", COMPUTE, "'hourly':40")))))
                .contains("no-price u");
    }

    @Test
    void whatIsOwedOrUnknownIsNotShownAsZero() {
        assertThat(evaluate(commitments(commitment(
                                "sp", COMPUTE, "'hourly':10,'status':'cancelled','cancelledAt':'2027-02-01'")))
                        .totals()
                        .committed()
                        .exact())
                .isEqualTo("$87,600.00");
        assertThat(evaluate(tokens("1000", "0", "'option':'bedrock-provisioned','units':50"))
                        .totals()
                        .idle()
                        .isUnknown())
                .isTrue();
    }
}
