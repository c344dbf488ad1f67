package gpuplan.store;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.CLOCK;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.model.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupsTest {
    @TempDir
    Path folder;

    private Backups backupsAfter(int hours, boolean edited) {
        Clock clock = Clock.offset(CLOCK, Duration.ofHours(hours));
        Backups backups = new Backups(folder, CATALOG.rules(), clock);
        try (PlanStore store = new PlanStore(folder, CATALOG.rules(), clock)) {
            Plan plan = plan("'budget':" + (hours + 1));
            if (store.entries().isEmpty()) {
                store.create(plan);
            } else if (edited) {
                store.save(store.load(1), plan);
            }
            backups.takeIfDue(store);
        }
        return backups;
    }

    @Test
    void theLastFiveAreKeptAndTheLastOfSevenDays() {
        // At 09:00 and 17:00 on ten days.
        IntStream.range(0, 19).forEach(turn -> backupsAfter(turn / 2 * 24 + turn % 2 * 8, true));
        Backups backups = backupsAfter(9 * 24 + 8, true);

        assertThat(backups.times())
                .extracting(time -> Duration.between(NOW, time).toHours())
                .containsExactly(224L, 216L, 200L, 192L, 176L, 152L, 128L, 104L, 80L);
        try (PlanStore oldest = backups.open(NOW.plus(Duration.ofHours(80)))) {
            assertThat(oldest.load(1).plan().budget()).isEqualByComparingTo("81");
        }
    }

    @Test
    void anIdleStoreTakesNoMore() {
        backupsAfter(0, true);

        assertThat(backupsAfter(500, false).times()).containsExactly(NOW);
    }

    @Test
    void aDamagedBackupNeverReplacesTheStore() throws IOException {
        Backups backups = backupsAfter(0, true);
        Files.writeString(folder.resolve("backups/plans-20261225-090000.db"), "no database ".repeat(100));
        byte[] store = Files.readAllBytes(folder.resolve("plans.db"));

        assertThatThrownBy(() -> backups.replaceStore(NOW)).hasMessageContaining("is damaged");
        assertThat(folder.resolve("plans.db")).hasBinaryContent(store);
    }

    @Test
    void anEmptiedBackupIsNotTakenForAStoreWithNoPlans() throws IOException {
        Backups backups = backupsAfter(0, true);
        Path backup = Files.writeString(folder.resolve("backups/plans-20261225-090000.db"), "");

        assertThatThrownBy(() -> backups.replaceStore(NOW)).hasMessageContaining("it is empty");
        assertThat(backup).isEmptyFile();
    }

    @Test
    void aSecondWindowDoesNotReplaceTheStoreThatTheFirstRestored() throws IOException {
        Backups backups = backupsAfter(0, true);
        Files.writeString(folder.resolve("plans.db"), "no database ".repeat(100));
        backups.replaceStore(NOW);
        try (PlanStore first = new PlanStore(folder, CATALOG.rules(), CLOCK)) {
            assertThatThrownBy(() -> backups.replaceStore(NOW)).hasMessageContaining("can now be read");
            assertThatThrownBy(() -> backups.replaceStore(null)).hasMessageContaining("can now be read");
            assertThat(first.save(first.load(1), plan("'budget':7"))).isPresent();
        }
    }

    @Test
    void backupsFromAClockThatRanAheadDoNotCrowdOutANewOne() {
        IntStream.range(100, 108).forEach(day -> backupsAfter(day * 24, true));

        assertThat(backupsAfter(0, true).times()).contains(NOW);
    }
}
