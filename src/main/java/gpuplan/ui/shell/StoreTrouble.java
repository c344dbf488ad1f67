package gpuplan.ui.shell;

import gpuplan.app.workspace.BackupService;
import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.ui.context.FilePicker;
import gpuplan.ui.controls.Nodes;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What the window shows in place of the workbench while the store cannot be opened. */
final class StoreTrouble extends VBox {
    private static final String FILE_IS_KEPT = "The unreadable file is kept, in a folder of its own.";

    private final Environment environment;
    private final BiConsumer<Environment, String> retry;
    private final Label failure = Nodes.paragraph("", "field-error");

    /** {@code retry} takes the environment to open, and anything to tell the user once it has. */
    StoreTrouble(
            Environment environment,
            WorkspaceException trouble,
            FilePicker files,
            BiConsumer<Environment, String> retry,
            Runnable quit) {
        super(16);
        this.environment = environment;
        this.retry = retry;
        setId("store-trouble");
        setPadding(new Insets(32));
        getChildren().addAll(Nodes.label("Your plans cannot be opened", "display"), Nodes.paragraph(trouble.reason()));
        if (trouble.isStoreUnreadable()) {
            offerToReplaceTheStore();
        }
        if (trouble.isSqliteMissing()) {
            offer(
                    "Unpack it beside your plans",
                    "Until you quit, it runs from " + environment.dataFolder() + ".",
                    button("unpack-elsewhere", "Unpack there", this::unpackInTheDataFolder, "accent"));
        } else {
            Runnable choose = () -> files.toFolder("Keep plans in").ifPresent(this::workIn);
            offer(
                    "Work in another folder",
                    "Nothing here is touched. To use that folder again, start with --data-dir.",
                    button("other-folder", "Choose a folder…", choose));
        }
        Button tryAgain = button("try-again", "Try again", () -> retry.accept(environment, ""));
        HBox foot = Nodes.row(8, Nodes.spacer(), Nodes.button("Quit", quit), tryAgain);
        getChildren().addAll(failure, Nodes.spacer(), foot);
    }

    private void offerToReplaceTheStore() {
        List<Instant> times = new BackupService(environment).times();
        if (!times.isEmpty()) {
            ComboBox<Instant> backup = BackupsSheet.chooser(times);
            Button restore = button("restore-backup", "Restore", () -> replaceStore(backup.getValue()), "accent");
            offer("Restore a backup", "Edits made after it are not in it. " + FILE_IS_KEPT, backup, restore);
        }
        String backups = times.isEmpty() ? "There is no backup. " : "The backups stay, under File, Backups. ";
        Button startEmpty = button("start-empty", "Start empty", () -> replaceStore(null));
        offer("Start with no plans", backups + FILE_IS_KEPT, startEmpty);
    }

    private void replaceStore(@Nullable Instant backup) {
        Path aside = new BackupService(environment).replaceStore(backup);
        retry.accept(environment, "The store that could not be read is kept in " + aside + ".");
    }

    private void unpackInTheDataFolder() {
        environment.unpackSqliteInDataFolder();
        retry.accept(environment, "");
    }

    private void workIn(Path folder) {
        retry.accept(environment.in(folder), "Until you quit, plans are kept in " + folder + ".");
    }

    /** A button whose failure shows on this page. */
    private Button button(String id, String text, Runnable action, String... styles) {
        Runnable attempt = () -> {
            try {
                action.run();
            } catch (WorkspaceException refused) {
                failure.setText(refused.reason());
            }
        };
        return Nodes.named(id, Nodes.button(text, attempt, styles));
    }

    private void offer(String title, String consequence, Node... controls) {
        VBox words = new VBox(2, Nodes.label(title, "heading"), Nodes.note(consequence));
        getChildren().add(Nodes.row(8, Nodes.grow(words), Nodes.rigid(Nodes.row(8, controls))));
    }
}
