package gpuplan.app.workspace;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;

import gpuplan.Fixtures;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A workspace in a temporary folder, whose background work runs at once on the test's own thread. */
public abstract class TestWorkspace {
    @TempDir
    protected Path folder;

    protected Instant now = NOW;
    protected Workspace workspace;

    @BeforeEach
    final void openWorkspace() {
        Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
        Threads direct = Fixtures.threads(Runnable::run, Runnable::run, Runnable::run, Runnable::run, Runnable::run);
        workspace = new Workspace(new Environment(folder, CATALOG, null, clock), direct);
    }

    @AfterEach
    final void closeWorkspace() {
        workspace.close();
    }
}
