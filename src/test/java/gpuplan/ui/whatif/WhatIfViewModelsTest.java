package gpuplan.ui.whatif;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import gpuplan.app.scenarios.FreezeBaseline;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.TestWorkspace;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.versions.Diff;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assumption;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WhatIfViewModelsTest extends TestWorkspace {
    /** 8 nodes for 168 hours at $47.757 are $64,185.41, and Azure is the fallback. */
    private OpenPlan onADraft(String... more) {
        Stream<String> items = Stream.of(
                reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30")),
                workloads(h100s(
                        "w",
                        64,
                        160,
                        "'name':'Pretrain','earliestStart':'2027-02-01'",
                        runs(run("r", "02-01T11:30")),
                        fallbacks(AZURE))));
        return workspace.create(plan(Stream.concat(items, Stream.of(more)).toArray(String[]::new)));
    }

    private static Scenario budget(int dollars) {
        return new Scenario(
                "At " + dollars, List.of(new Lever(Lever.Kind.BUDGET, "", "", BigDecimal.valueOf(dollars), true)));
    }

    @Test
    void aGpuCloudsOddsAreAssumedUntilTheUserGivesTheirOwn() {
        Evaluation plan = evaluate("'clouds':['aws','lambda']");
        List<AssumptionsViewModel.InUse> rows = new AssumptionsViewModel(plan).inUse();
        assertThat(rows)
                .extracting(row -> row.offering().option() + " " + row.chance().asChance())
                .containsExactly("lambda-on-demand 75%, assumed", "lambda-contract 80%, assumed");
        Evaluation given = evaluate(
                rows.get(0).withOwn(Optional.of(BigDecimal.valueOf(40))).edit().applyTo(plan.plan()));
        assertThat(new AssumptionsViewModel(given).inUse().get(0).chance().asChance())
                .isEqualTo("40%, yours");
    }

    @Test
    void aPriceLeverStartsOnTheUnsureOptionAndIsReportedAgainstThePlan() {
        ScenarioViewModel model = new ScenarioViewModel(onADraft("'budget':70000"));
        assertThat(model.add(Lever.Kind.PRICE, Optional.empty())).isEmpty();

        ScenarioReportViewModel report = model.report().orElseThrow();
        assertThat(model.levers().get(0).target()).isEqualTo("aws-capacity-block");
        // 15% of $64,185.41.
        assertThat(Measure.EXPENSED.difference(report.plan(), report.scenario()))
                .isEqualTo("+$9,628");
        assertThat(model.effectOf(0)).isEqualTo("+$9,628 · booked prices stay");
        assertThat(Measure.EXPENSED.isOverBudget(report.plan())).isFalse();
        assertThat(Measure.EXPENSED.isOverBudget(report.scenario())).isTrue();
        assertThat(report.measures()).contains(Measure.P90).doesNotContain(Measure.UNPLACED);
        assertThat(report.trials()).startsWith("10,000 trials, seed 1");
        assertThat(report.workloads())
                .singleElement()
                .satisfies(row -> assertThat(row.fallback()).startsWith("1. Azure"));
    }

    @Test
    void theTotalsComeBeforeARoughSimulationAndThatBeforeTheFullOne() {
        ScenarioViewModel model = new ScenarioViewModel(onADraft());
        List<String> seen = new ArrayList<>();
        model.onChange(() ->
                model.report().ifPresent(report -> seen.add(report.trials().replaceAll(", seed.*", ""))));
        model.recompute();
        assertThat(seen.stream().distinct()).containsExactly("Simulating…", "500 trials so far", "10,000 trials");
    }

    @Test
    void whatIsAppliedIsWhatWasShownThoughTheClockMovesAndTheScenarioIsSaved() {
        OpenPlan open = onADraft("'clouds':['aws']");
        ScenarioViewModel model = new ScenarioViewModel(open);
        model.add(Lever.adding(model.read("8 H100 for 2 hours").workload().orElseThrow()));
        assertThat(model.read("8 H100 for 3 hours").workload().orElseThrow().title())
                .isEqualTo("New request 2");
        ScenarioResult shown = model.report().orElseThrow().result();

        now = now.plusSeconds(300);
        open.apply("Save", ScenarioViewModel.saving(new Scenario("Asked", model.levers())));
        model.recompute();
        assertThat(model.report().orElseThrow().result()).isSameAs(shown);
        Plan applied = model.applying().orElseThrow().applyTo(open.plan());
        assertThat(applied.workloads())
                .hasSize(2)
                .isEqualTo(shown.scenario().plan().workloads());
        assertThat(applied.scenarios()).hasSize(1);

        open.apply("Budget", new ChangePlan(plan -> plan.budget(BigDecimal.TEN)));
        assertThat(model.applying()).isEmpty();
    }

    @Test
    void aLeverTakesTheSelectedWorkloadAndOtherwiseTheDearest() {
        String run = runs(run(ON_DEMAND, "02-01T00:00"));
        ScenarioViewModel model = new ScenarioViewModel(
                workspace.create(plan(workloads(h100s("short", 8, 10, run), h100s("long", 8, 20, run)))));
        model.add(Lever.Kind.SLIP, Optional.of("short"));
        model.add(Lever.Kind.GROW, Optional.of("a-reservation"));
        assertThat(model.levers()).extracting(Lever::target).containsExactly("short", "long");
    }

    @Test
    void aLeverThatCannotBeAddedSaysWhy() {
        ScenarioViewModel model = new ScenarioViewModel(workspace.create(plan()));
        assertThat(model.add(Lever.Kind.DROP, Optional.empty())).contains("Add a workload first.");
        model.set(Collections.nCopies(Limits.LEVERS, budget(1).levers().get(0)));
        assertThat(model.add(Lever.Kind.BUDGET, Optional.empty()).orElseThrow()).startsWith("A scenario has at most");
        assertThat(model.levers()).hasSize(Limits.LEVERS);
    }

    @Test
    void unplacedWorkIsNamedAndCountsAtItsEstimate() {
        ScenarioViewModel model =
                new ScenarioViewModel(workspace.create(plan(workloads(h100s("w", 8, 100, "'name':'Evals'")))));
        model.recompute();
        assertThat(model.report().orElseThrow().verdict()).endsWith("for unplaced work.");
        assertThat(model.report().orElseThrow().atRisk())
                .singleElement()
                .satisfies(work ->
                        assertThat(work.gpuHoursText() + " " + work.remark()).isEqualTo("800 It is unplaced."));
    }

    @Test
    void aFifthScenarioTakesTheColumnOfTheFirst() {
        OpenPlan open = workspace.create(plan());
        IntStream.rangeClosed(1, 5).forEach(dollars -> open.apply("Save", ScenarioViewModel.saving(budget(dollars))));
        SideBySideViewModel model = new SideBySideViewModel(open);
        model.toggle(budget(5));
        model.toggle(budget(3));

        List<SideBySideViewModel.Column> columns = new ArrayList<>();
        model.simulate(columns::addAll);
        assertThat(columns)
                .extracting(column -> column.scenario().name())
                .containsExactly("The plan", "At 2", "At 4", "At 5");
        assertThat(columns.get(1).levers()).isEqualTo("The budget is $2");
    }

    @Test
    void aSixthScenarioIsShownWhenTickedAndNotTheFifth() {
        OpenPlan open = workspace.create(plan());
        IntStream.rangeClosed(1, 6).forEach(dollars -> open.apply("Save", ScenarioViewModel.saving(budget(dollars))));
        SideBySideViewModel model = new SideBySideViewModel(open);
        model.toggle(budget(6));

        assertThat(model.shown()).containsExactly(budget(2), budget(3), budget(4), budget(6));
    }

    @Test
    void aChanceTypedInPercentReplacesTheDefaultUntilItIsCleared() {
        OpenPlan open = onADraft();
        Supplier<AssumptionsViewModel.InUse> block =
                () -> new AssumptionsViewModel(open.evaluation()).inUse().get(0);
        assertThat(new AssumptionsViewModel(open.evaluation()).inUse())
                .extracting(row -> row.offering().option())
                .hasSize(2)
                .startsWith("aws-capacity-block");

        open.apply(
                "Type", block.get().withOwn(Optional.of(new BigDecimal("40"))).edit());
        assertThat(block.get().chance().value()).isEqualByComparingTo("0.4");
        assertThatThrownBy(() ->
                        block.get().withOwn(Optional.of(new BigDecimal("101"))).edit())
                .isInstanceOf(InvalidValueException.class);
        open.apply("Clear", block.get().withOwn(Optional.empty()).edit());
        assertThat(open.plan().chances()).isEmpty();
    }

    @Test
    void onlyAnAssumedChanceIsTypedInPercent() {
        Plan typed = AssumptionsViewModel.assuming(plan(), Assumption.SPOT_CHANCE, Optional.of(BigDecimal.TEN));
        typed = AssumptionsViewModel.assuming(typed, Assumption.QUEUE_WAIT_HOURS, Optional.of(BigDecimal.TEN));
        assertThat(typed.assumptions().get(Assumption.SPOT_CHANCE)).isEqualByComparingTo("0.1");
        assertThat(typed.assumptions().get(Assumption.QUEUE_WAIT_HOURS)).isEqualByComparingTo("10");
        assertThat(AssumptionsViewModel.assuming(typed, Assumption.SPOT_CHANCE, Optional.empty())
                        .assumptions())
                .containsOnlyKeys(Assumption.QUEUE_WAIT_HOURS);
    }

    @Test
    void baselinesAreListedBeforeTheEndsOfEarlierDaysAndThoseBeforeOtherSaves() {
        OpenPlan open = onADraft();
        open.apply("Freeze", new FreezeBaseline(open.evaluation()).edit("Approved"));
        now = now.plus(Duration.ofDays(1));
        open.apply("Budget", new ChangePlan(plan -> plan.budget(BigDecimal.ONE)));
        open.apply("Budget", new ChangePlan(plan -> plan.budget(BigDecimal.TEN)));

        List<BaselinesViewModel.Version> versions = new BaselinesViewModel(open).versions(warning -> fail(warning));
        assertThat(versions)
                .extracting(BaselinesViewModel.Version::name)
                .containsExactly("Approved", "Save of 25 Dec 2026", "Save 3", "Save 1");
        assertThat(BaselinesViewModel.summaryOf(Diff.since(versions.get(2).frozen(open.inputs()), open.inputs())))
                .isEqualTo("$0.00 expensed, in 1 change");
    }
}
