package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.SPOT;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.csv;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static gpuplan.LocalFeeds.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Reservation;
import gpuplan.ui.controls.Nodes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class CalendarWindowTest extends WindowTest {
    private static final String FORTNIGHT = reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-15T11:30"));
    private static final String WORK = workloads(h100s("w", 64, 300, runs(run("r", "02-01T11:30"))));

    @Test
    void aBlockDraggedToSixteenDaysBecomesTwentyOneAndOutlivesARestart() throws IOException {
        openPlan(FORTNIGHT, WORK);
        expectExpensed("$128,371");

        drag(on("r", "02-15T11:30")).moveTo(on("r", "02-17T11:30"));
        eventually(() -> assertThat(text("#drag-note")).isEqualTo("16 days is not sold: snaps to 21 days, +$64,185"));
        drop();
        expectExpensed("$192,556");
        eventually(() ->
                assertThat(wordsIn("#inspector")).contains("22 Feb 2027", "8 nodes × 504 h × $47.757", "$192,556.22"));

        shortcut(KeyCode.Z);
        expectExpensed("$128,371");
        shortcut(KeyCode.SHIFT, KeyCode.Z);
        expectExpensed("$192,556");

        restart();
        expectExpensed("$192,556");
        clickOn("#export").clickOn("Ledger (CSV)…");
        eventually(() -> assertThat(folder.resolve("test-ledger.csv")).isNotEmptyFile());
        List<Map<String, String>> ledger = csv(Files.readString(folder.resolve("test-ledger.csv")));
        assertThat(ledger)
                .extracting(row -> row.get("charge") + " " + row.get("billed") + " " + row.get("expensed"))
                .containsExactly("purchase 192556.22 0.00", "used 0.00 114616.80", "idle 0.00 77939.42");
    }

    @Test
    void idleTimeIsFilledWithOneClickOrOneKey() throws IOException {
        openPlan(
                FORTNIGHT,
                workloads(
                        h100s("w", 64, 120, runs(run("r", "02-01T11:30"))),
                        "{'id':'pool','kind':'batch','accelerator':'H100','gpus':64,'gpuHours':20000}"));
        moveTo(on("w", "02-10T00:00"));
        clickOn(".fill-it");
        // The block can be used for 335.5 h, of which the job takes 120.
        eventually(() -> assertThat(wordsIn(".root")).contains("pool takes 13,792 GPU-hours"));
        clickOn("Undo");
        eventually(
                () -> assertThat(stored().workload("pool").orElseThrow().runs()).isEmpty());

        clickOn(on("r", "02-08T00:00"));
        eventually(() -> assertThat(lookup(".fill-it").query().isVisible()).isTrue());
        push(KeyCode.F);
        eventually(
                () -> assertThat(stored().workload("pool").orElseThrow().runs()).hasSize(1));
        eventually(() -> assertThat(lookup(".fill-it").query().isVisible()).isFalse());
    }

    @Test
    void theOldTotalDoesNotFlashByAfterADrop() throws IOException {
        openPlan(FORTNIGHT, WORK);
        drag(on("r", "02-15T11:30")).moveTo(on("r", "02-17T11:30"));
        expectExpensed("$192,556");
        List<String> shown = new ArrayList<>();
        interact(() ->
                lookup("#expensed").<Label>query().textProperty().addListener((text, before, now) -> shown.add(now)));
        drop();
        expectWords("#inspector", "22 Feb 2027", "Ledger rows");
        assertThat(shown).isEmpty();
    }

    @Test
    void theInspectorFollowsTheSelectionAndLeavesTypedTextWithItsOwnItem() throws IOException {
        openPlan(
                FORTNIGHT,
                workloads(
                        h100s("first", 64, 100, runs(run("r", "02-02T00:00"))),
                        h100s("second", 64, 50, runs(run("r", "02-10T00:00")))));
        clickOn(on("first", "02-04T00:00"));
        expectWords("#inspector", "6,400 ÷ 21,504 GPU-hours");
        fill("name", "Renamed");
        clickOn(on("r", "02-08T00:00"));
        expectWords("#inspector", "8 nodes × 336 h", "Mark as booked");
        clickOn(on("second", "02-11T00:00"));
        eventually(() -> assertThat(wordsIn("#inspector"))
                .contains("3,200 ÷ 21,504 GPU-hours")
                .doesNotContain("6,400 ÷ 21,504 GPU-hours", "Renamed", "Mark as booked"));
        eventually(() ->
                assertThat(stored().workloads()).extracting(Workload::title).containsExactly("Renamed", "second"));
    }

    @Test
    void aDragKeepsTheTextThatItsPressCommitted() throws IOException {
        openPlan(FORTNIGHT, workloads(h100s("w", 32, 100, runs(run(SPOT, "02-01T00:00")))));
        clickOn(on("w", "02-03T00:00"));
        expectWords("#inspector", "Fallbacks");
        fill("gpus", "64");
        drag(on("w", "02-03T00:00")).dropTo(on("w", "02-10T00:00"));
        eventually(() ->
                assertThat(stored().workloads().get(0).runs().get(0).start()).isEqualTo(at("02-08T00:00")));
        assertThat(stored().workloads().get(0).gpus()).isEqualTo(64);

        clickOn(on("r", "02-08T00:00"));
        expectWords("#inspector", "Mark as booked");
        fill("nodes", "4");
        drag(on("r", "02-08T00:00")).dropTo(on("r", "02-11T00:00"));
        eventually(() -> assertThat(stored().reservations().get(0).start()).isEqualTo(at("02-04T11:30")));
        assertThat(stored().reservations().get(0).nodes()).isEqualTo(4);
    }

    @Test
    void theFoldedProblemsLineFixesThePlanAsItNowStands() throws IOException {
        openPlan(FORTNIGHT, workloads(h100s("w", 32, 300, runs(run("r", "02-01T11:30")))));
        interact(() -> stage.setHeight(720));
        eventually(() -> assertThat(top("#problems .list-view").isVisible()).isFalse());
        clickOn(on("r", "02-15T00:00"));
        expectWords("#problems", "Shrink to 4 nodes");
        interact(() -> top("#field-account").requestFocus());
        write("research", 0).type(KeyCode.ENTER);
        eventually(() -> assertThat(stored().reservations().get(0).account()).isEqualTo("research"));
        clickOn("Shrink to 4 nodes");
        eventually(() -> assertThat(stored().reservations().get(0).nodes()).isEqualTo(4));
        assertThat(stored().reservations().get(0).account()).isEqualTo("research");
        eventually(() -> assertThat(Nodes.hasFocus(top("#problems"))).isTrue());
    }

    @Test
    void anEditLeavesTheInspectorWhereItWasScrolledTo() throws IOException {
        openPlan(FORTNIGHT, WORK);
        clickOn(on("w", "02-05T00:00"));
        expectWords("#inspector", "Fallbacks");
        ScrollPane scroller = lookup("#inspector .scroll-pane").query();
        interact(() -> scroller.setVvalue(1));
        double before = point("#field-pinned").query().getY();
        clickOn("#field-pinned");
        eventually(() -> assertThat(stored().workloads().get(0).pinned()).isTrue());
        eventually(() -> assertThat(text("#save-state")).isEqualTo("Saved"));
        // Leaves time for the inspector to be redrawn.
        sleep(500);
        assertThat(point("#field-pinned").query().getY()).isCloseTo(before, within(1.0));
    }

    @Test
    void aReservationThatTakesTheIdOfADeletedWorkloadGetsItsOwnPanel() throws IOException {
        openPlan(workloads(h100s("reservation", 8, 100, runs(run(SPOT, "02-01T00:00")))));
        clickOn(on("reservation", "02-03T00:00"));
        expectWords("#inspector", "Fallbacks");
        type(KeyCode.DELETE);
        eventually(() -> assertThat(stored().workloads()).isEmpty());
        drag(onLane("aws-capacity-block", "01-11T11:30")).dropTo(onLane("aws-capacity-block", "01-18T11:30"));
        eventually(() ->
                assertThat(stored().reservations()).extracting(Reservation::id).containsExactly("reservation"));
        expectWords("#inspector", "Mark as booked", "168 h");
    }

    @Test
    void aPlanIsBuiltFromNothingWithTheMouse() {
        start(null);
        clickOn("#new-plan");
        fill("budget", "50k");
        clickOn("#confirm");
        eventually(() -> assertThat(text("#budget-left")).isEqualTo("$50,000 left"));

        drag(onLane("aws-capacity-block", "01-11T11:30")).dropTo(onLane("aws-capacity-block", "01-18T11:30"));
        expectExpensed("$8,023");

        shortcut(KeyCode.L);
        fill("name", "Tune");
        clickOn("#confirm");
        eventually(() -> assertThat(wordsIn("#tray")).contains("Tune"));
        drag(".chip").dropTo(on("reservation", "01-12T00:00"));
        eventually(() -> assertThat(stored().workloads().get(0).runs())
                .containsExactly(Run.on("reservation", at("01-12T00:00"))));

        drag(on("tune", "01-14T00:00")).dropTo(onLane("gcp-calendar", "02-03T00:00"));
        expectExpensed("$4,160");
        drag(on("tune", "02-03T00:00")).dropTo("#tray");
        eventually(() -> assertThat(wordsIn("#tray")).contains("Tune"));
        // The draft that it left is still paid for, and would hold it.
        assertThat(text("#unplaced-estimate")).isEqualTo("$0");
    }

    @Test
    void movingADraftTakesItsWorkAlongAndEscapeAbandonsADrag() throws IOException {
        openPlan(FORTNIGHT, WORK);
        drag(on("r", "02-08T00:00"))
                .moveTo(on("r", "03-08T00:00"))
                .type(KeyCode.ESCAPE)
                .drop();
        drag(on("r", "02-08T00:00")).dropTo(on("r", "02-11T00:00"));
        eventually(
                () -> assertThat(stored().workloads().get(0).runs()).containsExactly(Run.on("r", at("02-04T11:30"))));
    }

    @Test
    void bookingAsksForTheRealPriceLocksTheBlockAndTurnsADragIntoAnExtension() throws IOException {
        openPlan(FORTNIGHT, WORK);
        clickOn(on("r", "02-08T00:00")).clickOn("#book");
        fill("fee", "$120,000");
        fill("reference", "cr-1");
        type(KeyCode.ENTER);
        eventually(() -> assertThat(text("#committed")).isEqualTo("$120,000"));

        drag(on("r", "02-08T00:00")).dropTo(on("r", "02-11T00:00"));
        eventually(() -> assertThat(wordsIn("#toast")).contains("It is booked"));
        type(KeyCode.DELETE);
        drag(on("r", "02-15T11:30")).dropTo(on("r", "02-17T11:30"));
        expectExpensed("$138,339");
        eventually(() -> assertThat(stored().reservations())
                .extracting(piece -> piece.status() + " " + piece.start() + " " + piece.extendsId() + " "
                        + piece.providerId() + " " + piece.priceEstimated())
                .containsExactly("BOOKED 2027-02-01T11:30:00Z null cr-1 false", "DRAFT 2027-02-15T11:30:00Z r  false"));
    }

    @Test
    void clickingConfirmedAfterTypingTheFeeConfirmsIt() throws IOException {
        openPlan(FORTNIGHT);
        clickOn(on("r", "02-08T00:00")).clickOn("#book");
        fill("fee", "$120,000");
        clickOn("#field-confirmed");
        confirmWhenReady();
        eventually(() -> assertThat(stored().reservations())
                .extracting(booked -> booked.status() + " " + booked.priceEstimated())
                .containsExactly("BOOKED false"));
    }

    @Test
    void anOpenInspectorTurnsToTheBarThatIsBeingDragged() throws IOException {
        openPlan(FORTNIGHT, workloads(h100s("other", 8, 100, runs(run(ON_DEMAND, "01-11T00:00")))));
        clickOn(on("other", "01-13T00:00"));
        expectWords("#inspector", "other");
        drag(on("r", "02-15T11:30")).moveTo(on("r", "02-17T11:30"));
        expectWords("#inspector", "Previewing 21 days");
        drop();
    }

    @Test
    void theKeyboardAloneCreatesPlacesMovesResizesDuplicatesAndDeletes() throws IOException {
        openPlan(workloads(h100s("w", 8, 100)));
        shortcut(KeyCode.R);
        type(KeyCode.ENTER);
        expectExpensed("$8,023");
        shortcut(KeyCode.RIGHT);
        push(KeyCode.SHIFT, KeyCode.LEFT);
        eventually(() -> assertThat(stored().reservations())
                .extracting(draft -> draft.start() + " " + draft.end())
                .containsExactly("2027-01-02T11:30:00Z 2027-01-08T11:30:00Z"));
        shortcut(KeyCode.D);
        expectExpensed("$13,754");
        type(KeyCode.DELETE);
        expectExpensed("$6,877");

        type(KeyCode.TAB, KeyCode.TAB, KeyCode.ENTER);
        eventually(() -> assertThat(wordsIn("#places")).contains("Idle time in", "GCP Flex-start", "$3,832"));
        type(KeyCode.ENTER);
        eventually(() -> assertThat(stored().workloads().get(0).runs())
                .containsExactly(Run.on("reservation", at("01-02T11:30"))));
    }

    @Test
    void theInspectorSnapsKeepsWhatWasTypedAndExplainsARefusal() throws IOException {
        openPlan(FORTNIGHT);
        clickOn(on("r", "02-08T00:00"));
        fill("end", "17 Feb");
        clickOn("#field-nodes");
        expectExpensed("$192,556");
        fill("nodes", "many");
        type(KeyCode.ENTER);
        eventually(() -> assertThat(wordsIn("#inspector")).contains("\"many\" is not a number"));
        fill("nodes", "4");
        restart();
        expectExpensed("$96,278");
    }

    @Test
    void aProblemIsFixedInOneClick() throws IOException {
        openPlan(FORTNIGHT, WORK.replace("300", "384"));
        expectExpensed("$128,371 + ?");
        clickOn("Extend to 21 days");
        expectExpensed("$192,556");
    }

    @Test
    void moneyThatIsOwedCannotBeDeletedAndAFixThatClearsAPriceSaysSo() throws IOException {
        openPlan(reservations(
                reservation(
                        "gone",
                        BLOCK,
                        1,
                        "01-04T11:30",
                        "01-18T11:30",
                        "'status':'cancelled','cancelledAt':'2026-12-20','fee':1000"),
                reservation("r", BLOCK, 8, "02-01T11:30", "02-17T11:30", "'fee':5000")));
        clickOn(on("gone", "01-10T00:00")).type(KeyCode.DELETE);
        eventually(() -> assertThat(wordsIn("#toast")).contains("would hide money"));
        clickOn("Extend to 21 days");
        expectExpensed("$193,556");
        assertThat(wordsIn("#toast")).contains("it has been cleared");
    }

    @Test
    void theInspectorTurnsToEachSelectionAndEditsOnlyThat() throws IOException {
        openPlan(workloads(
                h100s("a", 8, 200, runs(run(SPOT, "01-11T00:00"))),
                h100s("b", 16, 300, runs(run(SPOT, "02-11T00:00")))));

        clickOn(on("a", "01-15T00:00"));
        fill("gpus", "many");
        type(KeyCode.ENTER);
        eventually(() -> assertThat(lookup("#inspector .refused").queryAll()).hasSize(1));
        clickOn(on("b", "02-15T00:00"));
        eventually(
                () -> assertThat(wordsIn("#inspector")).contains("11 Feb 2027").doesNotContain("many"));
        assertThat(lookup("#inspector .refused").queryAll()).isEmpty();

        fill("gpus", "24");
        clickOn(on("a", "01-15T00:00"));
        expectWords("#inspector", "11 Jan 2027");

        eventually(() ->
                assertThat(stored().workloads()).extracting(Workload::gpus).containsExactly(8, 24));
    }
}
