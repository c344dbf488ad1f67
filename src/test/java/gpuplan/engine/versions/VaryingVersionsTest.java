package gpuplan.engine.versions;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.SPOT;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.engine.evaluation.Evaluation;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Changes to pools, recurring jobs and ramps: how they read, and what going back keeps. */
class VaryingVersionsTest {
    private static final String POOL = "{'id':'w','kind':'batch','accelerator':'H100','gpus':64,%s}";

    private static String series(String rule, String... runs) {
        return h100s("w", 8, 4, "'kind':'batch','repeats':{'rule':'" + rule + "','at':'02:00'}", runs(runs));
    }

    private static String ramp(String steps) {
        return serving("w", 16, "'ramp':[" + steps + "]", runs(run(ON_DEMAND, "01-01T00:00")));
    }

    private static String details(String older, String newer) {
        return Diff.between(evaluate(older).inputs(), evaluate(newer).inputs())
                .changes()
                .get(0)
                .details();
    }

    private static String change(String older, String newer) {
        return details(workloads(older), workloads(newer));
    }

    @Test
    void changesReadWithoutRulesOrFieldNames() {
        assertThat(change(series("FREQ=DAILY"), series("FREQ=WEEKLY;BYDAY=MO")))
                .isEqualTo("Repeats every night from 02:00 → every Monday from 02:00");
        assertThat(change(h100s("w", 8, 4, "'kind':'batch'"), series("FREQ=DAILY")))
                .isEqualTo("Repeats never → every night from 02:00");
        assertThat(change(
                        series("FREQ=DAILY", run(SPOT, "01-01T02:00")),
                        series("FREQ=DAILY", run(SPOT, "01-01T02:00", "'occurrences':31"))))
                .isEqualTo("Run occurrences all → 31");
        assertThat(change(
                        POOL.formatted("'gpuHours':6000"),
                        POOL.formatted("'gpuHours':40000,'minGpus':16,'standing':true")))
                .isEqualTo("GPU-hours 6,000 → 40,000; fewest GPUs none → 16; standing no → yes");
        assertThat(change(ramp(""), ramp("{'from':'2027-02-15','gpus':32}")))
                .isEqualTo("Ramp none → 32 GPUs from 15 Feb 2027");
        assertThat(details(workloads(), workloads(POOL.formatted("'gpuHours':40000,'minGpus':16"))))
                .isEqualTo("Added: 40,000 GPU-hours on 16 to 64 × H100");
        assertThat(details("'regionCost':400", "'regionCost':900"))
                .isEqualTo("Cost of each further region $400.00 → $900.00");
    }

    private static Evaluation restored(String present, String older) {
        Instant now = at("02-20T12:00");
        return evaluateAt(
                now, Versions.restored(evaluateAt(now, plan(workloads(present))).inputs(), plan(workloads(older))));
    }

    @Test
    void goingBackRestoresAStepThatIsAheadButNotOneThatHasPassed() {
        String ahead = ramp("{'from':'2027-03-15','gpus':32}");
        String passed = ramp("{'from':'2027-02-15','gpus':32}");

        assertThat(restored(ramp(""), ahead).plan().workloads())
                .isEqualTo(plan(workloads(ahead)).workloads());
        assertThat(restored(passed, ahead).plan().workloads())
                .isEqualTo(plan(workloads(passed)).workloads());
    }

    @Test
    void goingBackLeavesTheNightsThatHaveRunWhereTheyRan() {
        String daily = series("FREQ=DAILY", run(ON_DEMAND, "01-01T02:00"));

        assertThat(restored(daily, series("FREQ=DAILY", run(AZURE, "01-01T02:00")))
                        .schedule()
                        .runs())
                .extracting(
                        run -> run.offering().option(), run -> run.stretches().size())
                .containsExactly(tuple("aws-on-demand", 51), tuple("azure-on-demand", 39));
        assertThat(restored(daily, series("FREQ=WEEKLY", run(ON_DEMAND, "01-01T02:00")))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$19,814.40");
    }
}
