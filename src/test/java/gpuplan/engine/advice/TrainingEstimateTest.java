package gpuplan.engine.advice;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import gpuplan.model.demand.Workload;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainingEstimateTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "Llama 2 7B, 7e9, 2e12, A100-80GB, 184320, 0.406",
        "Llama 2 70B, 70e9, 2e12, A100-80GB, 1720320, 0.435",
        "MPT-7B, 7e9, 1e12, A100-40GB, 100320, 0.373",
        "BLOOM, 176.2e9, 0.366e12, A100-80GB, 1082990, 0.318",
        "SmolLM3, 3e9, 11.2e12, H100, 221184, 0.256",
        "Olmo 3 7B, 7e9, 5.93e12, H100, 234000, 0.299",
        "Llama 3.1 8B, 8e9, 15e12, H100, 1460000, 0.139",
        "Llama 3.1 70B, 70e9, 15e12, H100, 7000000, 0.253",
        "Llama 3.1 405B, 405e9, 15.6e12, H100, 30840000, 0.345"
    })
    void aPublishedRunsUtilisationGivesItsHours(
            String run, BigDecimal parameters, BigDecimal tokens, String chip, double published, double utilisation) {
        TrainingEstimate estimate = TrainingEstimate.fromModel(
                        parameters,
                        tokens,
                        CATALOG.accelerator(chip).orElseThrow(),
                        TrainingEstimate.Utilisation.assumedFor(chip).around(utilisation))
                .orElseThrow();
        assertThat(estimate.likely()).as(run).isCloseTo(published, withinPercentage(1));
    }

    @Test
    void theSlowEndOfAMeasuredRunBecomesItsWorstCase() {
        Workload sized = TrainingEstimate.fromThroughput(new BigDecimal("36e9"), BigDecimal.valueOf(10_000))
                .applyTo(plan(workloads(h100s("job", 8, 1))).workloads().get(0));
        // 36e9 ÷ 10,000 ÷ 3,600 = 1,000 GPU-hours, and ÷ 0.85 = 1,176.5.
        assertThat(sized.hours()).isEqualByComparingTo("125");
        assertThat(sized.worstCaseHours()).isEqualByComparingTo("147.1");
    }
}
