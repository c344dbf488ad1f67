package gpuplan.launch;

import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.Threads;
import gpuplan.cli.Launcher;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Theme;
import gpuplan.ui.shell.Startup;
import gpuplan.ui.shell.SystemFilePicker;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX and opens the workbench. */
final class DesktopLauncher implements Launcher {
    /** JavaFX warns about running from the class path, which is intended. A collected logger would forget its level. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private @Nullable CompletableFuture<Boolean> started;

    @Override
    public void prepare() {
        started = CompletableFuture.supplyAsync(DesktopLauncher::startToolkit);
    }

    @Override
    public boolean openWorkbench(Environment environment, @Nullable Path planFile) {
        if (!(started == null ? startToolkit() : started.join())) {
            return false;
        }
        CompletableFuture<Startup> closed = new CompletableFuture<>();
        Nodes.later(() -> show(environment, planFile, closed));
        closed.join().close();
        return true;
    }

    private static boolean startToolkit() {
        JAVAFX_LOG.setLevel(Level.SEVERE);
        boolean needsX = System.getProperty("os.name", "").startsWith("Linux");
        if (needsX && System.getenv().getOrDefault("DISPLAY", "").isEmpty()) {
            return false;
        }
        try {
            javafx.application.Platform.startup(Theme::loadFonts);
            return true;
        } catch (UnsupportedOperationException noDisplayOrNoGtk) {
            return false;
        }
    }

    private static void show(Environment environment, @Nullable Path planFile, CompletableFuture<Startup> closed) {
        Thread.currentThread().setUncaughtExceptionHandler((thread, fault) -> closed.completeExceptionally(fault));
        Stage stage = new Stage();
        Startup startup = new Startup(stage, Threads.behind(Nodes::later), new SystemFilePicker(stage), planFile);
        stage.setOnHidden(event -> closed.complete(startup));
        startup.open(environment);
        Thread.currentThread().setUncaughtExceptionHandler(null);
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, fault) -> Nodes.later(() -> startup.apologize(environment, fault)));
    }
}
