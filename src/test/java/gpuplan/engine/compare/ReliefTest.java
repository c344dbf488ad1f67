package gpuplan.engine.compare;

import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.compare;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpuplan.engine.advice.Advice;
import gpuplan.engine.advice.Cautions;
import gpuplan.engine.advice.Criterion;
import gpuplan.engine.advice.Recommendation;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.advice.WeightPreset;
import gpuplan.engine.advice.Workarounds;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.commitments.CommitmentCandidates;
import gpuplan.engine.commitments.Repetition;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.formats.csv.ComparisonCsv;
import gpuplan.model.rules.Provider;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** On demand, 8 H100s for 100 hours cost $5,504 on AWS, $8,849 on GCP and $9,832 on Azure. */
class ReliefTest {
    private static final String FEBRUARY = "'earliestStart':'2027-02-01','deadline':'2027-02-28'";
    private static final String JOB = workloads(h100s("job", 8, 100, FEBRUARY));

    private static String credit(String cloud, int amount, String expires, String... more) {
        return "'credits':[{'id':'c','name':'Startup','cloud':'" + cloud + "','amount':" + amount + ",'expires':'"
                + expires + "'" + String.join("", more) + "}]";
    }

    private static Offer row(Comparison comparison, String option) {
        return comparison.rows().stream()
                .filter(row -> row.bought().id().equals(option))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void expiringCreditPutsARowFirstAndLeavesItsPriceAlone() {
        Comparison comparison = compare(JOB, credit("azure", 9000, "2027-03-31"));
        Offer first = comparison.rows().get(0);

        assertThat(first.option().id()).isEqualTo("azure-on-demand");
        assertThat(List.of(
                        first.cost().exact(),
                        first.adds().exact(),
                        first.perGpuHour().orElseThrow().exact()))
                .containsExactly("$9,832.00", "$832.00", "$12.29");
        assertThat(ComparisonCsv.sheet(comparison, List.of(first)).tabbed())
                .contains(
                        "\t832.00\t12.29\t",
                        "\t9832.00\t9832.00\t9000.00\tOf its price, $9,000 is paid by Azure credit");
    }

    @Test
    void amongRowsThatAddNothingTheLowerPriceWins() {
        List<Offer> free = compare(JOB, credit("gcp", 500_000, "2027-03-31")).shortlist().stream()
                .filter(row -> row.isEligible() && row.adds().signum() == 0)
                .toList();

        assertThat(free).hasSizeGreaterThan(2).extracting(Offer::cost).isSorted();
    }

    @Test
    void creditThatOutlivesThePeriodOrPaysNoFeeMakesNothingCheaperAndTheRowSaysSo() {
        Comparison lasting = compare(JOB, credit("aws", 9000, "2027-04-01"));
        Comparison expiring = compare(JOB, credit("aws", 9000, "2027-03-31"));

        assertThat(lasting.rows()).allMatch(row -> row.relief().isEmpty());
        assertThat(Cautions.about(lasting, row(lasting, "aws-on-demand")))
                .anyMatch(text -> text.contains("no cheaper"));
        assertThat(row(expiring, "aws-capacity-block").relief().isEmpty()).isTrue();
        assertThat(Cautions.about(expiring, row(expiring, "aws-capacity-block")))
                .contains("Startup pays no upfront fee, and this is one.");
    }

    @Test
    void aJobWaitsForACreditAsLongAsItsDeadlineAllows() {
        Comparison whole = compare(JOB, credit("azure", 20_000, "2027-03-31", ",'from':'2027-02-10'"));
        Comparison part = compare(JOB, credit("aws", 20_000, "2027-03-31", ",'from':'2027-02-26'"));

        assertThat(whole.titleOf(whole.rows().get(0))).isEqualTo("Azure On demand, put off to 10 Feb");
        assertThat(whole.rows().get(0).adds().signum()).isZero();
        // The last whole day on which it can start is 24 February, which leaves 48 h × $55.04 unpaid.
        Offer latest = row(part, "aws-on-demand");
        assertThat(latest.running().orElseThrow().start()).isEqualTo(at("02-24T00:00"));
        assertThat(latest.adds().exact()).isEqualTo("$2,641.92");
    }

    @Test
    void aJobThatOtherWorkFollowsDoesNotWait() {
        Comparison comparison = compare(
                workloads(h100s("next", 8, 10, "'after':['job']"), h100s("job", 8, 100, FEBRUARY)),
                credit("azure", 20_000, "2027-03-31", ",'from':'2027-02-10'"));

        assertThat(comparison.rows()).allMatch(row -> row.waitsFor() == null);
    }

    @Test
    void unplacedWorkUsesEachDollarOfAShortfallOnce() {
        Evaluation evaluation = evaluate(
                workloads(h100s("a", 8, 100, FEBRUARY), h100s("b", 8, 100, FEBRUARY)),
                "'clouds':['azure'],'spendCommitments':[{'id':'macc','cloud':'azure','amount':12000,'from':'2026-04-01','to':'2027-03-31'}]");

        // 2 × $9,832 - $12,000.
        assertThat(evaluation.totals().unplaced().exact()).isEqualTo("$7,664.00");
    }

    @Test
    void theAdvisorSaysWhyAndStillTellsTheOtherPricesApart() {
        Advice advice = Advice.of(compare(JOB, credit("azure", 20_000, "2027-03-31")), WeightPreset.FLEXIBLE.weights());
        Recommendation best = advice.recommendation().orElseThrow();

        assertThat(best.headline()).isEqualTo("Azure On demand, adds $0 of its $9,832");
        assertThat(best.why()).endsWith("credit that would otherwise expire on 31 Mar 2027.");
        assertThat(advice.best().orElseThrow().score(Criterion.COST)).isEqualTo(100);
    }

    @Test
    void aRowThatCreditPaysHalvesTheOtherCostScoresAsFreeIdleTimeDoes() {
        Map<Offer.Key, Double> without = costScoresOffAzure(compare(JOB));

        assertThat(costScoresOffAzure(compare(JOB, credit("azure", 20_000, "2027-03-31"))))
                .hasSameSizeAs(without)
                .isNotEmpty()
                .allSatisfy((key, score) -> assertThat(2 * score).isCloseTo(without.get(key), within(1e-9)));
    }

    private static Map<Offer.Key, Double> costScoresOffAzure(Comparison comparison) {
        return Advice.of(comparison, WeightPreset.FLEXIBLE.weights()).scored().stream()
                .filter(each -> !each.offer().provider().is("azure"))
                .collect(Collectors.toMap(each -> each.offer().key(), each -> each.score(Criterion.COST)));
    }

    @Test
    void aWorkaroundKeepsThePriceBesideWhatCreditLeaves() {
        Comparison late = compare(
                workloads(h100s("job", 8, 100, "'earliestStart':'2027-02-01','deadline':'2027-02-01'")),
                "'clouds':['azure']," + credit("azure", 500_000, "2027-03-31"));

        assertThat(String.join(" ", Workarounds.of(Advice.of(late, WeightPreset.FLEXIBLE.weights()))))
                .containsPattern("would do it for \\$[1-9][\\d,]+ \\(adds \\$0\\)\\.");
    }

    /** On demand these tokens cost $720, and as batch jobs $360. */
    @Test
    void cheaperTokensAreReportedOnlyForWhatTheyReallySave() {
        IntFunction<List<String>> notesWith = dollars ->
                evaluate(tokens("1e9", "0", "'urgent':false"), credit("aws", dollars, "2027-03-31")).findings().stream()
                        .filter(finding -> finding.code() == FindingCode.TOKENS_COULD_COST_LESS)
                        .map(Finding::message)
                        .toList();

        assertThat(notesWith.apply(1000)).isEmpty();
        assertThat(notesWith.apply(500)).singleElement().asString().contains("$220 less", "after expiring credit");
        assertThat(notesWith.apply(100))
                .singleElement()
                .asString()
                .contains("$360 less")
                .doesNotContain("credit");
    }

    @Test
    void aCommitmentThatOnlyLeavesCreditToExpireSaysWhatItReallySaves() {
        Evaluation evaluation = evaluate(
                workloads(serving("chat", 8, runs(run(VIRGINIA, "01-01T00:00")))),
                credit("aws", 500_000, "2027-03-31"));
        CommitCurve curve = new CommitmentCandidates(evaluation.inputs(), Repetition.USUAL)
                .all(null).stream()
                        .filter(each -> each.commitment().option().id().equals("aws-compute-savings-plan")
                                && each.commitment().stated().years() == 1)
                        .findFirst()
                        .orElseThrow();

        // 2,160 h × ($55.04 - $43.344) fall in the quarter.
        assertThat(curve.savingLost().exact()).isEqualTo("$25,263.36");
        assertThat(curve.cautions().get(0)).contains("$25,263 more of AWS credit would then expire.");
    }

    @Test
    void aTermForTokensSaysWhenCreditWouldHaveGivenItsSaving() {
        String busy =
                tokens("40e9", "40e9", "'urgent':true,'traffic':'steady','unitTokensPerMinute':1000000,'peakRatio':1");

        Evaluation credited = evaluate(busy, credit("aws", 500_000, "2027-03-31"));
        TokenAdvice advice = TokenAdvice.of(
                credited.inputs(), credited.plan().tokenWorkloads().get(0));

        // 2,160 h × ($24 - $21.18).
        assertThat(advice.best().orElseThrow().adds().signum()).isZero();
        assertThat(advice.recommendation().orElseThrow().cautions().get(0))
                .startsWith("Its term saves $6,091 at its price, but nothing after expiring credit.");
    }

    @Test
    void aGpuCloudIsListedOnlyWhileItIsOnAndOnlyForWhatHasAPrice() {
        Comparison off = compare(JOB);
        Comparison on = compare(JOB, "'clouds':['aws','nebius']");

        assertThat(off.market().providers()).extracting(Provider::id).containsExactly("aws", "gcp", "azure");
        assertThat(off.rows()).noneMatch(row -> row.provider().sellsContracts());
        assertThat(on.rows())
                .filteredOn(row -> row.provider().sellsContracts())
                .isNotEmpty()
                .allMatch(row -> row.provider().is("nebius") && row.cost() != null);
    }
}
