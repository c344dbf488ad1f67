package gpuplan.ui;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.model.scenario.Scenario;
import java.io.IOException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class WhatIfWindowTest extends WindowTest {
    private static final String[] ON_A_DRAFT = {
        reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30")),
        workloads(h100s(
                "w",
                64,
                160,
                "'name':'Pretrain','earliestStart':'2027-02-01'",
                runs(run("r", "02-01T11:30")),
                fallbacks(AZURE)))
    };

    @Test
    void aLeverIsPulledSavedAppliedAndUndone() throws IOException {
        openPlan(ON_A_DRAFT);
        clickOn("#go-what-if").clickOn("#add-lever").clickOn("A price changes");
        // 8 × 168 × 47.757, with 15% and then 16% more.
        expectWords("#measures", "$64,185", "$73,813", "+$9,628");
        interact(() -> lookup("#lever-1 .slider").query().requestFocus()).type(KeyCode.RIGHT);
        expectWords("#measures", "$74,455");
        expectWords("#trials", "10,000 trials");
        expectWords("#fates", "Pretrain", "Azure");
        expectExpensed("$64,185");
        clickOn("#save-scenario");
        fill("name", "Dearer blocks");
        clickOn("#confirm").clickOn("Side by side");
        expectWords("#side-by-side", "Dearer blocks", "$64,185", "$74,455");
        clickOn("Scenario").clickOn("#apply-scenario");
        expectExpensed("$74,455");
        shortcut(KeyCode.Z);
        expectExpensed("$64,185");
        eventually(() ->
                assertThat(stored().scenarios()).extracting(Scenario::name).containsExactly("Dearer blocks"));
    }

    @Test
    void aFallbackForPartlyPlacedWorkSaysThatItCoversTheRest() throws IOException {
        openPlan(workloads(h100s(
                "w",
                8,
                300,
                "'checkpoints':true",
                runs(run(ON_DEMAND, "02-01T00:00", "'hours':100")),
                fallbacks(AZURE))));
        clickOn(on("w", "02-03T00:00"));
        expectWords("#fallbacks", "Each extra cost includes the 200 h not yet placed.");
    }

    @Test
    void whatFellThroughMovesToItsNextStepInOneEdit() throws IOException {
        openPlan(ON_A_DRAFT);
        clickOn(on("w", "02-04T00:00"));
        expectWords("#fallbacks", "+$61,664", "75%, assumed", "Decide by");
        fire("#fell-through");
        expectExpensed("$125,850");
        eventually(() -> assertThat(stored().reservations()).isEmpty());
        shortcut(KeyCode.Z);
        expectExpensed("$64,185");
        fire("#suggest-fallbacks");
        eventually(() -> assertThat(stored().workloads().get(0).fallbacks()).hasSize(3));
    }

    @Test
    void aBaselineListsWhatChangedAndIsRestored() throws IOException {
        openPlan(ON_A_DRAFT);
        clickOn("#go-what-if").clickOn("Baselines").clickOn("#freeze").clickOn("#confirm");
        expectWords("#drift-total", "Nothing has changed");
        clickOn("Scenario").clickOn("#add-lever").clickOn("A market has no capacity");
        expectWords("#measures", "$125,850");
        clickOn("#apply-scenario").clickOn("#drift");
        expectWords("#drift-total", "+$61,664");
        clickOn("#restore");
        expectExpensed("$64,185");
    }

    @Test
    void recordedLossesAreOfferedAnExtension() throws IOException {
        openPlan(
                "'asOf':'2027-02-05'",
                reservations(reservation(
                        "r",
                        BLOCK,
                        8,
                        "02-01T11:30",
                        "02-08T11:30",
                        "'status':'booked','purchased':'2026-12-10','fee':60000")),
                ON_A_DRAFT[1]);
        clickOn(on("w", "02-04T00:00"));
        fire("#record-progress");
        fill("hours-done", "64");
        fill("hours-lost", "20.5");
        clickOn("#confirm");
        expectWords("#toast", "will outlast its block");
        clickOn("Extend by 1 day, $9,169");
        expectExpensed("$69,169");
    }
}
