package gpuplan.engine.billing;

import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.compare;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.read;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.plan.Plan;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Two nodes at $10 a node-hour, bound from 1 February to 1 March: 672 hours, or $13,440. */
class MinimumTermTest {
    private static Plan held(String... more) {
        return plan(reservations(
                "{'id':'r'," + HELD + ",'nodes':2,'rate':10,'start':'2027-02-01T00:00:00Z','purchased':'2026-12-01',"
                        + "'committedUntil':'2027-03-01T00:00:00Z'," + String.join(",", more) + "}"));
    }

    private static BigDecimal committed(String now, Plan plan) {
        return evaluateAt(at(now), plan).totals().committed().known().dollars();
    }

    private static BigDecimal expensed(Plan plan) {
        return evaluateAt(at("02-11T00:00"), plan).totals().expensed().known().dollars();
    }

    @Test
    void theTermIsCommittedAndBilledFromItsStart() {
        Plan plan = held("'status':'booked'");
        assertThat(committed("01-10T00:00", plan)).isEqualByComparingTo("13440");
        assertThat(committed("03-02T00:00", plan)).isEqualByComparingTo("13920");
        assertThat(expensed(plan)).isEqualByComparingTo("28320");
        assertThat(expensed(held("'status':'booked'", "'end':'2027-02-05T00:00:00Z'")))
                .isEqualByComparingTo("13440");
    }

    @Test
    void aQuoteTakesThePlaceOfTheRestOfTheTerm() {
        String cancelled = "'status':'cancelled','cancelledAt':'2027-02-11T00:00:00Z'";
        assertThat(expensed(held(cancelled))).isEqualByComparingTo("13440");
        assertThat(expensed(held(cancelled, "'cancellationCharge':4321.07"))).isEqualByComparingTo("9121.07");
        assertThat(expensed(held(cancelled, "'cancellationCharge':99999"))).isEqualByComparingTo("13440");
        assertThat(committed("02-11T00:00", held("'status':'booked'", "'cancellationCharge':4321.07")))
                .isEqualByComparingTo("9121.07");
        assertThat(committed("01-10T00:00", held("'status':'booked'", "'cancellationCharge':0")))
                .isZero();
    }

    @Test
    void thePublishedMinimumFollowsTheNotice() {
        Map.of("2026-12-07T00:00", "0", "2026-12-07T00:01", "3360", "01-18T00:01", "6720", "02-11T00:00", "4320")
                .forEach((now, least) -> {
                    Evaluation evaluation = evaluateAt(at(now), held("'status':'booked'"));
                    assertThat(CancellationRules.leastCharge(
                                            evaluation.inputs(),
                                            evaluation.schedule().supply().reservation("r"))
                                    .orElseThrow()
                                    .amount()
                                    .dollars())
                            .as(now)
                            .isEqualByComparingTo(least);
                });
    }

    @Test
    void theFixReleasesItOnlyWhenTheTermEnds() {
        Plan plan = held("'status':'booked'")
                .with(copy -> copy.workloads(plan(
                                reservations(reservation("r", HELD, 2, "02-01T00:00", "03-01T00:00")),
                                workloads(h100s("w", 16, 24, runs(run("r", "02-01T00:00")))))
                        .workloads()));
        Finding finding = evaluate(plan).findings().stream()
                .filter(each -> each.code() == FindingCode.HELD_AFTER_WORK)
                .findFirst()
                .orElseThrow();
        assertThat(finding.fix()
                        .edit()
                        .get()
                        .applyTo(plan)
                        .reservations()
                        .get(0)
                        .end())
                .isEqualTo(at("03-01T00:00"));
    }

    @Test
    void anInterruptibleReservationIsNoSurerThanSpot() {
        String lent = reservations(
                reservation("r", HELD, 2, "01-01T00:00", "04-01T00:00", "'status':'booked','interruptible':true"));
        Evaluation evaluation = evaluate(lent, workloads(serving("chat", 16, runs(run("r", "01-01T00:00")))));
        assertThat(codes(evaluation)).contains("serving-interruptible");
        assertThat(evaluation
                        .market()
                        .odds()
                        .chanceOf(evaluation.schedule().supply().reservation("r"))
                        .isSettled())
                .isFalse();
        assertThat(compare(lent, workloads(serving("chat", 16))).rows())
                .noneMatch(row -> row.idleIn() != null && row.isEligible());
        assertThat(read(new String(PlanWriter.bytesOf(evaluation.plan()), java.nio.charset.StandardCharsets.UTF_8)))
                .isEqualTo(evaluation.plan());
    }
}
