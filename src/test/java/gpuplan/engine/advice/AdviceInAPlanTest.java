package gpuplan.engine.advice;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.compare;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.compare.Breakdown;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Advice that must take the rest of the plan into account. */
class AdviceInAPlanTest {
    private static final String BOOKED = reservations(reservation(
            "block", BLOCK, 2, "03-20T11:30", "03-27T11:30", "'name':'March block','status':'booked','fee':9000"));

    private static Advice advise(String... fields) {
        return AdvicePatternsTest.advise(false, fields);
    }

    private static List<String> cautions(Advice advice, String option) {
        return Cautions.about(
                advice.comparison(),
                advice.ranking().stream()
                        .filter(line -> line.optionKey().equals(option))
                        .findFirst()
                        .orElseThrow()
                        .offer());
    }

    @ParameterizedTest
    @ValueSource(strings = {"training", "batch", "development"})
    void bookedIdleTimeLeadsHoweverLateItIs(String kind) {
        Advice advice =
                advise(BOOKED, workloads(h100s("job", 8, 160, "'kind':'" + kind + "','deadline':'2027-03-27'")));
        assertThat(advice.best().orElseThrow().optionKey()).isEqualTo("idle block");
        assertThat(new Wording(advice).why(advice.ranking().get(1))).doesNotContain("It is the cheapest");
    }

    @Test
    void aPlacedWorkloadIsToldToStayAndWarnedOffLeaving() {
        Advice advice = advise(BOOKED, workloads(h100s("job", 16, 100, runs(run("block", "03-20T11:30")))));
        assertThat(new Wording(advice).why(advice.best().orElseThrow())).startsWith("Keep it in March block");
        assertThat(cautions(advice, "aws-on-demand")).anyMatch(caution -> caution.startsWith("It leaves March block"));
    }

    @Test
    void idleTimeInADraftThatIsUnpricedOrTooLateIsRuledOut() {
        Comparison comparison = compare(
                reservations(
                        reservation(
                                "unpriced",
                                "'option':'azure-capacity-block','machine':'Standard_ND96isr_H100_v5','region':'eastus'",
                                1,
                                "02-01T12:00",
                                "02-08T11:30"),
                        reservation("late", BLOCK, 1, "2026-12-20T11:30", "01-17T11:30")),
                workloads(h100s("job", 8, 10)));
        assertThat(comparison.rows())
                .filteredOn(row -> row.idleIn() != null)
                .extracting(row ->
                        row.idleIn().id() + " " + row.objections().get(0).code().id() + " " + row.cost())
                .containsExactly("late too-late-to-book " + Money.ZERO, "unpriced no-price null");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatHasRunStaysAndOnlyTheRestIsCompared(boolean checkpoints) {
        Plan plan = plan(
                workloads(h100s("job", 8, 100, "'checkpoints':" + checkpoints, runs(run(ON_DEMAND, "01-04T00:00")))));
        Instant now = at("01-05T16:00");
        Comparison comparison = Comparison.of(
                new PlanningInputs(plan, CATALOG, now), plan.workloads().get(0));
        Offer flex = comparison.rows().stream()
                .filter(row -> row.offering().equals(new Offering("gcp-flex-start", "a3-highgpu-8g", "us-central1")))
                .findFirst()
                .orElseThrow();
        assertThat(flex.cost().exact()).as("60 h × 38.32").isEqualTo("$2,299.20");
        assertThat(flex.has(FindingCode.NEEDS_CHECKPOINTS)).isEqualTo(!checkpoints);
        assertThat(evaluateAt(now, comparison.take(flex).applyTo(plan))
                        .ledger()
                        .wholeLife()
                        .exact())
                .as("and 40 h × 55.04")
                .isEqualTo("$4,500.80");
    }

    @Test
    void waitingForAnotherWorkloadUsesUpSlack() {
        Comparison comparison = compare(workloads(
                h100s("first", 8, 1900, runs(run(ON_DEMAND, "01-01T00:00"))),
                h100s("job", 64, 120, "'after':['first']")));
        assertThat(WeightPreset.of(comparison, false)).isEqualTo(WeightPreset.FIXED_DATE);
    }

    @Test
    void anUnplacedPredecessorAndTheWorstCaseAreCautions() {
        Advice advice = advise(
                workloads(h100s("first", 8, 10), h100s("job", 8, 150, "'after':['first'],'worstCaseHours':200")));
        assertThat(cautions(advice, "gcp-flex-start"))
                .anyMatch(caution -> caution.startsWith("It follows first"))
                .as("50 h × 38.32")
                .contains(
                        "At its worst case of 200 h it costs $1,916 more and passes the 7 days after which a run is stopped.");
        assertThat(cautions(advice, "aws-capacity-block"))
                .as("200 h against 167.5")
                .contains("At its worst case of 200 h it outlasts the reservation by 32.5 h.");
    }

    @Test
    void aJobThatCannotFinishIsToldWhatWould() {
        Advice advice =
                advise(workloads(h100s("job", 16, 480, "'earliestStart':'2027-02-01','deadline':'2027-02-10'")));
        assertThat(Workarounds.of(advice))
                .singleElement()
                .asString()
                .contains("deadline of 20 Feb", "needs 32 H100 GPUs");
    }

    @Test
    void reservationsSideBySideAreOneLineOfArithmetic() {
        Offer wide = compare(workloads(h100s("job", 1280, 500, "'earliestStart':'2027-02-01'"))).rows().stream()
                .filter(row -> row.offering().equals(new Offering("gcp-calendar", "a3-highgpu-8g", "us-central1")))
                .findFirst()
                .orElseThrow();
        assertThat(Breakdown.of(wide))
                .extracting(line -> line.formula().text())
                .containsExactly("160 nodes × 500 h × $41.60");
    }
}
