package gpuplan.store;

import gpuplan.formats.BadInputException;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.plan.Baseline;
import gpuplan.store.Revision.StoredBaseline;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** The baselines' texts. Each is stored once, however many revisions and plans have it. */
final class StoredBaselines {
    private final Database database;
    private final PlanReader reader;

    /** A revision's mention of a baseline. */
    record Link(String name, String checksum) {}

    StoredBaselines(Database database, PlanReader reader) {
        this.database = database;
        this.reader = reader;
    }

    /** The oldest first. */
    List<Link> of(long planId, long revision) {
        return database.query(
                "SELECT name, checksum FROM revision_baselines WHERE plan_id = ? AND number = ? ORDER BY position",
                row -> new Link(row.getString(1), row.getString(2)),
                planId,
                revision);
    }

    /** Empty if it is damaged. */
    Optional<Baseline> read(Link link) {
        try {
            return soundText(link.checksum()).map(text -> reader.baseline(link.name(), text));
        } catch (BadInputException unreadable) {
            return Optional.empty();
        }
    }

    /** Empty if the text is damaged or missing. */
    Optional<String> soundText(String checksum) {
        return database.texts("SELECT document FROM baselines WHERE checksum = ?", checksum).stream()
                .filter(text -> DigestUtils.sha256Hex(text).equals(checksum))
                .findFirst();
    }

    /** The checksums of the baselines whose text is damaged or missing. */
    List<String> damaged() {
        return database.texts("SELECT DISTINCT checksum FROM revision_baselines").stream()
                .filter(checksum -> soundText(checksum).isEmpty())
                .toList();
    }

    /**
     * Gives a new revision its baselines, inside the caller's transaction.
     *
     * @param texts for each baseline, its text if it is new to the plan, and otherwise ""
     */
    void link(Revision revision, List<String> texts) {
        for (int position = 0; position < texts.size(); position++) {
            StoredBaseline stored = revision.baselines().get(position);
            String text = texts.get(position);
            // Another window's saves may have thinned away every revision that had it.
            if (!text.isEmpty() || !holds(stored.checksum())) {
                database.execute(
                        "INSERT INTO baselines VALUES (?, ?) ON CONFLICT DO UPDATE SET document = excluded.document WHERE document <> excluded.document",
                        stored.checksum(),
                        text.isEmpty() ? PlanWriter.baseline(stored.baseline()) : text);
            }
            database.execute(
                    "INSERT INTO revision_baselines VALUES (?, ?, ?, ?, ?)",
                    revision.planId(),
                    revision.number(),
                    position,
                    stored.baseline().name(),
                    stored.checksum());
        }
    }

    private boolean holds(String checksum) {
        return database.number("SELECT count(*) FROM baselines WHERE checksum = ?", checksum) > 0;
    }

    void removeUnused() {
        database.execute("DELETE FROM baselines WHERE checksum NOT IN (SELECT checksum FROM revision_baselines)");
    }
}
