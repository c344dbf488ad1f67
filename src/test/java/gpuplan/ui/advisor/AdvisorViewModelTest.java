package gpuplan.ui.advisor;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.advice.Advice;
import gpuplan.engine.advice.Criterion;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.rules.Assurance;
import gpuplan.ui.advisor.AdvisorViewModel.AdvisorStep;
import gpuplan.ui.advisor.AdvisorViewModel.DailyPattern;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AdvisorViewModelTest {
    private final PlanningInputs inputs = new PlanningInputs(plan(), CATALOG, NOW);
    private final AdvisorViewModel model = new AdvisorViewModel(() -> inputs, Optional.empty(), () -> {});

    private void choose(WorkKind kind) {
        model.chooseKind(Optional.of(kind));
    }

    @Test
    void theStepsFollowTheKindOfWork() {
        assertThat(model.steps()).contains(AdvisorStep.INTERRUPTIONS).doesNotContain(AdvisorStep.PATTERN);
        model.require(Assurance.ANY);
        assertThat(model.gpus.workload().checkpoints()).isTrue();
        model.goTo(AdvisorStep.INTERRUPTIONS);
        choose(WorkKind.SERVING);
        assertThat(model.steps()).contains(AdvisorStep.PATTERN).doesNotContain(AdvisorStep.INTERRUPTIONS);
        assertThat(model.current()).isEqualTo(AdvisorStep.WORKLOAD);
        assertThat(model.gpus.workload().assurance()).isEqualTo(Assurance.UNINTERRUPTED);
        model.chooseKind(Optional.empty());
        assertThat(model.steps()).containsExactly(AdvisorStep.WORKLOAD, AdvisorStep.TOKENS, AdvisorStep.ADVICE);
    }

    @Test
    void developmentIsAskedWhetherItStands() {
        model.gpus.change(model.gpus.workload().with(copy -> copy.gpus(32).hours(BigDecimal.valueOf(37))));
        choose(WorkKind.DEVELOPMENT);
        assertThat(model.summary(AdvisorStep.PATTERN)).isEqualTo("Comes and goes");
        model.chooseUse(AdvisorViewModel.Use.ALL_THE_TIME);
        assertThat(model.summary(AdvisorStep.PATTERN)).isEqualTo("Base load");
        assertThat(model.steps()).doesNotContain(AdvisorStep.INTERRUPTIONS);
        model.chooseUse(AdvisorViewModel.Use.FLOOR_AND_MORE);
        assertThat(model.summary(AdvisorStep.PATTERN)).isEqualTo("Floor of 16");
        // 24 GPUs on average, for 90 days.
        assertThat(model.summary(AdvisorStep.SIZE)).isEqualTo("51,840 H100-hours");
        model.chooseUse(AdvisorViewModel.Use.IN_BURSTS);
        assertThat(model.summary(AdvisorStep.SIZE)).isEqualTo("32 × H100 for 37 h");
    }

    @Test
    void hoursComeBackAfterAnEstimateAndAfterServing() {
        model.gpus.change(model.gpus.workload().with(copy -> copy.gpus(64).hours(BigDecimal.valueOf(37))));
        model.sizeBy(SizeInputs.Method.MODEL);
        model.resize(
                model.gpus.workload(),
                new SizeInputs(SizeInputs.Method.MODEL, new BigDecimal("7e9"), new BigDecimal("2e11"), null, null));
        // 6 × 7e9 × 2e11 ÷ (989e12 × 0.3 × 3,600) = 7,864 GPU-hours.
        assertThat(model.summary(AdvisorStep.SIZE)).isEqualTo("64 × H100 for about 122.9 h");
        model.sizeBy(SizeInputs.Method.HOURS);
        choose(WorkKind.SERVING);
        assertThat(model.summary(AdvisorStep.SIZE)).isEqualTo("64 × H100");
        choose(WorkKind.BATCH);
        assertThat(model.summary(AdvisorStep.SIZE)).isEqualTo("64 × H100 for 37 h");
    }

    @Test
    void aSharedEndpointIsForgottenOnceItsSizeIsOverridden() {
        choose(WorkKind.SERVING);
        model.choosePattern(DailyPattern.MANY_MODELS);
        // 40 models, 5 to a GPU.
        assertThat(model.summary(AdvisorStep.PATTERN)).isEqualTo("Floor of 8");
        assertThat(model.pattern()).isEqualTo(DailyPattern.MANY_MODELS);
        model.gpus.change(model.gpus.workload().with(copy -> copy.gpus(32)));
        assertThat(model.pattern()).isEqualTo(DailyPattern.PEAKED);
    }

    @Test
    void aSliderThatGoesToTheEndAndBackKeepsTheOtherWeights() {
        RecommendationViewModel matrix = new RecommendationViewModel();
        matrix.show(model.gpus.comparing().get(), false);
        Map<Criterion, Integer> preset = matrix.weights().percents();
        matrix.slide(Criterion.COST, 100);
        matrix.slide(Criterion.COST, preset.get(Criterion.COST));
        assertThat(matrix.weights().percents()).isEqualTo(preset);
    }

    @Test
    void aPickedOptionGivesWayToTheBestOnceAWeightMoves() {
        RecommendationViewModel matrix = new RecommendationViewModel();
        matrix.show(model.gpus.comparing().get(), false);
        Advice advice = matrix.scoring().orElseThrow().get().advice();
        matrix.pick("aws-on-demand");
        assertThat(matrix.chosenIn(advice).orElseThrow().optionKey()).isEqualTo("aws-on-demand");
        matrix.slide(Criterion.COST, 60);
        assertThat(matrix.chosenIn(advice)).isEqualTo(advice.best());
    }
}
