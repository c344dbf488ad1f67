package gpuplan.cli;

import gpuplan.app.workspace.Environment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the workbench, for a command line that names no command. */
public interface Launcher {
    /** Begins, in the background, whatever needs neither the prices nor a plan. */
    default void prepare() {}

    /** Returns when the window has closed; false, at once, if there is no display to open it on. */
    boolean openWorkbench(Environment environment, @Nullable Path planFile);
}
