package gpuplan.engine.billing;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.codes;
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

import gpuplan.app.edits.Booking;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Summary;
import gpuplan.engine.evaluation.Totals;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {
    private static final String BOOKED_WEEK = reservation(
            "r", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-10','fee':8400");

    private static String expensed(Evaluation evaluation, Predicate<LedgerKey> wanted) {
        return evaluation.ledger().rows().stream()
                .filter(row -> wanted.test(row.key()))
                .map(LedgerRow::expensedTotal)
                .reduce(Total.ZERO, Total::plus)
                .exact();
    }

    @Test
    void anExtensionHasItsOwnFeeAndDateAndOnlyTheLastPieceCloses() {
        Evaluation evaluation = evaluateAt(
                at("01-20T00:00"),
                plan(
                        reservations(
                                BOOKED_WEEK,
                                reservation("more", BLOCK, 1, "02-08T11:30", "02-10T11:30", "'extends':'r','rate':60")),
                        workloads(h100s("w", 8, 215.5, runs(run("r", "02-01T11:30"))))));
        assertThat(errors(evaluation)).isEmpty();
        assertThat(evaluation.ledger().item("r").idle().exact()).isEqualTo("$0.00");
        assertThat(evaluation.ledger().item("more").idle().exact()).isEqualTo("$30.00");
        assertThat(evaluation.totals().billed().exact()).isEqualTo("$2,880.00");
        assertThat(evaluation.totals().committed().exact()).isEqualTo("$8,400.00");
    }

    @Test
    void segmentsShareOneFeeAndPauseTheJob() {
        String segments =
                "'segments':[{'start':'2027-01-29T11:30:00Z','end':'2027-01-30T11:30:00Z'},{'start':'2027-02-05T11:30:00Z','end':'2027-02-08T11:30:00Z'}]";
        Evaluation evaluation = evaluate(
                reservations(reservation(
                        "r",
                        "'option':'sagemaker-training-plan','machine':'p5.48xlarge','region':'us-east-1'",
                        1,
                        "01-29T11:30",
                        "02-08T11:30",
                        "'status':'quoted','fee':9600",
                        segments)),
                workloads(
                        h100s("w", 8, 95, "'platform':'sagemaker','checkpoints':true", runs(run("r", "01-29T11:30")))));
        assertThat(errors(evaluation)).isEmpty();
        assertThat(evaluation.schedule().workload("w").window().orElseThrow().end())
                .isEqualTo(at("02-08T11:00"));
        assertThat(evaluation.totals().idle().exact()).isEqualTo("$100.00");
        assertThat(new Summary(evaluation, Dimension.CLOUD)
                        .cell(null, YearMonth.of(2027, 1))
                        .expensed()
                        .exact())
                .isEqualTo("$2,400.00");
    }

    @Test
    void anOverfullReservationsSharesAreScaledToItsFee() {
        // Ten hours at 100: a alone for five, then a and b asking for 12 of the 8 GPUs.
        Evaluation evaluation = evaluate(
                reservations(reservation("r", HELD, 1, "02-01T00:00", "02-01T10:00", "'status':'booked','rate':100")),
                workloads(
                        h100s("a", 8, 10, runs(run("r", "02-01T00:00"))),
                        h100s("b", 4, 5, runs(run("r", "02-01T05:00")))));
        assertThat(evaluation.ledger().costOfWorkload("a").exact()).isEqualTo("$833.33");
        assertThat(evaluation.ledger().costOfWorkload("b").exact()).isEqualTo("$166.67");
    }

    @Test
    void ownCapacityTakesTheUsersHardwareAndName() {
        Evaluation evaluation = evaluate(
                reservations(reservation(
                        "r",
                        "'option':'own-capacity','machine':'DGX','region':'Lab'",
                        2,
                        "02-01T00:00",
                        "02-11T00:00",
                        "'provider':'In house','accelerator':'H100','gpus':16,'fee':2400")),
                workloads(h100s("w", 8, 120, runs(run("r", "02-01T00:00")))),
                "'clouds':['aws'],'regions':['us-east-2']");
        assertThat(errors(evaluation)).isEmpty();
        assertThat(expensed(evaluation, key -> key.cloud().equals("In house") && key.charge() == Charge.USED))
                .isEqualTo("$600.00");
    }

    @Test
    void aPeriodThatStartsInMidMonthTakesOnlyItsOwnHours() {
        Plan plan = plan(reservations(reservation("r", HELD, 1, "01-10T00:00", "01-20T00:00", "'rate':10")))
                .with(copy -> copy.period(
                        new PlanPeriod(Moment.of(LocalDate.of(2027, 1, 12)), Moment.of(LocalDate.of(2027, 1, 16)))));
        Totals totals = evaluate(plan).totals();
        assertThat(totals.expensed().exact()).isEqualTo("$1,200.00");
        assertThat(totals.afterPeriod().exact()).isEqualTo("$720.00");
    }

    @Test
    void anOpenEndedReservationIsCostedToThePeriodsEndAndCommitsOnlyWhatIsSpent() {
        Totals totals = evaluateAt(
                        at("03-03T00:00"),
                        plan(reservations(
                                "{'id':'r'," + HELD + ",'nodes':1,'start':'2027-03-01','status':'booked','rate':10}")))
                .totals();
        assertThat(totals.expensed().exact()).isEqualTo("$7,440.00");
        assertThat(totals.committed().exact()).isEqualTo("$480.00");
    }

    @ParameterizedTest
    @CsvSource({
        "gcp-calendar, 2026-12-25, 01-10T00:00, $0.00",
        "gcp-calendar, 2026-12-24, 01-10T00:00, $100.00",
        // 72 of its 1,480 hours are expensed before the period.
        "gcp-calendar, 2026-12-25, 2026-12-29T08:00, $95.14",
        "gcp-future-reservation, 2026-12-01, 02-19T10:00, $0.00",
        "gcp-future-reservation, 2026-12-01, 02-19T08:00, $100.00",
    })
    void committedFollowsTheCancellationTerms(String option, String purchased, String start, String committed) {
        String offering = "'option':'" + option + "','machine':'a3-highgpu-8g','region':'us-central1'";
        assertThat(evaluate(reservations(reservation(
                                "r",
                                offering,
                                1,
                                start,
                                "03-01T00:00",
                                "'status':'booked','fee':100,'purchased':'" + purchased + "'")))
                        .totals()
                        .committed()
                        .exact())
                .isEqualTo(committed);
    }

    @Test
    void cancellingAPrepaidBlockRefundsNothing() {
        Evaluation evaluation =
                evaluate(reservations(BOOKED_WEEK.replace("'booked'", "'cancelled','cancelledAt':'2026-12-20'")));
        assertThat(evaluation.totals().expensed().exact()).isEqualTo("$8,400.00");
    }

    @Test
    void dataMovesOnceToEachDestination() {
        Evaluation evaluation = evaluate(workloads(h100s(
                "w",
                8,
                30,
                "'checkpoints':true,'data':{'cloud':'aws','region':'us-east-1','gb':1000}",
                runs(
                        run(FLEX, "02-01T00:00", "'hours':10"),
                        run(FLEX, "02-02T00:00", "'hours':10"),
                        run(ON_DEMAND, "02-03T00:00")))));
        assertThat(expensed(evaluation, key -> key.charge() == Charge.TRANSFER)).isEqualTo("$110.00");
    }

    @Test
    void aRunOfSecondsPaysForAMinute() {
        assertThat(evaluate(workloads(h100s("w", 8, 0.005, runs(run(ON_DEMAND, "02-01T00:00")))))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$0.92");
    }

    @Test
    void aBookingThatNobodyPricedIsLabelledEstimated() {
        Evaluation evaluation =
                evaluate(reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-02T11:30", "'status':'booked'")));
        assertThat(evaluation.ledger().rows())
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row.price().basis()).isEqualTo(Basis.ESTIMATED));
    }

    @Test
    void bookingWritesTheFeeIfPrepaidAndElseTheRate() {
        Evaluation evaluation = evaluate(reservations(
                reservation("aws", BLOCK, 1, "02-01T11:30", "02-02T11:30"),
                reservation("gcp", CALENDAR, 1, "02-01T00:00", "02-02T00:00")));
        List<Reservation> booked = evaluation.schedule().reservations().stream()
                .map(reservation ->
                        Booking.expected(evaluation.inputs(), reservation).applyTo(reservation.stated()))
                .toList();
        assertThat(booked).extracting(Reservation::fee).containsExactly(new BigDecimal("1146.17"), null);
        assertThat(booked).extracting(Reservation::rate).containsExactly(null, new BigDecimal("41.6"));
        assertThat(booked).allMatch(Reservation::priceEstimated);
    }

    @Test
    void aRowSaysWhatShareOfWhatItIs() {
        Evaluation evaluation = evaluate(
                reservations(reservation("r", BLOCK, 2, "02-01T11:30", "02-03T11:30")),
                workloads(h100s("w", 16, 40, runs(run("r", "02-01T11:30")))));
        assertThat(evaluation.ledger().rows())
                .extracting(LedgerRow::arithmetic)
                .contains("2 nodes × 48 h × $47.757 = $4,584.67; this row is 640 of its 768 GPU-hours");
    }

    @Test
    void unplacedWorkIsEstimatedApartFromTheTotalsOrElseUnknown() {
        Totals totals = evaluate(workloads(h100s("w", 8, 100))).totals();
        assertThat(totals.expensed().exact()).isEqualTo("$0.00");
        assertThat(totals.unplaced().exact()).isEqualTo("$3,832.00");
        assertThat(evaluate(workloads(h100s("w", 8, 5000))).totals().unplaced().exact())
                .isEqualTo("Unknown");
    }

    @Test
    void workThatOutlastsTheCostingOfAnOpenEndedReservationIsNotFree() {
        Evaluation evaluation = evaluate(
                reservations("{'id':'r'," + HELD + ",'nodes':1,'start':'2027-03-31','status':'booked','rate':10}"),
                workloads(h100s("w", 8, 100, "'deadline':'2027-05-01'", runs(run("r", "03-31T00:00")))));
        assertThat(evaluation.totals().expensed().exact()).isEqualTo("$240.00");
        assertThat(evaluation.totals().afterPeriod().exact()).isEqualTo("Unknown");
        assertThat(evaluation.costOf(evaluation.schedule().workload("w")).exact())
                .isEqualTo("$240.00 + ?");
        assertThat(codes(evaluation)).containsExactly("open-ended", "no-cost-center");
    }

    @Test
    void noDataMovesToAReservationThatWasNeverBought() {
        Evaluation evaluation = evaluate(
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'status':'cancelled'")),
                workloads(h100s(
                        "w",
                        8,
                        5,
                        "'data':{'cloud':'gcp','region':'us-central1','gb':1000}",
                        runs(run("r", "02-01T11:30")))));
        assertThat(evaluation.ledger().rows()).isEmpty();
    }
}
