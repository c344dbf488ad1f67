package gpuplan.engine.advice;

import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Offer;
import gpuplan.model.plan.Plan;
import org.junit.jupiter.api.Test;

/** On AWS in Virginia, a node is $47.757 an hour in a block and $55.04 on demand. The quarter has 2,160 hours. */
class BaseLoadTest {
    private static final String DEV = "{'id':'job','kind':'development','accelerator':'H100','gpus':32";
    private static final String TO_MARCH = ",'deadline':'2027-03-31'}";

    private static Advice advise(String workload) {
        return AdvicePatternsTest.advise(false, "'clouds':['aws'],'regions':['us-east-1']", workloads(workload));
    }

    private static Offer best(Advice advice) {
        return advice.best().orElseThrow().offer();
    }

    @Test
    void aStandingAllocationIsHeldAndToldHowBusyItMustBe() {
        Advice advice = advise(DEV + TO_MARCH);
        assertThat(best(advice).option().id()).isEqualTo("aws-capacity-block");
        // 4 nodes × 91 days × 24 h × $47.757, against 4 × 2,160 h × $55.04.
        // A year's plan is 4 × 8,760 h × $34.6752, which is 8.6 months of the block.
        assertThat(String.join(" ", BaseLoad.adviceOn(advice)))
                .contains(
                        "32 GPUs in every hour",
                        "$417,205",
                        "$475,546 on demand",
                        "over 88% of the time",
                        "for 9 months or more",
                        "$1,215,019");
    }

    @Test
    void oneWithNoEndIsHeldUntilReleased() {
        assertThat(best(advise(DEV + "}")).purchaseModel().isHeldUntilReleased())
                .isTrue();
    }

    @Test
    void aStandingPoolReservesItsFloorAndTakesTheRestAsItComes() {
        Advice advice = advise(
                "{'id':'job','kind':'batch','accelerator':'H100','gpuHours':70000,'minGpus':16,'gpus':64,'standing':true"
                        + TO_MARCH);
        Offer best = best(advice);
        assertThat(best.parts())
                .extracting(part -> part.option().id())
                .containsExactly("aws-capacity-block", "aws-on-demand");
        // 16 × 2,160 h is the floor.
        assertThat(BaseLoad.adviceOn(advice).get(0)).contains("34,560 GPU-hours", "The other 35,440");

        Plan plan = advice.comparison().inputs().plan();
        Evaluation taken = evaluate(best.edit(plan).applyTo(plan));
        assertThat(errors(taken)).isEmpty();
        assertThat(taken.schedule().workload("job").hasWorkLeft()).isFalse();
        // 2 nodes × 2,184 h × $47.757 + 35,440 ÷ 8 node-hours × $55.04.
        assertThat(best.cost().exact()).isEqualTo("$452,429.78");
        assertThat(taken.ledger().wholeLifeOfThisPlan().known()).isEqualTo(best.cost());
    }

    @Test
    void developmentInBurstsOrWithNoFloorIsNone() {
        assertThat(BaseLoad.adviceOn(advise(DEV + ",'ramp':[{'from':'2027-02-15','gpus':0}]" + TO_MARCH)))
                .isEmpty();
        assertThat(BaseLoad.adviceOn(advise(h100s("job", 8, 40, "'kind':'development'"))))
                .isEmpty();
        assertThat(BaseLoad.adviceOn(advise(DEV + ",'earliestStart':'2027-03-25'" + TO_MARCH)))
                .isEmpty();
    }
}
