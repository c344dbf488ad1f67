package gpuplan.ui;

import static gpuplan.Fixtures.at;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.workspace.Environment;
import gpuplan.engine.checks.Finding;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/**
 * A quarter's whole life: plan, approve, run, close, and plan the next. Each request's dates, cloud and region leave it
 * one cheapest place, so every amount follows from list prices.
 */
class JourneyWindowTest extends WindowTest {
    private static final String REQUESTS = """
            Name|Team|GPUs|Duration|Frequency|Start date|Deadline|Priority|Assurance|Cloud|Region
            Ablations|Research|8-16 H100|4000 GPU-hours||11 Jan 2027|25 Jan 2027|should||AWS|us-east-1
            Pretrain|Research|64xH100|160 h||1 Feb 2027|12 Feb 2027|must|reserved|AWS|us-east-1
            Evals|Quality|8xA100 40GB|4 h|nightly at 02:00|||should||AWS|us-east-1
            Distillation|Product|8xH100|50 h||15 Mar 2027|26 Mar 2027|could||AWS|us-east-1
            """.replace('|', '\t');

    /** Made up. The evals took 130 hours in place of 124, at $21.957642. */
    private static final String JANUARY_BILL = """
            bill_billing_period_start_date,bill_payer_account_id,line_item_line_item_type,line_item_usage_start_date,line_item_usage_end_date,line_item_product_code,line_item_usage_type,line_item_operation,product_region_code,line_item_usage_amount,line_item_currency_code,line_item_unblended_cost
            2027-01-01T00:00:00Z,1,Usage,2027-01-01T00:00:00Z,2027-02-01T00:00:00Z,AmazonEC2,BoxUsage:p4d.24xlarge,RunInstances,us-east-1,130,USD,2854.49
            """;

    private Instant now = Fixtures.NOW;

    @Override
    Environment environment() {
        return new Environment(folder, Fixtures.CATALOG, null, Clock.fixed(now, ZoneOffset.UTC));
    }

    @Override
    boolean staysOnOverview() {
        return true;
    }

    @Test
    void aQuarterIsPlannedApprovedRunClosedAndFollowedByTheNext() throws IOException {
        startAPlan();
        pasteTheRequests();
        enterABookedBlock();
        autoPlan();

        approve();

        now = at("02-05T00:00");
        restart();
        sayThatTheDraftWasBought();
        loseHoursAndExtend();
        dismissJanuarysIdleTime();
        fitARequest();
        tryTheLowestBudget();

        importJanuarysBill();
        closeJanuary();

        startTheNextQuarter();
    }

    private void startAPlan() {
        start(null);
        shortcut(KeyCode.N);
        fill("name", "Research");
        fill("budget", "$150k");
        push(KeyCode.ENTER);
        expectWords("#totals", "$150,000 left");
    }

    private void pasteTheRequests() {
        paste(REQUESTS);
        expectWords("#tally", "4 added");
        confirmWhenReady();
        eventually(() -> assertThat(stored().workloads()).hasSize(4));
    }

    private void enterABookedBlock() {
        shortcut(KeyCode.R);
        fill("nodes", "2");
        fill("start", "11 Jan 2027");
        fill("end", "25 Jan 2027");
        push(KeyCode.ENTER);
        // 2 nodes × 336 h × $47.757 = $32,092.70.
        expectExpensed("$32,093");
        shortcut(KeyCode.B);
        confirmWhenReady();
        expectReservations(Status.BOOKED);
    }

    private void autoPlan() {
        shortcut(KeyCode.SHIFT, KeyCode.A);
        // The pool fits in the booked block. The rest adds:
        // Pretrain, in a new block: 8 nodes × 168 h × $47.757 = $64,185.41.
        // Evals, on demand: 90 nights × 4 h × $21.957642 = $7,904.75.
        // Distillation, on demand: 50 h × $55.04 = $2,752.
        expectWords("#goal-cheapest", "$106,935");
        press("#accept-proposal");
        expectExpensed("$106,935");
        expectReservations(Status.BOOKED, Status.DRAFT);
        assertThat(workload("pretrain").runs()).extracting(Run::start).containsExactly(at("02-01T11:30"));
        assertThat(Fixtures.errors(Fixtures.evaluate(stored()))).isEmpty();
    }

    private void approve() throws IOException {
        shortcut(KeyCode.SHIFT, KeyCode.O);
        expectWords("#overview", "$43,065 under budget");
        decide("Freeze as approved");
        confirmWhenReady();
        expectWords("#spend", "Approved $107k");
        interact(() -> choose(((MenuButton) top("#overview-export")).getItems(), "Summary for the approver"));
        expectWords("#toast", "research-approval.html");
        eventually(() -> assertThat(wordsIn("#sheets")).doesNotContain("Exporting"));
        assertThat(Files.readString(folder.resolve("research-approval.html")))
                .contains("$106,934.86", "Approved 25 Dec 2026");
    }

    private void sayThatTheDraftWasBought() {
        expectWords("#decisions", "may have been bought", "$64,185");
        expectFigure("forecast", "$106,935 + ?");
        fire("#decision-0");
        fire("#sheets #was-bought");
        confirmWhenReady();
        expectFigure("forecast", "$106,935");
        expectReservations(Status.BOOKED, Status.BOOKED);
    }

    private void loseHoursAndExtend() {
        shortcut(KeyCode.DIGIT1);
        clickOn(on("pretrain", "02-04T00:00"));
        fire("#record-progress");
        fill("hours-done", "64");
        fill("hours-lost", "20.5");
        confirmWhenReady();

        shortcut(KeyCode.SHIFT, KeyCode.O);
        // 160 h + 20.5 h, in a block that gives 167.5 h. A day more is 8 nodes × 24 h × $47.757 = $9,169.34.
        expectWords("#decisions", "Pretrain will outlast its AWS block by 13 h", "$9,169");
        decide("Extend by 1 day");
        expectFigure("forecast", "$116,104");
        expectReservations(Status.BOOKED, Status.BOOKED, Status.DRAFT);
    }

    private void dismissJanuarysIdleTime() {
        fire("#overview-problems");
        // The pool left 1,376 of the block's 5,376 GPU-hours.
        String warning = "AWS block for Ablations is 25.6% idle";
        eventually(() -> {
            ListView<Finding> problems = lookup("#problems .list-view").query();
            problems.getSelectionModel()
                    .select(problems.getItems().stream()
                            .filter(finding -> finding.message().startsWith(warning))
                            .findFirst()
                            .orElseThrow());
        });
        push(KeyCode.DELETE);
        expectWords("#problems", "Bring back 1 dismissed");
        eventually(() -> assertThat(lookup("#problems .list-view")
                        .<ListView<Finding>>query()
                        .getItems())
                .noneMatch(finding -> finding.message().startsWith(warning)));
        eventually(() ->
                assertThat(stored().dismissed()).singleElement().asString().startsWith("paid-idle:"));
    }

    private void fitARequest() {
        shortcut(KeyCode.SHIFT, KeyCode.F);
        interact(() -> Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.PLAIN_TEXT, "Probe, 8xH100 for 20 hours, 8 Mar to 12 Mar")));
        shortcut(KeyCode.V);
        // GCP Flex-start: 20 h × $38.32 = $766.40.
        expectWords("#ways", "$766");
        press("#fit-copy");
        eventually(() -> assertThat(Clipboard.getSystemClipboard().getString()).contains("Probe", "$766"));
        press("#fit-add");
        expectExpensed("$116,871");
        eventually(() -> assertThat(workload("probe").runs()).hasSize(1));
    }

    private void tryTheLowestBudget() {
        shortcut(KeyCode.SHIFT, KeyCode.O);
        fire("#to-budgets");
        // The floor is two blocks and 35 nights of evals: $32,092.70 + $64,185.41 + 140 h × $21.957642.
        expectWords("#budget-steps", "Everything", "$116,871", "Floor", "$99,352");
        // This sentence comes last, so the curve is not drawn again under the pointer.
        expectWords("#budget-explanation", "pays for every should and must");
        clickOn(lookup("#budget-curve .plot-content .chart-line-symbol").queryAll().stream()
                .min(Comparator.comparingDouble(Node::getLayoutX))
                .orElseThrow());
        expectWords("#measures", "$116,871", "$99,352");
        expectExpensed("$116,871");
    }

    private void importJanuarysBill() throws IOException {
        toImport = List.of(Files.writeString(folder.resolve("january.csv"), JANUARY_BILL));
        shortcut(KeyCode.I);
        expectWords("#bill-preview", "AWS, Jan 2027", "$2,854.49");
        confirmWhenReady();
        // $2,854.49 less the approved 124 h × $21.957642 = $2,722.75.
        expectWords("#actuals-headline", "$132 more than approved");
        shortcut(KeyCode.SHIFT, KeyCode.O);
        expectFigure("forecast", "$117,002");
        // The bill, and January's block at $32,092.70.
        expectFigure("spent", "$34,947");
    }

    private void closeJanuary() {
        decide("Review January");
        fire("#close-month");
        expectWords("#sheets", "closes with $34,947.19");
        confirmWhenReady();
        expectWords("#bills-through", "January is closed");
        eventually(() -> assertThat(stored().closing(YearMonth.of(2027, 1))).isPresent());
    }

    private void startTheNextQuarter() {
        interact(() ->
                choose(lookup(".menu-bar").<MenuBar>query().getMenus().get(0).getItems(), "Start next quarter"));
        // Only the evals go on: 91 nights × 4 h × $21.957642.
        expectWords("#sheets", "Start Q2 2027", "$7,992.58");
        confirmWhenReady();
        expectFigure("forecast", "$7,993");
        eventually(
                () -> assertThat(stored().workloads()).extracting(Workload::id).containsExactly("evals"));
        assertThat(stored().reservations()).isEmpty();
        assertThat(stored().baselines()).isEmpty();
    }

    /** Presses the button of one of the Overview's decisions. They are drawn again when the trials have run. */
    private void decide(String label) {
        eventually(() -> lookup("#decisions .button")
                .match((ButtonBase button) -> button.getText().startsWith(label))
                .<ButtonBase>query()
                .fire());
    }

    /** For a button that is disabled until work in the background has ended. */
    private void press(String button) {
        eventually(() -> assertThat(top(button).isDisabled()).isFalse());
        fire(button);
    }

    private static void choose(List<MenuItem> menu, String label) {
        menu.stream()
                .filter(item -> item.getText() != null && item.getText().startsWith(label))
                .findFirst()
                .orElseThrow()
                .fire();
    }

    private void expectFigure(String tile, String amount) {
        eventually(() -> assertThat(text("#overview-" + tile)).isEqualTo(amount));
    }

    private void expectReservations(Status... statuses) {
        eventually(() -> assertThat(stored().reservations())
                .extracting(Reservation::status)
                .containsExactlyInAnyOrder(statuses));
    }

    private Workload workload(String id) {
        return stored().workload(id).orElseThrow();
    }
}
