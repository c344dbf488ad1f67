package gpuplan.engine.advice;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.compare;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.TokenOffer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a careful buyer would choose for work that goes on, and for Bedrock. */
class LongTermPatternsTest {
    private static final String A_YEAR = "'lastsMonths':12";
    private static final String SAGEMAKER = "'platform':'sagemaker'";
    private static final String AWS = "'clouds':['aws']";

    private static String rate(String option, String dollars) {
        return "'prices':[{'option':'" + option + "','machine':'p5.48xlarge','region':'us-east-1','years':1,'rate':"
                + dollars + "}]";
    }

    private static Advice advise(String... fields) {
        return AdvicePatternsTest.advise(false, fields);
    }

    private static Offer best(Advice advice) {
        return advice.best().orElseThrow().offer();
    }

    private static TokenAdvice onBedrock(String tokens) {
        Plan plan = plan(tokens);
        return TokenAdvice.of(
                new PlanningInputs(plan, CATALOG, NOW), plan.tokenWorkloads().get(0));
    }

    private static TokenWay bestWay(String tokens) {
        return onBedrock(tokens).best().orElseThrow().work().way();
    }

    @ParameterizedTest
    @CsvSource({"4, aws-capacity-reservation", "12, aws-instance-savings-plan"})
    void capacityThatMustStayIsHeldWithACommitmentOnTopIfItLastsAYear(int months, String bought) {
        Offer best = best(advise(workloads(
                serving("api", 16, "'earliestStart':'2026-12-25','assurance':'reserved','lastsMonths':" + months))));
        assertThat(best.option().purchaseModel()).isEqualTo(PurchaseModel.HELD);
        assertThat(best.bought().id()).isEqualTo(bought);
    }

    @Test
    void aSteadySageMakerEndpointGetsTheOnlyCommitmentThatCoversIt() {
        Advice advice = advise(rate("sagemaker-savings-plan", "45"), workloads(serving("api", 8, SAGEMAKER, A_YEAR)));
        assertThat(best(advice).bought().id()).isEqualTo("sagemaker-savings-plan");
        assertThat(best(advice).expected().total().exact()).as("8,760 h × 45").isEqualTo("$394,200.00");
        assertThat(advice.ranking())
                .filteredOn(line -> line.offer().commitment() != null)
                .hasSize(1);
    }

    @Test
    void withoutItsRateThatCommitmentIsAskedForAndNotRanked() {
        Advice advice = advise(workloads(serving("api", 8, SAGEMAKER, A_YEAR)));
        assertThat(advice.ranking()).noneMatch(line -> line.offer().commitment() != null);
        assertThat(Workarounds.of(advice))
                .singleElement()
                .asString()
                .contains("SageMaker Savings Plan", "up to 64% off", "no figure here uses");
    }

    @Test
    void anEndpointThatIsQuietAtNightCommitsToItsFloor() {
        Advice advice = advise(workloads(serving("api", 32, DAYTIME_PEAK, A_YEAR)));
        assertThat(best(advice).commitment().nodes()).isEqualTo(1);
        assertThat(best(advice).option().purchaseModel()).isEqualTo(PurchaseModel.ON_DEMAND);
        assertThat(best(advice).expected().total().exact())
                .as("8,760 h × (34.6752 + 3 × ½ × 55.04)")
                .isEqualTo("$1,026,980.35");
        assertThat(new Wording(advice).why(advice.best().orElseThrow())).contains("floor of 1 node");
    }

    @Test
    void manySmallModelsShareOneEndpointAndCommitToItsFloor() {
        SharedEndpoint shared = new SharedEndpoint(100, 13, 0.15);
        // For 100 trials at 15%, at most 23 succeed with chance 0.9881, and at most 24 with 0.9939.
        assertThat(List.of(shared.floorGpus(), shared.peakGpus())).containsExactly(8, 24);
        Plan plan = plan(workloads(serving("api", 1, A_YEAR)));
        Comparison comparison = Comparison.of(
                new PlanningInputs(plan, CATALOG, NOW),
                shared.applyTo(plan.workloads().get(0)));
        Offer best =
                best(Advice.of(comparison, WeightPreset.of(comparison, false).weights()));
        assertThat(best.commitment().nodes() * best.machine().gpus()).isEqualTo(8);
    }

    @ParameterizedTest
    @CsvSource({"12, 1", "36, 3"})
    void steadyUseOfAKnownFamilyGetsTheDeepestDiscount(int months, int years) {
        Offer best = best(advise(AWS, workloads(serving("api", 16, "'lastsMonths':" + months))));
        assertThat(best.bought().id()).isIn("aws-instance-savings-plan", "aws-standard-ri");
        assertThat(best.commitment().years()).isEqualTo(years);
    }

    @Test
    void steadyUseThatMayChangeGetsAComputePlanAndThenAConvertibleInstance() {
        Advice advice = advise(
                AWS, rate("aws-convertible-ri", "44"), workloads(serving("api", 16, A_YEAR, "'mayChange':true")));
        assertThat(advice.ranking())
                .extracting(Scored::optionKey)
                .startsWith("aws-compute-savings-plan", "aws-convertible-ri");
        assertThat(advice.ruledOut())
                .anyMatch(row -> row.bought().id().equals("aws-instance-savings-plan")
                        && row.has(FindingCode.COMMITMENT_TOO_NARROW));
    }

    @Test
    void aTrainingRunShowsACommitmentsWholeTermAndIsNotAdvisedOne() {
        Advice advice = advise(workloads(h100s("job", 16, 300)));
        assertThat(advice.ranking()).noneMatch(line -> line.offer().commitment() != null);
        assertThat(advice.comparison().rows())
                .filteredOn(row -> row.bought().id().equals("aws-compute-savings-plan") && row.cost() != null)
                .first()
                .matches(row -> row.cost().exact().equals("$759,386.88"), "2 × 8,760 × 43.344");
    }

    @Test
    void whatACommitmentLeavesUnusedIsTakenOffAnOffer() {
        Offer first = compare(
                        commitments(commitment(
                                "sp",
                                "aws-instance-savings-plan",
                                "'hourly':34.6752,'family':'p5','region':'us-east-1'")),
                        workloads(h100s("job", 16, 100)))
                .rows()
                .get(0);
        assertThat(first.offering()).isEqualTo(new Offering("aws-on-demand", "p5.48xlarge", "us-east-1"));
        assertThat(first.cost().exact())
                .as("one of its two nodes: 100 h × 55.04")
                .isEqualTo("$5,504.00");
    }

    @Test
    void variableBedrockUseStaysOnDemandHoweverHeavy() {
        assertThat(bestWay(tokens("1e6", "1e5"))).isEqualTo(TokenWay.ON_DEMAND);
        assertThat(bestWay(tokens("2e12", "0", "'traffic':'spiky','unitTokensPerMinute':5000000")))
                .isEqualTo(TokenWay.ON_DEMAND);
    }

    @Test
    void largeBedrockWorkInNoHurryGoesInBatch() {
        TokenAdvice advice = onBedrock(tokens("5e10", "1e10", "'urgent':false"));
        assertThat(advice.ranking())
                .extracting(offer ->
                        offer.work().way().option() + " " + offer.cost().whole())
                .containsExactly("bedrock-batch $21,600", "bedrock-on-demand $43,200");
    }

    @ParameterizedTest
    @CsvSource({"63.5e9, ON_DEMAND", "63.6e9, ONE_MONTH"})
    void steadyBedrockUseIsProvisionedOnlyAboveItsBreakEven(String count, TokenWay way) {
        // A unit of a million tokens a minute does $43.20 of on-demand work an hour. At $21.18 it breaks even at
        // 49.03%, or 63.54e9 tokens.
        TokenAdvice advice = onBedrock(tokens(count, "0", "'unitTokensPerMinute':1000000"));
        assertThat(advice.best().orElseThrow().work().way()).isEqualTo(way);
        TokenOffer monthly = advice.offers().stream()
                .filter(offer -> offer.work().way() == TokenWay.ONE_MONTH)
                .findFirst()
                .orElseThrow();
        assertThat(Words.percent(monthly.breakEvenUse())).isEqualTo("49%");
        assertThat(advice.cautions(monthly)).contains("It renews itself unless it is deleted on 1 Apr 2027.");
    }

    private static final String INSTANCE_PLAN = commitments(commitment(
            "sp",
            "aws-instance-savings-plan",
            "'hourly':34.6752,'family':'p5','region':'us-east-1','status':'booked'"));

    private static String expected(Comparison comparison, Predicate<Offer> wanted) {
        return comparison.rows().stream()
                .filter(row -> row.offering().region().equals("us-east-1")
                        && row.machine().name().equals("p5.48xlarge"))
                .filter(wanted)
                .findFirst()
                .orElseThrow()
                .expected()
                .total()
                .whole();
    }

    @Test
    void aCommitmentIsCreditedAfterTheDatesOnlyUntilItEnds() {
        assertThat(expected(
                        compare(INSTANCE_PLAN, workloads(serving("api", 8, "'lastsMonths':36"))),
                        row -> row.bought().id().equals("aws-on-demand")))
                .as("two years × 55.04")
                .isEqualTo("$964,301");
        Comparison held = compare(
                INSTANCE_PLAN,
                reservations(reservation(
                        "pool",
                        HELD.replace("east-2", "east-1"),
                        2,
                        "01-01T00:00",
                        "04-01T00:00",
                        "'status':'booked','rate':55.04")),
                workloads(serving("api", 16, A_YEAR)));
        assertThat(expected(held, row -> row.idleIn() != null))
                .as("one node × 6,600 h × 55.04")
                .isEqualTo("$363,264");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"36|2028-12-31|$911,264", "23|2027-03-31|$607,510", "13|2027-03-31|$343,934"})
    void aTermIsRenewedWhereThatCostsLess(int months, String deadline, String cost) {
        // A term is $303,754.75, and a month on demand $40,179.20.
        Comparison comparison =
                compare(workloads(serving("api", 8, "'lastsMonths':" + months, "'deadline':'" + deadline + "'")));
        assertThat(expected(
                        comparison,
                        row -> row.bought().id().equals("aws-instance-savings-plan")
                                && row.commitment().years() == 1
                                && row.option().purchaseModel().isOnDemand()))
                .isEqualTo(cost);
    }

    @Test
    void aPlanWithNothingToSpareLeavesOtherRegionsPriced() {
        Comparison comparison = compare(
                commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':10")),
                workloads(
                        serving("api", 8, runs(run(VIRGINIA, "01-01T00:00"))),
                        h100s("job", 8, 100, "'regions':['us-east-2']")));
        Offer ohio = comparison.rows().stream()
                .filter(row -> row.bought().id().equals("aws-on-demand") && row.isEligible())
                .findFirst()
                .orElseThrow();
        assertThat(ohio.cost().whole()).isEqualTo("$5,504");
        assertThat(Cautions.about(comparison, ohio)).anyMatch(caution -> caution.contains("ledger will ask"));
    }
}
