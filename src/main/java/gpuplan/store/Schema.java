package gpuplan.store;

import java.util.List;

/** The store's tables, as the numbered steps that made them. A step that has been released is never changed. */
final class Schema {
    /** "GPUP" in ASCII. */
    static final int APPLICATION_ID = 0x47505550;

    private static final List<String> VERSION_1 = List.of(
            """
            CREATE TABLE plans (
              id INTEGER PRIMARY KEY AUTOINCREMENT,
              name TEXT NOT NULL,
              period TEXT NOT NULL,
              revision INTEGER NOT NULL,
              saved_at TEXT NOT NULL,
              deleted INTEGER NOT NULL DEFAULT 0
            ) STRICT""",
            """
            CREATE TABLE revisions (
              plan_id INTEGER NOT NULL REFERENCES plans (id),
              number INTEGER NOT NULL,
              saved_at TEXT NOT NULL,
              document TEXT NOT NULL,
              PRIMARY KEY (plan_id, number)
            ) STRICT""",
            "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
            "PRAGMA application_id = " + APPLICATION_ID);

    /**
     * A baseline is stored once, under the checksum of its text. {@code saves} has a short row for every save, which
     * outlives its revision and so shows which backups this store descends from. Revisions of version 1 are not
     * rewritten: they have no checksum, and hold their baselines in their own text.
     */
    private static final List<String> VERSION_2 =
            List.of("""
            CREATE TABLE saves (
              plan_id INTEGER NOT NULL REFERENCES plans (id),
              number INTEGER NOT NULL,
              saved_at TEXT NOT NULL,
              change TEXT NOT NULL DEFAULT '',
              checksum TEXT NOT NULL DEFAULT '',
              damaged INTEGER NOT NULL DEFAULT 0,
              PRIMARY KEY (plan_id, number)
            ) STRICT""", """
            INSERT INTO saves (plan_id, number, saved_at)
            SELECT plan_id, number, saved_at FROM revisions WHERE plan_id IN (SELECT id FROM plans)""", "CREATE TABLE baselines (checksum TEXT PRIMARY KEY, document TEXT NOT NULL) STRICT", """
            CREATE TABLE revision_baselines (
              plan_id INTEGER NOT NULL,
              number INTEGER NOT NULL,
              position INTEGER NOT NULL,
              name TEXT NOT NULL,
              checksum TEXT NOT NULL,
              PRIMARY KEY (plan_id, number, position),
              FOREIGN KEY (plan_id, number) REFERENCES revisions (plan_id, number) ON DELETE CASCADE
            ) STRICT""");

    /** The statements at index N take a store from version N to the next. An empty file is version 0. */
    static final List<List<String>> MIGRATIONS = List.of(VERSION_1, VERSION_2);

    static final int VERSION = MIGRATIONS.size();

    private Schema() {}
}
