package gpuplan.engine.commitments;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.compare;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.supply.Commitment;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The quarter has 2,160 of the year's 8,760 hours, and a node costs $55.04 an hour on demand. */
class LastingKindsTest {

    /** 2 nodes for 1,080 h, 4 for 672 h and 8 for 408 h: 8,112 node-hours in the quarter. */
    private static final String RAMP = "'ramp':[{'from':'2027-02-15','gpus':32},{'from':'2027-03-15','gpus':64}]";

    private static final String NIGHTLY = "'repeats':{'rule':'FREQ=DAILY','at':'02:00'}";
    private static final String FROM_THE_START = runs(run(VIRGINIA, "01-01T00:00"));

    private static CommitCurve curve(String... fields) {
        Commitment anywhere = Commitment.builder("new", "aws-compute-savings-plan", 1, at("01-01T00:00"))
                .hourly(BigDecimal.ONE)
                .build();
        return new CommitmentCandidates(new PlanningInputs(plan(fields), CATALOG, NOW), Repetition.USUAL)
                .curve(anywhere);
    }

    private static String allOnDemand(CommitCurve curve) {
        return curve.at(BigDecimal.ZERO).cost().exact();
    }

    @Test
    void aRampGoesOnAtItsLastSize() {
        CommitCurve curve = curve(workloads(serving("chat", 16, RAMP, FROM_THE_START)));
        assertThat(allOnDemand(curve)).as("(8,112 + 8 × 6,600) × 55.04").isEqualTo("$3,352,596.48");
        assertThat(curve.assumption()).contains("A ramp goes on at its last size: chat at 64 GPUs.");
    }

    @Test
    void aReservedBaseAndItsOverflowEachGoOnAsTheyEnd() {
        String held = HELD.replace("us-east-2", "us-east-1");
        CommitCurve curve = curve(
                reservations(reservation("r", held, 4, "01-01T00:00", "04-01T00:00", "'status':'booked'")),
                workloads(serving(
                        "chat",
                        16,
                        RAMP,
                        runs(run("'reservation':'r'", "01-01T00:00", "'gpus':32"), run(VIRGINIA, "01-01T00:00")))));
        assertThat(allOnDemand(curve))
                .as("(4 × 8,760 + 4 × (408 + 6,600)) × 55.04")
                .isEqualTo("$3,471,482.88");
    }

    @Test
    void growthThatHasNoGpusIsLeftOutAndNamed() {
        CommitCurve curve =
                curve(workloads(serving("chat", 16, RAMP, runs(run(VIRGINIA, "01-01T00:00", "'gpus':16")))));
        assertThat(allOnDemand(curve)).as("2 × 8,760 × 55.04").isEqualTo("$964,300.80");
        assertThat(curve.assumption()).endsWith("The part of chat that has no GPUs yet is left out.");
    }

    @Test
    void aSeriesCountsItsOccurrencesAndRepeatsOnlyIfItIsSaidToGoOn() {
        String placed = runs(run(VIRGINIA, "01-01T02:00"));
        assertThat(allOnDemand(curve(workloads(h100s("evals", 8, 4, NIGHTLY, placed)))))
                .as("90 × 4 × 55.04")
                .isEqualTo("$19,814.40");
        CommitCurve lasting = curve(workloads(h100s("tests", 8, 4, NIGHTLY, "'kind':'development'", placed)));
        assertThat(allOnDemand(lasting)).as("365 × 4 × 55.04").isEqualTo("$80,358.40");
        assertThat(lasting.worthwhile()).isEmpty();
    }

    @Test
    void compareCarriesARampOnAtItsLastSize() {
        Comparison comparison =
                compare("'regions':['us-east-1']", workloads(serving("chat", 16, RAMP, "'lastsMonths':12")));
        List<Offer> rows = comparison.rows().stream()
                .filter(row -> row.offering().equals(new Offering("aws-on-demand", "p5.48xlarge", "us-east-1")))
                .toList();
        Offer onDemand = rows.stream()
                .filter(row -> row.commitment() == null)
                .findFirst()
                .orElseThrow();
        assertThat(onDemand.expected().total().exact()).isEqualTo("$3,352,596.48");
        assertThat(onDemand.perGpuHour().orElseThrow().exact()).isEqualTo("$6.88");
        assertThat(rows.get(0).commitment().nodes()).isEqualTo(8);
    }
}
