package gpuplan.ui.shell;

import gpuplan.app.workspace.Workspace;
import gpuplan.ui.controls.Nodes;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.geometry.Rectangle2D;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Remembers the window's size and place between runs. */
final class WindowPlace {
    private static final String PREFERENCE = "window";
    private static final Pattern SAVED =
            Pattern.compile("(-?\\d{1,6}) (-?\\d{1,6}) (\\d{1,6}) (\\d{1,6}) (true|false)");

    private final Stage stage;
    private final Workspace workspace;
    private Rectangle2D unmaximized;

    WindowPlace(Stage stage, Workspace workspace) {
        this.stage = stage;
        this.workspace = workspace;
        Rectangle2D screen = javafx.stage.Screen.getPrimary().getVisualBounds();
        double width = Math.min(1440, screen.getWidth());
        double height = Math.min(900, screen.getHeight());
        unmaximized = new Rectangle2D(
                screen.getMinX() + (screen.getWidth() - width) / 2,
                screen.getMinY() + (screen.getHeight() - height) / 2,
                width,
                height);
        workspace
                .preference(PREFERENCE)
                .map(SAVED::matcher)
                .filter(Matcher::matches)
                .ifPresent(saved -> {
                    Rectangle2D bounds =
                            new Rectangle2D(number(saved, 1), number(saved, 2), number(saved, 3), number(saved, 4));
                    // The monitor that it was on may be gone, or smaller.
                    if (javafx.stage.Screen.getScreensForRectangle(bounds).stream()
                            .anyMatch(monitor -> monitor.getBounds().getWidth() >= bounds.getWidth()
                                    && monitor.getBounds().getHeight() >= bounds.getHeight())) {
                        unmaximized = bounds;
                    }
                    stage.setMaximized(Boolean.parseBoolean(saved.group(5)));
                });
        moveToPlace();
        // Some window managers drop the size that was asked for before the window was shown.
        stage.addEventHandler(
                WindowEvent.WINDOW_SHOWN,
                event -> Nodes.later(() -> {
                    stage.setMinWidth(Math.min(1240, width));
                    stage.setMinHeight(Math.min(660, height));
                    if (!stage.isMaximized()) {
                        moveToPlace();
                    }
                }));
    }

    private void moveToPlace() {
        stage.setX(unmaximized.getMinX());
        stage.setY(unmaximized.getMinY());
        stage.setWidth(unmaximized.getWidth());
        stage.setHeight(unmaximized.getHeight());
    }

    private static int number(Matcher saved, int group) {
        return Integer.parseInt(saved.group(group));
    }

    void save() {
        if (!stage.isMaximized()) {
            unmaximized = new Rectangle2D(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight());
        }
        workspace.setPreference(
                PREFERENCE,
                String.format(
                        Locale.ROOT,
                        "%.0f %.0f %.0f %.0f %b",
                        unmaximized.getMinX(),
                        unmaximized.getMinY(),
                        unmaximized.getWidth(),
                        unmaximized.getHeight(),
                        stage.isMaximized()));
    }
}
