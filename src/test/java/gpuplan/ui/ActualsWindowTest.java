package gpuplan.ui;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ActualsWindowTest extends WindowTest {
    @Test
    void aBillIsImportedAssignedAndItsMonthClosed() throws IOException {
        openPlan(
                "'asOf':'2027-02-05'",
                Fixtures.workloads(Fixtures.h100s(
                        "tune", 8, 100, Fixtures.runs(Fixtures.run(Fixtures.ON_DEMAND, "01-11T00:00")))));
        toImport = List.of(Files.writeString(folder.resolve("cur.csv"), """
            bill_billing_period_start_date,bill_payer_account_id,line_item_line_item_type,line_item_usage_start_date,line_item_usage_end_date,line_item_product_code,line_item_usage_type,line_item_operation,product_region_code,line_item_usage_amount,line_item_currency_code,line_item_unblended_cost
            2027-01-01T00:00:00Z,1,Usage,2027-01-11T00:00:00Z,2027-01-15T04:00:00Z,AmazonEC2,USE2-BoxUsage:p5.48xlarge,RunInstances,us-east-2,100,USD,5504
            2027-01-01T00:00:00Z,1,Usage,2027-01-31T14:00:00Z,2027-02-01T00:00:00Z,AmazonEC2,USW2-BoxUsage:p5.48xlarge,RunInstances,us-west-2,10,USD,550.40
            """));
        shortcut(KeyCode.I);
        expectWords("#bill-preview", "AWS, Jan 2027", "$5,504.00", "$550.40", "$6,054.40");
        confirmWhenReady();
        expectWords("#actuals-headline", "$550 more than planned");
        expectExpensed("$6,054");
        expectWords("#to-baselines", "Freeze a baseline");
        clickOn("#assign");
        clickOn(lookup(".context-menu .label")
                .match((Label item) -> item.getText().equals("Outside the plan"))
                .<Label>query());
        expectExpensed("$5,504");
        eventually(() ->
                assertThat(top("#variance").getScene().getFocusOwner().getId()).isEqualTo("variance"));
        fire("#close-month");
        confirmWhenReady();
        expectWords("#bills-through", "Bills through 31 Jan · January is closed");
        eventually(() -> assertThat(text("#close-month")).isEqualTo("Reopen January…"));
    }
}
