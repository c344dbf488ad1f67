package gpuplan.engine.matching;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static gpuplan.engine.matching.SmallBills.P5;
import static gpuplan.engine.matching.SmallBills.STORAGE;
import static gpuplan.engine.matching.SmallBills.aws;
import static gpuplan.engine.matching.SmallBills.bill;
import static gpuplan.engine.matching.SmallBills.held;
import static gpuplan.engine.matching.SmallBills.line;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillLine;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On demand, a p5.48xlarge is $55.04 an hour, so 100 hours are $5,504. */
class ActualsTest {
    private static final String TUNE = job("tune", ON_DEMAND, "01-11T00:00");
    private static final String LATE = job("late", ON_DEMAND, "03-20T00:00");
    private static final BillLine TUNED = line(P5.withTag("tune"), "01-11T00:00", "01-16T00:00", 6000);
    private static final BillLine STORED = line(STORAGE, "01-01T00:00", "02-01T00:00", 1000);
    private static final BillCharge IN_BLOCK = P5.withReservationId("cr-1").withOption("aws-capacity-block");
    private static final BillCharge FEE = IN_BLOCK.withKind(Kind.PREPAID_FEE);

    /** 336 hours at $100, of which 156.5 are in January. */
    private static Plan block(String purchased) {
        return plan(reservations(reservation(
                "r",
                BLOCK,
                2,
                "01-25T11:30",
                "02-08T11:30",
                "'status':'booked','fee':33600,'providerId':'cr-1','purchased':'" + purchased + "'")));
    }

    private static String job(String id, String where, String start) {
        return h100s(id, 8, 100, "'costCenter':'" + id + "'", runs(run(where, start)));
    }

    private static List<String> items(Evaluation evaluation) {
        return evaluation.ledger().actuals().items().stream()
                .map(item -> item.item() + " " + item.month().getMonthValue() + ": "
                        + item.planned().exact() + " -> " + item.actual().exact() + " "
                        + (item.matchedBy() == null ? "-" : item.matchedBy().id()))
                .toList();
    }

    private static Money dollars(double amount) {
        return new Money(BigDecimal.valueOf(amount));
    }

    private static void assertForecast(Evaluation evaluation, double expensed, double billed) {
        assertThat(List.of(evaluation.totals().expensed(), evaluation.totals().billed()))
                .containsExactly(Total.of(dollars(expensed)), Total.of(dollars(billed)));
    }

    @Test
    void theForecastIsTheBillsAndThenThePlan() {
        BillLine stray = line(P5.withRegion("us-west-2"), "01-20T00:00", "01-21T00:00", 700);
        Evaluation after = held(plan("'budgets':{'tune':5900}", workloads(TUNE, LATE)), aws(1, TUNED, stray, STORED));

        assertForecast(after, 6000 + 700 + 5504, 6000 + 700 + 5504);
        assertThat(after.totals().spent()).isEqualTo(dollars(6700));
        assertThat(after.totals().committed()).isEqualTo(Total.of(dollars(6700)));
        assertThat(codes(after)).contains("unmatched-spend", "over-budget").doesNotContain("guessed-match");
        assertThat(after.ledger().item("tune").total()).isEqualTo(Total.of(dollars(5504)));
    }

    @Test
    void aMachinesPartsFollowTheirOwnKindOfGpu() {
        BillCharge part = BillCharge.builder(Kind.USAGE).onAccelerator(true).build();
        BillCharge h100 = part.withAccelerator("H100");
        BillLine cores = line(part, "01-12T08:00", "01-13T08:00", 90);
        Evaluation after = held(
                plan(
                        workloads(job("tune", FLEX, "01-11T00:00"), job("other", FLEX, "01-11T00:00")),
                        "'billRules':[{'provider':'gcp','item':'tune','description':'GPU'}]"),
                bill(
                        "gcp",
                        "",
                        1,
                        Bill.Status.FINAL,
                        line(h100.withDescription("GPU"), "01-12T08:00", "01-13T08:00", 800),
                        new BillLine(h100, cores.during(), BigDecimal.ONE, null, cores.billed(), cores.effective(), 1),
                        line(part.withAccelerator("L4"), "01-12T08:00", "01-13T08:00", 20)));

        assertThat(after.ledger().actuals().unmatched()).isEqualTo(dollars(20));
    }

    @Test
    void aPartThatMayBeEitherOfTwoMachinesIsNotGuessed() {
        BillCharge part = BillCharge.builder(Kind.USAGE).onAccelerator(true).build();
        Evaluation after = held(
                plan(workloads(job("tune", FLEX, "01-11T00:00"))),
                bill(
                        "gcp",
                        "",
                        1,
                        Bill.Status.FINAL,
                        line(part.withAccelerator("H100"), "01-12T08:00", "01-13T08:00", 800),
                        line(part.withAccelerator("A100-40GB"), "01-12T08:00", "01-13T08:00", 200),
                        line(part.withDescription("A2 Instance Core"), "01-12T08:00", "01-13T08:00", 30)));

        assertThat(after.ledger().actuals().unmatched()).isEqualTo(dollars(230));
    }

    @Test
    void reservationsOfOneNameAreToldApartByRegion() {
        String named = "'status':'booked','providerId':'train'";
        Plan plan = plan(reservations(
                reservation("ohio", HELD, 1, "01-11T00:00", "01-16T00:00", named),
                reservation("oregon", HELD.replace("us-east-2", "us-west-2"), 1, "01-11T00:00", "01-16T00:00", named)));
        BillCharge ohio = P5.withReservationId("train");
        Evaluation after = held(
                plan,
                aws(
                        1,
                        line(ohio, "01-11T00:00", "01-16T00:00", 6000),
                        line(ohio.withRegion("us-west-2"), "01-11T00:00", "01-16T00:00", 7000)));

        assertThat(after.ledger().actuals().items())
                .extracting(item -> item.item() + " " + item.actual().exact())
                .containsExactly("ohio $6,000.00", "oregon $7,000.00");
    }

    @Test
    void aDatabasesReservedInstanceIsNotGuessedToBeTheSavingsPlan() {
        Plan plan = plan(commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':10,'status':'booked'")));
        BillCharge fee = BillCharge.builder(Kind.COMMITMENT_FEE)
                .commitmentId("ri-1")
                .option("aws-standard-ri")
                .build();
        BillLine database = line(fee, "01-01T00:00", "02-01T00:00", 300);
        BillLine savingsPlan = line(
                fee.withCommitmentId("sp-1").withOption("aws-compute-savings-plan"),
                "01-01T00:00",
                "02-01T00:00",
                7440);

        assertForecast(held(plan, aws(1, database)), 90 * 24 * 10, 90 * 24 * 10);
        assertThat(items(held(plan, aws(1, database, savingsPlan))))
                .containsExactly("sp 1: $7,440.00 -> $7,440.00 guess");
    }

    @Test
    void aGuessNeedsOneItemToFitAndARuleComesFirst() {
        BillLine untagged = line(P5, "01-12T00:00", "01-13T00:00", 900);
        String both = workloads(TUNE, job("other", ON_DEMAND, "01-12T00:00"));

        Evaluation guessed = held(plan(workloads(TUNE, LATE)), aws(1, untagged));
        Evaluation ruled = held(plan(both, "'billRules':[{'provider':'aws','item':'other'}]"), aws(1, untagged, TUNED));
        Evaluation ruledOut = held(plan(both, "'billRules':[{'provider':'aws','to':'2027-01-12'}]"), aws(1, untagged));
        Evaluation tooLate = held(plan(both, "'billRules':[{'provider':'aws','from':'2027-01-13'}]"), aws(1, untagged));

        assertThat(items(guessed)).containsExactly("tune 1: $5,504.00 -> $900.00 guess");
        assertThat(codes(guessed)).contains("guessed-match");
        assertThat(items(ruled))
                .containsExactly("other 1: $5,504.00 -> $900.00 rule", "tune 1: $5,504.00 -> $6,000.00 tag");
        assertThat(ruledOut.ledger().actuals().outside()).isEqualTo(dollars(900));
        assertThat(tooLate.ledger().actuals().unmatched()).isEqualTo(dollars(900));
    }

    @Test
    void aMachinesPartsGoWithItsGpus() {
        BillCharge cores = BillCharge.builder(Kind.USAGE).onAccelerator(true).build();
        Evaluation after = held(
                plan(workloads(job("tune", FLEX, "01-11T00:00"))),
                bill(
                        "gcp",
                        "",
                        1,
                        Bill.Status.FINAL,
                        line(cores.withAccelerator("H100"), "01-12T00:00", "01-13T00:00", 800),
                        line(cores, "01-12T00:00", "01-13T00:00", 90),
                        line(cores.withAccelerator("L4"), "01-14T00:00", "01-15T00:00", 20),
                        line(cores, "01-14T00:00", "01-15T00:00", 3)));

        assertThat(items(after).get(0)).endsWith("$890.00 guess");
        assertThat(after.ledger().actuals().unmatched()).isEqualTo(dollars(23));
    }

    @Test
    void aWorkloadsTagInAReservationIsTheReservationsCost() {
        Plan plan = plan(
                reservations(reservation("r", HELD, 1, "01-11T00:00", "01-16T00:00", "'status':'booked'")),
                workloads(job("tune", "r", "01-11T00:00")));

        assertThat(items(held(plan, aws(1, TUNED)))).containsExactly("r 1: $6,604.80 -> $6,000.00 tag");
    }

    @Test
    void aFeeIsSpreadWhetherOrNotTheBillSpreadsIt() {
        BillLine fee = line(FEE, "01-05T00:00", "01-05T01:00", 67200);
        for (double carried : new double[] {0, 10000, 31300}) {
            Evaluation after =
                    held(block("2026-12-20"), aws(1, fee, line(IN_BLOCK, "01-25T11:30", "02-01T00:00", 0.0, carried)));

            assertThat(items(after)).containsExactly("r 1: $15,650.00 -> $31,300.00 reservation-id");
            assertThat(after.ledger().actuals().bills().get(0).effective()).isEqualTo(dollars(31300));
            assertForecast(after, 31300 + 17950, 67200);
            assertThat(codes(after)).contains("fee-differs");
        }
    }

    @Test
    void aFeeFromBeforeTheFirstBillIsThePlans() {
        Evaluation after = held(block("2027-01-05"), aws(2, line(STORAGE, "02-01T00:00", "03-01T00:00", 5)));

        assertThat(items(after)).containsExactly("r 2: $17,950.00 -> $17,950.00 -");
        assertThat(after.ledger().actuals().items().get(0).feeAssumed()).isTrue();
        assertForecast(after, 33600, 33600);
    }

    @Test
    void aBlockThatNoBillEverShowsWasNotBought() {
        assertForecast(held(block("2027-01-05"), aws(1, STORED), aws(2)), 0, 0);
    }

    @Test
    void thePlanStandsWhereBillsCannotTell() {
        Plan plan = plan(workloads(TUNE, job("second", ON_DEMAND, "02-10T00:00")));
        BillLine total = line(STORAGE.withKind(Kind.UNITEMIZED), "01-01T00:00", "02-01T00:00", 9000);

        assertForecast(held(plan, aws(1, TUNED), aws(3)), 6000 + 5504, 6000 + 5504);
        assertForecast(held(plan, aws(1, total)), 2 * 5504, 2 * 5504);
        assertForecast(held(plan, aws(1, STORED)), 5504, 5504);
    }

    @Test
    void aBillDownloadedWithinItsMonthLeavesTheRestOfItToThePlan() {
        Plan plan = plan(workloads(TUNE, job("second", ON_DEMAND, "01-22T00:00")));
        Bill toDate = new Bill(
                aws(1).id(),
                Bill.Status.MAY_CHANGE,
                Fixtures.at("01-20T00:00"),
                "USD",
                BigDecimal.ONE,
                List.of(),
                List.of(TUNED));

        assertForecast(held(plan, toDate, aws(2)), 6000 + 5504, 6000 + 5504);
        assertForecast(held(plan, aws(1, TUNED), aws(2)), 6000, 6000);
    }

    @Test
    void anAccountsItemWaitsForThatAccountsBill() {
        Plan plan = plan(workloads(job("tune", ON_DEMAND, "01-30T00:00")));
        BillLine january = line(P5.withTag("tune"), "01-30T00:00", "02-01T00:00", 3000);
        double february = 52 * 55.04;

        assertForecast(
                held(plan, aws(1, january), bill("aws", "2", 2, Bill.Status.FINAL)), 3000 + february, 3000 + february);
    }

    @Test
    void lateUsageIsExpensedInItsMonthAndBilledInTheInvoices() {
        BillLine late = line(P5.withTag("tune"), "01-16T00:00", "01-16T05:00", 250);
        Evaluation after = held(plan(workloads(TUNE)), aws(1, TUNED), aws(4, late));

        assertThat(items(after)).containsExactly("tune 1: $5,504.00 -> $6,250.00 tag");
        assertForecast(after, 6250, 6000);
    }

    @Test
    void aCommitmentsFeeIsBilledAndItsUseExpensed() {
        Plan plan = plan(
                commitments(commitment(
                        "sp", "aws-compute-savings-plan", "'hourly':43.344,'status':'booked','providerId':'sp-1'")),
                workloads(job("tune", VIRGINIA, "01-11T00:00")));
        BillCharge own = BillCharge.builder(Kind.UNUSED).commitmentId("sp-1").build();
        BillCharge covered = P5.withTag("tune").withCommitmentId("sp-1");
        double quarter = 90 * 24 * 43.344;
        double fee = 744 * 43.344;

        Evaluation after = held(
                plan,
                aws(
                        1,
                        line(own.withKind(Kind.COMMITMENT_FEE), "01-01T00:00", "02-01T00:00", fee, 0.0),
                        line(covered, "01-11T00:00", "01-16T00:00", 0.0, 120 * 43.344),
                        line(own, "01-01T00:00", "02-01T00:00", 0.0, 624 * 43.344)));
        Evaluation onlyBilled = held(
                plan,
                aws(
                        1,
                        line(own.withKind(Kind.COMMITMENT_FEE), "01-01T00:00", "02-01T00:00", fee, null),
                        line(covered, "01-11T00:00", "01-16T00:00", 0.0, null)));
        Evaluation onItsFee = held(
                plan,
                aws(
                        1,
                        line(own.withKind(Kind.COMMITMENT_FEE), "01-01T00:00", "02-01T00:00", fee),
                        line(covered, "01-11T00:00", "01-16T00:00", 0)));

        assertThat(items(after)).contains("tune 1: $4,334.40 -> $5,201.28 tag");
        assertThat(items(onItsFee)).contains("tune 1: $4,334.40 -> $4,334.40 tag");
        List.of(after, onlyBilled, onItsFee).forEach(each -> assertForecast(each, quarter, quarter));
    }

    @Test
    void creditsBurnAsBilledAndPromisesCountActualSpend() {
        Plan plan = plan(
                workloads(TUNE, LATE),
                "'credits':[{'id':'c','cloud':'aws','amount':5000,'expires':'2027-12-31'}]",
                "'spendCommitments':[{'id':'s','cloud':'aws','amount':20000,'from':'2027-01-01','to':'2027-03-31'}]");
        BillLine credit = line(BillCharge.builder(Kind.CREDIT).build(), "01-01T00:00", "02-01T00:00", -700);

        Evaluation after = held(plan, aws(1, TUNED, STORED, credit));

        // Six sevenths of the $700 paid the plan's machines, and $4,300 is left for March.
        assertThat(after.totals().spent()).isEqualTo(dollars(5400));
        assertThat(after.ledger().actuals().outside()).isEqualTo(dollars(900));
        assertThat(after.totals().credits()).isEqualTo(dollars(600 + 4300));
        assertThat(after.totals().shortfall()).isEqualTo(dollars(20000 - 5400 - (5504 - 4300)));
        assertForecast(after, 20000, 20000);
        assertThat(after.ledger().actuals().bills().get(0).total()).isEqualTo(dollars(6300));
    }

    @Test
    void tokensMatchByTheirModel() {
        BillCharge llama = STORAGE.withService("AmazonBedrock").withMachine("Llama 3.1 70B");

        assertThat(items(held(plan(tokens("900000000", "0")), aws(1, line(llama, "01-01T00:00", "02-01T00:00", 300)))))
                .containsExactly("chat 1: $223.20 -> $300.00 guess");
    }

    @Test
    void aTypedInvoiceGivesTheMonthsCostAndLeavesThePrepayment() {
        BillLine cost = line(P5.withTag("r"), "01-01T00:00", "02-01T00:00", 16000);

        assertForecast(held(block("2027-01-05"), bill("aws", "", 1, Bill.Status.TYPED_IN, cost)), 33950, 33950);
    }

    @Test
    void aBillPricesWhatThePlanCouldNot() {
        Plan plan = plan(workloads(job("tune", ON_DEMAND.replace("us-east-2", "nowhere-1"), "01-11T00:00")));

        assertThat(held(plan).totals().expensed().complete()).isFalse();
        assertForecast(held(plan, aws(1, TUNED)), 6000, 6000);
        assertThat(codes(held(plan, aws(1, TUNED)))).doesNotContain("no-price");
    }

    @Test
    void autoPlanHasOnlyTheBudgetThatBillsLeave() {
        Plan plan = plan("'budget':20000", workloads(TUNE, h100s("next", 8, 100, "'priority':'should'")));
        BillLine stray = line(P5.withRegion("us-west-2"), "01-20T00:00", "01-21T00:00", 13900);

        Proposal roomy = propose(held(plan, aws(1, TUNED)));
        Proposal tight = propose(held(plan, aws(1, TUNED, stray)));

        assertThat(roomy.plan().workloads().get(1).runs()).isNotEmpty();
        assertThat(tight.plan().workloads().get(1).runs()).isEmpty();
    }

    private static Proposal propose(Evaluation start) {
        return new AutoPlanner(start, 1).plan(Goal.CHEAPEST, Duration.ZERO, AutoPlanner.Watcher.NONE);
    }
}
