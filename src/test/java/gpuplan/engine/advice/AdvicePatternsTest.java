package gpuplan.engine.advice;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.compare;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.PurchaseModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a careful buyer would choose for each common kind of work. */
class AdvicePatternsTest {
    private static final String FIXED_DATE = "'earliestStart':'2027-02-01','deadline':'2027-02-28'";

    static Advice advise(boolean datesMaySlip, String... fields) {
        Comparison comparison = compare(fields);
        return Advice.of(comparison, WeightPreset.of(comparison, datesMaySlip).weights());
    }

    private static Advice advise(String workload) {
        return advise(false, workloads(workload));
    }

    private static Offer best(Advice advice) {
        return advice.best().orElseThrow().offer();
    }

    @ParameterizedTest
    @CsvSource({"64, 72, 2027-02-08", "256, 380, 2027-02-28", "128, 1200, 2027-03-31"})
    void aLargeRunOnAFixedDateGetsADatedReservation(int gpus, int hours, String deadline) {
        String job = h100s("job", gpus, hours, "'earliestStart':'2027-02-01','deadline':'" + deadline + "'");
        assertThat(best(advise(job)).option().id()).isEqualTo("gcp-calendar");
        assertThat(best(advise(false, "'clouds':['aws']", workloads(job)))
                        .option()
                        .id())
                .isEqualTo("aws-capacity-block");
    }

    @Test
    void theSameOnSageMakerGetsATrainingPlan() {
        Advice advice = advise(h100s("job", 256, 380, FIXED_DATE, "'platform':'sagemaker'"));
        assertThat(best(advice).option().id()).isEqualTo("sagemaker-training-plan");
        assertThat(advice.ruledOut())
                .filteredOn(row -> row.option().id().equals("aws-capacity-block"))
                .singleElement()
                .matches(row -> row.has(FindingCode.NOT_ALLOWED));
    }

    @Test
    void theSteerToReservedCapacityCanBeDeclined() {
        String job = workloads(h100s("job", 64, 120, "'earliestStart':'2027-02-01','deadline':'2027-02-10'"));
        assertThat(best(advise(false, job)).option().purchaseModel()).isEqualTo(PurchaseModel.DATED);
        assertThat(best(advise(true, job)).option().purchaseModel()).isEqualTo(PurchaseModel.QUEUED);
    }

    @ParameterizedTest
    @CsvSource({"vm, resize request", "kubernetes, Kueue", "vertex, Flex-start", "cloud-batch, Flex-start"})
    void aShortMultiNodeJobThatMayQueueGetsFlexStartAndWhatItsPlatformNeeds(String platform, String need) {
        Advice advice = advise(h100s("job", 32, 120, "'platform':'" + platform + "'"));
        assertThat(best(advice).option().id()).isEqualTo("gcp-flex-start");
        assertThat(new Wording(advice).why(advice.best().orElseThrow())).contains("all at once");
        assertThat(Cautions.about(advice.comparison(), best(advice)))
                .anyMatch(caution -> caution.startsWith("It needs") && caution.contains(need));
    }

    @ParameterizedTest
    @CsvSource({"training, vm", "batch, vm", "training, sagemaker"})
    void interruptibleWorkWithSlackGetsSpot(String kind, String platform) {
        Offer best = best(advise(h100s(
                "job",
                16,
                200,
                "'kind':'" + kind + "','platform':'" + platform + "','checkpoints':true,'assurance':'any'")));
        assertThat(best.option().purchaseModel()).isEqualTo(PurchaseModel.SPOT);
        assertThat(best.option().id().startsWith("sagemaker")).isEqualTo(platform.equals("sagemaker"));
    }

    @ParameterizedTest
    @CsvSource({"1, 6", "8, 40", "4, 150"})
    void experimentsGetOnDemand(int gpus, int hours) {
        assertThat(best(advise(h100s("job", gpus, hours, "'kind':'development'")))
                        .option()
                        .purchaseModel())
                .isEqualTo(PurchaseModel.ON_DEMAND);
    }

    @Test
    void steadyUseFromNowThatMustKeepItsCapacityGetsAHeldReservation() {
        assertThat(best(advise(
                                "{'id':'job','kind':'serving','accelerator':'H100','gpus':16,'earliestStart':'2026-12-25','assurance':'reserved'}"))
                        .option()
                        .purchaseModel())
                .isEqualTo(PurchaseModel.HELD);
    }

    @Test
    void aGuaranteedH100OnAzureIsExplainedWithTheWaysAround() {
        Advice advice = advise(h100s("job", 16, 100, FIXED_DATE, "'assurance':'reserved','clouds':['azure']"));
        assertThat(advice.ranking()).isEmpty();
        assertThat(Workarounds.of(advice))
                .singleElement()
                .asString()
                .contains("held reservations exclude", "ND", "NCads", "quote", "A100", "another cloud");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'kind':'serving','checkpoints':true", "'checkpoints':false"})
    void spotIsNeverAdvisedForServingOrWithoutCheckpoints(String fields) {
        assertThat(advise(h100s("job", 8, 100, fields, "'assurance':'any'")).ranking())
                .isNotEmpty()
                .noneMatch(line -> line.offer().option().purchaseModel().canBeReclaimed());
    }

    @Test
    void adviceOnAnEstimatedOrStalePriceSaysSo() {
        Advice advice = advise(h100s("job", 32, 120, "'regions':['europe-west4']"));
        assertThat(Cautions.about(advice.comparison(), best(advice)))
                .anyMatch(caution -> caution.contains("estimate"))
                .noneMatch(caution -> caution.contains("out of date"));
        Plan summer = plan(workloads(h100s("job", 32, 120, "'deadline':'2027-07-30'")));
        Comparison late = Comparison.of(
                new PlanningInputs(summer, CATALOG, at("06-01T00:00")),
                summer.workloads().get(0));
        assertThat(Cautions.about(late, late.rows().get(0))).anyMatch(caution -> caution.contains("out of date"));
    }
}
