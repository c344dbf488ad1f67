package gpuplan.ui.shell;

import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.FaultLog;
import gpuplan.app.workspace.Threads;
import gpuplan.app.workspace.Workspace;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.ui.context.FilePicker;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Theme;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.scene.Scene;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Opens the store and then the workbench. If the store cannot be used, it offers the ways out first. */
public final class Startup implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Startup.class.getName());

    private final Stage stage;
    private final Threads threads;
    private final FilePicker files;
    private final @Nullable Path planFile;
    private volatile @Nullable Workspace workspace;
    private @Nullable Workbench workbench;

    public Startup(Stage stage, Threads threads, FilePicker files, @Nullable Path planFile) {
        this.stage = stage;
        this.threads = threads;
        this.files = files;
        this.planFile = planFile;
    }

    public void open(Environment environment) {
        open(environment, "");
    }

    private void open(Environment environment, String news) {
        Workspace opened;
        try {
            opened = new Workspace(environment, threads);
        } catch (WorkspaceException unusable) {
            Scene scene = new Scene(new StoreTrouble(environment, unusable, files, this::open, stage::hide));
            Theme.LIGHT.applyTo(scene);
            stage.setScene(scene);
            stage.setTitle("GPU Planner");
            stage.show();
            // Some window managers drop a size that was asked for before the window was shown.
            Nodes.later(() -> {
                stage.setWidth(720);
                stage.setHeight(480);
                stage.centerOnScreen();
            });
            return;
        }
        workspace = opened;
        workbench = new Workbench(stage, opened, files);
        workbench.open(planFile);
        if (!news.isEmpty()) {
            workbench.tell(news);
        } else if (opened.isEmptyDespiteBackups()) {
            workbench.tell(
                    "The store holds no plans, but there are backups. Restore what you need from File, Backups.");
        }
    }

    /** For a fault that nothing else caught. It never throws, since that would be one more fault to apologize for. */
    public void apologize(Environment environment, Throwable fault) {
        Workspace opened = workspace;
        Path folder = (opened == null ? environment : opened.environment()).dataFolder();
        try {
            String details = FaultLog.record(folder, environment.clock(), fault);
            if (workbench != null) {
                workbench.tell(
                        "Something went wrong, and that action may not have been carried out. Your saved plan is safe. "
                                + details);
            }
        } catch (RuntimeException | VirtualMachineError | LinkageError another) {
            LOG.log(Level.SEVERE, "A fault could not be shown", another);
        }
    }

    @Override
    public void close() {
        Workspace opened = workspace;
        if (opened != null) {
            opened.close();
        }
    }
}
