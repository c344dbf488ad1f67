package gpuplan.ui.autoplan;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.app.autoplan.AutoPlan;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.Proposal;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AutoPlanViewModelTest {
    private static final String OHIO = "'assurance':'reserved','regions':['us-east-2'],'earliestStart':'2027-02-01'";

    private Evaluation present = evaluate(
            workloads(h100s("a", 64, 30, OHIO), h100s("big", 64, 300, OHIO, "'priority':'could'")), "'budget':20000");
    private final AutoPlanViewModel model = new AutoPlanViewModel(present, () -> present.inputs());

    private void search() {
        model.newSearch(present).orElseThrow().run(() -> true, () -> {});
    }

    @Test
    void aPlanWithoutWorkloadsIsRefused() {
        assertThat(model.newSearch(evaluate())).isEmpty();
        assertThat(model.status()).startsWith("Add workloads first");
        assertThat(model.canAccept()).isFalse();
    }

    @Test
    void theStatusFollowsTheSearch() {
        AutoPlan search = model.newSearch(present).orElseThrow();
        assertThat(model.status()).isEqualTo("Searching…");
        assertThat(model.canAccept()).isFalse();
        search.stop();
        assertThat(model.status()).isEqualTo("Stopping…");
        search.run(() -> true, () -> {});
        assertThat(model.status()).startsWith("The calendar shows the proposal.");
        assertThat(model.canAccept()).isTrue();
        model.pick(2);
        assertThat(model.canAccept()).isFalse();
    }

    @Test
    void leftOutWorkIsListedAheadOfTheChanges() {
        search();
        assertThat(AutoPlanViewModel.linesOf(model.proposal().orElseThrow()))
                .extracting(AutoPlanViewModel.Line::kind)
                .containsSubsequence("Left out", "Placed", "Drafted");
    }

    @Test
    void aCardSaysTheExpenseBeforeCreditsAndAChangeSaysWhy() {
        present = evaluate(
                "'credits':[{'id':'c','cloud':'azure','amount':20000,'expires':'2027-03-31'}]",
                "'spendCommitments':[{'id':'s','cloud':'gcp','amount':700,'from':'2026-04-01','to':'2027-01-31'}]",
                workloads(h100s("w", 8, 100, "'earliestStart':'2027-02-02'")));
        search();
        Proposal proposal = model.proposal().orElseThrow();
        CardText card = new CardText(present.plan(), Optional.of(proposal.quality()), Optional.of(proposal));

        // 100 × 98.32 on Azure, and the shortfall.
        assertThat(card.expensed()).isEqualTo("$700");
        assertThat(card.deals()).contains("After credits; $10,532 before\nWith a shortfall of $700");
        assertThat(AutoPlanViewModel.linesOf(proposal))
                .anyMatch(line -> line.why().startsWith("$9,832 is paid by Azure credit"));
    }

    /** 100 h cost $9,832 on Azure, and $5,504 on demand at AWS. */
    @Test
    void aCardSaysWhatItSaves() {
        present = evaluate(
                "'clouds':['aws','azure'],'regions':['us-east-2','eastus']",
                workloads(h100s(
                        "w",
                        8,
                        100,
                        "'earliestStart':'2027-02-01','deadline':'2027-02-05T06:00:00Z'",
                        runs(run(AZURE, "02-01T00:00")))));
        search();
        Proposal proposal = model.proposal().orElseThrow();

        assertThat(new CardText(present.plan(), Optional.of(proposal.quality()), Optional.of(proposal)).newSpend())
                .isEqualTo("$5,504 new spend · saves $4,328");
    }

    @Test
    void aProposalCannotBeAcceptedOnceTheTimeOrThePlanHasMovedOn() {
        search();
        present = evaluateAt(NOW.plusSeconds(7200), present.plan());
        assertThat(model.status()).isEqualTo("Time has moved on since. Plan again.");
        assertThat(model.canAccept()).isFalse();
        present = evaluate(workloads(h100s("a", 8, 1)));
        assertThat(model.status()).isEqualTo("The plan has changed since. Plan again.");
        assertThat(model.canAccept()).isFalse();
    }

    @Test
    void aSlipTicksMoveLittleUnlessTheUserHasChosen() {
        Evaluation late =
                evaluate(workloads(h100s("w", 8, 100, "'deadline':'2027-02-02'", runs(run(ON_DEMAND, "02-01T00:00")))));
        model.suitOptionsTo(late);
        assertThat(model.options().keep()).isTrue();
        model.choose(new Options(false, BigDecimal.ZERO, false, 1, 10));
        model.suitOptionsTo(late);
        assertThat(model.options().keep()).isFalse();
    }

    @Test
    void theOnTimeChanceIsTypedAsAPercentage() {
        assertThat(Options.chanceOf(BigDecimal.valueOf(90))).isEqualByComparingTo("0.9");
        assertThat(Options.chanceOf(null)).isZero();
        assertThatThrownBy(() -> Options.chanceOf(BigDecimal.valueOf(101))).isInstanceOf(InvalidValueException.class);
    }
}
