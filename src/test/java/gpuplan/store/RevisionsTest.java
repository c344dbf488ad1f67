package gpuplan.store;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.Fixtures;
import gpuplan.engine.versions.Versions;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which revisions are kept, and what opens when one is damaged. */
class RevisionsTest {
    @TempDir
    Path folder;

    private Instant now = NOW;
    private PlanStore store;
    private Revision latest;

    private void openIn(String zone) {
        store = new PlanStore(folder, CATALOG.rules(), ((InstantSource) () -> now).withZone(ZoneId.of(zone)));
        latest = store.create(plan("'budget':1"));
    }

    @AfterEach
    void close() {
        store.close();
    }

    /** Each revision's budget is its number. */
    private void edit(int times, Duration apart) {
        for (int edit = 0; edit < times; edit++) {
            now = now.plus(apart);
            save(latest.plan().with(copy -> copy.budget(BigDecimal.valueOf(latest.number() + 1))));
        }
    }

    private void save(Plan plan) {
        latest = store.save(latest, plan, "Edit").orElseThrow();
    }

    private List<Long> kept() {
        return store.saves(1).stream().map(Save::number).toList();
    }

    private void freeze(String name) {
        Baseline baseline = Versions.freeze(Fixtures.evaluate(latest.plan()), name);
        save(latest.plan().with(copy -> copy.baselines(Lists.plus(copy.baselines(), baseline))));
    }

    @Test
    void aSaveWritesAgainABaselineThatHasLeftTheStoreMeanwhile() {
        openIn("UTC");
        freeze("Approved");
        StoreFile.in(folder).execute("DELETE FROM baselines");
        edit(1, Duration.ofMinutes(1));
        assertThat(store.load(1).recovery()).isNull();
        assertThat(store.load(1).plan()).isEqualTo(latest.plan());
    }

    @Test
    void aBaselineFrozenAgainUnderItsNameIsStoredAgain() {
        openIn("UTC");
        freeze("Approved");
        Baseline dearer = Versions.freeze(Fixtures.evaluate("'budget':5"), "Approved");
        save(latest.plan().with(copy -> copy.baselines(List.of(dearer))));
        assertThat(store.load(1).plan().baselines()).containsExactly(dearer);
        assertThat(store.load(1, 2).baselines().get(0).plan().budget()).isEqualByComparingTo("1");
        assertThat(store.loadWithoutBaselines(1, 2).baselines()).isEmpty();
    }

    @Test
    void severalDamagedSavesAndBaselinesAreAllNamed() {
        openIn("UTC");
        freeze("First");
        freeze("Second");
        edit(2, Duration.ofMinutes(1));
        // With no checksum, as in the first version of the store, only the reader finds the damage.
        StoreFile.in(folder).execute("UPDATE revisions SET document = '{' WHERE number > 3");
        StoreFile.in(folder).execute("UPDATE saves SET checksum = ''");
        StoreFile.in(folder).execute("UPDATE baselines SET document = '{'");

        assertThat(store.load(1).recovery().explain("Test", ZoneOffset.UTC))
                .startsWith(
                        "The latest 2 saves of \"Test\" are damaged. This is the newest sound one, from 25 Dec 2026, 09:00")
                .contains("The baselines \"First\" and \"Second\" are damaged, and left out.");
        assertThat(store.soundContents().newestRevisions()).containsEntry(1L, 3L);
        assertThatThrownBy(() -> store.load(1, 4)).hasMessage("This version is damaged, or is no longer in the store.");
    }

    @Test
    void theLastHoursSavesAreKeptOnlyUpTo64Megabytes() {
        openIn("UTC");
        edit(59, Duration.ofSeconds(1));
        StoreFile.in(folder)
                .execute("UPDATE revisions SET document = printf('%.*c', ?, ' ') WHERE number = 5", 64 * 1024 * 1024);
        edit(1, Duration.ofSeconds(1));
        assertThat(kept()).hasSize(57).endsWith(7L, 6L, 1L);
    }

    @Test
    void aDamagedLastSaveOfADayDoesNotTakeThePlaceOfTheSoundOnes() {
        openIn("UTC");
        edit(4, Duration.ofMinutes(1));
        now = now.plus(Duration.ofDays(1));
        edit(1, Duration.ofMinutes(1));
        StoreFile.in(folder).execute("UPDATE revisions SET document = 'x' || document WHERE number = 5");
        edit(70, Duration.ofMinutes(2));

        assertThat(kept()).contains(4L, 5L).doesNotContain(3L);
    }

    @Test
    void everyRecentSaveIsKeptAndThenTheLastOfEachHour() {
        openIn("UTC");
        // Revision N is saved N - 1 half minutes after 09:00, so 120 is at 09:59:30 and 281 at 11:20.
        edit(280, Duration.ofSeconds(30));

        assertThat(kept())
                .containsExactlyElementsOf(LongStream.concat(LongStream.rangeClosed(161, 281), LongStream.of(120, 1))
                        .boxed()
                        .sorted(Comparator.reverseOrder())
                        .toList());
    }

    @Test
    void yesterdayEndsAtTheUsersMidnight() {
        // The first save is at 01:00 on Friday there. Revision 46 is at 23:30 that day, which is 07:30 on Saturday in
        // UTC.
        openIn("America/Los_Angeles");
        edit(45 + 70, Duration.ofMinutes(30));

        assertThat(kept()).contains(46L).doesNotContain(30L, 45L, 47L);
        assertThat(store.load(1, 46).budget()).isEqualByComparingTo("46");
    }

    @Test
    void olderSavesAreKeptByTheDayAndThenByTheWeek() {
        openIn("UTC");
        // Revision 1 is on Friday 25 December, at 09:00. Day D then has 2D + 1 at 09:00, and 2D + 2 at 21:00.
        edit(119, Duration.ofHours(12));

        // The latest 50 cover days 35 to 59, and the latest 30 days begin with day 30. Days 2, 9, 16 and 23 are
        // Sundays.
        assertThat(kept()).hasSize(60).endsWith(71L, 70L, 68L, 66L, 64L, 62L, 48L, 34L, 20L, 6L, 1L);
    }

    @Test
    void aClockThatJumpsAheadKeepsTheLatestDays() {
        openIn("UTC");
        edit(5, Duration.ofDays(1));
        now = now.plus(Duration.ofDays(900));
        edit(60, Duration.ofSeconds(1));

        assertThat(kept()).contains(2L, 3L, 4L, 5L, 6L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE revisions SET document = substr(document, 1, 40) WHERE number = 3",
                "UPDATE revisions SET document = replace(document, '\"budget\":3', '\"budget\":8') WHERE number = 3",
                "UPDATE revisions SET saved_at = 'x' WHERE number = 3"
            })
    void aDamagedLatestRevisionIsPassedOverAndKept(String damage) {
        openIn("UTC");
        edit(2, Duration.ofMinutes(1));
        StoreFile.in(folder).execute(damage);
        String damaged = StoreFile.in(folder).value("SELECT document FROM revisions WHERE number = 3");

        latest = store.load(1);
        assertThat(latest.plan().budget()).isEqualByComparingTo("2");
        assertThat(latest.recovery().explain("Test", ZoneOffset.UTC))
                .contains("The latest save of \"Test\" is damaged", "25 Dec 2026, 09:01 UTC");

        edit(60, Duration.ofMinutes(2));
        assertThat(store.load(1).recovery()).isNull();
        assertThat(kept()).doesNotContain(4L);
        assertThat(StoreFile.in(folder).value("SELECT document FROM revisions WHERE number = 3"))
                .isEqualTo(damaged);
    }

    @Test
    void withNoSoundRevisionTheWayOutIsNamed() {
        openIn("UTC");
        edit(1, Duration.ofMinutes(1));
        StoreFile.in(folder).execute("UPDATE revisions SET document = '{'");

        assertThatThrownBy(() -> store.load(1)).hasMessageContainingAll("Every save of \"Test\"", "File, Backups");
    }

    @Test
    void aBaselineIsStoredOnceAndGoesWithTheLastRevisionThatHasIt() {
        openIn("UTC");
        freeze("Approved");
        edit(3, Duration.ofSeconds(1));
        store.create(latest.plan());
        StoreFile file = StoreFile.in(folder);
        assertThat(file.value("SELECT count(*) FROM baselines")).isEqualTo("1");
        assertThat(file.value("SELECT count(*) FROM revisions WHERE document LIKE '%Approved%'"))
                .isEqualTo("0");
        assertThat(store.load(1)).isEqualTo(latest);

        freeze("By mistake");
        Plan withBoth = latest.plan();
        save(withBoth.with(copy -> copy.baselines(copy.baselines().subList(0, 1))));
        edit(55, Duration.ofMinutes(2));
        assertThat(file.value("SELECT count(*) FROM baselines")).isEqualTo("1");

        save(withBoth);
        assertThat(store.load(1).plan()).isEqualTo(withBoth);
    }

    @Test
    void aDamagedBaselineCostsOnlyThatBaseline() {
        openIn("UTC");
        freeze("First");
        freeze("Second");
        edit(1, Duration.ofMinutes(1));
        Plan whole = latest.plan();
        StoreFile.in(folder).execute("UPDATE baselines SET document = replace(document, 'First', 'Frist')");

        latest = store.load(1);
        assertThat(latest.plan().budget()).isEqualByComparingTo("4");
        assertThat(latest.plan().baselines()).extracting(Baseline::name).containsExactly("Second");
        assertThat(latest.recovery().explain("Test", ZoneOffset.UTC)).contains("The baseline \"First\" is damaged");

        // As when the plan is restored from a backup, as a copy.
        store.create(whole);
        assertThat(store.load(1).plan()).isEqualTo(whole);
    }
}
