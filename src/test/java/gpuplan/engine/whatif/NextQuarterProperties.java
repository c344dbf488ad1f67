package gpuplan.engine.whatif;

import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.exchange.planfile.PlanWriter;
import gpuplan.model.edit.Lists;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanPeriod;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NextQuarterProperties {
    /** The oracle is the old plan stretched over both periods, from which nothing was dropped or carried. */
    @Property(tries = 200, seed = "7")
    void twoPeriodsTogetherCountEveryDollarOnce(@ForAll long seed) {
        RandomPlans random = new RandomPlans(seed);
        Plan drawn = random.longTermPlan();
        Workload endless = Fixtures.plan(workloads(serving(
                        "endless",
                        8,
                        runs(Fixtures.run(
                                seed % 2 == 0 ? ON_DEMAND : Fixtures.FLEX.replace("flex-start", "on-demand"),
                                "02-01T00:00")))))
                .workloads()
                .get(0);
        Plan plan = drawn.with(copy -> {
            copy.workloads = Lists.plus(copy.workloads, endless);
            copy.tokenWorkloads = List.of();
        });
        Evaluation old = Fixtures.evaluate(plan);
        NextQuarter next = NextQuarter.after(old);
        Totals second = Fixtures.evaluate(next.plan()).totals();
        Totals both = Fixtures.evaluate(plan.with(copy -> copy.period = new PlanPeriod(
                        plan.period().from(), next.plan().period().to())))
                .totals();
        Money apart = old.totals()
                .expensed()
                .known()
                .plus(next.between())
                .plus(second.expensed().known());
        // Each of the three plans rounds each item to the cent by itself.
        assertThat(apart.dollars())
                .isCloseTo(
                        both.expensed().known().dollars(),
                        within(BigDecimal.valueOf(plan.items().count(), 2)));
    }

    @Property(tries = 50, seed = "7")
    void unfinishedWorkAndTheUsersTermsGoOn(@ForAll long seed) {
        Evaluation old = Fixtures.evaluate(new RandomPlans(seed).withFallbacks());
        Plan next = NextQuarter.after(old).plan();
        assertThat(old.schedule().workloads())
                .filteredOn(progress ->
                        progress.hasWorkLeft() && progress.workload().hours() != null)
                .allMatch(progress -> next.workload(progress.workload().id()).isPresent());
        assertThat(next.discounts()).isEqualTo(old.plan().discounts());
        assertThat(Fixtures.read(PlanWriter.write(next))).isEqualTo(next);
    }

    @Example
    void tokensGoOnAtTheSamePace() {
        // A billion tokens a day at $0.72 a million, for 90 days and then for 91.
        Evaluation old = Fixtures.evaluate(Fixtures.tokens("90000000000", "0"));
        assertThat(old.totals().expensed().exact()).isEqualTo("$64,800.00");
        assertThat(Fixtures.evaluate(NextQuarter.after(old).plan())
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$65,520.00");
    }

    @Example
    void servingThatEndedInThePeriodDoesNotStartAgain() {
        // It starts two weeks late, so that it has work left.
        Evaluation old = Fixtures.evaluate(workloads(
                serving("campaign", 8, "'deadline':'2027-02-28'", runs(Fixtures.run(ON_DEMAND, "01-15T00:00")))));
        assertThat(NextQuarter.after(old).plan().workloads()).isEmpty();
    }

    @Example
    void aReservationThatWasReleasedAfterThePeriodIsPaidForUntilThen() {
        Evaluation old = Fixtures.evaluate(
                Fixtures.reservations(
                        "{'id':'held'," + Fixtures.HELD
                                + ",'nodes':1,'start':'2027-03-01T00:00:00Z','rate':10,'status':'cancelled','cancelledAt':'2027-04-03'}"));
        assertThat(Fixtures.evaluate(NextQuarter.after(old).plan())
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$480.00");
    }

    @Example
    void aMonthThatBothPeriodsTouchHasItsOtherCostsOnce() {
        Plan plan = Fixtures.plan("'otherCosts':[{'id':'support','monthly':100}]")
                .with(copy -> copy.period = new PlanPeriod(copy.period.from(), Moment.of(LocalDate.of(2027, 3, 15))));
        Plan next = NextQuarter.after(Fixtures.evaluate(plan)).plan();

        // 16 March to 15 June, less March.
        assertThat(Fixtures.evaluate(Fixtures.read(PlanWriter.write(next)))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$300.00");
        assertThat(Fixtures.evaluate(plan.with(copy -> copy.otherCosts = next.otherCosts()))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$0.00");
    }
}
