package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.SPOT;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.ui.calendar.Timeline;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.PlanContext;
import java.io.IOException;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A large plan's previews wait for the pointer to rest, and its lanes are packed in the background. */
class LargePlanWindowTest extends WindowTest {
    @BeforeEach
    void openALargePlan() throws IOException {
        openPlan(
                "'prices':[{" + SPOT + ",'rate':10}]",
                reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-15T11:30")),
                workloads(IntStream.range(0, PlanContext.WORKLOADS_IN_A_LARGE_PLAN)
                        .mapToObj(index -> h100s(
                                "w" + index,
                                8,
                                10,
                                "'checkpoints':true,'assurance':'any'",
                                runs(run(SPOT, "03-01T00:00"))))
                        .toArray(String[]::new)));
        // 8 × 336 × 47.757, and 300 × 10 × 10.
        expectExpensed("$158,371");
    }

    private void expectBlockToEnd(String time) {
        eventually(() -> assertThat(lookup("#timeline")
                        .<Timeline>query()
                        .frame()
                        .layout()
                        .barsOf("r")
                        .get(0)
                        .window()
                        .end())
                .isEqualTo(at(time)));
    }

    @Test
    void aDragIsPreviewedDroppedAndUndone() {
        drag(on("r", "02-15T11:30")).moveTo(on("r", "02-22T11:30"));
        eventually(() -> assertThat(text("#drag-note")).endsWith("+$64,185"));
        drop();
        expectExpensed("$222,556");
        expectBlockToEnd("02-22T11:30");

        shortcut(KeyCode.Z);
        expectExpensed("$158,371");
        expectBlockToEnd("02-15T11:30");
    }

    @Test
    void theInspectorOpensAndTurnsToEachSelection() {
        clickOn(on("r", "02-08T00:00"));
        expectWords("#inspector", "8 nodes × 336 h");
        type(KeyCode.RIGHT);
        eventually(() -> assertThat(wordsIn("#inspector"))
                .contains("1 node × 10 h", "$100.00")
                .doesNotContain("336 h"));
    }

    @Test
    void theSelectionStaysInViewWhenAnEditPacksItIntoAnotherRow() {
        clickOn(on("w0", "03-01T05:00"));
        expectWords("#inspector", "1 node × 10 h");
        // A day later it starts after all the others, and so comes last in its lane.
        shortcut(KeyCode.RIGHT);
        expectSelectionInView("03-02T00:00");
        shortcut(KeyCode.Z);
        expectSelectionInView("03-01T00:00");
    }

    private void expectSelectionInView(String start) {
        eventually(() -> {
            Frame frame = lookup("#timeline").<Timeline>query().frame();
            Bar bar = frame.layout().barsOf("w0").get(0);
            assertThat(bar.window().start()).isEqualTo(at(start));
            assertThat(frame.isOverLanes(frame.y(bar.middle()))).isTrue();
        });
    }

    @Test
    void aDropBeyondTheLastPreviewMakesItsOwnEdit() {
        drag(on("r", "02-15T11:30")).moveTo(on("r", "02-22T11:30"));
        expectExpensed("$222,556");
        moveTo(on("r", "02-08T11:30")).drop();
        // 8 × 168 × 47.757, and the spot work.
        expectExpensed("$94,185");
        expectBlockToEnd("02-08T11:30");
        eventually(() -> assertThat(stored().reservations().get(0).end()).isEqualTo(at("02-08T11:30")));
    }
}
