package gpuplan.ui.commitments;

import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.app.offers.HowMuchToCommit;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.schedule.PlanningInputs;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class HowMuchViewModelTest {
    private final PlanningInputs inputs = evaluate(workloads(serving("api", 8, runs(run(VIRGINIA, "01-01T00:00")))))
            .inputs();
    private final HowMuchViewModel model = new HowMuchViewModel();

    private CommitCurve candidate(int index) {
        return HowMuchToCommit.USUAL.answer(inputs).candidates().get(index);
    }

    @Test
    void theVerdictFollowsTheChosenSize() {
        model.show(candidate(0));
        // 8,760 h × (55.04 − 34.6752).
        assertThat(model.verdict()).isEqualTo("Saves $178,396");
        model.chooseNear(100.004);
        // 8,760 h × (100 − 55.04).
        assertThat(model.verdict()).isEqualTo("Loses $393,850");
        assertThat(model.addition(inputs.plan())
                        .orElseThrow()
                        .edit()
                        .applyTo(inputs.plan())
                        .commitments()
                        .get(0)
                        .hourly())
                .isEqualByComparingTo("100");
        model.choose(BigDecimal.ZERO);
        assertThat(model.verdict()).isEqualTo("Commit nothing");
        assertThat(model.addition(inputs.plan())).isEmpty();
    }

    @Test
    void aChosenSizeOutlastsARecomputationButNotAnotherCommitment() {
        model.show(candidate(0));
        model.choose(BigDecimal.TEN);
        assertThat(model.show(candidate(0))).isFalse();
        assertThat(model.hasOwnSize()).isTrue();
        assertThat(model.show(candidate(1))).isTrue();
        assertThat(model.hasOwnSize()).isFalse();
    }
}
