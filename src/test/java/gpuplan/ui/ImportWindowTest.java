package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.json;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.Toolkit;
import gpuplan.Fixtures;
import gpuplan.LocalFeeds;
import gpuplan.formats.requests.RequestField;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ImportWindowTest extends WindowTest {
    private static final Path SAMPLES = Fixtures.RESOURCES.resolve("imports");

    private void importFile(Path file) {
        toImport = List.of(file);
        shortcut(KeyCode.I);
    }

    private <T> void choose(String query, T choice) {
        interact(() -> lookup(query).<ComboBox<T>>query().setValue(choice));
    }

    @Test
    void pastedCellsAreMappedAskedAboutAndUndoneInOneStep() throws IOException {
        openPlan();
        paste("Job\tSize\tDuration\tDue\nAblations\t8xH100\t2 weeks\t03/04/2027\nEvals\t16 x L40S\t1,200\t\n");
        expectWords("#sheets", "Which comes first in", "03/04/2027");
        choose("#column-2", Optional.of(RequestField.GPUS));
        fire("#month-first");
        expectWords("#sheets", "2 added", "4 Mar 2027");
        confirmWhenReady();
        eventually(() -> assertThat(stored().workloads())
                .extracting(Workload::gpus, workload -> workload.hours().intValueExact())
                .containsExactly(tuple(8, 336), tuple(16, 1200)));

        shortcut(KeyCode.Z);
        eventually(() -> assertThat(stored().workloads()).isEmpty());
    }

    @Test
    void aRampsProposedStepsAreCorrectedInThePreview() throws IOException {
        openPlan();
        paste("Name\tGPUs\tDuration\tNotes\nChat API\t16 -> 64 H100\tongoing\tlaunch Feb 15, 64 by mid March\n");
        expectWords("#import-row", "32 from 15 Feb 2027 and 64 from 15 Mar 2027", "proposed from its notes");

        fill("ramp", "24 from Feb 1; 64 from Mar 1");
        push(KeyCode.ENTER);
        // 16 × 744 h + 24 × 672 h + 64 × 744 h.
        expectWords("#import-row", "24 from 1 Feb 2027", "75,648 GPU-hours");
        confirmWhenReady();
        eventually(() -> assertThat(stored().workloads())
                .flatExtracting(Workload::ramp)
                .extracting(RampStep::gpus)
                .containsExactly(24, 64));
    }

    @Test
    void aColumnIsMappedByKeyboardWithoutDisturbingTheOthers() throws IOException {
        openPlan();
        paste("Name\tGPUs\tHours\tGo\nAblations\t8xH100\t48\t2027-02-14\n");
        // On its way to Earliest start, the list passes the fields of the other three columns.
        interact(() -> top("#import-cells").requestFocus());
        type(KeyCode.TAB, 4).push(KeyCode.DOWN);
        type(KeyCode.DOWN, List.of(RequestField.values()).indexOf(RequestField.EARLIEST_START) + 1)
                .push(KeyCode.ENTER);
        expectWords("#import-cells", "8 × H100 for 48 h", "14 Feb 2027");
        type(KeyCode.DOWN, 2).push(KeyCode.ESCAPE);
        eventually(() -> assertThat(lookup("#column-4").queryComboBox().getValue())
                .isEqualTo(Optional.of(RequestField.EARLIEST_START)));
        assertThat(stored().workloads()).isEmpty();
        push(KeyCode.ENTER);
        eventually(() -> assertThat(stored().workloads()).hasSize(1));
    }

    @Test
    void aListingWarnsOfTheBudgetAndEnterImportsIt() throws IOException {
        openPlan("'budget':1000");
        importFile(SAMPLES.resolve("aws-capacity-reservations.json"));
        expectWords("#import-over-budget", "over its budget");
        push(KeyCode.ENTER);
        eventually(() -> assertThat(stored().reservations()).hasSize(2));
    }

    @Test
    void aFileOnTheFirstScreenGetsAPlanAndChangesNothingTheSecondTime() throws IOException {
        start(null);
        toImport = List.of(SAMPLES.resolve("requests.csv"));
        clickOn("#import");
        confirmWhenReady();
        expectWords("#tally", "5 added");
        confirmWhenReady();
        shortcut(KeyCode.DIGIT2);
        clickOn("#import");
        expectWords("#sheets", "5 unchanged", "Nothing in the plan changes.");
        assertThat(top("#confirm").isDisabled()).isTrue();
        push(KeyCode.ESCAPE);

        interact(() -> javafx.scene.input.Clipboard.getSystemClipboard()
                .setContent(Map.of(javafx.scene.input.DataFormat.PLAIN_TEXT, "Eval")));
        clickOn("#search");
        shortcut(KeyCode.V);
        assertThat(lookup("#search").queryTextInputControl().getText()).isEqualTo("Eval");
        assertThat(lookup("#sheets").query().isVisible())
                .as("a paste into a field is no import")
                .isFalse();

        importFile(Files.writeString(folder.resolve("broken.json"), "{\"CapacityBlockOfferings\": [{"));
        expectWords("#sheets", "Nothing was imported", "broken.json, line 1", "ends before its JSON is complete");
    }

    @Test
    void anOfferTurnsADraftIntoAQuoteAndAListingBooksAnother() throws IOException {
        String block = BLOCK.replace("us-east-2", "us-east-1");
        openPlan(reservations(
                reservation("draft", block, 25, "01-17T11:30", "01-22T11:30", "'rate':40"),
                reservation("later", block, 8, "02-08T11:30", "02-22T11:30", "'rate':40")));
        importFile(SAMPLES.resolve("aws-capacity-block-offerings.json"));
        fire("#offer-2");
        // 25 nodes × 120 h × $40 was the estimate.
        expectWords("#import-note", "$143,271.00", "+$23,271.00", "$120,000.00");
        confirmWhenReady();
        // And 8 × 336 h × $40.
        expectExpensed("$250,791");

        importFile(SAMPLES.resolve("aws-capacity-reservations.json"));
        expectWords("#sheets", "1 added, 1 updated, 1 skipped", "It books", "It is cancelled");
        confirmWhenReady();
        eventually(() -> assertThat(stored().reservations())
                .extracting(Reservation::status)
                .containsExactly(Status.QUOTED, Status.BOOKED, Status.BOOKED));
    }

    @Test
    void aFileThatIsDroppedOnTheWindowIsPreviewed() throws IOException {
        openPlan();
        // A test has no file manager, and Monocle's own drags fail now and then, so this is the event that one would
        // send.
        interact(() -> {
            Dragboard files =
                    DragboardHelper.createDragboard(Toolkit.getToolkit().createLocalClipboard());
            files.setContent(Map.of(
                    javafx.scene.input.DataFormat.FILES,
                    List.of(SAMPLES.resolve("requests.xlsx").toFile())));
            Node under = lookup("#status").query();
            under.fireEvent(new DragEvent(
                    DragEvent.DRAG_DROPPED,
                    files,
                    0,
                    0,
                    0,
                    0,
                    javafx.scene.input.TransferMode.COPY,
                    null,
                    under,
                    null));
        });
        expectWords("#sheets", "requests.xlsx", "5 added");
    }

    @Test
    void gcpAdviceAsksForTheMachines() throws IOException {
        openPlan();
        importFile(SAMPLES.resolve("gcp-advice-calendar-mode.json"));
        expectWords("#sheets", "names no machine or count", "No capacity.");
        choose("#machine", "a3-highgpu-8g");
        interact(() -> lookup("#nodes").queryTextInputControl().setText("4"));
        confirmWhenReady();
        eventually(() -> assertThat(stored().reservations())
                .extracting(Reservation::nodes)
                .containsExactly(4));
    }

    @Test
    void aColleaguesCopyShowsItsDifferencesAndCanReplaceThePlanOrStandBesideIt() throws IOException {
        openPlan(workloads(h100s("train", 8, 100, runs(run(ON_DEMAND, "02-01T00:00")))));
        Path copy = Files.writeString(
                folder.resolve("theirs.json"),
                json(workloads(h100s("train", 8, 150, runs(run(ON_DEMAND, "02-01T00:00"))), h100s("new", 8, 10))));
        importFile(copy);
        expectWords("#sheets", "1 added, 1 updated", "+$2,752.00");
        confirmWhenReady();
        expectExpensed("$8,256");
        shortcut(KeyCode.Z);
        expectExpensed("$5,504");
        importFile(copy);
        fire("#open-apart");
        eventually(() -> assertThat(stored().name()).isEqualTo("Test 2"));
    }

    @Test
    void pricesAreRefreshedOnlyWhenKeptAndThereIsAWayBack() throws IOException {
        try (LocalFeeds feeds = new LocalFeeds()) {
            openPlan(workloads(h100s("train", 8, 100, runs(run(ON_DEMAND, "02-01T00:00")))));
            clickOn("Prices");
            feeds.answer(LocalFeeds.status(404));
            refresh();
            expectWords("#sheets", "The prices were not refreshed", "status 404");
            push(KeyCode.ESCAPE);

            feeds.answer(feeds.silence());
            refresh();
            expectWords("#doing", "AWS us-east-2");
            eventually(() -> assertThat(feeds.requests()).hasSize(2));
            push(KeyCode.ESCAPE);
            expectExpensed("$5,504");

            feeds.answer(LocalFeeds.text(LocalFeeds.awsPriceList("us-east-2", "60")));
            refresh();
            expectWords("#sheets", "$55.04 → $60.00", "+$496.00");
            assertThat(stored().catalog().rates()).isEmpty();
            confirmWhenReady();
            expectExpensed("$6,000");

            fire("#bundled-prices");
            expectWords("#sheets", "$60.00 → $55.04");
            confirmWhenReady();
            expectExpensed("$5,504");
        }
    }

    private void refresh() {
        fire("#refresh-prices");
        confirmWhenReady();
    }

    @Test
    void theNextQuarterTakesWhatGoesOn() throws IOException {
        openPlan(reservations(
                reservation("over", BLOCK, 1, "02-01T11:30", "02-02T11:30"),
                reservation("across", HELD, 1, "03-31T00:00", "04-03T00:00", "'rate':10")));
        interact(() -> lookup(".menu-bar").<MenuBar>query().getMenus().get(0).getItems().stream()
                .filter(item -> "Start next quarter…".equals(item.getText()))
                .forEach(MenuItem::fire));
        expectWords("#sheets", "Start Q2 2027", "Carried", "$480.00 falls in the new period", "Stays");
        confirmWhenReady();
        expectExpensed("$480");
        assertThat(stored().reservations()).extracting(Reservation::id).containsExactly("across");
    }
}
