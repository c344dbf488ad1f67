package gpuplan.ui.shell;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.workspace.Workspace;
import gpuplan.formats.csv.CsvStyle;
import gpuplan.model.text.Keyword;
import gpuplan.ui.context.Exports;
import gpuplan.ui.context.FilePicker;
import gpuplan.ui.context.WindowServices;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Theme;
import gpuplan.ui.controls.Toasts;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The window. It shows the first screen or the open plan, under the menus and any dialog. */
public final class Workbench {
    private static final String THEME = "theme";
    private static final String CSV_STYLE = "csv-style";
    private static final double SECONDS_BETWEEN_LOOKS_AT_THE_STORE = 20;

    private final Stage stage;
    private final Workspace workspace;
    private final WindowServices services;
    private final PlanLibrary library;
    private final PlanArea area;
    private final WindowPlace place;
    private final PauseTransition nextLook =
            new PauseTransition(javafx.util.Duration.seconds(SECONDS_BETWEEN_LOOKS_AT_THE_STORE));

    public Workbench(Stage stage, Workspace workspace, FilePicker files) {
        this.stage = stage;
        this.workspace = workspace;
        Theme.loadFonts();
        Theme saved = workspace
                .preference(THEME)
                .flatMap(id -> Keyword.find(Theme.class, id))
                .orElse(Theme.LIGHT);
        DialogHost dialogs = new DialogHost();
        Toasts toasts = new Toasts();
        services = new WindowServices(
                dialogs,
                toasts,
                files,
                new SimpleObjectProperty<>(saved),
                new SimpleObjectProperty<>(workspace
                        .preference(CSV_STYLE)
                        .filter(CsvStyle.SEMICOLON.name()::equals)
                        .map(CsvStyle::valueOf)
                        .orElse(CsvStyle.COMMA)),
                workspace.environment().clock(),
                new Exports(dialogs, toasts, files, workspace.environment().dataFolder()));
        services.csvStyle().addListener((style, before, now) -> workspace.setPreference(CSV_STYLE, now.name()));
        area = new PlanArea(workspace, services);
        library = area.library();
        place = new WindowPlace(stage, workspace);
        Menus menus = new Menus(library, services, area::current, workspace.environment(), this::quit);
        BorderPane frame = new BorderPane(area);
        frame.setTop(new BorderPane(menus, null, area.besideMenus(), null, null));
        frame.setMinSize(0, 0);
        StackPane.setAlignment(toasts, Pos.BOTTOM_CENTER);
        StackPane.setMargin(toasts, new Insets(0, 0, 2, 0));
        Scene scene = new Scene(new StackPane(frame, dialogs, toasts));
        scene.addEventFilter(KeyEvent.KEY_PRESSED, menus::redirectUndoKeys);
        takeDroppedFiles(scene);
        saved.applyTo(scene);
        services.theme().addListener((theme, before, now) -> {
            now.applyTo(scene);
            workspace.setPreference(THEME, now.id());
        });
        stage.setScene(scene);
        stage.setTitle("GPU Planner");
        Stream.of(32, 256)
                .forEach(size -> stage.getIcons().add(new Image(Theme.asset("icons/gpuplan-" + size + ".png"))));
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
        stage.focusedProperty().addListener((focus, before, focused) -> catchUp());
        nextLook.setOnFinished(event -> catchUp());
    }

    /** Shows the window with a plan file if one is given, else the plan that was open last, else the first screen. */
    public void open(@Nullable Path planFile) {
        if (planFile == null) {
            library.openLast();
        } else {
            library.importFile(planFile);
        }
        if (area.getCenter() == null) {
            area.showList();
        }
        stage.show();
        nextLook.play();
    }

    private void takeDroppedFiles(Scene scene) {
        scene.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles() && !services.dialogs().isOpen()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.setOnDragDropped(event -> {
            List<Path> files = requireNonNullElse(event.getDragboard().getFiles(), List.<File>of()).stream()
                    .map(File::toPath)
                    .toList();
            event.setDropCompleted(!files.isEmpty());
            Nodes.later(() -> library.bringIn(files));
        });
    }

    /** Follows the clock and other windows, but not under an open dialog, whose edit rests on the plan as it was. */
    private void catchUp() {
        if (!stage.isShowing()) {
            return;
        }
        nextLook.playFromStart();
        workspace.takeBackupWarning().ifPresent(this::tell);
        workspace.backUpIfDue();
        if (!services.dialogs().isOpen()) {
            library.attempt(() -> area.current()
                    .filter(shown -> shown.open().catchUp())
                    .ifPresent(changed -> services.toasts()
                            .say("This plan was changed in another window. You now see that version.")));
        }
    }

    void tell(String warning) {
        services.toasts().warn(warning);
    }

    private void quit() {
        library.leaving(() -> {
            area.stopOpening();
            place.save();
            nextLook.stop();
            stage.hide();
        });
    }
}
