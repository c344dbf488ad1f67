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
import gpuplan.ui.calendar.Timeline;
import gpuplan.ui.calendar.paint.CalendarPainter;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.controls.Theme;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.testfx.service.query.NodeQuery;

/** The calendar keeps pixels and the inspector keeps forms, to save time. Neither may show what is past. */
class ReuseWindowTest extends WindowTest {
    /** Blending on a clear canvas first rounds a little differently. */
    private static final double SAME_SHADE = 0.05;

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
    void theCalendarLooksAsIfPaintedAfreshAfterEachKindOfChange() {
        expectFreshPixels(frame -> frame.chain().isEmpty());
        clickOn(on("whole", "02-08T00:00"));
        expectFreshPixels(frame -> frame.chain().isPresent());
        clickOn(on("split", "01-13T00:00"));
        expectFreshPixels(frame -> frame.chain().isEmpty());
        shortcut(KeyCode.RIGHT);
        expectFreshPixels(
                frame -> frame.layout().barsOf("split").get(0).window().start().equals(at("01-11T03:00")));
        shortcut(KeyCode.SHIFT, KeyCode.D);
        expectFreshPixels(frame -> frame.theme() == Theme.DARK);
        clickOn("Month");
        expectFreshPixels(frame -> frame.axis().visible().length().toDays() < 40);
        double height = timeline().frame().height();
        interact(() -> stage.setHeight(stage.getHeight() - 40));
        expectFreshPixels(frame -> frame.height() != height);
    }

    private Timeline timeline() {
        return lookup("#timeline").query();
    }

    private void expectFreshPixels(Predicate<Frame> changed) {
        eventually(() -> {
            Image kept = timeline().getChildrenUnmodifiable().get(0).snapshot(null, null);
            Frame frame = timeline().frame();
            assertThat(frame).matches(changed);
            Canvas canvas = new Canvas(frame.axis().right(), frame.height());
            CalendarPainter painter = new CalendarPainter(canvas.getGraphicsContext2D(), frame);
            painter.paintAllButFoot();
            painter.paintFoot();
            assertThat(pixelsThatDiffer(kept, canvas.snapshot(null, null))).isZero();
        });
    }

    private static int pixelsThatDiffer(Image kept, Image fresh) {
        int count = 0;
        for (int y = 0; y < fresh.getHeight(); y++) {
            for (int x = 0; x < fresh.getWidth(); x++) {
                double difference = kept.getPixelReader().getColor(x, y).getGreen()
                        - fresh.getPixelReader().getColor(x, y).getGreen();
                count += Math.abs(difference) > SAME_SHADE ? 1 : 0;
            }
        }
        return count;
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
