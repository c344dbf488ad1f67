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
import java.time.Instant;
import java.time.YearMonth;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All rows are made up. An ND96isr_H100_v5 has 8 GPUs. */
class AzureBillsTest {
    private static final String EA = "Date=01/11/2027|BillingProfileId=77|BillingPeriodStartDate=01/01/2027"
            + "|BillingCurrency=USD|ChargeType=Usage|PricingModel=OnDemand|MeterCategory=Virtual Machines"
            + "|MeterName=ND96isrH100v5|ResourceLocation=EastUS|UnitOfMeasure=1 Hour|Quantity=2";
    private static final String ND = " gpu Standard_ND96isr_H100_v5 H100 eastus ";
    private static final String ORDER = "PricingModel=Reservation|ProductOrderName=Reserved VM Instance,"
            + " Standard_ND96isr_H100_v5, US East|benefitId=/providers/Microsoft.Capacity/reservationOrders/o1/reservations/";
    private static final String PURCHASE = ORDER + "|ChargeType=Purchase|Cost=9000";
    private static final String COVERED = ORDER + "r1|Cost=";
    private static final String UNUSED = ORDER + "r1|ChargeType=UnusedReservation|MeterCategory=|MeterName=|Cost=30";
    private static final String DISK = "MeterCategory=Storage|MeterName=P30|Cost=5";

    @TempDir
    Path folder;

    private Path file(String name, String... rows) throws IOException {
        return csv(folder.resolve(name + ".csv"), EA, rows);
    }

    @Test
    void readsSizesTagsUnitsAndCapacityReservations() throws IOException {
        String reservation = "/subscriptions/s/capacityReservationGroups/g/capacityReservations/spring";
        assertThat(
                        lines(
                                bill(
                                        file(
                                                "details",
                                                json(
                                                        "Cost=1|UnitOfMeasure=10 Hours|Tags='team': 'a','gpuplan-item': 'tune'"),
                                                "Cost=2|PricingModel=Spot|MeterName=ND96isr H100 v5 Spot",
                                                json("Cost=3|AdditionalInfo={'VMCapacityReservationId':'" + reservation
                                                        + "'}"),
                                                "Cost=4|ResourceId=" + reservation,
                                                json(
                                                        "Cost=6|MeterName=NC6s v3|AdditionalInfo={'ServiceType':'Standard_NC6s_v3'}"),
                                                json(
                                                        "Cost=7|MeterCategory=Virtual Machines Licenses|AdditionalInfo={'ServiceType':'Standard_NC6s_v3'}")))))
                .containsExactlyInAnyOrder(
                        "USAGE" + ND + "azure-on-demand #tune 160h 1/1",
                        "USAGE" + ND + "azure-spot 16h 2/2",
                        "USAGE" + ND + "spring 16h 3/3",
                        "UNUSED" + ND + "spring 16h 4/4",
                        "USAGE gpu Standard_NC6s_v3 eastus azure-on-demand 6/6",
                        "USAGE 7/7");
    }

    @Test
    void readsAnMcaHeaderAndASecondByteOrderMark() throws IOException {
        Bill bill = bill(Files.writeString(
                folder.resolve("mca.csv"),
                "\uFEFFinvoiceId,billingProfileId,billingPeriodStartDate,date,meterCategory,costInBillingCurrency,"
                        + "costInUsd,billingCurrency\n\uFEFFG1,P1,,2027-01-31,Storage,10,12,EUR\n"));
        assertThat(bill.id()).isEqualTo(new BillId("azure", "P1", YearMonth.of(2027, 1)));
        assertThat(totals(bill)).isEqualTo("11/11");
        assertThat(bill.status()).isEqualTo(Bill.Status.FINAL);
        assertThat(bill.through()).isEqualTo(Instant.parse("2027-02-01T00:00:00Z"));
    }

    @Test
    void eachFileGivesOneCostAndTheTwoGiveBoth() throws IOException {
        Path actual = file("a", PURCHASE, COVERED + 0, DISK);
        Path amortized = file("b", COVERED + 120, UNUSED, DISK);
        assertThat(totals(bill(actual))).isEqualTo("9005/?");
        assertThat(totals(bill(amortized))).isEqualTo("?/155");
        assertThat(lines(bill(amortized, actual)))
                .containsExactlyInAnyOrder(
                        "COMMITMENT_FEE" + ND + "azure-reserved-instance o1 9000/0",
                        "USAGE" + ND + "azure-on-demand o1 16h 0/120",
                        "UNUSED" + ND + "azure-reserved-instance o1 16h 0/30",
                        "USAGE 5/5");
    }

    @Test
    void filesTakenAtDifferentTimesEachKeepTheirTotal() throws IOException {
        assertThat(totals(bill(file("a", PURCHASE, DISK, "Date=01/12/2027|" + DISK), file("b", COVERED + 120, DISK))))
                .isEqualTo("9010/125");
    }

    @Test
    void partsWithNoCommitmentCountOnce() throws IOException {
        String later = "Date=01/12/2027|" + DISK;
        Path one = file("a2", DISK, later);
        Path other = file("b2", later, DISK);
        assertThat(totals(bill(one, other))).isEqualTo("10/10");
        assertThat(totals(bill(one, other, file("a1", PURCHASE), file("b1", COVERED + 120))))
                .isEqualTo("9010/130");
    }

    @Test
    void refusesTwoDeliveriesOfOneExportAndADayFirstDate() {
        assertThatThrownBy(() -> bill(file("a", PURCHASE, DISK), file("b", PURCHASE, DISK, "Date=01/12/2027|" + DISK)))
                .hasMessageContaining("different deliveries");
        assertThatThrownBy(() -> bill(file("c", "Date=25/01/2027|" + DISK))).hasMessageContaining("month first");
    }

    @Test
    void aFocusRowHasItsSizeAndReservationInItsSkuDetails() throws IOException {
        assertThat(lines(bill(csv(
                        folder.resolve("focus.csv"),
                        "ProviderName=Microsoft|BillingCurrency=USD|ChargePeriodStart=2027-01-01|ChargePeriodEnd=2027-01-02"
                                + "|RegionId=eastus|PricingQuantity=2|PricingUnit=Hours|BilledCost=9|EffectiveCost=9",
                        json(
                                "x_SkuMeterCategory=Virtual Machines|x_SkuDetails={'ServiceType':'Standard_ND96isr_H100_v5',"
                                        + "'VMCapacityReservationId':'/g/capacityReservations/spring'}"),
                        "ChargeDescription=Virtual Machines NDsrH100v5 Series - ND96isrH100v5 - US East"))))
                .containsExactlyInAnyOrder("USAGE" + ND + "spring 16h 9/9", "USAGE" + ND + "azure-on-demand 16h 9/9");
    }
}
