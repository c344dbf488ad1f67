package gpuplan.engine.versions;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fileOf;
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
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.LongTermPrices;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.AddedProvider;
import gpuplan.model.supply.Reservation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DealVersionsTest {
    private static final String ACME = provider("acme", "hgx", 8);
    private static final String CONTRACT = "'option':'acme-contract','machine':'hgx','region':'any'";
    private static final String ACME_RATE = "'prices':[{" + CONTRACT + ",'rate':20}]";

    private static String provider(String id, String machine, int gpus) {
        return "{'id':'%s','machines':[{'machine':'%s','accelerator':'H100','gpus':%d}]}".formatted(id, machine, gpus);
    }

    private static String providers(String... each) {
        return "'providers':[" + String.join(",", each) + "]";
    }

    private static String job(int hours) {
        return workloads(h100s("job", 8, hours, runs(run(ON_DEMAND, "02-01T00:00"))));
    }

    private static String credit(int amount) {
        return "'credits':[{'id':'startup','cloud':'aws','amount':" + amount + ",'expires':'2027-03-31'}]";
    }

    private static String promise(int spentBefore) {
        return "'spendCommitments':[{'id':'edp','cloud':'aws','amount':100000,'from':'2026-04-01','to':'2027-03-31',"
                + "'spentBefore':" + spentBefore + "}]";
    }

    private static Plan withContract(String... more) {
        return plan(
                providers(ACME),
                ACME_RATE,
                reservations(reservation("c", CONTRACT, 1, "02-01T00:00", "02-11T00:00", more)));
    }

    private static List<String> changes(Plan older, Plan newer) {
        return Diff.between(evaluate(older).inputs(), evaluate(newer).inputs()).changes().stream()
                .map(change -> change.title() + " | " + change.details() + " | "
                        + change.effect().expensed().signed())
                .toList();
    }

    /** An hour is $55.04. */
    @Test
    void aChangeThatCreditsOrAShortfallTakeUpSaysWhatItCostsBeforeThem() {
        assertThat(changes(plan(job(100), credit(6000)), plan(job(120), credit(7000))))
                .containsExactly(
                        "job | Hours 100 → 120; +$1,100.80 before credits | +$604.80",
                        "startup | Balance $6,000.00 → $7,000.00 | -$604.80");
        assertThat(changes(plan(job(100), promise(90000)), plan(job(120), promise(91000))))
                .containsExactly(
                        "job | Hours 100 → 120; +$1,100.80 before the shortfall | $0.00",
                        "edp | Spent before the period $90,000.00 → $91,000.00 | -$1,000.00");
    }

    @Test
    void aCreditAndASpendCommitmentAreDescribedWhenTheyCome() {
        assertThat(changes(plan(job(100)), plan(job(100), credit(5000), promise(90000))))
                .containsExactly(
                        "startup | Added: $5,000.00 of credit with AWS, until 31 Mar 2027 | -$5,000.00",
                        "edp | Added: a commitment to spend $100,000.00 with AWS by 31 Mar 2027 | +$9,496.00");
    }

    @Test
    void aProviderComesBeforeItsContractAndLeavesAfterIt() {
        String acme = ": a provider of hgx (8 × H100); contract $20.00 a node-hour | $0.00";

        assertThat(changes(plan(), withContract()))
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo("acme | Added" + acme),
                        second -> assertThat(second).endsWith("+$4,800.00"));
        assertThat(changes(withContract(), plan()))
                .satisfiesExactly(
                        first -> assertThat(first).endsWith("-$4,800.00"),
                        second -> assertThat(second).isEqualTo("acme | Removed" + acme));
    }

    @Test
    void aProvidersAndAContractsFieldsAreNamedAsTheUserKnowsThem() {
        assertThat(changes(plan(providers(ACME)), plan(providers(provider("acme", "hgx", 4)))))
                .containsExactly("acme | Machine hgx GPUs 8 → 4 | $0.00");
        assertThat(changes(withContract(), withContract("'prepaid':0.25,'noticeBy':'2027-02-05','renews':true")))
                .singleElement()
                .asString()
                .contains("Paid ahead none → 25%; notice due by none → 5 Feb 2027; renews itself no → yes");
        Reservation contract = withContract().reservations().get(0);
        assertThat(RecordDiffTest.between(contract, contract.with(copy -> copy.end(at("2028-02-11T00:00")))))
                .isEqualTo("End 11 Feb 2027, 00:00 UTC → 11 Feb 2028, 00:00 UTC");
    }

    @Test
    void goingBackKeepsTheProviderOfABookedContractAndACreditThatHasBegun() {
        Plan present = withContract("'status':'booked'")
                .with(copy -> copy.providers(plan(providers(ACME, provider("spare", "hgx", 4)))
                                .providers())
                        .credits(plan(credit(5000)).credits()));

        Plan midway = read(
                fileOf(Versions.restored(evaluateAt(at("02-03T00:00"), present).inputs(), plan())));

        assertThat(midway.providers()).extracting(AddedProvider::id).containsExactly("acme");
        assertThat(midway.items().map(Item::id)).containsExactly("c", "startup");
        assertThat(evaluate(midway).totals().expensed().exact()).isEqualTo("$4,800.00");
        assertThat(Versions.restored(evaluate(credit(5000)).inputs(), plan()).credits())
                .isEmpty();
    }

    /** Three machines are called p5.48xlarge, with 8, 4 and 2 GPUs. A job of 8 GPUs runs on each for 10 hours. */
    @Test
    void aPortablePlanKeepsApartTheProvidersThatShareAMachinesName() {
        String four = "'option':'four-on-demand','machine':'p5.48xlarge','region':'any'";
        String two = "'option':'two-on-demand','machine':'p5.48xlarge','region':'any'";
        Plan plan = plan(
                        providers(provider("four", "p5.48xlarge", 4), provider("two", "p5.48xlarge", 2)),
                        "'prices':[{" + four + ",'rate':10},{" + two + ",'rate':1}]",
                        workloads(
                                h100s("a", 8, 10, runs(run(ON_DEMAND, "02-01T00:00"))),
                                h100s("b", 8, 10, runs(run(four, "02-01T00:00"))),
                                h100s("d", 8, 10, runs(run(two, "02-01T00:00")))))
                .with(copy -> copy.baselines(List.of(Versions.freeze(evaluate(withContract()), "With Acme"))));
        Catalog empty = new Catalog(
                CATALOG.rules(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                CATALOG.spot(),
                new LongTermPrices(Map.of(), List.of()));

        Plan sent = read(fileOf(PortablePlan.of(evaluate(plan).inputs())));
        Evaluation there = Evaluation.of(new PlanningInputs(sent, empty, NOW));

        assertThat(there.totals().expensed().exact()).isEqualTo("$790.40");
        assertThat(Diff.since(sent.baselines().get(0), there.inputs()).changes())
                .extracting(change -> change.effect().expensed().exact())
                .containsExactly("$0.00", "$0.00", "$550.40", "$200.00", "$40.00", "-$4,800.00", "$0.00");
    }
}
