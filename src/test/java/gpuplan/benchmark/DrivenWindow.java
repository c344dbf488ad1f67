package gpuplan.benchmark;

import com.sun.javafx.tk.RenderJob;
import com.sun.javafx.tk.Toolkit;
import gpuplan.Fixtures;
import gpuplan.app.workspace.Threads;
import gpuplan.app.workspace.Workspace;
import gpuplan.model.plan.Plan;
import gpuplan.ui.calendar.Timeline;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.shell.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.control.Button;
import javafx.scene.control.Labeled;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Stage;
import org.testfx.api.FxToolkit;

/** The real workbench at 1280 × 720, with its store and its threads, drawn in software and driven a frame at a time. */
final class DrivenWindow implements AutoCloseable {
    private static final int SECONDS_OF_PATIENCE = 300;

    private final Path folder = Files.createTempDirectory("gpuplan-benchmark");
    private final Workspace workspace;
    private final Stage stage;
    private final Timeline timeline;

    /** Searching the scene in every frame would add to what is measured. */
    private final Map<String, Labeled> labels = new HashMap<>();

    DrivenWindow(Plan plan) throws IOException, TimeoutException {
        Map.of(
                        "testfx.robot",
                        "glass",
                        "testfx.headless",
                        "true",
                        "prism.order",
                        "sw",
                        "headless.geometry",
                        "1280x720-32")
                .forEach(System::setProperty);
        Path file = Files.writeString(folder.resolve("plan.json"), Fixtures.fileOf(plan));
        workspace = new Workspace(Fixtures.environment(folder), Threads.behind(Nodes::later));
        FxToolkit.registerPrimaryStage();
        stage = ask(Stage::new);
        frame(() -> new Workbench(stage, workspace, new gpuplan.ui.shell.SystemFilePicker(stage)).open(file));
        frameWhen(() -> stage.getScene().lookup("#go-calendar") != null);
        frame(() -> ((Button) stage.getScene().lookup("#go-calendar")).fire());
        frameWhen(() -> stage.getScene().lookup("#timeline") != null);
        timeline = ask(() -> (Timeline) stage.getScene().lookup("#timeline"));
        frame(() -> {});
    }

    /** Works something out on the JavaFX thread. */
    <T> T ask(Supplier<T> question) {
        return await(CompletableFuture.supplyAsync(question, Platform::runLater));
    }

    private static <T> T await(CompletableFuture<T> answer) {
        return answer.orTimeout(SECONDS_OF_PATIENCE, TimeUnit.SECONDS).join();
    }

    /** Gives some input at the start of the next pulse. The answer is the nanoseconds from the pulse's start until its last pixel is drawn. */
    long frame(Runnable input) {
        return frameWhen(() -> {
            input.run();
            return true;
        });
    }

    /** The same for the first pulse that starts with something having arrived from the background. */
    long frameWhen(BooleanSupplier arrived) {
        CompletableFuture<Long> drawn = new CompletableFuture<>();
        Platform.runLater(() -> new AnimationTimer() {
            @Override
            public void handle(long began) {
                if (arrived.getAsBoolean()) {
                    stop();
                    // By the time that this runs, the pulse has queued its painting on the render thread.
                    Platform.runLater(() -> {
                        var unused = Toolkit.getToolkit()
                                .addRenderJob(new RenderJob(() -> drawn.complete(System.nanoTime() - began)));
                    });
                }
            }
        }.start());
        return await(drawn);
    }

    // The rest is for the JavaFX thread. Points are in the calendar's pixels.

    Frame calendar() {
        return timeline.frame();
    }

    String textOf(String id) {
        return labels.computeIfAbsent(id, unknown -> (Labeled) stage.getScene().lookup("#" + id))
                .getText();
    }

    void mouse(EventType<MouseEvent> type, Point2D point) {
        Point2D at = timeline.localToScene(point);
        Event.fireEvent(
                timeline,
                new MouseEvent(
                        type,
                        at.getX(),
                        at.getY(),
                        at.getX(),
                        at.getY(),
                        MouseButton.PRIMARY,
                        1,
                        false,
                        false,
                        false,
                        false,
                        !type.equals(MouseEvent.MOUSE_RELEASED),
                        false,
                        false,
                        false,
                        false,
                        false,
                        null));
    }

    /** Positive goes later, and down. */
    void wheel(double across, double down) {
        Event.fireEvent(
                timeline,
                new ScrollEvent(
                        ScrollEvent.SCROLL,
                        600,
                        300,
                        600,
                        300,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        -across,
                        -down,
                        0,
                        0,
                        ScrollEvent.HorizontalTextScrollUnits.NONE,
                        0,
                        ScrollEvent.VerticalTextScrollUnits.NONE,
                        0,
                        0,
                        null));
    }

    /** Scrolls to a workload's first run, and gives its middle. */
    Point2D bringIntoView(String id) {
        Bar bar = calendar().layout().barsOf(id).get(0);
        wheel(0, bar.middle() - calendar().laneRoom() / 2 - calendar().scroll());
        TimeAxis axis = calendar().axis();
        return new Point2D(
                axis.x(bar.window().start()) + axis.widthOf(bar.window()) / 2,
                calendar().y(bar.middle()));
    }

    @Override
    public void close() throws IOException {
        frameWhen(() -> textOf("save-state").equals("Saved"));
        Platform.exit();
        workspace.close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
