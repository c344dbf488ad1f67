package gpuplan.engine.checks;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.advice.Cautions;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.plan.Plan;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocationChecksTest {
    private static final String ON_AWS_THEN_GCP =
            runs(run(ON_DEMAND, "02-01T00:00", "'hours':10"), run(FLEX, "02-02T00:00"));

    @ParameterizedTest
    @CsvSource({
        "training, us-east-2a, us-east-2c, split-location",
        "fine-tuning, us-east-2a, us-east-2c, split-location",
        "batch, us-east-2a, us-east-2c, split-network",
        "training, us-east-2a, '', split-network",
        "training, us-east-2a, us-east-2a, ''"
    })
    void runsSideBySideNeedOneZone(String kind, String zone, String otherZone, String code) {
        Evaluation evaluation = evaluate(
                reservations(
                        reservation("a", BLOCK, 1, "02-01T11:30", "02-02T11:30", "'zone':'" + zone + "'"),
                        reservation("b", BLOCK, 1, "02-01T11:30", "02-02T11:30", "'zone':'" + otherZone + "'")),
                workloads(h100s(
                        "w",
                        16,
                        23,
                        "'kind':'" + kind + "'",
                        runs(run("a", "02-01T11:30", "'gpus':8"), run("b", "02-01T11:30", "'gpus':8")))));

        assertThat(codes(evaluation).stream()
                        .filter(found -> found.startsWith("split-"))
                        .collect(Collectors.joining()))
                .isEqualTo(code);
    }

    @Test
    void trainingCannotSpanClouds() {
        assertThat(Fixtures.errors(evaluate(workloads(h100s(
                        "w",
                        16,
                        10,
                        runs(run(ON_DEMAND, "02-01T00:00", "'gpus':8"), run(FLEX, "02-01T00:00", "'gpus':8")))))))
                .containsExactly("split-location w");
    }

    @Test
    void aCheckpointThatMovesBetweenCloudsIsChargedByTheOneThatItLeaves() {
        Evaluation evaluation =
                evaluate(workloads(h100s("w", 8, 20, "'checkpoints':true,'checkpointGb':1000", ON_AWS_THEN_GCP)));

        assertThat(codes(evaluation)).contains("checkpoint-move");
        // 10 h × 55.04 + 10 h × 38.32 + 1,000 GB × 0.09.
        assertThat(evaluation.totals().expensed().exact()).isEqualTo("$1,023.60");
    }

    @Test
    void withoutItsSizeTheCautionAsksForIt() {
        Evaluation evaluation = evaluate(workloads(h100s("w", 8, 20, "'checkpoints':true", ON_AWS_THEN_GCP)));

        assertThat(evaluation.findings())
                .anyMatch(finding ->
                        finding.message().contains("leave that copy out until you give its Checkpoint size"));
        assertThat(evaluation.totals().expensed().exact()).isEqualTo("$933.60");
    }

    @Test
    void anOfferToResumeOnAnotherCloudIncludesTheMove() {
        Plan plan = plan(workloads(
                h100s("w", 8, 20, "'checkpoints':true,'checkpointGb':1000", runs(run(ON_DEMAND, "02-01T00:00")))));
        Comparison comparison = Comparison.of(
                new PlanningInputs(plan, Fixtures.CATALOG, at("02-01T10:00")),
                plan.workloads().get(0));
        Offer flex = comparison.rows().stream()
                .filter(row -> row.offering().equals(new Offering("gcp-flex-start", "a3-highgpu-8g", "us-central1")))
                .findFirst()
                .orElseThrow();

        assertThat(flex.cost().exact()).as("10 h × 38.32 + 1,000 GB × 0.09").isEqualTo("$473.20");
        assertThat(Cautions.about(comparison, flex))
                .anyMatch(caution -> caution.contains("checkpoint must be copied from AWS"));
    }
}
