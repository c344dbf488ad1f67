package gpuplan.app.listings;

import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static gpuplan.app.listings.Listings.after;
import static gpuplan.app.listings.Listings.expensed;
import static gpuplan.app.listings.Listings.preview;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.formats.Preview;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Payment;
import gpuplan.model.supply.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Lists of savings plans, reserved instances, committed use discounts and Provisioned Throughput. */
class ListedCommitmentsTest {
    private static final String NOW = "02-02T00:00";
    private static final String ID = "00000000-0000-4000-8000-000000000001";

    private static String savingsPlan(String state, int hourly, int year) {
        return "{'savingsPlans':[{'savingsPlanId':'" + ID + "','start':'" + year
                + "-01-01T00:00:00.000Z','end':'2027-12-31T23:59:59.000Z','state':'" + state
                + "','savingsPlanType':'Compute','paymentOption':'No Upfront','currency':'USD','commitment':'" + hourly
                + ".00000000'}]}";
    }

    /** $10 for each of the quarter's 2,160 hours. */
    @Test
    void aSavingsPlanBooksItsDraftAndNoOther() {
        Plan draft = plan(commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':12")));
        Plan booked = after(NOW, draft, savingsPlan("active", 10, 2027));
        assertThat(booked.commitments())
                .extracting(Commitment::id, Commitment::status, Commitment::providerId)
                .containsExactly(tuple("sp", Status.BOOKED, ID));
        assertThat(expensed(NOW, booked)).isEqualByComparingTo("21600");
        assertThat(after(NOW, draft, savingsPlan("active", 12, 2025)).commitments())
                .extracting(Commitment::status, Commitment::years)
                .containsExactly(tuple(Status.DRAFT, 1), tuple(Status.BOOKED, 3));
    }

    @Test
    void aListingLeavesElapsedHoursAlone() {
        Plan booked = after(NOW, plan(), savingsPlan("active", 10, 2027));
        assertThat(preview(NOW, booked, savingsPlan("active", 20, 2027))
                        .read()
                        .get(0)
                        .details())
                .contains("keeps its own size");
        assertThat(expensed(
                        NOW,
                        after(NOW, booked, savingsPlan("active", 20, 2027), savingsPlan("pending-return", 10, 2027))))
                .isEqualByComparingTo("21600");
        assertThat(preview(NOW, plan(), savingsPlan("active", 10, 2026))
                        .skipped()
                        .get(0)
                        .reason())
                .contains("not a term of 1 or 3 years");
    }

    @Test
    void aReturnedSavingsPlanIsRefunded() {
        Plan booked = after(NOW, plan(), savingsPlan("active", 10, 2027));
        for (Plan before : List.of(booked, after(NOW, booked, savingsPlan("pending-return", 10, 2027)))) {
            Plan returned = after(NOW, before, savingsPlan("returned", 10, 2027));
            assertThat(returned.commitments()).extracting(Commitment::refunded).containsExactly(true);
            assertThat(expensed(NOW, returned)).isZero();
        }
    }

    private static String throughput(String model) {
        return "{'provisionedModelSummaries':[{'provisionedModelName':'gpuplan-chat','modelUnits':2,'status':'InService','commitmentDuration':'OneMonth',"
                + "'foundationModelArn':'" + model + "','creationTime':'2027-02-01T00:00:00Z'}]}";
    }

    /** January is 31 of the quarter's 90 days. */
    @Test
    void tokensBeforeTheThroughputStayAsTheyWerePaidFor() {
        Plan before = plan(tokens("9000", "9000"));
        assertThat(after(NOW, before, throughput("meta.llama3-1-70b-instruct-v1:0"))
                        .tokenWorkloads())
                .extracting(
                        TokenWorkload::way,
                        work -> work.inputTokens().intValue(),
                        work -> work.datesIn(before.period()).start())
                .containsExactlyInAnyOrder(
                        tuple(before.tokenWorkloads().get(0).way(), 3100, at("01-01T00:00")),
                        tuple(TokenWay.ONE_MONTH, 5900, at("02-01T00:00")));
    }

    @Test
    void throughputOfAnotherModelOrAfterTheWorkloadIsAddedApart() {
        Map.of(
                        "amazon.nova-pro-v1:0",
                        plan(tokens("9000", "9000")),
                        "meta.llama3-1-70b-instruct-v1:0",
                        plan(tokens("9000", "9000", "'to':'2027-01-20'")))
                .forEach((model, before) -> assertThat(
                                after(NOW, before, throughput(model)).tokenWorkloads())
                        .hasSize(2)
                        .containsAll(before.tokenWorkloads()));
    }

    /** $87,600 up front is $10 an hour, and $15 recurs. */
    @Test
    void aRegionalReservedInstanceTakesItsRegionFromThePlan() {
        String list = "{'ReservedInstances':[{'ReservedInstancesId':'" + ID
                + "','InstanceType':'p5.48xlarge','InstanceCount':2,'State':'active','Scope':'Region',"
                + "'Start':'2027-01-01T00:00:00Z','End':'2027-12-31T23:59:59Z','OfferingClass':'convertible','OfferingType':'Partial Upfront','FixedPrice':87600.0,"
                + "'UsagePrice':0.0,'RecurringCharges':[{'Amount':15.0,'Frequency':'Hourly'}],'ProductDescription':'Linux/UNIX'}]}";
        assertThat(preview(NOW, plan(), list).skipped().get(0).reason()).contains("names no region");
        assertThat(after(NOW, plan(workloads(h100s("w", 8, 10, runs(run(VIRGINIA, "03-01T00:00"))))), list)
                        .commitments())
                .extracting(
                        Commitment::option,
                        Commitment::region,
                        Commitment::nodes,
                        each -> each.rate().doubleValue(),
                        Commitment::payment)
                .containsExactly(tuple("aws-convertible-ri", "us-east-1", 2, 25.0, Payment.PARTIAL));
    }

    @Test
    void googlesGpusAndVcpusBecomeMachines() {
        String record =
                "{'name':'%s','region':'projects/p/regions/us-central1','plan':'THIRTY_SIX_MONTH','status':'ACTIVE','startTimestamp':'2027-01-01T00:00:00.000-08:00',"
                        + "'endTimestamp':'2030-01-01T00:00:00.000-08:00','resources':[{'type':'VCPU','amount':'416'}%s]}";
        String list = "["
                + record.formatted("gpus", ",{'type':'ACCELERATOR','acceleratorType':'nvidia-h100-80gb','amount':'16'}")
                + "," + record.formatted("cpus", "") + "]";
        assertThat(after(NOW, plan(), list).commitments())
                .extracting(Commitment::machine, Commitment::nodes, Commitment::years, Commitment::start)
                .containsExactly(tuple("a3-highgpu-8g", 2, 3, at("01-01T08:00")));
        assertThat(preview(NOW, plan(), list).skipped())
                .extracting(Preview.Skipped::place)
                .containsExactly("cpus");
    }

    @Test
    void anAzureOrderAndWhatIsWithinItAreOne() {
        String common =
                "'term':'P1Y','provisioningState':'Succeeded','benefitStartTime':'2027-01-01T09:00:00.1234567Z','expiryDateTime':'2028-01-01T09:00:00Z',";
        String orders = "/providers/microsoft.capacity/reservationOrders/" + ID;
        String order = "[{'id':'" + orders + "'," + common
                + "'billingPlan':'Monthly','originalQuantity':2,'reservations':[{'id':'" + orders
                + "/reservations/r1'}]}]";
        String within = "[{'id':'" + orders
                + "/reservations/r1','location':'eastus','sku':{'name':'Standard_ND96isr_H100_v5'},'properties':{"
                + common + "'billingPlan':'Monthly','quantity':2,'reservedResourceType':'VirtualMachines'}}]";
        Plan draft = plan(commitments(commitment(
                "ri", "azure-reserved-instance", "'machine':'Standard_ND96isr_H100_v5','region':'eastus','nodes':2")));
        for (Plan result : List.of(after(NOW, draft, order, within, order), after(NOW, plan(), within, order))) {
            assertThat(result.commitments())
                    .extracting(Commitment::status, Commitment::nodes, Commitment::providerId)
                    .containsExactly(tuple(Status.BOOKED, 2, ID + "/r1"));
        }
        assertThat(preview(NOW, plan(), order).skipped().get(0).reason()).contains("az reservations list");

        String plans = "/providers/Microsoft.BillingBenefits/savingsPlanOrders/" + ID;
        assertThat(expensed(
                        NOW,
                        after(
                                NOW,
                                plan(),
                                "[{'id':'" + plans + "/savingsPlans/s1'," + common
                                        + "'billingPlan':'P1M','commitment':{'amount':5,'currencyCode':'USD','grain':'Hourly'}}]",
                                "[{'id':'" + plans + "'," + common + "'billingPlan':'P1M','savingsPlans':['" + plans
                                        + "/savingsPlans/s1']}]")))
                .isEqualByComparingTo("10755");
    }

    @Test
    void provisionedThroughputBooksItsWorkloadOrAddsOne() {
        String list =
                "{'provisionedModelSummaries':[{'provisionedModelName':'bought','modelUnits':2,'status':'InService','commitmentDuration':'OneMonth',"
                        + "'foundationModelArn':'arn:aws:bedrock:us-west-2::foundation-model/meta.llama3-1-70b-instruct-v1:0:128k','creationTime':'2027-02-01T00:00:00Z'}]}";
        Plan draft = plan(tokens("1000", "1000"))
                .with(copy ->
                        copy.tokenWorkloads(List.of(copy.tokenWorkloads().get(0).paidBy(TokenWay.ONE_MONTH, 2))));
        Map.of("chat", draft, "bought", plan()).forEach((id, plan) -> {
            Plan booked = after(NOW, plan, list);
            assertThat(booked.tokenWorkloads())
                    .extracting(TokenWorkload::id, TokenWorkload::model, TokenWorkload::status)
                    .containsExactly(tuple(id, "Llama 3.1 70B", Status.BOOKED));
            // Two units at $21.18 for the 1,416 hours of February and March.
            assertThat(expensed(NOW, booked)).isEqualByComparingTo("59981.76");
        });
    }
}
