package gpuplan.ui.shell;

import gpuplan.app.workspace.BackupService;
import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.ui.context.FilePicker;
import gpuplan.ui.controls.Nodes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What the window shows in place of the workbench while the store cannot be opened. */
final class StoreTrouble extends VBox {
    private final Label failure = Nodes.paragraph("", "field-error");

    /** {@code retry} takes the environment to open, and anything to tell the user once it has. */
    StoreTrouble(
            Environment environment,
            WorkspaceException trouble,
            FilePicker files,
            BiConsumer<Environment, String> retry,
            Runnable quit) {
        super(16);
        setId("store-trouble");
        setPadding(new Insets(32));
        getChildren().addAll(Nodes.label("Your plans cannot be opened", "display"), Nodes.paragraph(trouble.reason()));
        if (trouble.isStoreUnreadable()) {
            BackupService shelf = new BackupService(environment);
            Consumer<Optional<Instant>> replace = backup -> {
                try {
                    retry.accept(
                            environment,
                            "The store that could not be read is kept in " + shelf.replaceStore(backup.orElse(null))
                                    + ".");
                } catch (WorkspaceException refused) {
                    failure.setText(refused.reason());
                }
            };
            List<Instant> times = shelf.times();
            if (!times.isEmpty()) {
                ComboBox<Instant> backup = BackupsSheet.chooser(times);
                getChildren()
                        .add(way(
                                "Restore a backup",
                                "Edits made after it are not in it. The unreadable file is kept, in a folder of its own.",
                                backup,
                                Nodes.named(
                                        "restore-backup",
                                        Nodes.button(
                                                "Restore",
                                                () -> replace.accept(Optional.of(backup.getValue())),
                                                "accent"))));
            }
            getChildren()
                    .add(way(
                            "Start with no plans",
                            (times.isEmpty() ? "There is no backup. " : "The backups stay, under File, Backups. ")
                                    + "The unreadable file is kept, in a folder of its own.",
                            Nodes.named(
                                    "start-empty",
                                    Nodes.button("Start empty", () -> replace.accept(Optional.empty())))));
        }
        getChildren()
                .addAll(
                        trouble.isSqliteMissing()
                                ? unpackElsewhere(environment, retry)
                                : otherFolder(environment, files, retry),
                        failure,
                        Nodes.spacer(),
                        Nodes.row(
                                8,
                                Nodes.spacer(),
                                Nodes.button("Quit", quit),
                                Nodes.named(
                                        "try-again", Nodes.button("Try again", () -> retry.accept(environment, "")))));
    }

    private Node unpackElsewhere(Environment environment, BiConsumer<Environment, String> retry) {
        return way(
                "Unpack it beside your plans",
                "Until you quit, it runs from " + environment.dataFolder() + ".",
                Nodes.named(
                        "unpack-elsewhere",
                        Nodes.button(
                                "Unpack there",
                                () -> {
                                    try {
                                        environment.unpackSqliteInDataFolder();
                                        retry.accept(environment, "");
                                    } catch (WorkspaceException refused) {
                                        failure.setText(refused.reason());
                                    }
                                },
                                "accent")));
    }

    private static Node otherFolder(Environment environment, FilePicker files, BiConsumer<Environment, String> retry) {
        return way(
                "Work in another folder",
                "Nothing here is touched. To use that folder again, start with --data-dir.",
                Nodes.named(
                        "other-folder",
                        Nodes.button(
                                "Choose a folder…",
                                () -> files.toFolder("Keep plans in")
                                        .ifPresent(folder -> retry.accept(
                                                environment.in(folder),
                                                "Until you quit, plans are kept in " + folder + ".")))));
    }

    private static Node way(String title, String consequence, Node... controls) {
        HBox row = Nodes.row(
                8,
                Nodes.grow(new VBox(2, Nodes.label(title, "heading"), Nodes.paragraph(consequence, "small", "muted"))));
        row.getChildren().addAll(controls);
        return row;
    }
}
