package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.CLOCK;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.store.Backups;
import gpuplan.store.PlanStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecoveryWindowTest extends WindowTest {
    private Path storeWithABackup() {
        try (PlanStore store = new PlanStore(folder, CATALOG.rules(), CLOCK)) {
            store.setPreference(
                    "last-plan",
                    Long.toString(store.create(plan("'budget':1234")).planId()));
            new Backups(folder, CATALOG.rules(), CLOCK).takeIfDue(store);
        }
        return folder.resolve("plans.db");
    }

    @Test
    void aDamagedStoreIsSetAsideWholeAndItsBackupOpens() throws IOException {
        Path file = storeWithABackup();
        byte[] damaged = Files.readAllBytes(file);
        // The third page of 4,096 bytes, which nothing reads at the start unless the whole file is checked.
        Arrays.fill(damaged, 8192, 8292, (byte) 0x55);
        Files.write(file, damaged);
        start(null);
        expectWords("#store-trouble", "is damaged");
        assertThat(file).hasBinaryContent(damaged);

        clickOn("#restore-backup");

        expectWords("#totals", "$1,234");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.filter(each -> each.getFileName().toString().startsWith("damaged-"))
                            .findFirst()
                            .orElseThrow()
                            .resolve("plans.db"))
                    .hasBinaryContent(damaged);
        }
    }

    @Test
    void aStoreFromANewerVersionIsLeftWhereItIs() throws Exception {
        Path file = storeWithABackup();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA user_version = 99");
        }
        byte[] newer = Files.readAllBytes(file);
        start(null);
        expectWords("#store-trouble", "newer version");
        assertThat(lookup("#start-empty").tryQuery()).isEmpty();

        clickOn("#other-folder");

        expectWords("#welcome", "New plan");
        assertThat(file).hasBinaryContent(newer);
        assertThat(folder.resolve("elsewhere/plans.db")).exists();
    }

    @Test
    void aPlanIsRestoredFromABackupBesideThePresentOne() {
        storeWithABackup();
        try (PlanStore store = new PlanStore(folder, CATALOG.rules(), CLOCK)) {
            store.save(store.load(1), plan("'budget':9999"), "Edit");
        }
        start(null);
        expectWords("#totals", "$9,999");

        clickOn("File").clickOn("Backups…");
        expectWords("#backup-plans", "Test");
        interact(() -> lookup("Restore as a copy").queryButton().fire());

        expectWords("#totals", "$1,234");
        try (PlanStore store = new PlanStore(folder, CATALOG.rules(), CLOCK)) {
            assertThat(store.load(1).plan().budget()).isEqualByComparingTo("9999");
        }
    }

    @Test
    void anUnexpectedFaultIsLoggedAndToldCalmly() throws IOException {
        openPlan();

        interact(() -> startup.apologize(Fixtures.environment(folder), new IllegalStateException("out of order")));

        expectWords("#toast", "Your saved plan is safe", "faults-0.log");
        assertThat(folder.resolve("faults-0.log"))
                .content()
                .contains("IllegalStateException: out of order", "RecoveryWindowTest");
    }

    @Test
    void anEmptiedStorePointsToItsBackups() throws IOException {
        Files.writeString(storeWithABackup(), "");

        start(null);

        expectWords("#toast", "holds no plans", "File, Backups");
    }

    @Test
    void theHistoryOfExportsFollowsTheFolderThatIsChosen() throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + storeWithABackup());
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA user_version = 99");
        }
        openPlan(reservations(reservation("r", BLOCK, 2, "02-01T11:30", "02-08T11:30")));
        clickOn("#other-folder");
        expectWords("#totals", "Expensed");
        clickOn("#export").clickOn("Reminders (ICS)…");

        eventually(() -> assertThat(folder.resolve("elsewhere/export-history")).isDirectory());
        assertThat(folder.resolve("export-history")).doesNotExist();
    }
}
