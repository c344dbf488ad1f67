package gpuplan.app.imports;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.versions.Diff;
import gpuplan.engine.versions.PortablePlan;
import gpuplan.engine.versions.Versions;
import gpuplan.formats.Preview;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Moment;
import java.util.List;
import org.junit.jupiter.api.Test;

class CopyImportTest {
    private static final Plan APPROVED =
            Fixtures.plan(workloads(h100s("train", 8, 100, runs(Fixtures.run(ON_DEMAND, "02-01T00:00")))));
    private static final PlanningInputs HERE = new PlanningInputs(
            APPROVED.with(copy -> copy.baselines(List.of(Versions.freeze(Fixtures.evaluate(APPROVED), "Approved")))),
            CATALOG,
            NOW);

    @Test
    void aPortableCopyFollowsTheClockAndIsNoChangeSinceItsBaseline() {
        Plan sent = PortablePlan.of(HERE);
        assertThat(sent.asOf()).isNull();
        assertThat(Diff.since(sent.baselines().get(0), HERE.with(sent)).changes())
                .isEmpty();
    }

    @Test
    void aPinnedCopyBringsItsPricesButNotItsDate() {
        Plan pinned = PortablePlan.judgedAt(PortablePlan.of(HERE), Moment.of(NOW));
        Preview preview = Import.ofText("copy", Fixtures.fileOf(pinned), HERE).preview(HERE);
        assertThat(preview.result().asOf()).isNull();
        assertThat(preview.note()).contains("pinned to 25 Dec 2026");
        assertThat(preview.read()).extracting(Preview.Entry::title).containsExactly("List prices");
        assertThat(Diff.since(preview.result().baselines().get(0), HERE.with(preview.result()))
                        .changes())
                .isEmpty();
    }
}
