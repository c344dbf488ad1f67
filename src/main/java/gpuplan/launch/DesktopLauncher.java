package gpuplan.launch;

import gpuplan.cli.Launcher;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.shell.SystemFilePicker;
import gpuplan.ui.shell.Workbench;
import gpuplan.workspace.Environment;
import gpuplan.workspace.Threads;
import gpuplan.workspace.Workspace;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX and opens the workbench. */
final class DesktopLauncher implements Launcher {
    /** Held, because a logger that is collected forgets its level. JavaFX warns about running from the class path, which is intended. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private static final Logger LOG = Logger.getLogger(DesktopLauncher.class.getName());

    @Override
    public boolean openWorkbench(Environment environment, @Nullable Path planFile) {
        JAVAFX_LOG.setLevel(Level.SEVERE);
        if (!startToolkit()) {
            return false;
        }
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        try (Workspace workspace = new Workspace(environment, Threads.behind(Nodes::later))) {
            Nodes.later(() -> show(workspace, planFile, closed));
            return closed.join();
        }
    }

    private static boolean startToolkit() {
        boolean needsX = System.getProperty("os.name", "").startsWith("Linux");
        if (needsX && System.getenv().getOrDefault("DISPLAY", "").isEmpty()) {
            return false;
        }
        try {
            javafx.application.Platform.startup(() -> {});
            return true;
        } catch (UnsupportedOperationException noDisplayOrNoGtk) {
            return false;
        }
    }

    private static void show(Workspace workspace, @Nullable Path planFile, CompletableFuture<Boolean> closed) {
        Thread.currentThread().setUncaughtExceptionHandler((thread, fault) -> closed.completeExceptionally(fault));
        Stage stage = new Stage();
        Workbench workbench = new Workbench(stage, workspace, new SystemFilePicker(stage));
        stage.setOnHidden(event -> closed.complete(true));
        workbench.open(planFile);
        Thread.currentThread().setUncaughtExceptionHandler(null);
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> {
            LOG.log(Level.SEVERE, "Unexpected fault", fault);
            Nodes.later(() -> workbench.apologize(fault));
        });
    }
}
