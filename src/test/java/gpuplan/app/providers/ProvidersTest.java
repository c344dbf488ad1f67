package gpuplan.app.providers;

import static gpuplan.Fixtures.AWS;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.GCP;
import static gpuplan.Fixtures.MICROSOFT;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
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
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.app.edits.Delete;
import gpuplan.app.edits.Duplicate;
import gpuplan.app.edits.EditResult;
import gpuplan.app.edits.PastCorrection;
import gpuplan.app.edits.PlaceWorkload;
import gpuplan.app.edits.ReshapeReservation;
import gpuplan.app.imports.Import;
import gpuplan.app.listings.PriceImport;
import gpuplan.app.providers.ProviderQuote.Sale;
import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.versions.Versions;
import gpuplan.formats.Preview;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Window;
import gpuplan.model.typed.LengthOrDay;
import gpuplan.model.typed.TypedRate;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProvidersTest {
    private static final String ACME =
            "'providers':[{'id':'acme','name':'Acme','machines':[{'machine':'hgx-h100','accelerator':'H200','gpus':4}]}]";
    private static final String HOURLY = "'option':'acme-on-demand','machine':'hgx-h100','region':'any'";
    private static final String CONTRACT = "'option':'acme-contract','machine':'hgx-h100','region':'any'";
    private static final String PRICED = "'prices':[{" + HOURLY + ",'rate':10}]";
    private static final Instant MID_JANUARY = at("01-18T00:00");

    private static PlanningInputs inputs(String... fields) {
        return new PlanningInputs(plan(fields), CATALOG, NOW);
    }

    private static AddQuote quote(PlanningInputs inputs, String name, Consumer<ProviderQuoteBuilder> more) {
        return new AddQuote(
                inputs,
                ProviderQuote.blank(inputs, name, Sale.ON_DEMAND)
                        .with(copy -> more.accept(copy.price(new BigDecimal("2.35")))));
    }

    /** Makes the change as the workbench does, and checks that the plan can be saved and read back. */
    private static PlanningInputs after(PlanningInputs before, EditResult result) {
        Plan edited =
                PriceKeeping.across(before, ((EditResult.Change) result).edit().applyTo(before.plan()));
        new PastCorrection(before, edited).offer();
        assertThat(read(fileOf(edited))).isEqualTo(edited);
        Evaluation.of(before.with(edited));
        return before.with(edited);
    }

    private static Provider provider(PlanningInputs inputs, String id) {
        return inputs.rules().findProvider(id).orElseThrow();
    }

    private static String refusal(EditResult result) {
        return ((EditResult.Refusal) result).reason();
    }

    @Test
    void aQuoteAddsAProviderItsMachineAndItsPrice() {
        PlanningInputs before = inputs();
        AddQuote add = quote(before, "Acme Cloud", copy -> {});

        PlanningInputs added = after(before, add.change());

        assertThat(QuoteWorking.of(add).sums()).containsExactly("8 × $2.35 = $18.80 a node-hour");
        Offering offering = new Offering("acme-cloud-on-demand", "h100-8x", "any");
        assertThat(Evaluation.of(added)
                        .market()
                        .prices()
                        .rate(offering)
                        .orElseThrow()
                        .dollars())
                .isEqualByComparingTo("18.8");
        assertThat(added.cloudsInUse())
                .extracting(Provider::label)
                .containsExactly("AWS", "GCP", "Azure", "Acme Cloud");

        PlanningInputs more = after(
                added,
                quote(added, "acme cloud", copy -> copy.soldAs(Sale.SPOT).per(TypedRate.Per.NODE))
                        .change());
        assertThat(more.plan().providers()).isEqualTo(added.plan().providers());
        assertThat(more.plan().prices()).hasSize(2);
    }

    @Test
    void aContractKeepsItsRateOffThePriceList() {
        PlanningInputs before = inputs();
        AddQuote add = quote(
                before,
                "Acme",
                copy -> copy.soldAs(Sale.CONTRACT)
                        .gpus(60)
                        .prepaid(new BigDecimal("0.25"))
                        .notice(new LengthOrDay(Period.ofDays(30), null)));

        Evaluation added = Evaluation.of(after(before, add.change()));

        // January to June are 181 days.
        assertThat(QuoteWorking.of(add).sums())
                .contains(
                        "64 GPUs × 4,344 h × $2.35 = $653,337.60 in all", "25% × $653,337.60 = $163,334.40 paid ahead");
        assertThat(added.ledger().wholeLife().exact()).isEqualTo("$653,337.60");
        assertThat(added.plan().prices()).isEmpty();
        assertThat(errors(added)).isEmpty();
        Reservation contract = added.plan().reservations().get(0);
        assertThat(contract.status()).isEqualTo(Status.QUOTED);
        assertThat(contract.noticeBy()).isEqualTo("2027-05-31");
    }

    @Test
    void aQuoteFromABundledGpuCloudTurnsItOnAndMayAddAMachine() {
        PlanningInputs before = inputs();

        PlanningInputs added = after(
                before,
                quote(before, "Lambda", copy -> copy.fastNetwork(FastNetwork.YES))
                        .change());

        assertThat(added.plan().providers()).isEmpty();
        assertThat(added.plan().clouds()).extracting(Provider::id).containsExactly("aws", "gcp", "azure", "lambda");
        Machine machine = new AddedMachines(added).all().get(0);
        assertThat(machine.hasFastNetwork()).isTrue();
        assertThat(quote(before, "Lambda", copy -> {}).machineName()).isEqualTo("gpu_8x_hgx_h100_80gb");
        assertThat(after(added, new AddedMachines(added).remove(machine)).plan().prices())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Acme!       | acme-2
            Übercloud   | ubercloud
            火山        | provider
            =SUM(A1) <b | sum-a1-b
            """)
    void anyNameGetsAnIdThatIsFree(String name, String id) {
        PlanningInputs before = inputs(ACME);

        assertThat(provider(after(before, quote(before, name, copy -> {}).change()), id)
                        .label())
                .isEqualTo(name);
    }

    @Test
    void badInputNamesItsFieldAndCause() {
        PlanningInputs inputs = inputs(ACME);
        refused(quote(inputs, "", copy -> {}), "provider", "Enter the provider's name");
        refused(quote(inputs, "aws", copy -> {}), "provider", "already a provider called AWS");
        refused(quote(inputs, "New", copy -> copy.price(null)), "price", "Enter the price");
        refused(quote(inputs, "New", copy -> copy.soldAs(Sale.CONTRACT)), "gpus", "number of GPUs");
        refused(quote(inputs, "Acme", copy -> copy.machine("hgx-h100")), "machine", "with 4 × H200");
        refused(
                quote(
                        inputs,
                        "New",
                        copy -> copy.soldAs(Sale.CONTRACT)
                                .gpus(8)
                                .term(new LengthOrDay(null, LocalDate.of(2026, 6, 30)))),
                "term",
                "ends before the start");
        refused(
                quote(
                        inputs,
                        "New",
                        copy -> copy.soldAs(Sale.CONTRACT).gpus(8).notice(new LengthOrDay(Period.ofMonths(7), null))),
                "notice",
                "longer than");
        assertThat(AddQuote.acceleratorNamed(inputs, "nvidia h100 sxm")).isEqualTo("H100");
        assertThatThrownBy(() -> AddQuote.acceleratorNamed(inputs, "H1000"))
                .hasMessageContaining("nearest known name is \"H100\"");
        assertThatThrownBy(() -> after(
                        inputs,
                        ProviderDetails.of(inputs, provider(inputs, "acme"))
                                .named("lambda")
                                .change(inputs)))
                .hasMessageContaining("already a provider called Lambda");
    }

    private static void refused(AddQuote add, String field, String cause) {
        assertThatThrownBy(add::change)
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        InvalidValueException.class,
                        refusal -> assertThat(refusal.field()).isEqualTo(field));
    }

    @Test
    void aSwitchLeavesTheOtherProvidersAsTheyAre() {
        PlanningInputs inputs = inputs();
        Provider lambda = provider(inputs, "lambda");
        inputs = after(inputs, SwitchProvider.on(inputs, lambda));
        assertThat(inputs.cloudsInUse()).containsExactly(AWS, GCP, MICROSOFT, lambda);
        assertThat(after(inputs, SwitchProvider.off(inputs, lambda)).plan().clouds())
                .isEmpty();

        PlanningInputs onlyAws = inputs("'clouds':['aws']");
        assertThat(refusal(SwitchProvider.off(onlyAws, AWS))).contains("the only provider");

        PlanningInputs withAcme = inputs("'clouds':['aws']", ACME);
        PlanningInputs onlyAcme = after(withAcme, SwitchProvider.off(withAcme, AWS));
        assertThat(onlyAcme.cloudsInUse()).extracting(Provider::id).containsExactly("acme");
        assertThat(refusal(RemoveProvider.of(onlyAcme, provider(onlyAcme, "acme"))))
                .contains("the only provider");
    }

    @Test
    void renamingReachesEveryMentionAndADataPriceIsUnknownUntilGiven() {
        PlanningInputs before = inputs(
                ACME,
                "'clouds':['aws','acme']",
                "'discounts':{'acme':0.1}",
                "'credits':[{'id':'c','cloud':'acme','amount':5,'expires':'2027-03-31'}]",
                "'spendCommitments':[{'id':'s','cloud':'acme','amount':5,'from':'2027-01-01','to':'2027-12-31'}]",
                workloads(h100s(
                        "w",
                        8,
                        10,
                        "'clouds':['acme','aws']",
                        "'data':{'cloud':'acme','region':'any','gb':1000}",
                        runs(run(ON_DEMAND, "02-01T00:00")))));
        assertThat(Evaluation.of(before).ledger().wholeLife().complete()).isFalse();

        ProviderDetails details = ProviderDetails.of(before, provider(before, "acme"))
                .named("Zenith")
                .withDataOut(Optional.of(new BigDecimal("0.02")));
        Plan plan = after(before, details.change(before)).plan();

        assertThat(List.of(
                        plan.clouds().get(1),
                        plan.discounts().keySet().iterator().next(),
                        plan.credits().get(0).cloud(),
                        plan.spendCommitments().get(0).cloud(),
                        plan.workloads().get(0).clouds().get(0),
                        plan.workloads().get(0).data().cloud(),
                        plan.catalog().transfers().get(0).from()))
                .extracting(Provider::label)
                .containsOnly("Zenith");
        Evaluation renamed = evaluate(plan);
        // 10 h × $55.04, and 1,000 GB × $0.02.
        assertThat(renamed.costOf(renamed.schedule().workload("w")).exact()).isEqualTo("$570.40");
    }

    @Test
    void removingAProviderClearsAllThatNamesIt() {
        PlanningInputs start = new PlanningInputs(
                plan(
                        ACME,
                        PRICED,
                        "'clouds':['aws','acme']",
                        "'discounts':{'acme':0.1}",
                        "'chances':[{'option':'acme-spot','chance':0.5}]",
                        "'quotas':[{'option':'acme-on-demand','region':'any','accelerator':'H200','gpus':8}]",
                        "'scenarios':[{'name':'s','levers':[{'kind':'price','of':'acme','percent':5},{'kind':'price','of':'acme-spot','percent':5}]}]",
                        workloads(h100s("w", 8, 10, "'clouds':['acme','aws']", fallbacks(HOURLY)))),
                CATALOG,
                MID_JANUARY);
        AddedMachines machines = new AddedMachines(start);
        PlanningInputs before =
                after(start, machines.priced(machines.all().get(0), Sale.ON_DEMAND, Optional.of(BigDecimal.ONE)));
        assertThat(before.plan().keptPrices()).isNotEmpty();

        Baseline frozen = Versions.freeze(Evaluation.of(before), "Approved");
        PlanningInputs approved = before.with(before.plan().with(copy -> copy.baselines(List.of(frozen))));

        PlanningInputs removed = after(approved, RemoveProvider.of(approved, provider(approved, "acme")));

        assertThat(PlanWriter.withoutBaselines(removed.plan())).doesNotContain("acme");
        assertThat(removed.plan().baselines()).containsExactly(frozen);
        assertThat(removed.plan().clouds()).containsExactly(AWS);
    }

    @Test
    void aRequestInAScenarioLosesARemovedProvider() {
        String lever = "{'kind':'add-request','request':{'id':'ask','accelerator':'H100','gpus':8,'hours':5,'clouds':[";
        PlanningInputs before = inputs(
                ACME, "'scenarios':[{'name':'S','levers':[" + lever + "'acme']}}," + lever + "'acme','aws']}}]}]");
        Plan removed = after(before, RemoveProvider.of(before, provider(before, "acme")))
                .plan();

        assertThat(removed.scenarios().get(0).levers())
                .extracting(each -> each.request().clouds())
                .containsExactly(List.of(AWS));
    }

    @Test
    void whatIsInUseStaysAndThePastKeepsItsMachine() {
        PlanningInputs ahead = inputs(
                ACME, PRICED, workloads(h100s("w", 8, 400, "'alsoRunsOn':['H200']", runs(run(HOURLY, "01-11T00:00")))));
        AddedMachines machines = new AddedMachines(ahead);
        Machine four = machines.all().get(0);
        Machine eight = new Machine(four.provider(), four.name(), four.name(), "H200", 8, null, true);

        assertThat(refusal(RemoveProvider.of(ahead, four.provider()))).contains("Acme is used by w.");
        assertThat(refusal(machines.remove(four))).contains("used by w");
        assertThatThrownBy(() -> machines.priced(four, Sale.ON_DEMAND, Optional.empty()))
                .hasMessageContaining("used by w");
        assertThat(new AddedMachines(after(ahead, machines.changed(four, eight))).all())
                .containsExactly(eight);
        AddedMachines later = new AddedMachines(new PlanningInputs(ahead.plan(), CATALOG, MID_JANUARY));
        assertThatThrownBy(() -> later.changed(four, eight)).hasMessageContaining("would change the past");
    }

    @Test
    void aCreditThatHasPaidIsDeletedOnlyOnTheUsersWord() {
        Plan plan = plan(
                "'credits':[{'id':'c','cloud':'aws','amount':5000,'expires':'2027-03-31'}]",
                "'spendCommitments':[{'id':'s','cloud':'aws','amount':5,'from':'2026-04-01','to':'2027-03-31','spentBefore':2}]",
                workloads(h100s("w", 8, 400, runs(run(ON_DEMAND, "01-11T00:00")))));
        Evaluation ahead = evaluate(plan);

        assertThat(Delete.of(ahead, plan.credits().get(0))).isInstanceOf(EditResult.Change.class);
        assertThat(Delete.of(evaluateAt(MID_JANUARY, plan), plan.credits().get(0)))
                .isInstanceOf(EditResult.FollowUp.class);
        assertThat(after(
                                ahead.inputs(),
                                Duplicate.of(ahead, plan.spendCommitments().get(0)))
                        .plan()
                        .spendCommitments()
                        .get(1)
                        .to())
                .isEqualTo("2028-03-31");
    }

    @Test
    void aSpendCommitmentsCopyFollowsTheLastTermAndItsShortfallIsNotDeletedUnasked() {
        Plan plan =
                plan("'spendCommitments':[{'id':'a','cloud':'aws','amount':900,'from':'2027-01-01','to':'2027-01-15'},"
                        + "{'id':'b','cloud':'aws','amount':900,'from':'2027-01-16','to':'2027-02-28'}]");
        Evaluation current = Evaluation.of(new PlanningInputs(plan, CATALOG, MID_JANUARY));

        assertThat(after(
                                current.inputs(),
                                Duplicate.of(current, plan.spendCommitments().get(0)))
                        .plan()
                        .spendCommitments()
                        .get(2)
                        .to())
                .isEqualTo("2027-03-15");
        assertThat(Delete.of(current, plan.spendCommitments().get(0))).isInstanceOf(EditResult.FollowUp.class);
        assertThat(Delete.of(current, plan.spendCommitments().get(1))).isInstanceOf(EditResult.Change.class);
    }

    @Test
    void aProviderKeepsItsColourWhenAnotherGoes() {
        PlanningInputs three =
                inputs("'providers':[{'id':'a','machines':[]},{'id':'b','machines':[]},{'id':'f','machines':[]}]");
        PlanningInputs two = after(three, RemoveProvider.of(three, provider(three, "a")));

        assertThat(three.rules().providers()).extracting(Provider::light).doesNotHaveDuplicates();
        assertThat(provider(two, "b").light()).isEqualTo(provider(three, "b").light());
    }

    @Test
    void aProvidersIdIsNeverThatOfAnOption() {
        PlanningInputs before = inputs(ACME);
        assertThat(after(before, quote(before, "Acme spot", copy -> {}).change())
                        .plan()
                        .providers()
                        .get(1)
                        .id())
                .isEqualTo("acme-spot-2");
        assertThatThrownBy(() -> plan("'providers':[{'id':'aws-spot','machines':[]}]"))
                .hasMessageContaining("Its id aws-spot is already one of AWS's");
    }

    @Test
    void aPriceTableMayPriceAnAddedProviderButNoContract() {
        PlanningInputs before = inputs(ACME);
        String table = """
                option,machine,region,usd_per_hour,as_of,basis
                acme-on-demand,hgx-h100,any,12,2026-12-20,listed
                acme-contract,hgx-h100,any,9,2026-12-20,listed
                """;

        Preview preview =
                PriceImport.preview(((Import.Rates) Import.ofText("acme.csv", table, before)).found(), "", before);

        assertThat(preview.skipped()).hasSize(1);
        Plan imported = preview.result();
        assertThat(read(fileOf(imported))).isEqualTo(imported);
        assertThat(imported.catalog().rates())
                .singleElement()
                .satisfies(rate -> assertThat(rate.price().dollars()).isEqualByComparingTo("12"));
    }

    @Test
    void placingAgainIsPricedBeforeCredits() {
        Evaluation credited = evaluate(
                "'credits':[{'id':'c','cloud':'aws','amount':50000,'expires':'2027-12-31'}]",
                workloads(h100s(
                        "w",
                        8,
                        100,
                        "'clouds':['aws']",
                        "'regions':['us-east-2']",
                        runs(run(ON_DEMAND, "01-11T00:00")))));

        assertThat(new PlaceWorkload(credited, "w").places())
                .filteredOn(place ->
                        place.offer().offering().equals(new Offering("aws-on-demand", "p5.48xlarge", "us-east-2")))
                .flatExtracting(place ->
                        List.of(place.costChange().exact(), place.adds().exact()))
                .containsExactly("$0.00", "$0.00");
    }

    @Test
    void aMachineIsFoundWithItsProvider() {
        PlanningInputs inputs = inputs(ACME, PRICED);

        assertThat(Evaluation.of(inputs)
                        .market()
                        .offerings()
                        .offerings(inputs.rules().option("acme-on-demand")))
                .containsExactly(new Offering("acme-on-demand", "hgx-h100", "any"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'team':'t'                                   | true
            'regions':['eu-west-1']                      | false
            'regions':['eu-west-1','any']                | true
            'regions':['eu-west-1'],'clouds':['acme']    | true
            'regions':['eu-west-1'],'clouds':['lambda']  | false
            """)
    void onlyAWorkloadsOwnRegionsRuleOutAnyRegion(String fields, boolean allowed) {
        PlanningInputs inputs = inputs(ACME, "'regions':['us-east-2']", workloads(h100s("w", 8, 10, fields)));

        assertThat(Eligibility.allowsRegion(
                        inputs.plan(),
                        inputs.plan().workloads().get(0),
                        inputs.rules().option("acme-spot"),
                        "any"))
                .isEqualTo(allowed);
    }

    @Test
    void aReshapedContractKeepsItsRateAndItsNotice() {
        // The fee is 2 nodes × 744 h × $10.
        PlanningInputs inputs = inputs(
                ACME,
                reservations(reservation(
                        "r",
                        CONTRACT,
                        2,
                        "01-01T00:00",
                        "02-01T00:00",
                        "'status':'quoted'",
                        "'fee':14880",
                        "'prepaid':0.5",
                        "'noticeBy':'2027-01-21'")));
        Reservation quoted = inputs.plan().reservations().get(0);

        Reservation longer = ReservationEdits.over(inputs, quoted, new Window(quoted.start(), at("02-11T00:00")));
        Reservation copy = after(inputs, Duplicate.of(Evaluation.of(inputs), quoted))
                .plan()
                .reservations()
                .get(1);
        Reservation block = new ReshapeReservation(inputs, quoted)
                .withOffering(new Offering("aws-capacity-block", "p5.48xlarge", "us-east-2"))
                .reservation();

        assertThat(List.of(longer, copy)).allSatisfy(draft -> {
            assertThat(draft.status()).isEqualTo(Status.DRAFT);
            assertThat(draft.rate()).isEqualByComparingTo("10");
            assertThat(draft.priceEstimated()).isTrue();
        });
        assertThat(longer.noticeBy()).isEqualTo("2027-01-31");
        assertThat(copy.noticeBy()).isEqualTo("2027-02-21");
        assertThat(after(inputs, EditResult.Change.adding("", block))
                        .plan()
                        .reservations()
                        .get(0)
                        .prepaid())
                .isNull();
    }
}
