package gpuplan.store;

import gpuplan.exchange.BadInputException;
import gpuplan.exchange.json.JsonDocument;
import gpuplan.exchange.planfile.PlanReader;
import gpuplan.exchange.planfile.PlanWriter;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.text.Words;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The user's plans. Any number of windows and commands may share one store: a save goes through only if it builds on the latest revision. */
public final class PlanStore implements AutoCloseable {
    public static final String FILE_NAME = "plans.db";

    private static final int REVISIONS_KEPT = 50;

    /** Too short to pass the reader's limit on tokens, and long enough that reading back never slows an ordinary save. */
    private static final int LONGEST_UNCHECKED_CHARS = JsonDocument.MOST_TOKENS;

    private final Database database;
    private final PlanReader reader;
    private final Clock clock;

    /** Throws {@link StoreException} if the file cannot be used, and then leaves it untouched. */
    public PlanStore(Path folder, Rulebook rules, Clock clock) {
        this(new Database(folder.resolve(FILE_NAME)), rules, clock);
    }

    PlanStore(Database database, Rulebook rules, Clock clock) {
        this.database = database;
        this.reader = new PlanReader(rules);
        this.clock = clock;
    }

    /** Throws {@link StoreException} if a page or the list of plans is damaged. A plan's own text is checked when it is loaded. */
    public void requireSound() {
        database.requireSound();
        entries();
    }

    /** Every plan, deleted ones too, the last saved first. */
    public List<PlanEntry> entries() {
        return database.read(() -> database.query(
                "SELECT id, name, period, revision, saved_at, deleted FROM plans ORDER BY saved_at DESC, id DESC",
                row -> new PlanEntry(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        row.getLong(4),
                        Instant.parse(row.getString(5)),
                        row.getBoolean(6))));
    }

    /** A text that the reader would refuse must never become the latest revision: the plan could not be opened again. */
    private String documentOf(Plan plan) {
        String document = PlanWriter.write(plan);
        if (document.length() > LONGEST_UNCHECKED_CHARS) {
            try {
                reader.read("The plan", document);
            } catch (BadInputException tooLarge) {
                throw new StoreException(
                        "This plan is too large to be opened again, so it was not saved. Undo, or delete a baseline. "
                                + tooLarge.getMessage(),
                        tooLarge);
            }
        }
        return document;
    }

    public Revision create(Plan plan) {
        String document = documentOf(plan);
        return database.write(() -> {
            database.execute(
                    "INSERT INTO plans (name, period, revision, saved_at) VALUES (?, ?, 1, ?)",
                    plan.name(),
                    periodOf(plan),
                    now());
            return keep(new Revision(database.number("SELECT last_insert_rowid()"), 1, plan), document);
        });
    }

    /** The plan's latest revision. */
    public Revision load(long planId) {
        List<Revision> latest = database.read(() -> database.query(
                "SELECT name, number, document FROM plans JOIN revisions ON plan_id = id AND number = revision WHERE id = ?",
                row -> new Revision(
                        planId,
                        row.getLong(2),
                        reader.read("The stored plan " + Words.quoted(row.getString(1)), row.getString(3))),
                planId));
        if (latest.isEmpty()) {
            throw new StoreException("The store no longer holds this plan.", null);
        }
        return latest.get(0);
    }

    /**
     * Saves the revision that follows {@code base}, and brings the plan back if it was deleted meanwhile.
     *
     * @return empty, with nothing written, if somebody else has saved since {@code base}
     */
    public Optional<Revision> save(Revision base, Plan plan) {
        String document = documentOf(plan);
        Revision next = new Revision(base.planId(), base.number() + 1, plan);
        return database.write(() -> {
            int updated = database.execute(
                    "UPDATE plans SET name = ?, period = ?, revision = ?, saved_at = ?, deleted = 0 WHERE id = ? AND revision = ?",
                    plan.name(),
                    periodOf(plan),
                    next.number(),
                    now(),
                    base.planId(),
                    base.number());
            return updated == 0 ? Optional.<Revision>empty() : Optional.of(keep(next, document));
        });
    }

    private Revision keep(Revision revision, String document) throws SQLException {
        database.execute(
                "INSERT INTO revisions (plan_id, number, saved_at, document) VALUES (?, ?, ?, ?)",
                revision.planId(),
                revision.number(),
                now(),
                document);
        database.execute(
                "DELETE FROM revisions WHERE plan_id = ? AND number <= ?",
                revision.planId(),
                revision.number() - REVISIONS_KEPT);
        return revision;
    }

    /** When each revision that is still kept was saved, by its number. */
    public NavigableMap<Long, Instant> saveTimes(long planId) {
        NavigableMap<Long, Instant> times = new TreeMap<>();
        database.read(() -> database.query(
                        "SELECT number, saved_at FROM revisions WHERE plan_id = ?",
                        row -> Map.entry(row.getLong(1), Instant.parse(row.getString(2))),
                        planId))
                .forEach(save -> times.put(save.getKey(), save.getValue()));
        return times;
    }

    public Plan load(long planId, long revision) {
        return database
                .read(() -> database.query(
                        "SELECT document FROM revisions WHERE plan_id = ? AND number = ?",
                        row -> reader.read("Version " + revision + " of the stored plan", row.getString(1)),
                        planId,
                        revision))
                .stream()
                .findFirst()
                .orElseThrow(() -> new StoreException("The store no longer holds this version.", null));
    }

    /** Moves a plan to the deleted plans, or back. Nothing is erased. */
    public void setDeleted(long planId, boolean deleted) {
        database.write(() -> database.execute("UPDATE plans SET deleted = ? WHERE id = ?", deleted ? 1 : 0, planId));
    }

    public Optional<String> preference(String name) {
        return database
                .read(() ->
                        database.query("SELECT value FROM preferences WHERE name = ?", row -> row.getString(1), name))
                .stream()
                .findFirst();
    }

    public void setPreference(String name, String value) {
        database.write(
                () -> database.execute("INSERT OR REPLACE INTO preferences (name, value) VALUES (?, ?)", name, value));
    }

    private static String periodOf(Plan plan) {
        return plan.period().label(plan.timeZone());
    }

    /** Whole seconds, so that the texts sort in order of time. */
    private String now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    @Override
    public void close() {
        database.close();
    }
}
