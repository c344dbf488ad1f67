package gpuplan.exchange.imports;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.whatif.Diff;
import gpuplan.engine.whatif.Portable;
import gpuplan.engine.whatif.Versions;
import gpuplan.exchange.Preview;
import gpuplan.exchange.planfile.PlanWriter;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Moment;
import java.util.List;
import org.junit.jupiter.api.Test;

class CopyImportTest {
    private static final Plan APPROVED =
            Fixtures.plan(workloads(h100s("train", 8, 100, runs(Fixtures.run(ON_DEMAND, "02-01T00:00")))));
    private static final Situation HERE = new Situation(
            APPROVED.with(copy -> copy.baselines = List.of(Versions.freeze(Fixtures.evaluate(APPROVED), "Approved"))),
            CATALOG,
            NOW);

    @Test
    void aPortableCopyFollowsTheClockAndIsNoChangeSinceItsBaseline() {
        Plan sent = Portable.of(HERE);
        assertThat(sent.asOf()).isNull();
        assertThat(Diff.since(sent.baselines().get(0), HERE.with(sent)).changes())
                .isEmpty();
    }

    @Test
    void aPinnedCopyBringsItsPricesButNotItsDate() {
        Plan pinned = Portable.judgedAt(Portable.of(HERE), Moment.of(NOW));
        Preview preview = Import.ofText("copy", PlanWriter.write(pinned), HERE).preview(HERE);
        assertThat(preview.result().asOf()).isNull();
        assertThat(preview.note()).contains("pinned to 25 Dec 2026");
        assertThat(preview.read()).extracting(Preview.Entry::title).containsExactly("List prices");
        assertThat(Diff.since(preview.result().baselines().get(0), HERE.with(preview.result()))
                        .changes())
                .isEmpty();
    }
}
