package gpuplan.engine.billing;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The providers' published examples, and figures worked out from their published prices and rules. */
class ProviderExamplesTest {
    private static String offering(String option, String machine, String region) {
        return "'option':'" + option + "','machine':'" + machine + "','region':'" + region + "'";
    }

    @ParameterizedTest
    @CsvSource({
        "aws-capacity-block, p4d.24xlarge, 1, 11.80, 2025-02-15T11:30, 2025-02-16T11:30, 283.20",
        "aws-capacity-block, p4d.24xlarge, 1, 11.80, 2025-02-14T16:13, 2025-02-15T11:30, 227.54",
        "aws-capacity-block, p4d.24xlarge, 1, 11.80, 2025-02-14T16:13, 2025-02-16T11:30, 510.74",
        "aws-capacity-block, p5en.48xlarge, 6, 54.92, 2026-08-01T11:30, 2026-08-15T11:30, 110718.72",
        "aws-capacity-block, p6-b200.48xlarge, 6, 98.84, 2026-08-01T11:30, 2026-08-15T11:30, 199261.44",
        "aws-capacity-block, p5e.48xlarge, 1, 47.76, 2026-08-01T11:30, 2026-08-02T11:30, 1146.24",
        "aws-capacity-block, p5e.48xlarge, 1, 47.76, 2026-08-01T15:55, 2026-08-02T11:30, 935.30",
        "aws-capacity-reservation, p5.48xlarge, 1, 1, 2027-01-04T00:00, 2027-01-05T00:15, 24.25",
        "gcp-calendar, a3-highgpu-8g, 8, 41.60, 2027-02-01T00:00, 2027-02-15T00:00, 111820.80",
        "gcp-reservation, a3-highgpu-8g, 8, 88.490000119, 2027-02-01T00:00, 2027-02-15T00:00, 237861.12",
    })
    void aReservationCostsWhatTheProviderSays(
            String option, String machine, int nodes, String rate, String start, String end, String total) {
        Evaluation evaluation = evaluate(reservations(reservation(
                "r", offering(option, machine, "anywhere"), nodes, start, end, "'status':'quoted','rate':" + rate)));
        assertThat(evaluation.ledger().item("r").total().known().plain()).isEqualTo(total);
    }

    @Test
    void aWeekOfFlexStart() {
        assertThat(evaluate(workloads(h100s("w", 64, 168, runs(run(FLEX, "02-01T00:00")))))
                        .totals()
                        .expensed()
                        .known()
                        .plain())
                .isEqualTo("51502.08");
    }

    @ParameterizedTest
    @CsvSource({
        "aws-capacity-reservation, p5.4xlarge, 20, 15, 15.00, 5.00",
        "azure-capacity-reservation, Standard_NC24ads_A100_v4, 10, 6, 6.00, 4.00",
        "gcp-reservation, a2-highgpu-1g, 10, 5, 5.00, 5.00"
    })
    void aPartlyUsedReservationBillsEveryUnitOnce(
            String option, String machine, int reserved, int running, String used, String idle) {
        ItemCost cost = evaluate(
                        reservations(reservation(
                                "r",
                                offering(option, machine, "anywhere"),
                                reserved,
                                "02-01T00:00",
                                "02-01T01:00",
                                "'status':'booked','rate':1")),
                        workloads(h100s("w", running, 1, "'kind':'serving'", runs(run("r", "02-01T00:00")))))
                .ledger()
                .item("r");
        assertThat(cost.expensed(key -> key.charge() == Charge.USED).known().plain())
                .isEqualTo(used);
        assertThat(cost.idle().known().plain()).isEqualTo(idle);
    }

    @Test
    void anHourIdleFourUsedAndOneAfterCancellingAreEachBilledOnce() {
        Evaluation evaluation = evaluate(
                reservations(reservation(
                        "r",
                        HELD,
                        1,
                        "02-01T00:00",
                        "02-09T00:00",
                        "'status':'cancelled','cancelledAt':'2027-02-01T05:00:00Z'")),
                workloads(h100s(
                        "w",
                        8,
                        5,
                        "'checkpoints':true",
                        runs(run("r", "02-01T01:00", "'hours':4"), run(ON_DEMAND, "02-01T05:00")))),
                "'prices':[{" + ON_DEMAND + ",'rate':0.10}]");
        assertThat(evaluation.totals().expensed()).isEqualTo(Total.of(new Money(new BigDecimal("0.60"))));
    }

    @Test
    void calendarModeBeatsOnDemandAboveFortySevenPercentUse() {
        Money reserved = evaluate(reservations(reservation("r", CALENDAR, 1, "02-01T00:00", "03-14T16:00")))
                .totals()
                .expensed()
                .known();
        String onDemand = offering("gcp-on-demand", "a3-highgpu-8g", "us-central1");
        assertThat(evaluate(workloads(h100s("w", 8, 470, runs(run(onDemand, "02-01T00:00")))))
                        .totals()
                        .expensed()
                        .known())
                .isLessThan(reserved);
        assertThat(evaluate(workloads(h100s("w", 8, 471, runs(run(onDemand, "02-01T00:00")))))
                        .totals()
                        .expensed()
                        .known())
                .isGreaterThan(reserved);
    }

    @Test
    void theQuarterIsAnHourShorterInPacificTime() {
        PlanningInputs inputs = evaluate().inputs();
        assertThat(inputs.billingPeriod(Fixtures.AWS).length()).hasHours(2160);
        assertThat(inputs.billingPeriod(Fixtures.GCP).length()).hasHours(2159);
    }

    @ParameterizedTest
    @CsvSource({
        "aws-capacity-block, 2027-02-19",
        "sagemaker-training-plan, 2027-02-19",
        "aws-future-reservation, 2027-04-24",
        "gcp-calendar, 2027-02-23",
        "azure-capacity-block, 2027-02-19"
    })
    void theBookingHorizonAtNoonOnChristmasDay(String option, LocalDate lastStart) {
        Terms terms = CATALOG.rules().option(option).terms();
        assertThat(LocalDate.ofInstant(
                        terms.previousStart(at("2026-12-25T12:00").plus(terms.longestLead())), ZoneOffset.UTC))
                .isEqualTo(lastStart);
    }

    @Test
    void aBlockFromTheLastOfMarchOpensOnTheThirdOfFebruary() {
        assertThat(evaluate(reservations(reservation("r", BLOCK, 1, "03-31T11:30", "04-01T11:30")))
                        .schedule()
                        .supply()
                        .reservation("r")
                        .bookingOpens())
                .contains(at("02-03T11:30"));
    }

    @Test
    void anAzureBlockDayRunsFromNoonToHalfPastEleven() {
        assertThat(SaleableShapes.shortestFor(
                        CATALOG.rules().option("azure-capacity-block").terms(),
                        at("02-01T12:00"),
                        Duration.ofMinutes(23 * 60 + 30)))
                .contains(new Window(at("02-01T12:00"), at("02-02T11:30")));
    }

    @Test
    void blocksComeInThirtyEightLengths() {
        assertThat(LongStream.rangeClosed(1, 5000)
                        .filter(CATALOG.rules()
                                .option("aws-capacity-block")
                                .terms()
                                .hours()::has))
                .hasSize(38);
    }
}
