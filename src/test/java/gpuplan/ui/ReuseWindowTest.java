package gpuplan.ui;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.model.demand.Run;
import java.io.IOException;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.testfx.service.query.NodeQuery;

/** The inspector uses one panel for every item of a kind. It must show and edit only the selected item. */
class ReuseWindowTest extends WindowTest {

    @BeforeEach
    void open() throws IOException {
        openPlan(
                reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-15T11:30")),
                workloads(
                        h100s("whole", 64, 300, runs(run("r", "02-01T11:30")), fallbacks(AZURE, ON_DEMAND)),
                        h100s(
                                "split",
                                8,
                                400,
                                "'checkpoints':true",
                                runs(run(ON_DEMAND, "01-10T03:00", "'hours':150"), run(ON_DEMAND, "03-01T07:00"))),
                        h100s("waiting", 8, 10)));
    }

    @Test
    void runFormsTurnToEachWorkloadAndEditTheRunThatTheyShow() {
        clickOn(on("whole", "02-08T00:00"));
        expectRunsAt("11:30");
        clickOn(on("split", "01-13T00:00"));
        expectRunsAt("03:00", "07:00");
        clickOn("#tray").clickOn("waiting");
        expectRunsAt();
        clickOn(on("split", "01-13T00:00"));
        expectRunsAt("03:00", "07:00");

        interact(() -> labelled("Remove this run").<Button>query().fire());
        expectRunsAt("07:00");
        interact(() -> lookup("#field-at").query().requestFocus());
        shortcut(KeyCode.A);
        write("09:00\n", 0);
        eventually(() -> assertThat(stored().workload("split").orElseThrow().runs())
                .extracting(Run::start)
                .containsExactly(at("03-01T09:00")));
        clickOn(on("whole", "02-08T00:00"));
        expectRunsAt("11:30");
    }

    @Test
    void aSecondPressBeforeTheListIsDrawnAgainRemovesNothingMore() {
        clickOn(on("split", "01-13T00:00"));
        expectRunsAt("03:00", "07:00");
        interact(() -> {
            Button bin = labelled("Remove this run").query();
            bin.fire();
            bin.fire();
        });
        expectRunsAt("07:00");

        clickOn(on("whole", "02-08T00:00"));
        expectRunsAt("11:30");
        interact(() -> {
            List<MenuItem> items =
                    labelled("Change fallback 1").<MenuButton>query().getItems();
            items.get(items.size() - 1).fire();
            items.get(items.size() - 1).fire();
        });
        eventually(() -> assertThat(stored().workload("whole").orElseThrow().fallbacks())
                .extracting(fallback -> fallback.offering().option())
                .containsExactly("aws-on-demand"));
    }

    @Test
    void textThatIsRefusedOnTurningAwayIsToldOf() {
        clickOn(on("whole", "02-08T00:00"));
        expectRunsAt("11:30");
        interact(() -> lookup("#field-at").query().requestFocus());
        shortcut(KeyCode.A);
        write("7x", 0);
        clickOn(on("split", "01-13T00:00"));
        expectRunsAt("03:00", "07:00");
        eventually(() -> assertThat(wordsIn("#toast")).contains("whole was not changed. At: "));
    }

    private NodeQuery labelled(String purpose) {
        return lookup("#inspector *").match((Node node) -> purpose.equals(node.getAccessibleText()));
    }

    private void expectRunsAt(String... times) {
        eventually(() -> assertThat(lookup("#field-at").<TextField>queryAll().stream()
                        .filter(WindowTest::isOnShow)
                        .map(TextField::getText))
                .containsExactlyElementsOf(List.of(times)));
    }
}
