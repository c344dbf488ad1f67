package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class OverviewWindowTest extends WindowTest {
    @Override
    boolean staysOnOverview() {
        return true;
    }

    /** The block is 8 GPUs for 240 hours at $10,000, and the job uses 180 of them: 60 h × 8 = 480 GPU-hours, or $2,500, are idle. */
    @Test
    void aPlanWithWorkOpensOnItsOverviewWhereItIsFilledAndApproved() throws IOException {
        openPlan(
                reservations(reservation(
                        "block",
                        BLOCK,
                        1,
                        "02-01T11:30",
                        "02-11T11:30",
                        "'status':'booked','fee':10000,'purchased':'2026-12-20'")),
                workloads(
                        h100s("job", 8, 180, "'team':'Vision'", runs(run("'reservation':'block'", "02-01T11:30"))),
                        "{'id':'pool','kind':'batch','accelerator':'H100','gpus':8,'gpuHours':400}"));
        fire("#set-budget");
        write("12000", 0).type(KeyCode.ENTER);
        expectWords("#overview", "$2,000 under budget", "480 GPU-hours", "Vision", "Budget $12k");
        assertThat(text("#overview-idle-ahead")).isEqualTo("$2,500");
        assertThat(isOnShow(top("#totals"))).isFalse();

        fire("#fill-idle");
        eventually(() -> assertThat(text("#overview-idle-ahead")).isEqualTo("$417"));
        fire("#approve");
        type(KeyCode.ENTER);
        expectWords("#spend", "Approved $10k");

        interact(() -> ((MenuButton) top("#overview-export")).getItems().get(0).fire());
        eventually(() -> assertThat(Clipboard.getSystemClipboard().getString()).contains("$10,000"));
        fire("#overview-idle-ahead");
        eventually(() -> assertThat(text("#ledger-sum")).isEqualTo("$416.67"));
        assertThat(isOnShow(top("#totals"))).isTrue();
        shortcut(KeyCode.SHIFT, KeyCode.O);
        expectWords("#overview", "80 GPU-hours", "9 in 10");
    }

    /** Of the fee for 180 days, half falls in the quarter. Nothing runs on it, so all of that is idle. */
    @Test
    void theTotalsStripRoundsWhatDoesNotFitAndKeepsPaidIdleAndItsButtons() throws IOException {
        openPlan(
                "'budget':123456789",
                reservations(reservation(
                        "lab",
                        "'option':'own-capacity','machine':'hgx','region':'lab','provider':'Lab','accelerator':'H100','gpus':8",
                        1,
                        "01-01T00:00",
                        "06-30T00:00",
                        "'status':'booked','fee':864000000")));
        interact(() -> {
            stage.setMinWidth(0);
            stage.setWidth(960);
        });
        eventually(() -> {
            assertThat(text("#idle")).isEqualTo("$432M");
            Node last = top("#auto-plan");
            assertThat(last.localToScene(last.getLayoutBounds()).getMaxX()).isLessThanOrEqualTo(960);
        });
        interact(() -> stage.setWidth(1440));
        eventually(() -> assertThat(text("#idle")).isEqualTo("$432,000,000"));
    }
}
