package gpuplan.ui;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.CLOCK;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.model.plan.Plan;
import gpuplan.store.PlanStore;
import gpuplan.store.Revision;
import gpuplan.store.StoreFile;
import java.time.Clock;
import java.time.Duration;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EarlierVersionsWindowTest extends WindowTest {
    /** A block of one day, at $47.757 a node-hour: $1,146.168 for each node. */
    private static Plan block(int nodes) {
        // With its prices, as the workbench stores it. Opening would otherwise add a save.
        return PriceKeeping.of(Fixtures.evaluate(plan(Fixtures.reservations(
                        Fixtures.reservation("r", Fixtures.BLOCK, nodes, "02-01T11:30", "02-02T11:30"))))
                .inputs());
    }

    /** Yesterday the block went from 1 node to 8. Sixty edits this morning left it with 2. */
    @BeforeEach
    void storeTwoDays() {
        try (PlanStore store = new PlanStore(folder, CATALOG.rules(), Clock.offset(CLOCK, Duration.ofHours(-16)))) {
            store.save(store.create(block(1)), block(8), "Resize the block");
            store.setPreference("last-plan", "1");
        }
        try (PlanStore store = new PlanStore(folder, CATALOG.rules(), CLOCK)) {
            Revision latest = store.load(1);
            for (int edit = 1; edit <= 60; edit++) {
                latest = store.save(latest, block(edit % 2 == 0 ? 2 : 4), "Edit " + edit)
                        .orElseThrow();
            }
        }
    }

    @Test
    void yesterdayIsBroughtBackAfterSixtyEditsAndThatIsUndone() {
        start(null);
        expectExpensed("$2,292");
        clickOn("File").clickOn("Earlier versions…");
        expectWords(
                "#earlier-versions",
                "Today, 09:00",
                "Show 59 earlier saves",
                "Yesterday, 17:00",
                "Resize the block",
                "$9,169",
                "+$6,877");
        expectWords("#version-consequence", "expenses $9,169 in place of $2,292");

        fire("#bring-back");
        expectExpensed("$9,169");
        eventually(() -> assertThat(stored()).isEqualTo(block(8)));
        shortcut(KeyCode.Z);
        expectExpensed("$2,292");
    }

    @Test
    void aSaveWithinADayIsReachedByKeyboardAndOpenedAsACopy() {
        start(null);
        shortcut(KeyCode.SHIFT, KeyCode.H);
        expectWords("#version-consequence", "$9,169");
        type(KeyCode.RIGHT, KeyCode.DOWN);
        expectWords("#version-consequence", "expenses $1,146");

        fire("#open-as-copy");
        expectExpensed("$1,146");
        assertThat(stored().name()).isEqualTo("Test (copy)");
    }

    @Test
    void aDamagedLatestSaveIsToldOfUntilTheUserCarriesOn() {
        StoreFile.in(folder).execute("UPDATE revisions SET document = '{' WHERE number = 62");
        start(null);
        expectExpensed("$4,585");
        expectWords("#damage-banner", "The latest save of \"Test\" is damaged");
        shortcut(KeyCode.SHIFT, KeyCode.H);
        expectWords("#earlier-versions", "Damaged");
        type(KeyCode.ESCAPE);

        fire("#carry-on");
        eventually(() -> assertThat(top("#damage-banner").isVisible()).isFalse());
        restart();
        expectExpensed("$4,585");
        assertThat(top("#damage-banner").isVisible()).isFalse();
    }
}
