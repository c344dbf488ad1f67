package gpuplan.app.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.dirs.ProjectDirectories;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Moment;
import gpuplan.store.Backups;
import gpuplan.store.PlanStore;
import gpuplan.store.SqliteLibrary;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the command line settles for a whole run of the program.
 *
 * @param now overrides the clock and every plan's {@code asOf}
 */
public record Environment(
        Path dataFolder, Catalog catalog, @Nullable Moment now, Clock clock) {
    /** Where this platform keeps a program's data for its user. */
    public static Path usualDataFolder() {
        return Path.of(ProjectDirectories.from("", "", "gpuplan").dataDir);
    }

    public static String version() {
        return requireNonNullElse(Environment.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    public PlanningInputs inputs(Plan plan) {
        return new PlanningInputs(plan, catalog, plan.now(now, clock));
    }

    public PlanReader planReader() {
        return new PlanReader(catalog.rules());
    }

    public Path storeFile() {
        return dataFolder.resolve(PlanStore.FILE_NAME);
    }

    Backups backups() {
        return new Backups(dataFolder, catalog.rules(), clock);
    }

    public Environment in(Path otherFolder) {
        return new Environment(otherFolder, catalog, now, clock);
    }

    /** With the clock stopped at a moment. */
    Environment at(Instant moment) {
        return new Environment(dataFolder, catalog, now, Clock.fixed(moment, clock.getZone()));
    }

    Environment withoutNow() {
        return new Environment(dataFolder, catalog, null, clock);
    }

    /** The way out when SQLite cannot be unpacked into the temporary folder. Throws {@link WorkspaceException}. */
    public void unpackSqliteInDataFolder() {
        WorkspaceException.guard(() -> SqliteLibrary.unpackInto(dataFolder));
    }

    PlanStore openStore() {
        return new PlanStore(dataFolder, catalog.rules(), clock);
    }
}
