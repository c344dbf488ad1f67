package gpuplan.engine.billing;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.JanuaryBills;
import gpuplan.MadeUpBills;
import gpuplan.RandomDeals;
import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.app.closing.CloseMonth;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.optimize.bound.Spend;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.BillLine;
import gpuplan.model.bills.Bills;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The forecast stays the same when the bills of a closed January are removed, or the plan is sent without them. */
class ClosedWithoutBillsTest {
    private static final String CREDIT = "'credits':[{'id':'c','cloud':'aws','amount':8000,'expires':'2027-03-31'}]";
    private static final String PROMISE =
            "'spendCommitments':[{'id':'s','cloud':'aws','amount':50000,'from':'2027-01-01','to':'2027-03-31'}]";

    @ParameterizedTest
    @ValueSource(strings = {CREDIT, PROMISE, CREDIT + "," + PROMISE})
    void creditsAndShortfallsGoOnFromWhatWasBilled(String deals) {
        Evaluation planned = Fixtures.evaluateAt(
                Fixtures.at("02-10T00:00"),
                Fixtures.plan(
                        deals,
                        workloads(
                                h100s("jan", 8, 100, runs(run(ON_DEMAND, "01-04T00:00"))),
                                h100s("feb", 8, 200, runs(run(ON_DEMAND, "02-15T00:00"))))));
        Evaluation billed = Evaluation.of(planned.inputs().with(JanuaryBills.of(planned, 2)));
        Plan closed = new CloseMonth(billed, JanuaryBills.JANUARY).edit().applyTo(billed.plan());

        Totals here = Evaluation.of(billed.inputs().with(closed)).totals();
        Bills ofAnotherCloud = Bills.NONE.with(List.of(MadeUpBills.storage("azure", 1, 1, 10)));
        for (Bills atHand : List.of(Bills.NONE, ofAnotherCloud)) {
            Totals sent =
                    Evaluation.of(billed.inputs().with(closed).with(atHand)).totals();
            assertThat(sent.expensed()).isEqualTo(here.expensed());
            assertThat(sent.billed()).isEqualTo(here.billed());
            assertThat(sent.committed()).isEqualTo(here.committed());
            assertThat(sent.credits()).isEqualTo(here.credits());
            assertThat(sent.shortfall()).isEqualTo(here.shortfall());
            assertThat(sent.spent()).isEqualTo(here.spent());
        }
    }

    static LongStream seeds() {
        return LongStream.concat(LongStream.of(14, 56), LongStream.range(0, Seeds.count(2)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRandomPlanHasTheSameTotalsWithoutItsBills(long seed) {
        Evaluation planned = Fixtures.evaluateAt(
                Fixtures.at("02-10T00:00"), new RandomDeals(seed).addedTo(new RandomPlans(seed).withEveryKind()));
        Evaluation billed = Evaluation.of(planned.inputs().with(JanuaryBills.of(planned, seed)));
        Plan closed = new CloseMonth(billed, JanuaryBills.JANUARY).edit().applyTo(billed.plan());

        assertThat(figures(Evaluation.of(planned.inputs().with(closed))))
                .isEqualTo(figures(Evaluation.of(billed.inputs().with(closed))));
    }

    /** Two nodes for 240 h at $50. January has some, all or none of those hours. */
    @ParameterizedTest
    @CsvSource({"01-27T11:30, 02-06T11:30", "01-04T11:30, 01-14T11:30", "03-01T11:30, 03-11T11:30"})
    void aDraftWhoseFeeWasBilledIsCommittedWholeAndIsNoNewSpend(String start, String end) {
        Evaluation planned = Fixtures.evaluateAt(
                Fixtures.at("02-02T00:00"),
                Fixtures.plan(reservations(reservation("r", BLOCK, 2, start, end, "'rate':50"))));
        Money fee = dollars(2 * 240 * 50);

        for (Evaluation each : atHandAndSent(planned, line(Kind.PREPAID_FEE, true, "r", 24_000))) {
            assertThat(each.totals().expensed().known()).isEqualTo(fee);
            assertThat(each.totals().billed().known()).isEqualTo(fee);
            assertThat(each.totals().committed().known()).isEqualTo(fee);
            assertThat(each.ledger().sum(LedgerRow::committed).known()).isEqualTo(fee);
            assertThat(Spend.of(each).newSpend().known()).isEqualTo(Money.ZERO);
        }
    }

    @Test
    void autoPlanKeepsAFutureDraftWhoseFeeWasBilled() {
        Evaluation planned = Fixtures.evaluateAt(
                Fixtures.at("02-02T00:00"),
                Fixtures.plan(reservations(reservation("r", BLOCK, 2, "03-01T11:30", "03-11T11:30"))));

        assertThat(MovablePart.of(planned).drafts()).containsExactly("r");
        for (Evaluation each : atHandAndSent(planned, line(Kind.PREPAID_FEE, true, "r", 24_000))) {
            assertThat(MovablePart.of(each).drafts()).isEmpty();
        }
    }

    @Test
    void aDraftThatIsBilledByTheHourIsCommittedForThoseHoursOnly() {
        Evaluation planned = Fixtures.evaluateAt(
                Fixtures.at("02-01T00:00"),
                Fixtures.plan(reservations(reservation("r", HELD, 1, "01-31T00:00", "02-03T00:00", "'rate':50"))));

        for (Evaluation each : atHandAndSent(planned, line(Kind.USAGE, true, "r", 1300))) {
            assertThat(each.totals().spent()).isEqualTo(dollars(1300));
            assertThat(each.totals().committed().known()).isEqualTo(dollars(1300));
            assertThat(Spend.of(each).newSpend().known()).isEqualTo(dollars(48 * 50));
        }
    }

    @Test
    void creditThatPaidForStorageStaysUsed() {
        Evaluation planned = Fixtures.evaluateAt(
                Fixtures.at("02-10T00:00"),
                Fixtures.plan(CREDIT, workloads(h100s("feb", 8, 200, runs(run(ON_DEMAND, "02-15T00:00"))))));

        for (Evaluation each : atHandAndSent(
                planned,
                line(Kind.USAGE, true, "", 10),
                line(Kind.USAGE, false, "", 3000),
                line(Kind.CREDIT, false, "", -3000))) {
            assertThat(each.totals().credits()).isEqualTo(dollars(8000 - 3000));
        }
    }

    /** The closed plan with January's bill, and read from its file with none. */
    private static List<Evaluation> atHandAndSent(Evaluation planned, BillLine... lines) {
        Bill bill = new Bill(
                new BillId("aws", "1111", JanuaryBills.JANUARY),
                Bill.Status.FINAL,
                Fixtures.at("02-01T00:00"),
                "USD",
                BigDecimal.ONE,
                List.of("aws.csv"),
                List.of(lines));
        Evaluation billed = Evaluation.of(planned.inputs().with(Bills.NONE.with(List.of(bill))));
        Plan closed = new CloseMonth(billed, JanuaryBills.JANUARY).edit().applyTo(billed.plan());
        return List.of(
                Evaluation.of(billed.inputs().with(closed)),
                Evaluation.of(planned.inputs().with(Fixtures.read(Fixtures.fileOf(closed)))));
    }

    private static BillLine line(Kind kind, boolean onGpus, String tag, int dollars) {
        BillCharge charge = BillCharge.builder(kind)
                .onAccelerator(onGpus)
                .service(onGpus ? "EC2" : "S3")
                .tag(tag)
                .build();
        Window during = new Window(
                Fixtures.at(kind == Kind.PREPAID_FEE ? "01-02T00:00" : "01-31T00:00"), Fixtures.at("02-01T00:00"));
        BigDecimal amount = BigDecimal.valueOf(dollars);
        return new BillLine(charge, during, BigDecimal.ONE, null, amount, amount, 1);
    }

    private static Money dollars(int amount) {
        return new Money(BigDecimal.valueOf(amount));
    }

    private static List<Object> figures(Evaluation evaluation) {
        Totals totals = evaluation.totals();
        return Arrays.asList(
                totals.expensed(),
                totals.billed(),
                totals.committed(),
                totals.spent(),
                totals.credits(),
                totals.shortfall(),
                Spend.of(evaluation).newSpend());
    }
}
