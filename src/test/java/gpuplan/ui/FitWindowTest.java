package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.ui.calendar.Timeline;
import java.io.IOException;
import java.util.Map;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class FitWindowTest extends WindowTest {

    @Test
    void aPastedRowIsPreviewedAddedAndUndoneFromTheKeyboard() throws IOException {
        openPlan(
                "'clouds':['aws'],'regions':['us-east-2']",
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-15T11:30", "'status':'booked','rate':40")),
                workloads(h100s("waiting", 8, 10)));
        shortcut(KeyCode.SHIFT, KeyCode.F);
        interact(() -> Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.PLAIN_TEXT, "Probe\tEvals\tH100\t8\t2 days\tFeb 3\tFeb 9\tP1\n")));
        shortcut(KeyCode.V);

        expectWords("#fit", "Probe · Evals · should", "8 × H100 for 48 h, 3 Feb to 9 Feb", "at no extra cost");
        Timeline timeline = lookup("#timeline").query();
        eventually(
                () -> assertThat(timeline.frame().data().marks().get(0).words()).isEqualTo("Probe goes here"));
        assertThat(stored().workloads()).hasSize(1);

        fire("#fit-copy");
        interact(() -> assertThat(Clipboard.getSystemClipboard().getString())
                .startsWith("Probe: 8 × H100 for 48 h, 3 Feb to 9 Feb\nYes, at no extra cost, in idle time on ")
                .contains("from 3 Feb, 00:00 UTC to 5 Feb, 00:00 UTC (guaranteed)."));

        shortcut(KeyCode.ENTER);
        expectWords("#toast", "Probe is planned", "at no extra cost");
        eventually(() ->
                assertThat(stored().workload("probe").orElseThrow().runs()).hasSize(1));
        shortcut(KeyCode.Z);
        eventually(() -> assertThat(stored().workloads()).hasSize(1));

        fire("#fit-unplaced");
        eventually(
                () -> assertThat(timeline.frame().data().marks().get(0).words()).isEqualTo("waiting goes here"));
        push(KeyCode.ESCAPE);
        eventually(() -> assertThat(timeline.frame().layout().barsOf("waiting")).isEmpty());

        clickOn(on("r", "02-12T00:00"));
        expectWords("#inspector", "Rate per node-hour");
    }
}
