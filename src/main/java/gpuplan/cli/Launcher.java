package gpuplan.cli;

import gpuplan.workspace.Environment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the workbench, for a command line that names no command. */
public interface Launcher {
    /** Returns when the window has closed; false, at once, if there is no display to open it on. */
    boolean openWorkbench(Environment environment, @Nullable Path planFile);
}
