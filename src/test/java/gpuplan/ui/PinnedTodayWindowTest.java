package gpuplan.ui;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.CLOCK;
import static gpuplan.Fixtures.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.workspace.Environment;
import gpuplan.model.time.Moment;
import gpuplan.ui.calendar.Timeline;
import java.io.IOException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class PinnedTodayWindowTest extends WindowTest {
    private Moment now;

    @Override
    Environment environment() {
        return new Environment(folder, CATALOG, now, CLOCK);
    }

    @Test
    void aPlansOwnPinShowsOnOtherScreensAndIsClearedInOneUndoableClick() throws IOException {
        openPlan("'asOf':'2026-11-02'");
        clickOn("#go-finance");
        expectWords("#pinned", "Today is pinned to 2 Nov 2026.");

        clickOn("#follow-clock");
        eventually(() -> assertThat(stored().asOf()).isNull());
        assertThat(top("#pinned").isVisible()).isFalse();
        shortcut(KeyCode.Z);
        eventually(() -> assertThat(top("#pinned").isVisible()).isTrue());
    }

    @Test
    void theOptionsPinIsEndedToo() throws IOException {
        now = Moment.parse("2026-11-02").orElseThrow();
        openPlan(Fixtures.workloads(Fixtures.h100s("w", 8, 18)));
        expectWords("#pinned", "Today is pinned to 2 Nov 2026 by --now.");

        clickOn("#follow-clock");
        expectWords("#toast", "Today is now 25 Dec 2026");
        assertThat(top("#pinned").isVisible()).isFalse();
        eventually(() -> assertThat(lookup("#timeline")
                        .<Timeline>query()
                        .frame()
                        .evaluation()
                        .now())
                .isEqualTo(NOW));
    }
}
