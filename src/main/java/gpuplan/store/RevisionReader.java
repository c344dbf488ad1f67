package gpuplan.store;

import gpuplan.formats.BadInputException;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.formats.planfile.SharedItems;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.store.Revision.StoredBaseline;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.commons.codec.digest.DigestUtils;

/** Reads a plan's revisions, passing over damaged ones. It writes nothing, and parses with the store unlocked. */
final class RevisionReader {
    private final Database database;
    private final PlanReader reader;
    private final StoredBaselines baselines;

    /**
     * A revision's text with its SHA-256, which finds damage that SQLite cannot, such as a changed digit. Revisions
     * from the first version of the store have "".
     */
    private record Document(String text, String checksum) {
        boolean isIntact() {
            return checksum.isEmpty() || checksum.equals(DigestUtils.sha256Hex(text));
        }
    }

    RevisionReader(Database database, PlanReader reader, StoredBaselines baselines) {
        this.database = database;
        this.reader = reader;
        this.baselines = baselines;
    }

    /** The newest first. A save whose date is garbled is left out, and so is never opened and never thinned away. */
    List<Save> saves(long planId) {
        String sql = """
                SELECT number, revisions.saved_at, coalesce(change, ''), octet_length(document), damaged
                FROM revisions LEFT JOIN saves USING (plan_id, number) WHERE plan_id = ? ORDER BY number DESC""";
        return database.query(sql, RevisionReader::saveIn, planId).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Save> saveIn(ResultSet row) throws SQLException {
        try {
            Instant savedAt = Instant.parse(row.getString(2));
            return Optional.of(new Save(row.getLong(1), savedAt, row.getString(3), row.getLong(4), row.getBoolean(5)));
        } catch (DateTimeParseException garbled) {
            return Optional.empty();
        }
    }

    Revision latest(PlanEntry entry) {
        for (Save save : savesUpTo(entry)) {
            Optional<Plan> plan = read(entry.id(), save.number(), reader::read);
            if (plan.isPresent()) {
                List<String> leftOut = new ArrayList<>();
                List<StoredBaseline> sound = baselinesOf(entry.id(), save.number(), plan.get(), leftOut);
                int passedOver = (int) (entry.revision() - save.number());
                return new Revision(
                        entry.id(),
                        entry.revision(),
                        with(plan.get(), sound),
                        sound,
                        passedOver == 0 && leftOut.isEmpty() ? null : new Recovery(save, passedOver, leftOut));
            }
        }
        throw new StoreException(
                "Every save of " + Words.quoted(entry.name())
                        + " is damaged. They stay in the store. Restore the plan from File, Backups, or open a file that you exported.",
                null);
    }

    /** Another window may have saved since the entry was read. */
    private List<Save> savesUpTo(PlanEntry entry) {
        return saves(entry.id()).stream()
                .filter(save -> save.number() <= entry.revision())
                .toList();
    }

    /** The revision that {@link #latest} would open. */
    Optional<Save> newestSound(PlanEntry entry) {
        return savesUpTo(entry).stream()
                .filter(save -> isSound(entry.id(), save))
                .findFirst();
    }

    /** A text that matches its checksum was read back when it was saved. */
    boolean isSound(long planId, Save save) {
        return intact(planId, save.number())
                .filter(document -> !document.checksum().isEmpty()
                        || read(planId, save.number(), reader::read).isPresent())
                .isPresent();
    }

    Plan withoutBaselines(long planId, long number) {
        return read(planId, number, reader::withoutBaselines).orElseThrow(RevisionReader::unreadable);
    }

    /** The revision with its sound baselines. */
    Plan whole(long planId, long number) {
        Plan plan = read(planId, number, reader::read).orElseThrow(RevisionReader::unreadable);
        return with(plan, baselinesOf(planId, number, plan, new ArrayList<>()));
    }

    private static StoreException unreadable() {
        return new StoreException("This version is damaged, or is no longer in the store.", null);
    }

    private List<StoredBaseline> baselinesOf(long planId, long number, Plan plan, List<String> leftOut) {
        SharedItems items = new SharedItems(plan);
        List<StoredBaseline> sound = new ArrayList<>();
        for (StoredBaselines.Link link : baselines.of(planId, number)) {
            baselines
                    .read(link)
                    .map(baseline -> new StoredBaseline(items.share(baseline), link.checksum()))
                    .ifPresentOrElse(sound::add, () -> leftOut.add(link.name()));
        }
        return List.copyOf(sound);
    }

    private static Plan with(Plan plan, List<StoredBaseline> stored) {
        return stored.isEmpty()
                ? plan
                : plan.with(copy -> copy.baselines(
                        stored.stream().map(StoredBaseline::baseline).toList()));
    }

    private Optional<Plan> read(long planId, long number, BiFunction<String, String, Plan> parser) {
        try {
            return intact(planId, number).map(document -> parser.apply("The stored plan", document.text()));
        } catch (BadInputException damaged) {
            return Optional.empty();
        }
    }

    private Optional<Document> intact(long planId, long number) {
        String sql = """
                SELECT document, coalesce(checksum, '')
                FROM revisions LEFT JOIN saves USING (plan_id, number) WHERE plan_id = ? AND number = ?""";
        return database.query(sql, row -> new Document(row.getString(1), row.getString(2)), planId, number).stream()
                .filter(Document::isIntact)
                .findFirst();
    }
}
