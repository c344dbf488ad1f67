package gpuplan.engine.commitments;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.compare;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Total;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

/** A node costs $55.04 an hour on demand, and $34.6752 under a 1-year EC2 Instance Savings Plan: $303,754.75 for the term. */
class RepetitionTest {
    private static final String FROM_NEW_YEAR = runs(run(VIRGINIA, "01-01T00:00"));
    private static final String PLAN =
            commitment("c", "aws-instance-savings-plan", "'hourly':1,'family':'p5','region':'us-east-1'");

    private static CommitCurve curve(Repetition repetition, String... fields) {
        return new CommitmentCandidates(new PlanningInputs(plan(fields), CATALOG, NOW), repetition)
                .curve(plan(commitments(PLAN)).commitments().get(0));
    }

    private static String onDemand(String... workloads) {
        return curve(Repetition.USUAL, workloads(workloads))
                .at(BigDecimal.ZERO)
                .cost()
                .exact();
    }

    @Test
    void aOneOffJobCountsOnlyForItsOwnHours() {
        CommitCurve curve = curve(Repetition.USUAL, workloads(h100s("w", 64, 1900, FROM_NEW_YEAR)));
        CommitCurve.Point whole = curve.at(new BigDecimal("277.4016"));
        assertThat(curve.best().size()).isZero();
        assertThat(curve.saving(whole).exact())
                .as("8 × (1,900 × 55.04 − 8,760 × 34.6752)")
                .endsWith("1,593,430.02");
        assertThat(curve.saving(whole).signum()).isNegative();
        assertThat(whole.breakEvenMonths()).isNull();
        assertThat(curve.assumption())
                .isEqualTo("None of this work is said to go on, so it counts only for its own hours.");
    }

    @Test
    void unlessTheUserSaysThatAllDemandRepeats() {
        CommitCurve curve = curve(Repetition.ofAllDemand(12), workloads(h100s("w", 64, 1900, FROM_NEW_YEAR)));
        assertThat(curve.best().size()).isEqualByComparingTo("277.4016");
        assertThat(curve.assumption()).contains("one-off jobs too, repeats for 12 months");
    }

    @Test
    void itsHoursAfterThePeriodCountToo() {
        CommitCurve curve = curve(
                Repetition.USUAL, workloads(h100s("w", 8, 8000, FROM_NEW_YEAR), serving("api", 8, FROM_NEW_YEAR)));
        assertThat(curve.best().size()).isEqualByComparingTo("69.3504");
        assertThat(curve.saving(curve.best()).exact())
                .as("16,760 × 55.04 − 2 × 8,760 × 34.6752")
                .isEqualTo("$314,960.90");
    }

    @Test
    void aJobBesideAServiceDoesNotRaiseTheCommitment() {
        CommitCurve curve = curve(
                Repetition.USUAL, workloads(serving("api", 8, FROM_NEW_YEAR), h100s("w", 64, 2160, FROM_NEW_YEAR)));
        assertThat(curve.best().size()).isEqualByComparingTo("34.6752");
        assertThat(curve.assumption())
                .isEqualTo(
                        "Assumes that api (12 months) goes on as from 1 Jan to 31 Mar, at today's rates. Other work counts only for its own hours.");
    }

    @Test
    void eachServiceGoesOnForItsOwnMonths() {
        assertThat(onDemand(
                        serving("a", 8, "'lastsMonths':6", FROM_NEW_YEAR),
                        serving("b", 8, "'lastsMonths':24", FROM_NEW_YEAR)))
                .as("30 × 730 × 55.04")
                .isEqualTo("$1,205,376.00");
    }

    @Test
    void aServiceThatEndsInThePeriodIsOneOff() {
        assertThat(onDemand(serving("api", 8, "'deadline':'2027-03-30'", FROM_NEW_YEAR)))
                .as("2,136 × 55.04")
                .isEqualTo("$117,565.44");
    }

    @Test
    void aServiceGoesOnOnlyWhereItRunsLast() {
        assertThat(onDemand(serving(
                        "api", 8, runs(run(VIRGINIA, "01-01T00:00", "'hours':744"), run(AZURE, "02-01T00:00")))))
                .as("744 × 55.04")
                .isEqualTo("$40,949.76");
    }

    @Test
    void aReservationForAJobDoesNotRepeatNorDoItsIdleHours() {
        String held = reservations(reservation("r", HELD.replace("east-2", "east-1"), 2, "01-01T00:00", "04-01T00:00"));
        assertThat(curve(Repetition.USUAL, held, workloads(h100s("w", 8, 2000, runs(run("r", "01-01T00:00")))))
                        .at(BigDecimal.ZERO)
                        .cost()
                        .exact())
                .as("2 × 2,160 × 55.04")
                .isEqualTo("$237,772.80");
        assertThat(curve(Repetition.USUAL, held, workloads(serving("api", 8, runs(run("r", "01-01T00:00")))))
                        .at(BigDecimal.ZERO)
                        .cost()
                        .exact())
                .as("2 × 8,760 × 55.04")
                .isEqualTo("$964,300.80");
    }

    @Test
    void theFixThatSizesADraftDoesNotRepeatAJobEither() {
        Evaluation evaluation = evaluate(
                commitments(PLAN.replace("'hourly':1", "'hourly':100")), workloads(h100s("w", 8, 2100, FROM_NEW_YEAR)));
        assertThat(CommitmentCandidates.inPlaceOf(
                                evaluation.inputs(),
                                evaluation.plan().commitments().get(0))
                        .best()
                        .size())
                .isZero();
    }

    private static String heldAt70(String end) {
        return reservations(reservation(
                "r", HELD.replace("east-2", "east-1"), 1, "01-01T00:00", end, "'status':'booked','rate':70"));
    }

    @Test
    void aReservationsOwnRateEndsWithIt() {
        String api = workloads(serving("api", 8, runs(run("r", "01-01T00:00"))));
        assertThat(curve(Repetition.USUAL, heldAt70("04-01T00:00"), api)
                        .at(BigDecimal.ZERO)
                        .cost()
                        .exact())
                .as("2,160 × 70 + 6,600 × 55.04")
                .isEqualTo("$514,464.00");
        assertThat(curve(Repetition.USUAL, heldAt70("05-01T00:00"), api)
                        .at(BigDecimal.ZERO)
                        .cost()
                        .exact())
                .as("2,880 × 70 + 5,880 × 55.04")
                .isEqualTo("$525,235.20");
    }

    @Test
    void soDoesARuns() {
        assertThat(onDemand(serving("api", 8, runs(run(VIRGINIA, "01-01T00:00", "'rate':70")))))
                .as("2,160 × 70 + 6,600 × 55.04")
                .isEqualTo("$514,464.00");
    }

    @Test
    void andInTheMonthsThatCompareLooksAhead() {
        Offer idle = compare(heldAt70("05-01T00:00"), workloads(serving("api", 8, "'lastsMonths':12")))
                .rows()
                .get(0);
        assertThat(idle.idleIn()).isNotNull();
        assertThat(Total.of(idle.expected().total()).exact())
                .as("720 × 70 + 5,880 × 55.04")
                .isEqualTo("$374,035.20");
    }

    @Test
    void lastingWorkThatIsNotPlacedToItsEndIsNamedAsLeftOut() {
        String stopsShort = serving("api", 8, "'lastsMonths':12", runs(run(VIRGINIA, "01-01T00:00", "'hours':7")));
        assertThat(onDemand(stopsShort)).as("7 × 55.04").isEqualTo("$385.28");
        assertThat(curve(Repetition.USUAL, workloads(stopsShort)).assumption())
                .isEqualTo(
                        "The work that is placed counts only for its own hours. api is said to go on, but is left out until it is placed.");
        assertThat(curve(Repetition.USUAL, workloads(serving("chat", 8, FROM_NEW_YEAR), stopsShort, serving("dev", 8)))
                        .assumption())
                .startsWith("Assumes that chat (12 months) goes on")
                .endsWith("api and dev are said to go on, but are left out until they are placed.");
    }
}
