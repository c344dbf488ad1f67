package gpuplan.ui.offers;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WorkloadDraftViewModelTest {
    private Plan plan = plan(workloads(
            h100s("placed", 8, 10, "'name':'Twin'", runs(run(ON_DEMAND, "02-01T00:00"))),
            h100s("waiting", 16, 20, "'name':'Twin'")));
    private final WorkloadDraftViewModel.Gpus draft =
            new WorkloadDraftViewModel.Gpus(this::inputs, Optional.empty(), () -> {});

    private PlanningInputs inputs() {
        return new PlanningInputs(plan, CATALOG, NOW);
    }

    private boolean put(Item item) {
        plan = new PutItem(item).applyTo(plan);
        return true;
    }

    private void widenTo(int gpus) {
        draft.change(draft.workload().with(copy -> copy.gpus(gpus)));
    }

    @Test
    void itStartsAsTheFirstWorkloadWithoutRunsAndTellsNamesakesApart() {
        assertThat(draft.chosen().id()).isEqualTo("waiting");
        assertThat(draft.choices())
                .extracting(WorkloadDraftViewModel.Choice::label)
                .containsExactly("New demand", "Twin (placed)", "Twin (waiting)");
    }

    @Test
    void changesOutlastAPlacementButNotAnEditInThePlan() {
        Workload waiting = draft.workload();
        widenTo(32);
        put(waiting.withRuns(plan.workloads().get(0).runs()));
        draft.follow();
        assertThat(draft.workload().gpus()).isEqualTo(32);
        assertThat(draft.workload().runs()).hasSize(1);
        put(waiting.with(copy -> copy.gpus(24)));
        draft.follow();
        assertThat(draft.workload().gpus()).isEqualTo(24);
        assertThat(draft.isChanged()).isFalse();
    }

    @Test
    void aSelectionElsewhereNeverDropsChanges() {
        widenTo(32);
        draft.suggest("placed");
        assertThat(draft.chosen().id()).isEqualTo("waiting");
        draft.revert();
        draft.suggest("placed");
        assertThat(draft.chosen().id()).isEqualTo("placed");
    }

    @Test
    void aNewDemandIsStillTheSameWorkloadAfterUndoAndRedo() {
        Plan without = plan;
        draft.choose("");
        draft.add(this::put);
        Plan with = plan;
        assertThat(draft.chosen().id()).isEqualTo("new-workload");
        plan = without;
        draft.follow();
        assertThat(draft.isNew()).isTrue();
        plan = with;
        draft.follow();
        assertThat(draft.chosen().id()).isEqualTo("new-workload");
    }

    @Test
    void aRefusedAdditionKeepsTheChanges() {
        widenTo(32);
        draft.add(workload -> false);
        assertThat(draft.workload().gpus()).isEqualTo(32);
    }

    @Test
    void newTokensTakeTheirIdFromTheirName() {
        WorkloadDraftViewModel.Tokens tokens = new WorkloadDraftViewModel.Tokens(this::inputs, () -> {});
        tokens.change(tokens.workload().with(copy -> copy.name("Support chat")));
        tokens.add(this::put);
        assertThat(plan.tokenWorkloads()).extracting(TokenWorkload::id).containsExactly("support-chat");
        assertThat(tokens.isNew()).isFalse();
    }
}
