package gpuplan.app.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.Fixtures;
import gpuplan.store.PlanStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults in the store, its backups and the log, as the workspace meets them. */
class TroubleTest {
    @TempDir
    Path folder;

    private Runnable onReadingTheClock = () -> {};

    private Workspace workspace() {
        Clock clock = ((InstantSource) () -> {
                    onReadingTheClock.run();
                    return Fixtures.NOW;
                })
                .withZone(ZoneOffset.UTC);
        return new Workspace(
                new Environment(folder, Fixtures.CATALOG, null, clock),
                Fixtures.threads(Runnable::run, work -> {}, work -> {}, work -> {}, Runnable::run));
    }

    private void storeAPlanThen(String damage) throws SQLException {
        try (Workspace workspace = workspace()) {
            workspace.create(Fixtures.plan());
        }
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("plans.db"));
                Statement statement = connection.createStatement()) {
            statement.execute(damage);
        }
    }

    @Test
    void aGarbledListOfPlansCountsAsDamage() throws SQLException {
        storeAPlanThen("UPDATE plans SET saved_at = '2026-1U-25'");

        assertThatThrownBy(this::workspace)
                .isInstanceOfSatisfying(
                        WorkspaceException.class,
                        trouble -> assertThat(trouble.isStoreUnreadable()).isTrue());
    }

    @Test
    void aGarbledPlanDoesNotKeepOutItsExportedFile() throws IOException, SQLException {
        storeAPlanThen("UPDATE revisions SET document = '{'");
        Path file = Files.writeString(folder.resolve("plan.json"), Fixtures.json("'budget':5"));

        try (Workspace workspace = workspace()) {
            assertThat(workspace.importFile(file).plan().budget()).isEqualByComparingTo("5");
        }
    }

    @Test
    void aBackupThatKeepsFailingIsToldAndLoggedOnce() throws IOException {
        Files.writeString(folder.resolve("backups"), "in the way");
        try (Workspace workspace = workspace()) {
            workspace.create(Fixtures.plan());
            workspace.backUpIfDue();
            assertThat(workspace.takeBackupWarning().orElseThrow())
                    .contains("A backup could not be kept")
                    .doesNotContain("unfinished");
            String logged = Files.readString(folder.resolve("faults-0.log"));

            workspace.backUpIfDue();

            assertThat(workspace.takeBackupWarning()).isEmpty();
            assertThat(folder.resolve("faults-0.log")).hasContent(logged);
        }
    }

    @Test
    void anUnexpectedFaultInSavingShowsAsAFailedSave() {
        try (Workspace workspace = workspace()) {
            OpenPlan open = workspace.create(Fixtures.plan());
            onReadingTheClock = () -> {
                throw new IllegalStateException("out of order");
            };
            try (PlanStore store = workspace.environment().openStore()) {
                Autosave autosave = new Autosave(store, store.load(open.id()), Runnable::run, () -> {});

                autosave.save(Fixtures.plan("'budget':5"), "Edit");

                assertThat(autosave.state().kind()).isEqualTo(SaveState.Kind.FAILED);
                onReadingTheClock = () -> {};
                assertThat(autosave.flush()).isTrue();
            }
        }
    }

    @Test
    void anUndoDuringASaveDoesNotShowAsSaved() {
        try (Workspace workspace = workspace();
                PlanStore store = workspace.environment().openStore()) {
            Autosave autosave = new Autosave(store, store.create(Fixtures.plan()), work -> {}, () -> {});
            List<SaveState> shown = new ArrayList<>();
            autosave.save(Fixtures.plan("'budget':5"), "Edit");
            onReadingTheClock = () -> {
                autosave.save(Fixtures.plan(), "Edit");
                shown.add(autosave.state());
            };

            assertThat(autosave.flush()).isFalse();

            assertThat(shown).containsOnly(SaveState.SAVING);
        }
    }

    @Test
    void aRecurringFaultIsLoggedOnce() {
        IllegalStateException fault = new IllegalStateException("every frame");
        FaultLog.record(folder, Fixtures.CLOCK, fault);
        FaultLog.record(folder, Fixtures.CLOCK, fault);

        assertThat(folder.resolve("faults-0.log")).content().containsOnlyOnce("every frame");
    }

    @Test
    void theLatestFaultIsInTheFileThatIsNamed() throws IOException {
        Files.writeString(folder.resolve("faults-0.log"), "x".repeat(1024 * 1024));
        for (String name : List.of("first", "second")) {
            assertThat(FaultLog.record(folder, Fixtures.CLOCK, new IllegalStateException(name)))
                    .contains("faults-0.log");
            assertThat(folder.resolve("faults-0.log")).content().contains("IllegalStateException: " + name);
        }
        assertThat(folder.resolve("faults-1.log")).content().contains("IllegalStateException: first");
    }
}
