package gpuplan.providers.bills;

import static gpuplan.providers.bills.MadeUpFiles.bill;
import static gpuplan.providers.bills.MadeUpFiles.bills;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All rows are made up. */
class GoogleBillsTest {
    private static final String H100 = "Nvidia H100 80GB GPU running in Americas";
    private static final String FLAT = "billing_account_id=01A|invoice.month=202701|currency=USD|cost=10"
            + "|usage_start_time=2027-01-11 08:00:00 UTC|usage_end_time=2027-01-11 09:00:00 UTC"
            + "|usage.amount_in_pricing_units=8|usage.pricing_unit=hour|sku.description=" + H100;
    private static final String REPORT = """
            Date,Service description,SKU description,Usage amount,Usage unit,Cost (€),Promotions and others (€),Unrounded subtotal (€),Subtotal (€)
            2027-01-31,Compute Engine,Nvidia L4 GPU running in Americas,"1,200",hour,"1,100.00",-100.00,"1,000.004",1000.00
            ,,,,,Subtotal,1000.004,1000.00
            ,,,,,Tax,50,50.00
            ,,,,,Invoice total,1050.004,1050.00
            """;
    private static final String COST_TABLE = """
            Invoice number,5001,
            Invoice date,2027-02-28,
            Billing account ID,01A,
            Currency,USD,
            Total amount due,$77.01,
            Service description,SKU description,Credit type,Cost type,Usage start date,Usage end date,Usage amount,Usage unit,Unrounded Cost ($),Cost ($)
            Compute Engine,Nvidia L4 GPU running in Americas,,Usage,2027-01-31,2027-02-28,200,hour,100.004,100.00
            Compute Engine,Nvidia L4 GPU running in Americas,SUSTAINED_USAGE_DISCOUNT,Usage,2027-02-01,2027-02-28,200,hour,-10,-10.00
            Compute Engine,Nvidia L4 GPU running in Americas,PROMOTION,Usage,2027-02-01,2027-02-28,200,hour,-20,-20.00
            Invoice,State sales tax,,Tax,,,,,7,7.00
            ,,,Rounding error,,,,,0.006,0.01
            ,,,Total,,,,,77.01,77.01
            """;

    @TempDir
    Path folder;

    private Path flat(String... rows) throws IOException {
        return csv(folder.resolve("export.csv"), FLAT, rows);
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @CsvSource({
        "Nvidia H100 80GB GPU attached to DWS Defined Duration VMs running in Americas, USAGE gpu H100 gcp-flex-start 8h",
        "DWS Defined Duration A3 Core running in Americas, USAGE gpu H100 gcp-flex-start",
        "DWS Defined Duration A3 Ram running in Americas, USAGE gpu H100 gcp-flex-start",
        "DWS Defined Duration SSD backed Local Storage running in Americas, USAGE gpu gcp-flex-start",
        "DWS Calendar Mode A4 Nvidia B200 (1 gpu slice) running in Americas, USAGE gpu B200 gcp-calendar 8h",
        "Nvidia Tesla A100 GPU attached to Spot Preemptible VMs running in Americas, USAGE gpu A100-40GB gcp-spot 8h",
        "Nvidia Tesla A100 80GB GPU running in Americas, USAGE gpu A100-80GB gcp-on-demand 8h",
        "A3Ultra Instance Core running in Americas, USAGE gpu H200 gcp-on-demand",
        "TpuV5e running in Americas, USAGE gpu tpu-v5e TPU-v5e gcp-on-demand 8h",
        "Vertex AI: Training management fee on NVIDIA H100 80GB in Iowa, USAGE gpu H100",
        "Commitment v1: Nvidia H100 80GB GPU running in Americas for 1 Year, COMMITMENT_FEE gpu H100 gcp-committed-use",
        "Licensing Fee for NVIDIA Workstation (GPU cost), USAGE",
        "N1 Predefined Instance Core running in Americas, USAGE",
        "Regional L4 Load Balancer Data Processing, USAGE"
    })
    void theSkuGivesTheAcceleratorAndOnlyTheChipHasHours(String sku, String expected) throws IOException {
        assertThat(lines(bill(flat("sku.description=" + sku)))).containsExactly(expected + " 10/10");
    }

    @Test
    void readsNestedRowsWithTheirLabelsAndCreditsByType() throws IOException {
        String common = "{'billing_account_id':'01A','invoice':{'month':'202701'},'currency':'USD','cost':100,"
                + "'usage_start_time':'2027-01-11 08:00:00 UTC','usage_end_time':'2027-01-11 09:00:00 UTC',"
                + "'sku':{'description':'" + H100 + "'},'location':{'region':'us-central1'},"
                + "'usage':{'amount_in_pricing_units':8,'pricing_unit':'hour'},";
        String system = "{'key':'compute.googleapis.com/";
        Bill bill = bill(file(
                "export.json",
                json(common + "'credits':[{'type':'DISCOUNT','amount':-10},{'type':'PROMOTION','amount':-30}],"
                        + "'labels':[{'key':'gpuplan-item','value':'tune'}],'system_labels':["
                        + system + "machine_spec','value':'a3-highgpu-8g'}]}\n"
                        + common + "'system_labels':[" + system + "reservation_name','value':'spring'},"
                        + system + "is_unused_reservation','value':'true'}]}\n")));
        assertThat(lines(bill))
                .containsExactlyInAnyOrder(
                        "USAGE gpu a3-highgpu-8g H100 us-central1 gcp-on-demand #tune 8h 90/90",
                        "CREDIT gpu a3-highgpu-8g H100 us-central1 gcp-on-demand #tune -30/-30",
                        "UNUSED gpu H100 us-central1 spring 8h 100/100");
        assertThat(bill.rows()).isEqualTo(2);
    }

    /** A JSON record of a flattening query, with some more fields. BigQuery leaves out those that are null. */
    private static String record(String more) {
        return json("{'usage_start_time':'2027-01-11 08:00:00 UTC','sku':'" + H100 + "','cost':10" + more + "}\n");
    }

    @Test
    void aFieldThatTheFirstRecordLacksIsReadUnderAnyOfItsNames() throws IOException {
        String month = ",'month':'202701'";
        String later = month + ",'total_credits':-4,'region':'us-east4','label_gpuplan_item':'tune'";

        assertThat(lines(bill(file("query.json", record(month) + record(later)))))
                .containsExactly(
                        "USAGE gpu H100 gcp-on-demand 10/10", "USAGE gpu H100 us-east4 gcp-on-demand #tune 6/6");
    }

    @Test
    void jsonNeedsNoInvoiceMonth() throws IOException {
        assertThat(bill(file("query.json", record(""))).id().month()).isEqualTo(YearMonth.of(2027, 1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"'credit_type':'%s','credit_amount':%d", "'credits':{'type':'%s','amount':%d}"})
    void aJoinOnCreditsIsSeenThoughTheFirstRecordHasNone(String credit) throws IOException {
        String month = ",'month':'202701',";
        String rows = record(month + "'region':'us-east4'")
                + record(month + credit.formatted("DISCOUNT", -1))
                + record(month + credit.formatted("PROMOTION", -2));

        assertThat(totals(bill(file("query.json", rows)))).isEqualTo("17/17");
    }

    @ParameterizedTest
    @CsvSource({"system_labels.key", "project.labels.key", "tags.key"})
    void aJoinOnAnyOtherListIsRefusedUnlessItKeepsOneKey(String key) throws IOException {
        assertThat(totals(bill(flat(key + "=a", key + "=", key + "=a")))).isEqualTo("30/30");
        assertThatThrownBy(() -> bill(flat(key + "=a", key + "=b"))).hasMessageContaining("joins on");
    }

    @Test
    void readsCreditsThatPythonWroteOrThatAQuerySummed() throws IOException {
        assertThat(totals(bill(flat("credits=[{'id': None, 'amount': -4e-01, 'type': 'DISCOUNT'}]", "credits=-2"))))
                .isEqualTo("17.6/17.6");
    }

    @Test
    void aJoinNeverRepeatsACost() throws IOException {
        String discount = "credits.type=DISCOUNT|credits.amount=-1";
        String promotion = "credits.type=PROMOTION|credits.amount=-2";
        assertThat(lines(bill(flat(discount, promotion, discount, promotion))))
                .containsExactly("USAGE gpu H100 gcp-on-demand 16h 18/18", "CREDIT gpu H100 gcp-on-demand -4/-4");
        assertThatThrownBy(() -> bill(flat("labels.key=team"))).hasMessageContaining("joins on labels");
    }

    @Test
    void twoCreditsOfOneTypeNeedTheirNames() throws IOException {
        String first = "credits.type=DISCOUNT|credits.amount=-1";
        String second = "credits.type=DISCOUNT|credits.amount=-2";

        assertThatThrownBy(() -> bill(flat(first, second))).hasMessageContaining("Add credits.name");
        assertThat(totals(bill(flat(first + "|credits.name=a", second + "|credits.name=b"))))
                .isEqualTo("7/7");
    }

    @Test
    void lateUsageIsOnTheLaterInvoiceWithItsOwnTime() throws IOException {
        Bill bill = bill(flat("invoice.month=202702"));
        assertThat(bill.id()).isEqualTo(new BillId("gcp", "01A", YearMonth.of(2027, 2)));
        assertThat(bill.lines().get(0).during().start()).isEqualTo(Instant.parse("2027-01-11T08:00:00Z"));
    }

    @Test
    void withNoInvoiceMonthTheMonthIsPacific() throws IOException {
        Path file = csv(
                folder.resolve("query.csv"),
                "sku=" + H100 + "|cost=1",
                "usage_start_time=2027-02-01 07:00:00 UTC",
                "usage_start_time=2027-02-01 08:00:00 UTC");
        assertThat(bills(file))
                .extracting(bill -> bill.id().month().getMonthValue())
                .containsExactly(1, 2);
    }

    @Test
    void aReportAddsUpToItsOwnTotalAtTheUsersRate() throws IOException {
        Bill bill = bill(file("report.csv", REPORT));
        assertThat(lines(bill))
                .containsExactly(
                        "USAGE gpu L4 gcp-on-demand 1200h 1210.0044/1210.0044",
                        "CREDIT gpu L4 gcp-on-demand -110/-110",
                        "TAX 55/55");
        assertThat(bill.rows()).isEqualTo(1);
        assertThat(bill.through()).isEqualTo(Instant.parse("2027-02-01T08:00:00Z"));
        assertThatThrownBy(() -> bill(file("report.csv", REPORT.replace("1,000.004", "900"))))
                .hasMessageContaining("add up to 900.00, but its own subtotal is 1000.00");
    }

    @Test
    void aReportWithNoDatesNeedsThemInItsName() throws IOException {
        String report = "Service description,Unrounded subtotal ($)\nCompute Engine,12\n";
        assertThat(lines(bill(file("Reports, 2027-01-01 - 2027-01-31.csv", report))))
                .containsExactly("UNITEMIZED 12/12");
        assertThatThrownBy(() -> bill(file("report.csv", report))).hasMessageContaining("no dates");
    }

    @Test
    void aCostTableIsOneFinalInvoice() throws IOException {
        Bill bill = bill(file("table.csv", COST_TABLE));
        assertThat(bill.id()).isEqualTo(new BillId("gcp", "01A", YearMonth.of(2027, 2)));
        assertThat(bill.status()).isEqualTo(Bill.Status.FINAL);
        assertThat(lines(bill))
                .containsExactlyInAnyOrder(
                        "USAGE gpu L4 gcp-on-demand 200h 100.004/100.004",
                        "USAGE gpu L4 gcp-on-demand -10/-10",
                        "CREDIT gpu L4 gcp-on-demand -20/-20",
                        "TAX 7/7",
                        "OTHER 0.006/0.006");
        String cutShort = COST_TABLE.substring(0, COST_TABLE.indexOf("Invoice,State"));
        assertThatThrownBy(() -> bill(file("table.csv", cutShort))).hasMessageContaining("its own total is 77.01");
    }
}
