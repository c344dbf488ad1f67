package gpuplan.app.edits;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What a change to one field does to the others. */
class FormRulesTest {
    private final Plan plan = plan(
            reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30")),
            commitments(commitment("c", "aws-compute-savings-plan", "'hourly':10")));
    private final TokenWorkload chat = TokenWorkload.builder("chat", "Old", new BigDecimal("1e9"), BigDecimal.ZERO)
            .build();

    @Test
    void anotherModelTakesTheListedSpellingAndDropsTheOldFigures() {
        TokenWorkload quoted =
                chat.withRate(TokenRate.INPUT, BigDecimal.ONE).with(copy -> copy.unitTokensPerMinute(BigDecimal.TEN));
        TokenWorkload changed = ChangeTokenWorkload.model(List.of("Llama"), quoted, "LLAMA");
        assertThat(changed.model()).isEqualTo("Llama");
        assertThat(changed.rates()).isEmpty();
        assertThat(changed.unitTokensPerMinute()).isNull();
        assertThat(ChangeTokenWorkload.model(List.of("Llama"), chat, "Own").model())
                .isEqualTo("Own");
    }

    @Test
    void theSameModelInAnotherLetterCaseKeepsItsFigures() {
        TokenWorkload quoted = chat.withRate(TokenRate.INPUT, BigDecimal.ONE);
        assertThat(ChangeTokenWorkload.model(List.of("Old"), quoted, "OLD")).isEqualTo(quoted);
    }

    @Test
    void aDraftInSegmentsThatIsGivenOtherDatesBecomesOnePiece() {
        Plan split = plan(
                reservations(
                        "{'id':'s','option':'sagemaker-training-plan','machine':'p5.48xlarge','region':'us-east-2','nodes':1,"
                                + "'start':'2027-02-01','end':'2027-02-10','segments':[{'start':'2027-02-01','end':'2027-02-03'},{'start':'2027-02-08','end':'2027-02-10'}]}"));
        Reservation before = split.reservations().get(0);
        Window week = Window.of(before.start(), Duration.ofDays(7));
        Reservation after = ReservationEdits.over(Fixtures.evaluate(split).inputs(), before, week);
        assertThat(after.segments()).isEmpty();
        assertThat(after.end()).isEqualTo(week.end());
    }

    @Test
    void throughputStartsWithTheUnitsItNeedsAndThenKeepsItsOwn() {
        assertThat(ChangeTokenWorkload.paidBy(plan, chat, TokenWay.NO_TERM).units())
                .isOne();
        // A billion tokens in 90 days is 7,716 a minute.
        TokenWorkload measured = chat.with(
                copy -> copy.unitTokensPerMinute(BigDecimal.valueOf(1000)).peakRatio(BigDecimal.ONE));
        assertThat(ChangeTokenWorkload.paidBy(plan, measured, TokenWay.NO_TERM).units())
                .isEqualTo(8);
        TokenWorkload three = measured.paidBy(TokenWay.NO_TERM, 3);
        assertThat(ChangeTokenWorkload.paidBy(plan, three, TokenWay.ONE_MONTH).units())
                .isEqualTo(3);
    }

    @Test
    void bookedThroughputCanBeSetBackToADraft() {
        TokenWorkload draft = chat.paidBy(TokenWay.ONE_MONTH, 2);
        TokenWorkload booked = ChangeTokenWorkload.booked(draft, true);
        assertThat(booked.status()).isEqualTo(Status.BOOKED);
        assertThat(ChangeTokenWorkload.booked(booked, false)).isEqualTo(draft);
    }

    @Test
    void aFeeAndARateReplaceEachOtherButClearingOneKeepsTheOther() {
        Reservation byRate = EnterPrice.rate(plan.reservations().get(0), Optional.of(BigDecimal.ONE));
        Reservation byFee = EnterPrice.fee(byRate, Optional.of(BigDecimal.TEN));
        assertThat(byFee.fee()).isEqualByComparingTo("10");
        assertThat(byFee.rate()).isNull();
        assertThat(EnterPrice.rate(byFee, Optional.of(BigDecimal.ONE))).isEqualTo(byRate);
        assertThat(EnterPrice.rate(byFee, Optional.empty())).isEqualTo(byFee);
        assertThat(EnterPrice.fee(byFee, Optional.empty()).fee()).isNull();
    }

    @Test
    void aCommitmentLosesItsRatesWithItsTermMachineOrRegion() {
        Commitment savingsPlan = plan.commitments().get(0);
        Commitment signed = savingsPlan.signedAt(new Offering("", "p5.48xlarge", "us-east-1"), BigDecimal.TEN);
        assertThat(ChangeCommitment.term(signed, 3).rates()).isEmpty();
        Commitment nodes = savingsPlan.with(
                copy -> copy.hourly(null).machine("a").region("b").nodes(1).rate(BigDecimal.TEN));
        assertThat(ChangeCommitment.term(nodes, 3).rate()).isNull();
        assertThat(ChangeCommitment.machine(nodes, "other").rate()).isNull();
        assertThat(ChangeCommitment.region(nodes, "other").rate()).isNull();
    }

    @Test
    void aFirstDayAfterTheLastStartsANewQuarter() {
        Plan shorter = ChangePeriod.startingOn(plan, LocalDate.of(2027, 2, 1));
        assertThat(shorter.period().to()).isEqualTo(plan.period().to());
        Plan later = ChangePeriod.startingOn(plan, LocalDate.of(2027, 7, 1));
        assertThat(later.period().to()).isEqualTo(Moment.of(LocalDate.of(2027, 9, 30)));
    }
}
