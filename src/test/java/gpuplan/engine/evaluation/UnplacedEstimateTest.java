package gpuplan.engine.evaluation;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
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
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.model.plan.Plan;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnplacedEstimateTest {
    /** 64 GPUs, usable for 167.5 hours. */
    private static final String WEEK = reservations(reservation(
            "r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-10','fee':60000"));

    /** These leave one price to buy at: $10 a node-hour. */
    private static final String CHEAP = "'prices':[{" + ON_DEMAND + ",'rate':10}]";

    private static final String OHIO = "'clouds':['aws'],'regions':['us-east-2']";

    private static String estimate(String... workloads) {
        return evaluate(WEEK, CHEAP, OHIO, workloads(workloads))
                .totals()
                .unplaced()
                .exact();
    }

    @Test
    void workThatFitsPaidTimeAddsNothing() {
        assertThat(estimate(h100s("a", 64, 160))).isEqualTo("$0.00");
        assertThat(estimate(h100s("a", 64, 80), h100s("b", 64, 80)))
                .as("one after the other")
                .isEqualTo("$0.00");
        assertThat(estimate(h100s("a", 32, 160), h100s("b", 32, 160)))
                .as("side by side")
                .isEqualTo("$0.00");
    }

    @Test
    void anIdleHourCountsOnceAndGoesToTheDearerWork() {
        assertThat(estimate(h100s("a", 64, 100), h100s("b", 64, 160)))
                .as("8 × 100 × 10")
                .isEqualTo("$8,000.00");
    }

    @Test
    void placedWorkKeepsItsHours() {
        assertThat(estimate(h100s("a", 64, 100, runs(run("r", "02-01T11:30"))), h100s("b", 64, 80)))
                .as("8 × 80 × 10")
                .isEqualTo("$6,400.00");
    }

    @Test
    void onlyWorkThatCheckpointsUsesAGapThatIsTooShort() {
        assertThat(estimate(h100s("a", 64, 200))).as("8 × 200 × 10").isEqualTo("$16,000.00");
        Evaluation split = evaluate(WEEK, CHEAP, OHIO, workloads(h100s("a", 64, 200, "'checkpoints':true")));
        assertThat(split.totals().unplaced().exact()).as("8 × 32.5 × 10").isEqualTo("$2,600.00");
        assertThat(split.basisOfEstimate(split.cheapestForWorkLeft().get("a")))
                .endsWith("for the 32.5 h that idle time leaves");
    }

    @Test
    void idleTimeOutsideTheWorksDatesOrInThePastIsNoUse() {
        assertThat(estimate(h100s("a", 64, 100, "'earliestStart':'2027-02-05'")))
                .isEqualTo("$8,000.00");
        assertThat(estimate(h100s("a", 64, 100, "'deadline':'2027-02-03'"))).isEqualTo("$8,000.00");
        assertThat(evaluateAt(at("02-05T00:00"), plan(WEEK, CHEAP, OHIO, workloads(h100s("a", 64, 100))))
                        .totals()
                        .unplaced()
                        .exact())
                .isEqualTo("$8,000.00");
    }

    @Test
    void aReservationThatTheWorkMayNotUseIsNoUse() {
        assertThat(evaluate(
                                WEEK,
                                "'prices':[{" + VIRGINIA + ",'rate':10}]",
                                workloads(h100s("a", 64, 100, "'regions':['us-east-1']")))
                        .totals()
                        .unplaced()
                        .exact())
                .isEqualTo("$8,000.00");
    }

    @Test
    void reservationsThatAreUsedUpDoNotHideTheRest() {
        String[] blocks = IntStream.range(0, 1100)
                .mapToObj(
                        n -> reservation("r" + n, BLOCK, 1, "02-01T11:30", "02-02T11:30", "'status':'booked','fee':1"))
                .toArray(String[]::new);
        String[] jobs =
                IntStream.range(0, 1101).mapToObj(n -> h100s("w" + n, 8, 20)).toArray(String[]::new);
        assertThat(evaluate(reservations(blocks), CHEAP, OHIO, workloads(jobs))
                        .totals()
                        .unplaced()
                        .exact())
                .as("one job is left over: 20 × 10")
                .isEqualTo("$200.00");
    }

    @Test
    void anEvaluationStopsWhenItsThreadIsInterrupted() {
        Plan plan = plan(workloads(h100s("a", 8, 10)));
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> evaluate(plan)).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }
}
