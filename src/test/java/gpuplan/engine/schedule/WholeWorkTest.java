package gpuplan.engine.schedule;

import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.model.demand.Workload;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class WholeWorkTest {
    private static final String NIGHTS = "'repeats':{'rule':'FREQ=DAILY','at':'02:00'}";
    private static final String NIGHTLY = h100s("w", 8, 4, NIGHTS, runs(run(ON_DEMAND, "01-01T02:00")));

    /** The total is the same while the change is a draft, and in the reports once it is made. */
    private static void expect(int gpuHours, String now, String workload, UnaryOperator<Workload> change) {
        Schedule before = evaluateAt(at(now), plan(workloads(workload))).schedule();
        Workload changed = change.apply(before.workload("w").stated());
        Evaluation after =
                evaluateAt(at(now), Amendment.of(before, changed).edit().applyTo(before.plan()));

        assertThat(new WholeWork(before, changed).gpuHours()).isEqualByComparingTo(BigDecimal.valueOf(gpuHours));
        assertThat(WorkloadLine.of(after).get(0).gpuHours()).isEqualByComparingTo(BigDecimal.valueOf(gpuHours));
    }

    @Test
    void elapsedOccurrencesKeepTheirLengthAndSize() {
        expect(40 * 32 + 50 * 48, "02-10T00:00", NIGHTLY, job -> job.withHours(BigDecimal.valueOf(6)));
        expect(40 * 32 + 50 * 16, "02-10T00:00", NIGHTLY, job -> job.withGpus(4));
    }

    @Test
    void anOccurrenceUnderWayCountsOnceAndWhole() {
        expect(41 * 32 + 49 * 64, "02-10T03:00", NIGHTLY, job -> job.withGpus(16));
        expect(90 * 32, "01-01T02:05", NIGHTLY, job -> job);
    }

    @Test
    void missedOccurrencesAreLeftOut() {
        String stopped = h100s("w", 8, 4, NIGHTS, runs(run(ON_DEMAND, "01-01T02:00", "'occurrences':10")));

        expect((10 + 50) * 32, "02-10T00:00", stopped, job -> job);
    }

    @Test
    void aResizedServiceKeepsTheSizeThatItHad() {
        String runs = runs(run(ON_DEMAND, "01-01T00:00"));

        expect(16 * 960 + 32 * 1200, "02-10T00:00", serving("w", 16, runs), service -> service.withGpus(32));
        expect(
                16 * 960 + 8 * 40,
                "02-10T00:00",
                serving("w", 16, "'hours':1000", runs),
                service -> service.withGpus(8));
    }

    @Test
    void whatAJobHasDoneIsPartOfItsNewSize() {
        expect(
                16 * 100,
                "01-02T00:00",
                h100s("w", 8, 100, runs(run(ON_DEMAND, "01-01T00:00"))),
                job -> job.withGpus(16));
    }
}
