package gpuplan.providers.bills;

import static gpuplan.providers.bills.MadeUpFiles.bill;
import static gpuplan.providers.bills.MadeUpFiles.csv;
import static gpuplan.providers.bills.MadeUpFiles.json;
import static gpuplan.providers.bills.MadeUpFiles.lines;
import static gpuplan.providers.bills.MadeUpFiles.totals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All rows are made up. A p5.48xlarge has 8 GPUs. */
class AwsBillsTest {
    private static final String CUR = "bill/BillingPeriodStartDate=2027-01-01T00:00:00Z|bill/PayerAccountId=11"
            + "|lineItem/UsageStartDate=2027-01-11T00:00:00Z|lineItem/UsageEndDate=2027-01-12T00:00:00Z"
            + "|lineItem/ProductCode=AmazonEC2|lineItem/UsageType=USE2-BoxUsage:p5.48xlarge|lineItem/UsageAmount=10";
    private static final String TYPE = "lineItem/LineItemType=";
    private static final String COST = "|lineItem/UnblendedCost=";
    private static final String NET = "|lineItem/NetUnblendedCost=";
    private static final String USAGE = "|lineItem/UsageType=";
    private static final String P5 = " gpu p5.48xlarge H100 us-east-2 ";
    private static final String RESERVATION = "arn:aws:ec2:us-east-2:11:capacity-reservation/cr-1";

    @TempDir
    Path folder;

    private Bill cur(String... rows) throws IOException {
        return bill(csv(folder.resolve("cur.csv"), CUR, rows));
    }

    @ParameterizedTest
    @CsvSource({
        "BoxUsage:p5.48xlarge, gpu p5.48xlarge H100 us-east-1 aws-on-demand 80h",
        "APS3-SpotUsage:p5.48xlarge, gpu p5.48xlarge H100 ap-south-1 aws-spot 80h",
        "USE2-BoxUsage:g5.4xlarge, gpu g5.4xlarge A10G us-east-2 aws-on-demand",
        "USE2-EBSOptimized:p5.48xlarge, gpu p5.48xlarge H100 us-east-2 aws-on-demand",
        "USE2-BoxUsage:p6e-gb200.36xlarge, gpu GB200 us-east-2 aws-on-demand 40h",
        "USE1-Train:ml.p5.48xlarge, gpu p5.48xlarge H100 us-east-1 sagemaker-on-demand 80h",
        "USE1-Cluster-Reserved:ml.p5.48xlarge, gpu p5.48xlarge H100 us-east-1 sagemaker-training-plan 80h"
    })
    void theUsageTypeGivesTheMachineRegionAndOption(String usageType, String expected) throws IOException {
        assertThat(lines(cur(TYPE + "Usage" + USAGE + usageType + COST + 5)))
                .containsExactly("USAGE " + expected + " 5/5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"USE2-BoxUsage:m6g.xlarge", "EBS:VolumeUsage.gp3", "InstanceUsage:db.r6g.large"})
    void otherMachinesAreNotAccelerators(String usageType) throws IOException {
        assertThat(lines(cur(TYPE + "Usage" + USAGE + usageType + COST + 5))).containsExactly("USAGE 5/5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "resourceTags/user:gpuplan-item=tune",
                "resource_tags_user_gpuplan_item=tune",
                "resource_tags={'user_team':'a','user_gpuplan_item':'tune'}",
                "tags={'resourceTags/gpuplan-item':'tune'}"
            })
    void findsTheTagInEachSpelling(String tag) throws IOException {
        assertThat(lines(cur(TYPE + "Usage" + COST + "5|" + json(tag), TYPE + "Usage" + COST + 7)))
                .containsExactlyInAnyOrder(
                        "USAGE" + P5 + "aws-on-demand #tune 80h 5/5", "USAGE" + P5 + "aws-on-demand 80h 7/7");
    }

    @Test
    void aPrepaidFeeAndItsRefundKeepTheirCost() throws IOException {
        String fee = USAGE + "USE2-CapacityBlockFee:p5.48xlarge|reservation/ReservationARN=" + RESERVATION;
        assertThat(lines(cur(
                        TYPE + "Fee" + fee + COST + 9000,
                        TYPE + "Refund" + fee + COST + -1000,
                        TYPE + "Usage|lineItem/Operation=RunInstances:CB|lineItem/ResourceId=" + RESERVATION + COST + 0,
                        TYPE + "Fee" + USAGE + "USE2-TrainingPlanUpfrontFee:ml.p5.48xlarge" + COST
                                + "700|lineItem/ResourceId=arn:aws:sagemaker:us-east-2:11:training-plan/spring")))
                .containsExactlyInAnyOrder(
                        "PREPAID_FEE" + P5 + "aws-capacity-block cr-1 9000/9000",
                        "PREPAID_FEE" + P5 + "aws-capacity-block cr-1 -1000/-1000",
                        "USAGE" + P5 + "aws-capacity-block cr-1 80h 0/0",
                        "PREPAID_FEE" + P5 + "sagemaker-training-plan spring 700/700");
    }

    @Test
    void aCapacityReservationsHoursCountOnce() throws IOException {
        String reserved = TYPE + "Usage|lineItem/ResourceId=" + RESERVATION;
        assertThat(lines(cur(
                        reserved + USAGE + "USE2-Reservation:p5.48xlarge|lineItem/UsageAmount=24" + COST + 0,
                        reserved + USAGE + "USE2-UnusedBox:p5.48xlarge|lineItem/UsageAmount=14" + COST + 700,
                        TYPE + "Usage|capacity_reservation_capacity_reservation_arn=" + RESERVATION + COST + 500)))
                .containsExactlyInAnyOrder(
                        "USAGE" + P5 + "aws-capacity-reservation cr-1 0/0",
                        "UNUSED" + P5 + "aws-capacity-reservation cr-1 112h 700/700",
                        "USAGE" + P5 + "aws-capacity-reservation cr-1 80h 500/500");
    }

    @Test
    void aSavingsPlanIsExpensedWhereItIsUsedAndTheRestIsUnused() throws IOException {
        String plan = "|savingsPlan/SavingsPlanARN=arn:aws:savingsplans::11:savingsplan/sp";
        String fee = plan + USAGE + "ComputeSP:1yrPartialUpfront";
        Bill bill = cur(
                TYPE + "SavingsPlanCoveredUsage" + plan + COST + "550|savingsPlan/SavingsPlanEffectiveCost=400",
                TYPE + "SavingsPlanNegation" + plan + COST + -550,
                TYPE + "SavingsPlanRecurringFee" + fee + COST
                        + "240|savingsPlan/TotalCommitmentToDate=480|savingsPlan/UsedCommitment=400",
                TYPE + "SavingsPlanUpfrontFee" + fee + COST + 87600,
                TYPE + "Refund" + fee + COST + -600);
        assertThat(totals(bill)).isEqualTo("87240/480");
        assertThat(bill.rows()).isEqualTo(5);
        assertThat(lines(bill))
                .contains(
                        "USAGE" + P5 + "aws-on-demand sp 80h 0/400",
                        "UNUSED aws-compute-savings-plan sp 0/80",
                        "COMMITMENT_FEE sp 0/0");
    }

    @Test
    void withNoSavingsPlanColumnsTheEffectiveCostIsUnknown() throws IOException {
        assertThat(totals(cur(
                        TYPE + "SavingsPlanCoveredUsage" + COST + 550,
                        TYPE + "SavingsPlanNegation" + COST + -550,
                        TYPE + "SavingsPlanRecurringFee" + COST + 240)))
                .isEqualTo("240/?");
    }

    @Test
    void aReservedInstancesFeeExpensesOnlyItsUnusedHours() throws IOException {
        String instance = "|reservation/ReservationARN=arn:aws:ec2:us-east-2:11:reserved-instances/ri";
        Bill bill = cur(
                TYPE + "Fee" + instance + COST + 5000,
                TYPE + "DiscountedUsage" + instance + COST + "0|reservation/EffectiveCost=300",
                TYPE + "RIFee" + instance + USAGE + "USE2-HeavyUsage:p5.48xlarge" + COST
                        + "480|pricing/OfferingClass=standard|reservation/UnusedQuantity=14"
                        + "|reservation/UnusedRecurringFee=280|reservation/UnusedAmortizedUpfrontFeeForBillingPeriod=140");
        assertThat(totals(bill)).isEqualTo("5480/720");
        assertThat(lines(bill)).contains("UNUSED" + P5 + "aws-standard-ri ri 112h 0/420");
    }

    @Test
    void aPrivateDiscountIsTakenOffOnce() throws IOException {
        String usage = TYPE + "Usage" + COST + 100;
        String discount = TYPE + "EdpDiscount" + COST + -10;
        assertThat(List.of(
                        cur(usage, discount),
                        cur(usage + NET + 90),
                        cur(usage + NET + 90, discount + NET + 0),
                        cur(discount, usage + NET + 90),
                        cur(discount + NET + -10, usage + NET + 90),
                        cur(usage + NET, discount),
                        cur(usage + NET + 100, discount + NET + -10),
                        cur(usage + "|cost_analytics_billed_cost=90")))
                .extracting(MadeUpFiles::totals)
                .containsOnly("90/90");
    }

    @Test
    void tellsCreditsTaxSupportAndHostedModelsApart() throws IOException {
        assertThat(lines(cur(
                        TYPE + "Credit" + COST + -40,
                        TYPE + "Tax" + COST + 8,
                        TYPE + "Fee" + USAGE + "Dollar" + COST + 100,
                        TYPE + "Usage|lineItem/ProductCode=AmazonBedrock" + USAGE
                                + "USE1-Llama3-1-70B-input-tokens-batch" + COST + 3,
                        TYPE + "Usage|lineItem/ProductCode=a1b2" + USAGE + "USE1-MP:USE1_InputTokenCount-Units" + COST
                                + json("4|product={'product_name':'Some Model (Amazon Bedrock Edition)'}"))))
                .containsExactlyInAnyOrder(
                        "CREDIT" + P5 + "-40/-40",
                        "TAX 8/8",
                        "OTHER 100/100",
                        "USAGE Llama 3.1 70B us-east-1 bedrock-batch 3/3",
                        "USAGE Some Model us-east-1 bedrock-on-demand 4/4");
    }

    @Test
    void anInvoiceIdMakesThePayersBillFinal() throws IOException {
        Bill bill = cur(TYPE + "Usage|bill/InvoiceId=7" + COST + 1);
        assertThat(bill.id()).isEqualTo(new BillId("aws", "11", YearMonth.of(2027, 1)));
        assertThat(bill.status()).isEqualTo(Bill.Status.FINAL);
        assertThat(cur(TYPE + "Usage" + COST + 1).status()).isEqualTo(Bill.Status.MAY_CHANGE);
    }

    private Path costExplorer(String more, String groupedBy, String groups) throws IOException {
        return Files.writeString(
                folder.resolve("ce.json"),
                json("{" + more + "'GroupDefinitions':[{'Key':'" + groupedBy + "'}],'ResultsByTime':[{'TimePeriod':"
                        + "{'Start':'2027-01-01','End':'2027-01-02'},'Estimated':false,'Groups':[" + groups + "]}]}"));
    }

    @Test
    void costExplorerTellsOnlyWhatItWasAskedFor() throws IOException {
        String cost = "'Metrics':{'UnblendedCost':{'Amount':'50.5','Unit':'USD'}";
        assertThat(lines(bill(costExplorer(
                        "", "SERVICE", "{'Keys':['Amazon Elastic Compute Cloud - Compute']," + cost + "}}"))))
                .containsExactly("UNITEMIZED 50.5/?");
        Bill bill = bill(costExplorer(
                "",
                "USAGE_TYPE",
                "{'Keys':['USE2-BoxUsage:p5.48xlarge']," + cost
                        + ",'AmortizedCost':{'Amount':'40'},'UsageQuantity':{'Amount':'2'}}}"));
        assertThat(lines(bill)).containsExactly("USAGE" + P5 + "aws-on-demand 16h 50.5/40");
        assertThat(bill.status()).isEqualTo(Bill.Status.FINAL);
        assertThatThrownBy(() -> bill(costExplorer("'NextPageToken':'x',", "SERVICE", "")))
                .hasMessageContaining("only one page");
    }

    @Test
    void focusRowsNameTheMachineInTheirDescriptionOrUsageType() throws IOException {
        assertThat(lines(bill(csv(
                        folder.resolve("focus.csv"),
                        "ProviderName=AWS|BillingCurrency=USD|ChargePeriodStart=2027-01-01|ChargePeriodEnd=2027-01-02"
                                + "|RegionId=us-east-2|PricingQuantity=2|PricingUnit=Hours|BilledCost=9|EffectiveCost=9",
                        "PricingCategory=Dynamic|ChargeDescription=Linux p5.48xlarge Instance-hour",
                        "ChargeDescription=$0 per Reservation Linux p5.48xlarge Instance Hour",
                        "ChargeDescription=$4.5 per Unused Reservation Linux p5.48xlarge Instance Hour",
                        "ChargeCategory=Purchase|x_UsageType=USE2-CapacityBlockFee:p5.48xlarge|CommitmentDiscountId="
                                + RESERVATION))))
                .containsExactlyInAnyOrder(
                        "USAGE" + P5 + "aws-spot 16h 9/9",
                        "USAGE" + P5 + "aws-capacity-reservation 9/9",
                        "UNUSED" + P5 + "aws-capacity-reservation 16h 9/9",
                        "PREPAID_FEE" + P5 + "aws-capacity-block cr-1 9/9");
    }
}
