package gpuplan.ui;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.CLOCK;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.app.workspace.Environment;
import gpuplan.store.PlanStore;
import gpuplan.store.StoreFile;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OpeningWindowTest extends WindowTest {
    private final Semaphore release = new Semaphore(0);
    private final AtomicBoolean slow = new AtomicBoolean();

    /** Opening reads the clock in the background. This one holds it there, deaf to interruption, as a slow plan would. */
    @Override
    Environment environment() {
        InstantSource clock = () -> {
            if (Thread.currentThread().getName().equals("evaluating") && slow.getAndSet(false)) {
                release.acquireUninterruptibly();
            }
            return NOW;
        };
        return new Environment(folder, CATALOG, null, clock.withZone(ZoneOffset.UTC));
    }

    @Override
    void awaitOpening() {}

    @BeforeEach
    void storeTwoPlans() {
        try (PlanStore store = new PlanStore(folder, CATALOG.rules(), CLOCK)) {
            store.create(plan("'budget':1111").with(copy -> copy.name("Slow")));
            store.create(plan("'budget':2222").with(copy -> copy.name("Quick")));
            store.setPreference("last-plan", "1");
        }
    }

    @AfterEach
    void releaseTheSlowPlan() {
        release.release();
    }

    private String lastPlan() {
        return StoreFile.in(folder).value("SELECT value FROM preferences WHERE name = 'last-plan'");
    }

    private void choose(String name) {
        expectWords("#welcome", name);
        interact(() -> lookup(".choice-card").queryAllAs(javafx.scene.control.Button.class).stream()
                .filter(card -> card.getAccessibleText().startsWith(name))
                .findFirst()
                .orElseThrow()
                .fire());
    }

    @Test
    void aSlowPlanIsCancelledAtTheStartAndHoldsUpNoOther() {
        slow.set(true);
        start(null);
        expectWords("#opening", "Opening Slow");

        fire("#cancel-opening");
        assertThat(lastPlan()).isEmpty();
        choose("Quick");
        expectWords("#totals", "$2,222");
        assertThat(release.hasQueuedThreads()).isTrue();

        release.release();
        eventually(() -> assertThat(release.hasQueuedThreads()).isFalse());
        expectWords("#totals", "$2,222");
        assertThat(lastPlan()).isEqualTo("2");
    }

    @Test
    void cancellingASwitchReturnsToThePlanThatWasOpen() {
        start(null);
        expectWords("#totals", "$1,111");
        slow.set(true);
        clickOn("#plan-switcher").clickOn("Quick · Q1 2027");
        expectWords("#opening", "Opening Quick");

        type(KeyCode.ESCAPE);
        expectWords("#totals", "$1,111");
        assertThat(lastPlan()).isEqualTo("1");
    }

    @Test
    void theListOfPlansIsReachedWhileOneOpens() {
        slow.set(true);
        start(null);
        expectWords("#opening", "Opening Slow");
        shortcut(KeyCode.W);
        expectWords("#welcome", "Slow", "Quick");
    }

    @Test
    void aPlanThatCannotBeReadLeadsToTheListWithTheReason() {
        StoreFile.in(folder).execute("UPDATE revisions SET document = '{' WHERE plan_id = 1");
        start(null);
        expectWords("#toast", "Every save of \"Slow\" is damaged");
        expectWords("#welcome", "Quick");
    }
}
