package gpuplan.ui.whatif.budget;

import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.workspace.TestWorkspace;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.ui.whatif.budget.BudgetsViewModel.Step;
import org.junit.jupiter.api.Test;

class BudgetsViewModelTest extends TestWorkspace {
    /** Two jobs of 100 node-hours at $10, which is below every list price. */
    private static final Evaluation PLAN = Fixtures.evaluate(
            "'budget':2500,'clouds':['aws'],'regions':['us-east-2'],'prices':[{" + ON_DEMAND + ",'rate':10}]",
            workloads(
                    h100s("train", 8, 100, runs(run(ON_DEMAND, "02-01T00:00"))),
                    h100s("pilot", 8, 100, "'priority':'could'", runs(run(ON_DEMAND, "03-01T00:00")))));

    @Test
    void itAnswersForTodaysBudgetAndThenForATypedCut() {
        BudgetsViewModel model =
                new BudgetsViewModel(workspace.create(PLAN.plan()).slowBackground(), () -> {});

        model.show(PLAN);

        assertThat(model.answer()).isEqualTo("Today's budget of $2,500 pays for all the work, with $500 to spare.");
        assertThat(model.steps()).extracting(Step::tag).containsExactly("Everything", "", "", "", "", "", "Floor");

        assertThat(model.ask("-40%")).isEmpty();
        assertThat(model.ask("less")).isPresent();

        assertThat(model.answer())
                .isEqualTo("$1,500, 40% below today's $2,500, spends $1,000 on 800 of 1,600 GPU-hours.");
        assertThat(model.explanation()).isEqualTo("Leaves out pilot (could).");
        assertThat(model.steps()).filteredOn(Step::asked).extracting(Step::tag).containsExactly("Yours");
        assertThat(model.isBusy()).isFalse();
    }
}
