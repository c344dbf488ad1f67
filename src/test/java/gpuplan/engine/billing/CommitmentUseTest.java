package gpuplan.engine.billing;

import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.model.money.Basis;
import gpuplan.model.money.Total;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A Compute Savings Plan covers a p5 node in Virginia for $43.344 an hour, against $55.04. The quarter has 2,160 h. */
class CommitmentUseTest {
    private static final String ONE_NODE = commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':43.344"));
    private static final String HALF_THE_QUARTER = workloads(h100s("job", 8, 1080, runs(run(VIRGINIA, "01-01T00:00"))));

    private static CommitmentUse use(String... fields) {
        return evaluate(fields).ledger().commitment("sp").orElseThrow();
    }

    @Test
    void aCommitmentThatIsHalfUsedLosesMoney() {
        CommitmentUse use = use(ONE_NODE, HALF_THE_QUARTER);
        assertThat(use.useText()).isEqualTo("50%");
        // 2,160 h and then 6,600 h at 43.344.
        assertThat(use.owedInPeriod().exact()).isEqualTo("$93,623.04");
        assertThat(use.owedAfterPeriod().exact()).isEqualTo("$286,070.40");
        // 1,080 h × 55.04, which is 34,179.84 less than is owed.
        assertThat(use.avoided().exact()).isEqualTo("$59,443.20");
        assertThat(use.saved().known().dollars()).isEqualByComparingTo("-34179.84");
    }

    @Test
    void theSavingIsUnknownWhileCoveredUseHasNoCommittedRate() {
        CommitmentUse use = use(ONE_NODE, workloads(h100s("job", 8, 100, runs(run(ON_DEMAND, "01-01T00:00")))));
        assertThat(use.useText()).isEqualTo("Unknown");
        assertThat(use.saved()).isEqualTo(Total.UNKNOWN);
    }

    @Test
    void idleReservedNodesDrawOnACommitment() {
        String held = HELD.replace("us-east-2", "us-east-1");
        CommitmentUse use = use(ONE_NODE, reservations(reservation("held", held, 1, "02-01T00:00", "02-02T00:00")));
        // 24 h × 43.344.
        assertThat(use.onIdleReservations().exact()).isEqualTo("$1,040.26");
    }

    @Test
    void aTermThatEndedBeforeThePeriodOwesNothing() {
        CommitmentUse use = use(ONE_NODE.replace("2027-01-01", "2025-06-01"));
        assertThat(use.useText()).isEqualTo("Not in the period");
        assertThat(use.owedInPeriod()).isEqualTo(Total.ZERO);
        assertThat(use.owedAfterPeriod()).isEqualTo(Total.ZERO);
    }

    @Test
    void eachMonthHasOneInstalmentForItsUsedAndUnusedHours() {
        List<LedgerRow> instalments = evaluate(ONE_NODE.replace("43.344", "50"), HALF_THE_QUARTER)
                .ledger()
                .instalments();
        // 744 h, 672 h and 744 h at 50.
        assertThat(instalments)
                .hasSize(12)
                .extracting(row -> row.billedTotal().whole())
                .startsWith("$37,200", "$33,600", "$37,200");
    }

    @Test
    void aCoveredRowKnowsItsCostWithoutTheCommitmentAndWithoutTheDiscount() {
        LedgerRow row = evaluate(
                        commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':50")),
                        "'discounts':{'aws':0.25}",
                        workloads(h100s("job", 8, 100, runs(run(VIRGINIA, "01-01T00:00")))))
                .ledger()
                .item("job")
                .rows()
                .get(0);
        // 100 h × 55.04, less 25% and in full.
        assertThat(Total.of(row.contractedCost()).exact()).isEqualTo("$4,128.00");
        assertThat(Total.of(row.listCost()).exact()).isEqualTo("$5,504.00");
    }

    @Test
    void aListRateIsAnEstimateOnceSignedEvenIfCancelledTooLate() {
        assertThat(basisWhen("'status':'draft'")).isEqualTo(Basis.LISTED);
        assertThat(basisWhen("'status':'booked'")).isEqualTo(Basis.ESTIMATED);
        assertThat(basisWhen("'status':'cancelled','cancelledAt':'2027-02-01'")).isEqualTo(Basis.ESTIMATED);
    }

    private static Basis basisWhen(String status) {
        CommitmentUse use =
                use(commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':50", status)), HALF_THE_QUARTER);
        return requireNonNull(use.covered().get(0).with().price()).basis();
    }
}
