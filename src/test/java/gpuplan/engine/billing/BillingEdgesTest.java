package gpuplan.engine.billing;

import static gpuplan.Fixtures.AWS;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.read;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The costing that the manual works through, and rules that few plans reach. */
class BillingEdgesTest {
    @Test
    void theManualsCostingHasTheRowsAndTotalsThatItStates() throws IOException {
        String page = Files.readString(Path.of("docs/costs.md"));
        String example = page.split("```json|```", -1)[1];
        Evaluation evaluation = evaluateAt(at("01-05T00:00"), read(example));
        List<String> expensed = evaluation.ledger().rows().stream()
                .filter(row -> row.key().charge() != Charge.PURCHASE)
                .map(row -> row.expensedTotal().exact())
                .toList();
        assertThat(expensed).containsExactly("$5,447.88", "$1,815.96", "$4,222.91", "$2,954.97");
        Totals totals = evaluation.totals();
        List<String> figures = Stream.of(totals.expensed(), totals.idle(), totals.billed(), totals.committed())
                .map(Total::exact)
                .toList();
        assertThat(figures).containsExactly("$14,441.72", "$4,770.93", "$14,441.72", "$0.00");
        assertThat(page)
                .contains(expensed)
                .contains(figures)
                .contains(totals.budgetLeft().orElseThrow().exact());
        assertThat(errors(evaluation)).isEmpty();
    }

    @Test
    void aMonthlyCostThatEndedBeforeThePeriodCostsNothing() {
        ItemCost cost = evaluate("'otherCosts':[{'id':'old','monthly':100,'to':'2026-11-30'}]")
                .ledger()
                .item("old");
        assertThat(cost.total()).isEqualTo(Total.ZERO);
        assertThat(cost.rows()).isEmpty();
    }

    @Test
    void aMinimumTermThatIsCancelledBeforeItLocksOwesNothing() {
        String term = "'status':'cancelled','purchased':'2026-12-01','committedUntil':'2027-02-11T00:00:00Z',"
                + "'locksAt':'2027-01-10T00:00:00Z','cancelledAt':";
        assertThat(costOfHeld(term + "'2027-01-09'")).isEqualTo("$0.00");
        // 240 h × 55.04.
        assertThat(costOfHeld(term + "'2027-01-11'")).isEqualTo("$13,209.60");
    }

    private static String costOfHeld(String fields) {
        return evaluate(reservations(reservation("held", HELD, 1, "02-01T00:00", "03-01T00:00", fields)))
                .ledger()
                .wholeLife()
                .exact();
    }

    @Test
    void aTransferWithAnUnpricedTierIsUnknownAndNeverPartlyPriced() {
        Formula.Band priced = new Formula.Band(BigDecimal.TEN, Price.of(new BigDecimal("0.09"), null, Basis.LISTED));
        Formula transfer = new Formula.Transfer(List.of(priced, new Formula.Band(BigDecimal.ONE, null)));
        assertThat(transfer.price()).isNull();
        assertThat(Formula.sum(List.of(transfer))).isEqualTo(Total.UNKNOWN);
        assertThat(transfer.text()).isEqualTo("10 GB × $0.09 + 1 GB × an unknown price");
    }

    @Test
    void meteredUseIsMergedByPrice() {
        Price two = Price.of(BigDecimal.valueOf(2), null, Basis.YOURS);
        Price ten = Price.of(BigDecimal.TEN, null, Basis.YOURS);
        List<Formula> parts = List.of(hours(1, two), hours(5, ten), new Formula.Unknown("Something"), hours(3, two));
        assertThat(Formula.Metered.merged(parts)).containsExactly(hours(4, two), hours(5, ten));
    }

    private static Formula.Metered hours(int hours, Price price) {
        return new Formula.Metered(BigDecimal.valueOf(hours * 3600L), "node-hours", price);
    }

    @Test
    void aCheckpointThatHasMovedKeepsItsPriceWhenADiscountComesIn() {
        String twoRegions = runs(run(VIRGINIA, "01-01T00:00", "'hours':10"), run(ON_DEMAND, "01-03T00:00"));
        PlanningInputs inputs = new PlanningInputs(
                plan(workloads(h100s("job", 8, 20, "'checkpoints':true,'checkpointGb':1000", twoRegions))),
                CATALOG,
                at("02-01T00:00"));
        Plan discounted = inputs.plan().with(copy -> copy.discounts(Map.of(AWS, new BigDecimal("0.5"))));
        Plan kept = PriceKeeping.across(inputs, discounted);
        // 20 h × 55.04 + 1,000 GB × 0.02, and half of that if the discount had always held.
        assertThat(Ledger.of(inputs.with(kept)).wholeLife().exact()).isEqualTo("$1,120.80");
        Plan corrected = PriceKeeping.correctingThePast(inputs, kept).orElseThrow();
        assertThat(Ledger.of(inputs.with(corrected)).wholeLife().exact()).isEqualTo("$560.40");
    }

    @Test
    void thereIsNoPastToCorrectWithoutANewPriceOrElapsedHours() {
        PlanningInputs inputs = new PlanningInputs(
                plan(workloads(h100s("job", 8, 20, runs(run(VIRGINIA, "02-01T00:00"))))), CATALOG, NOW);
        assertThat(PriceKeeping.correctingThePast(inputs, inputs.plan().with(copy -> copy.name("Other"))))
                .isEmpty();
        Plan discounted = inputs.plan().with(copy -> copy.discounts(Map.of(AWS, new BigDecimal("0.5"))));
        assertThat(PriceKeeping.correctingThePast(inputs, PriceKeeping.across(inputs, discounted)))
                .isEmpty();
    }
}
