package gpuplan.ui;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.Threads;
import gpuplan.model.plan.Plan;
import gpuplan.store.PlanStore;
import gpuplan.ui.calendar.Timeline;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.FilePicker;
import gpuplan.ui.context.Navigator;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.shell.Startup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.service.query.NodeQuery;
import org.testfx.service.query.PointQuery;
import org.testfx.util.NodeQueryUtils;
import org.testfx.util.WaitForAsyncUtils;

/** Drives the real workbench, with a real store and its real threads, in a window drawn in software. */
abstract class WindowTest extends FxRobot {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    Stage stage;

    /** What the Import dialog answers with. */
    List<Path> toImport = List.of();

    Startup startup;

    @BeforeAll
    static void startToolkit() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        javafx.application.Platform.setImplicitExit(false);
    }

    void openPlan(String... fields) throws IOException {
        start(Files.writeString(folder.resolve("plan.json"), Fixtures.json(fields)));
    }

    void start(Path planFile) {
        interact(() -> {
            stage = new Stage();
            if (!staysOnOverview()) {
                stage.sceneProperty().addListener((shown, before, scene) -> skipOverview(scene));
            }
            startup = new Startup(
                    stage,
                    threads(),
                    new FilePicker() {

                        @Override
                        public Optional<Path> toFolder(String title) {
                            return Optional.of(folder.resolve("elsewhere"));
                        }

                        @Override
                        public Optional<Path> toOpen(String title, String extension) {
                            return Optional.of(folder.resolve("chosen." + extension));
                        }

                        @Override
                        public List<Path> toImport() {
                            return toImport;
                        }

                        @Override
                        public Optional<Path> toSave(String title, String suggestedName, String extension) {
                            return Optional.of(folder.resolve(suggestedName));
                        }
                    },
                    planFile);
            startup.open(environment());
        });
        awaitOpening();
        WaitForAsyncUtils.waitForFxEvents();
    }

    /** Most tests begin on the calendar. A test of the first screen overrides this. */
    boolean staysOnOverview() {
        return false;
    }

    /** Goes on to the calendar as each plan opens, before the Overview has begun any work. */
    private static void skipOverview(Scene scene) {
        if (scene.lookup("#plan-area") instanceof BorderPane area) {
            area.centerProperty().addListener((content, before, now) -> {
                if (now instanceof Navigator plan) {
                    plan.toCalendar();
                }
            });
        }
    }

    Environment environment() {
        return Fixtures.environment(folder);
    }

    Threads threads() {
        return Threads.behind(Nodes::later);
    }

    /** Plans open in the background. A test of what shows meanwhile overrides this. */
    void awaitOpening() {
        if (WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), this::isOpening)) {
            eventually(() -> assertThat(isOpening()).isFalse());
        }
    }

    private boolean isOpening() {
        return stage.isShowing() && stage.getScene().lookup("#opening") != null;
    }

    void restart() {
        shortcut(KeyCode.Q);
        assertThat(stage.isShowing()).isFalse();
        startup.close();
        start(null);
    }

    @AfterEach
    void stop() throws Throwable {
        release(new KeyCode[0]).release(new MouseButton[0]);
        interact(() -> List.copyOf(javafx.stage.Window.getWindows()).forEach(javafx.stage.Window::hide));
        startup.close();
        WaitForAsyncUtils.checkException();
    }

    /** Jumps to the target. Gliding there, as TestFX would, takes most of a test's time. */
    @Override
    public FxRobot clickOn(PointQuery target, Motion motion, MouseButton... buttons) {
        awaitLayout();
        robotContext().getMouseRobot().move(target.query());
        return clickOn(buttons);
    }

    /** Skips hidden nodes with the same words, such as the folded line of an open problems panel. */
    @Override
    public FxRobot clickOn(String query, Motion motion, MouseButton... buttons) {
        Node target = lookup(query)
                .match(NodeQueryUtils.isVisible())
                .match(WindowTest::isOnShow)
                .query();
        return clickOn(target, motion, buttons);
    }

    /** Leaves out the panels that the inspector keeps hidden, whose fields have the same ids as those on show. */
    @Override
    public NodeQuery lookup(String query) {
        if (javafx.application.Platform.isFxApplicationThread()) {
            return super.lookup(query).match((Node node) -> !inHiddenPanel(node));
        }
        awaitOpening();
        awaitLayout();
        // On any other thread, the scene could change in the middle of the search.
        return WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), () -> lookup(query));
    }

    /** Frames are few in tests, so the last change may not have been styled and laid out yet. */
    private void awaitLayout() {
        WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), () -> {
            Parent root = stage.getScene().getRoot();
            if (root.isNeedsLayout()) {
                root.applyCss();
                root.layout();
            }
        });
    }

    private static boolean inHiddenPanel(Node node) {
        Node parent = node.getParent();
        return parent != null && ("panels".equals(parent.getId()) ? !node.isVisible() : inHiddenPanel(parent));
    }

    static boolean isOnShow(Node node) {
        return node == null || (node.isVisible() && isOnShow(node.getParent()));
    }

    /** For a control that may be scrolled out of view. It waits until the control is drawn. */
    void fire(String query) {
        eventually(() ->
                assertThat(lookup(query).match(WindowTest::isOnShow).tryQuery()).isPresent());
        interact(() ->
                lookup(query).match(WindowTest::isOnShow).<ButtonBase>query().fire());
    }

    /** Pastes cells into the window, as from a spreadsheet, and waits until their preview is drawn. */
    void paste(String cells) {
        interact(() -> javafx.scene.input.Clipboard.getSystemClipboard()
                .setContent(Map.of(javafx.scene.input.DataFormat.PLAIN_TEXT, cells)));
        shortcut(KeyCode.V);
        eventually(() -> assertThat(text("#tally")).doesNotContain("Reading"));
    }

    /** Presses the open dialog's main button, once it can be pressed. */
    void confirmWhenReady() {
        eventually(() -> assertThat(top("#confirm").isDisabled()).isFalse());
        // The dialog may still be growing, and so moving under the pointer.
        interact(() -> ((javafx.scene.control.Button) top("#confirm")).fire());
    }

    void shortcut(KeyCode... keys) {
        push(Stream.concat(Stream.of(KeyCode.SHORTCUT), Stream.of(keys)).toArray(KeyCode[]::new));
    }

    /** Replaces a field's text, and leaves the keyboard in it. */
    void fill(String field, String text) {
        clickOn(top("#field-" + field));
        shortcut(KeyCode.A);
        write(text, 0);
    }

    /** The node in the open dialog if it has one, else the one in the window. */
    Node top(String query) {
        return lookup("#sheets " + query)
                .tryQuery()
                .orElseGet(() -> lookup(query).query());
    }

    String text(String query) {
        return lookup(query).<Labeled>query().getText();
    }

    /** All the words under a node. */
    String wordsIn(String query) {
        return lookup(query)
                .lookup((Node node) -> node instanceof Text && node.isVisible() && !inHiddenPanel(node))
                .<Text>queryAll()
                .stream()
                .map(Text::getText)
                .collect(Collectors.joining(" "));
    }

    /** Figures arrive from a background thread, so an assertion on them is tried until it holds. */
    void eventually(Runnable assertion) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            AtomicReference<Throwable> failure = new AtomicReference<>();
            interact(() -> {
                try {
                    assertion.run();
                } catch (AssertionError | RuntimeException notYet) {
                    failure.set(notYet);
                }
            });
            if (failure.get() == null) {
                return;
            }
            if (System.nanoTime() > deadline) {
                throw new AssertionError("It never held.", failure.get());
            }
        }
    }

    void expectWords(String query, String... words) {
        eventually(() -> assertThat(wordsIn(query)).contains(words));
    }

    void expectExpensed(String amount) {
        eventually(() -> assertThat(text("#expensed")).isEqualTo(amount));
    }

    /** The open plan as the store has it. */
    Plan stored() {
        try (PlanStore store = new PlanStore(folder, Fixtures.CATALOG.rules(), Fixtures.CLOCK)) {
            return store.load(Long.parseLong(store.preference("last-plan").orElseThrow()))
                    .plan();
        }
    }

    /** On the screen: a moment on the top edge of a reservation, or in the middle of a run. */
    Point2D on(String id, String time) {
        return onCalendar(
                time,
                layout -> layout.barsOf(id).stream()
                        .mapToDouble(bar -> bar instanceof Bar.Block ? bar.top() + 10 : bar.middle())
                        .findFirst()
                        .orElseThrow());
    }

    Point2D onLane(String option, String time) {
        return onCalendar(
                time,
                layout -> layout.lanes().stream()
                        .filter(lane -> lane.option().id().equals(option))
                        .mapToDouble(lane -> lane.top() + lane.height() / 2)
                        .findFirst()
                        .orElseThrow());
    }

    private Point2D onCalendar(String time, ToDoubleFunction<CalendarLayout> y) {
        AtomicReference<Point2D> point = new AtomicReference<>();
        eventually(() -> {
            stage.getScene().getRoot().layout();
            Timeline timeline = lookup("#timeline").query();
            Frame frame = timeline.frame();
            point.set(timeline.localToScreen(
                    frame.axis().x(Fixtures.at(time)), frame.y(y.applyAsDouble(frame.layout()))));
        });
        return point.get();
    }
}
