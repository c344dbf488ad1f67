package gpuplan.store;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is worth backing up in a store: each plan's newest sound revision, with its sound baselines. */
final class SoundContents {
    private final Database live;
    private final Map<Long, Long> revisionsByPlan;
    private final Set<String> damagedBaselines;

    /** One save. Ids and numbers start again in an emptied or restored store, so they alone do not tell saves apart. */
    private record Identity(long planId, long number, String savedAt, String checksum) {}

    /** {@code damagedBaselines} are checksums. */
    SoundContents(Database live, Map<Long, Long> revisionsByPlan, Set<String> damagedBaselines) {
        this.live = live;
        this.revisionsByPlan = revisionsByPlan;
        this.damagedBaselines = damagedBaselines;
    }

    boolean isEmpty() {
        return revisionsByPlan.isEmpty();
    }

    /** Row by row, so that a damaged page fails the copy instead of being carried into it. */
    void copy(Path store, Path draft) {
        try (Database copy = new Database(draft)) {
            copy.read(() -> {
                copy.execute("ATTACH ? AS live", store.toUri() + "?mode=ro");
                copy.execute("BEGIN");
                for (Map.Entry<Long, Long> plan : revisionsByPlan.entrySet()) {
                    copyRevision(copy, plan.getKey(), plan.getValue());
                }
                for (String checksum : baselinesIn(copy)) {
                    if (!damagedBaselines.contains(checksum)) {
                        copy.execute(
                                "INSERT INTO main.baselines SELECT * FROM live.baselines WHERE checksum = ?", checksum);
                    }
                }
                copy.execute("INSERT INTO main.preferences SELECT * FROM live.preferences");
                return copy.execute("COMMIT");
            });
        }
    }

    private static void copyRevision(Database copy, long planId, long number) throws SQLException {
        copy.execute("""
                INSERT INTO main.plans SELECT id, name, period, number, kept.saved_at, deleted
                FROM live.plans JOIN live.revisions kept ON plan_id = id WHERE id = ? AND number = ?""", planId, number);
        for (String table : List.of("revisions", "saves", "revision_baselines")) {
            copy.execute(
                    "INSERT INTO main." + table + " SELECT * FROM live." + table + " WHERE plan_id = ? AND number = ?",
                    planId,
                    number);
        }
    }

    private static List<String> baselinesIn(Database database) throws SQLException {
        return database.query("SELECT DISTINCT checksum FROM main.revision_baselines", row -> row.getString(1));
    }

    /**
     * Whether everything in a backup is an earlier state of what is sound here. It is not so if the backup has a plan
     * that this store lacks, a save that this store never had, or a sound copy of something that is damaged here.
     */
    boolean supersedes(Database backup) {
        List<Identity> held = backup.read(() -> backup.query(
                """
                SELECT id, revision, coalesce(saves.saved_at, ''), coalesce(checksum, '')
                FROM plans LEFT JOIN saves ON plan_id = id AND number = revision""", row -> new Identity(row.getLong(1), row.getLong(2), row.getString(3), row.getString(4))));
        return held.stream().allMatch(this::descendsFrom)
                && backup.read(() -> baselinesIn(backup)).stream().noneMatch(damagedBaselines::contains);
    }

    private boolean descendsFrom(Identity save) {
        return save.number() <= revisionsByPlan.getOrDefault(save.planId(), 0L)
                && !live.read(() -> live.query(
                                "SELECT 1 FROM saves WHERE plan_id = ? AND number = ? AND saved_at = ? AND checksum = ? AND NOT damaged",
                                row -> true,
                                save.planId(),
                                save.number(),
                                save.savedAt(),
                                save.checksum()))
                        .isEmpty();
    }
}
