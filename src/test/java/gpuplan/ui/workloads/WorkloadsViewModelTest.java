package gpuplan.ui.workloads;

import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.demand.Workload;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkloadsViewModelTest {
    private final Evaluation evaluation = evaluate(
            "'clouds':['aws'],'regions':['us-east-2']",
            workloads(
                    h100s("placed", 8, 100, runs(run(ON_DEMAND, "02-01T00:00")), fallbacks(VIRGINIA)),
                    h100s("late", 8, 100, "'deadline':'2027-02-02'", runs(run(ON_DEMAND, "02-01T00:00"))),
                    h100s("part", 8, 100, "'checkpoints':true", runs(run(ON_DEMAND, "02-01T00:00", "'hours':40"))),
                    h100s("waiting", 8, 100)));
    private final List<Workload> all = evaluation.plan().workloads();
    private final WorkloadsViewModel model = new WorkloadsViewModel(() -> evaluation);

    @Test
    void theStatusNamesWorkLeftBeforeTheWorstFinding() {
        assertThat(all.subList(1, 4)).map(model::status).containsExactly("Placed, error", "Partly placed", "Unplaced");
    }

    @Test
    void onlyAWorkloadWithNoRunsHasAnEstimate() {
        // 100 h and 40 h at $55.04.
        assertThat(all.subList(1, 3)).map(model::costText).containsExactly("$5,504", "$2,202 + ?");
        assertThat(model.costText(all.get(3))).startsWith("about $");
        assertThat(model.dollars(all.get(0)).orElseThrow()).isEqualByComparingTo("5504");
    }

    @Test
    void theTotalsAreThoseOfTheRowsShown() {
        assertThat(model.totals(all.subList(0, 2)))
                .isEqualTo("2 workloads · GPU-hours: 1,600 H100 · Cost, without idle time: $11,008");
    }

    @Test
    void unplacedListsEveryWorkloadWithWorkLeft() {
        assertThat(all).allMatch(model::lists);
        model.show(WorkloadsViewModel.Show.UNPLACED);
        assertThat(all).filteredOn(model::lists).map(Workload::id).containsExactly("part", "waiting");
    }

    @Test
    void runsAndFallbacksAreNamedByTheirOfferings() {
        assertThat(model.runsOn(all.get(0))).isEqualTo("AWS On demand, p5.48xlarge, us-east-2");
        assertThat(model.fallbacks(all.get(0))).isEqualTo("AWS On demand, p5.48xlarge, us-east-1");
    }

    @Test
    void workInAnOverfullReservationIsShortOfGpus() {
        Evaluation overfull = evaluate(
                reservations(reservation("r", HELD, 1, "02-01T00:00", "02-11T00:00")),
                workloads(
                        h100s("wide", 16, 24, runs(run("r", "02-01T00:00"))),
                        h100s("later", 8, 24, runs(run("r", "02-05T00:00")))));
        WorkloadsViewModel table = new WorkloadsViewModel(() -> overfull);
        table.show(WorkloadsViewModel.Show.UNPLACED);

        assertThat(overfull.plan().workloads())
                .filteredOn(table::lists)
                .map(table::status)
                .containsExactly("Short of GPUs");
    }
}
