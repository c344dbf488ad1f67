package gpuplan.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.Fixtures;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.validation.Limits;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A save that cannot be made says why, and leaves the last one as it was. */
class RefusedSaveTest {
    @TempDir
    Path folder;

    /** SQLite fails these as it does on a full or read-only disk, which a test cannot arrange. */
    @ParameterizedTest
    @CsvSource({"max_page_count = 1, the disk is full", "query_only = 1, is read-only"})
    void aDiskThatTakesNoMore(String pragma, String reason) {
        Database database = new Database(folder.resolve(PlanStore.FILE_NAME));
        try (PlanStore store = new PlanStore(database, Fixtures.CATALOG.rules(), Fixtures.CLOCK)) {
            Revision first = store.create(Fixtures.plan());
            if (pragma.startsWith("max")) {
                database.number("PRAGMA " + pragma);
            } else {
                database.execute("PRAGMA " + pragma);
            }

            assertThatThrownBy(() ->
                            store.save(first, first.plan().with(copy -> copy.notes("x".repeat(10_000))), "Edit"))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining(reason);
            assertThat(store.load(first.planId())).isEqualTo(first);
        }
    }

    @Test
    void aStoreThatAnotherProgramHasLocked() {
        Database database = new Database(folder.resolve(PlanStore.FILE_NAME));
        try (PlanStore store = new PlanStore(database, Fixtures.CATALOG.rules(), Fixtures.CLOCK);
                Database other = new Database(folder.resolve(PlanStore.FILE_NAME))) {
            Revision first = store.create(Fixtures.plan());
            database.number("PRAGMA busy_timeout = 0");
            other.execute("BEGIN IMMEDIATE");
            assertThatThrownBy(() -> store.save(first, Fixtures.plan("'budget':1"), "Edit"))
                    .hasMessageContaining("is locked by another program");

            other.execute("ROLLBACK");
            assertThat(store.save(first, Fixtures.plan("'budget':1"), "Edit")).isPresent();
        }
    }

    @Test
    void aPlanPastTheReadersLimits() {
        try (PlanStore store = new PlanStore(folder, Fixtures.CATALOG.rules(), Fixtures.CLOCK)) {
            Revision first = store.create(Fixtures.plan());
            Baseline huge = new Baseline(
                    "Approved",
                    Fixtures.NOW,
                    first.plan(),
                    new Baseline.Figures(Total.ZERO, Total.ZERO, Total.ZERO),
                    Collections.nCopies(
                            Limits.ITEMS_PER_LIST + 1,
                            new Baseline.Line("run", "A run", "8 GPUs × 10 h × $4.00", Total.ZERO)));

            assertThatThrownBy(() ->
                            store.save(first, first.plan().with(copy -> copy.baselines(List.of(huge))), "Edit"))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining("limit of 50,000 items");
            assertThat(store.load(first.planId())).isEqualTo(first);
        }
    }
}
