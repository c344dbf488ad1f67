package gpuplan.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.model.demand.Workload;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Correcting a sheet of requests in the import's preview. */
class RequestPreviewWindowTest extends WindowTest {
    private static final String HEADINGS = "Name\tGPUs\tHours\n";

    private int marks() {
        return lookup("#import-cells .severity-error")
                .match(WindowTest::isOnShow)
                .queryAll()
                .size();
    }

    private Bounds screenBounds(String query) {
        Node node = lookup(query).match(WindowTest::isOnShow).query();
        return node.localToScreen(node.getLayoutBounds());
    }

    private int rowsListed() {
        return lookup("#import-cells").<TableView<?>>query().getItems().size();
    }

    @Test
    void refusedCellsAreMarkedAndMendedInPlace() throws IOException {
        openPlan();
        paste(HEADINGS + "Ablations\t8xH100\tsoon\nEvals\t8xH100\t10\nSweep\t4xZ9\t20\n");
        expectWords("#tally", "1 added, 2 skipped");
        expectWords("#import-row", "Row 2, Hours", "soon");
        assertThat(marks()).as("an icon, beside the colour").isEqualTo(2);

        // The keyboard starts in the first refused cell.
        write("~2 days", 0).push(KeyCode.ENTER);
        expectWords("#sheets", "2 added, 1 skipped", "8 × H100 for 48 h");

        clickOn("#only-problems");
        eventually(() -> assertThat(rowsListed()).isEqualTo(1));
        doubleClickOn("4xZ9");
        write("oops", 0).push(KeyCode.ESCAPE);
        expectWords("#import-cells", "4xZ9");
        write("4xL4", 0).push(KeyCode.ENTER);
        expectWords("#sheets", "3 added", "4 × L4 for 20 h");
        assertThat(marks()).isZero();

        confirmWhenReady();
        eventually(() -> assertThat(stored().workloads())
                .extracting(
                        Workload::gpus,
                        Workload::accelerator,
                        workload -> workload.hours().intValueExact())
                .containsExactly(tuple(8, "H100", 48), tuple(8, "H100", 10), tuple(4, "L4", 20)));
    }

    @Test
    void theGpuTypeIsChosenAboveTheTableAndAnOldValueIsDrawnInItsCell() throws IOException {
        openPlan(Fixtures.workloads(Fixtures.h100s("Ablations", 8, 100)));
        paste(HEADINGS + "Ablations\t16\t100\nEvals\t8\t10\n");
        expectWords("#gpu-type-question", "names no GPU type");
        interact(() -> lookup("#gpu-type").<ComboBox<String>>query().setValue("H100"));
        expectWords("#sheets", "1 added, 1 updated", "was 8 × H100");
    }

    @Test
    void theResultStaysInViewInAWideSheet() throws IOException {
        openPlan();
        paste("Name\tGPUs" + "\tOther".repeat(12) + "\tHours\nAblations\t8xH100" + "\tx".repeat(12) + "\tsoon\n");
        eventually(() -> {
            Bounds table = screenBounds("#import-cells");
            assertThat(table.contains(screenBounds("#import-cells .severity-error")))
                    .isTrue();
            assertThat(table.contains(screenBounds("#import-cells .import-tag")))
                    .isTrue();
        });
    }

    @Test
    void aLongSheetOpensAtItsFirstRefusedCell() throws IOException {
        openPlan();
        paste(HEADINGS
                + IntStream.range(0, 300)
                        .mapToObj(row -> "Job " + row + "\t8xH100\t" + (row == 250 ? "soon" : "10") + "\n")
                        .collect(Collectors.joining()));
        expectWords("#import-cells", "Job 250", "soon");
        assertThat(wordsIn("#import-cells"))
                .as("only the rows in view are drawn")
                .doesNotContain("Job 100");
        push(KeyCode.ESCAPE);
        eventually(() -> assertThat(lookup("#sheets").query().isVisible()).isFalse());
    }
}
