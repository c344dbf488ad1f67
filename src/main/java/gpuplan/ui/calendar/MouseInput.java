package gpuplan.ui.calendar;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.geometry.LaneLayoutModel;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.calendar.words.BarText;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.NewItemSheets;
import gpuplan.ui.editors.ProviderSheet;
import gpuplan.ui.editors.SelectionCommands;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/** Turns the mouse's presses, drags and wheel on the timeline into selections, drags and changes of view. */
final class MouseInput {
    private static final double SLACK_BEFORE_A_DRAG = 4;

    private final PlanContext context;
    private final Timeline timeline;
    private final Tooltip tooltip = Nodes.tooltip("");
    private final ContextMenu menu = new ContextMenu();
    private @Nullable Press press;
    private @Nullable DragSession drag;
    private double lastX;
    private double lastY;

    private record Press(double x, double y, Instant time, Optional<CalendarLayout.Hit> hit, Optional<Lane> lane) {}

    MouseInput(PlanContext context, Timeline timeline) {
        this.context = context;
        this.timeline = timeline;
        timeline.setOnMouseMoved(this::hover);
        timeline.setOnMouseExited(event -> timeline.fillButtons.pointAway(timeline.frame()));
        timeline.setOnMousePressed(this::press);
        timeline.setOnMouseDragged(this::drag);
        timeline.setOnMouseReleased(this::release);
        timeline.addEventFilter(ScrollEvent.SCROLL, event -> hideTooltip());
        timeline.setOnContextMenuRequested(this::showMenu);
    }

    private Optional<CalendarLayout.Hit> hitAt(double x, double y) {
        return timeline.frame().hitAt(x, y);
    }

    private void hover(MouseEvent event) {
        Optional<CalendarLayout.Hit> hit = hitAt(event.getX(), event.getY());
        Cursor elsewhere = cursorOffTheBars(event.getX(), event.getY());
        timeline.setCursor(
                timeline.model.isPreviewing()
                        ? Cursor.OPEN_HAND
                        : hit.map(under -> under.grip() == CalendarLayout.Grip.BODY ? Cursor.HAND : Cursor.H_RESIZE)
                                .orElse(elsewhere));
        String text = describe(event.getX(), event.getY(), hit);
        if (!text.equals(tooltip.getText())) {
            hideTooltip();
            if (!text.isEmpty()) {
                tooltip.setText(text);
                Tooltip.install(timeline, tooltip);
            }
        }
    }

    private Cursor cursorOffTheBars(double x, double y) {
        Frame frame = timeline.frame();
        if (frame.laneAt(x, y).isPresent()) {
            return Cursor.CROSSHAIR;
        }
        if (frame.isOverCoverageHeading(y)) {
            return Cursor.HAND;
        }
        return x > Frame.LABEL_WIDTH ? Cursor.OPEN_HAND : Cursor.DEFAULT;
    }

    private String describe(double x, double y, Optional<CalendarLayout.Hit> hit) {
        Frame frame = timeline.frame();
        Evaluation evaluation = frame.evaluation();
        if (x < Frame.LABEL_WIDTH && frame.isOverLanes(y)) {
            timeline.fillButtons.pointAway(frame);
            return frame.layout()
                    .laneAt(frame.layoutY(y))
                    .map(BarText::describe)
                    .or(() -> frame.layout()
                            .headingAt(frame.layoutY(y))
                            .map(group -> group.provider().label()))
                    .orElse("");
        }
        String idle = timeline.fillButtons
                .point(frame, x, y)
                .filter(any ->
                        hit.filter(under -> under.bar() instanceof Bar.Block).isPresent())
                .map(stretch -> "\n" + BarText.describe(evaluation, stretch))
                .orElse("");
        return hit.map(under -> BarText.describe(evaluation, under.bar()) + idle)
                .or(() -> frame.coverageAt(x, y)
                        .map(lane ->
                                BarText.describe(lane.coverage(), frame.axis().instantAt(x), evaluation.zone())))
                .orElse("");
    }

    private void hideTooltip() {
        Tooltip.uninstall(timeline, tooltip);
        tooltip.hide();
        tooltip.setText("");
    }

    private void press(MouseEvent event) {
        timeline.requestFocus();
        hideTooltip();
        menu.hide();
        lastX = event.getX();
        lastY = event.getY();
        if (event.getButton() == MouseButton.SECONDARY || event.isPopupTrigger()) {
            return;
        }
        boolean pans = event.getButton() == MouseButton.MIDDLE || timeline.model.isPreviewing();
        press = new Press(
                lastX,
                lastY,
                timeline.frame().axis().instantAt(lastX),
                pans ? Optional.empty() : hitAt(lastX, lastY),
                pans ? Optional.empty() : timeline.frame().laneAt(lastX, lastY));
        if (event.getClickCount() == 2 && context.selected().isPresent()) {
            press = null;
            context.go().toInspector();
        } else if (context.selected().isPresent()) {
            // With the inspector closed, selecting waits for the release: opening it would rescale the calendar under a
            // drag.
            press.hit().ifPresent(this::select);
        }
    }

    private void select(CalendarLayout.Hit hit) {
        context.select(KeyInput.selectionOf(hit.bar()));
    }

    private void drag(MouseEvent event) {
        Press pressed = press;
        if (pressed == null) {
            return;
        }
        if (pressed.lane().isEmpty()) {
            timeline.model.pan(lastX - event.getX());
            timeline.model.scrollBy(lastY - event.getY());
        } else if (drag == null
                && Math.hypot(event.getX() - pressed.x(), event.getY() - pressed.y()) > SLACK_BEFORE_A_DRAG) {
            DragSession session = new DragSession(context, timeline);
            pressed.hit()
                    .ifPresentOrElse(
                            hit -> session.grab(hit, pressed.time()),
                            () -> session.draw(pressed.lane().get(), pressed.time()));
            drag = session;
        }
        lastX = event.getX();
        lastY = event.getY();
        if (drag != null) {
            drag.moveTo(lastX, lastY);
        }
    }

    private void release(MouseEvent event) {
        Press pressed = press;
        press = null;
        if (drag != null) {
            drop();
        } else if (pressed != null
                && Math.hypot(event.getX() - pressed.x(), event.getY() - pressed.y()) <= SLACK_BEFORE_A_DRAG) {
            Frame frame = timeline.frame();
            Optional<CalendarLayout.Group> heading = frame.isOverLanes(event.getY())
                    ? frame.layout().headingAt(frame.layoutY(event.getY()))
                    : Optional.empty();
            heading.ifPresent(group -> timeline.model.changeLanes(lanes -> lanes.toggle(group.provider())));
            if (frame.isOverCoverageHeading(event.getY())) {
                timeline.model.scrollTo(frame.layout().coverageTop());
            }
            if (pressed.lane().isPresent() || pressed.hit().isPresent()) {
                pressed.hit().ifPresentOrElse(this::select, context::clearSelection);
            }
        }
    }

    /** Abandons the drag in progress, and says whether there was one. */
    boolean cancelDrag() {
        boolean dragging = drag != null;
        if (drag != null) {
            drag.abandon();
        }
        drag = null;
        press = null;
        return dragging;
    }

    void focusTimeline() {
        timeline.requestFocus();
    }

    void dragFromTray(String workloadId) {
        if (drag == null) {
            timeline.requestFocus();
            drag = new DragSession(context, timeline);
            drag.carryFromTray(workloadId);
        }
    }

    void followTrayDrag(MouseEvent event) {
        if (drag != null) {
            Point2D point = timeline.sceneToLocal(event.getSceneX(), event.getSceneY());
            drag.moveTo(point.getX(), point.getY());
        }
    }

    void drop() {
        if (drag != null) {
            drag.drop();
            drag = null;
        }
    }

    private void showMenu(ContextMenuEvent event) {
        if (timeline.model.isPreviewing()) {
            return;
        }
        Optional<CalendarLayout.Hit> hit =
                event.isKeyboardTrigger() ? Optional.empty() : hitAt(event.getX(), event.getY());
        hit.ifPresent(this::select);
        boolean onABar = event.isKeyboardTrigger() ? context.selected().isPresent() : hit.isPresent();
        NewItemSheets sheets = new NewItemSheets(context);
        List<MenuItem> onOpenSpace = List.of(
                Nodes.item("New reservation…", sheets::newReservation),
                Nodes.item("New workload…", sheets::newWorkload),
                Nodes.item("New provider…", () -> ProviderSheet.open(context)),
                Nodes.item("New contract…", () -> ProviderSheet.openForContract(context)),
                Nodes.item("Hide empty lanes", () -> timeline.model.changeLanes(LaneLayoutModel::hideEmpty)));
        menu.getItems().setAll(onABar ? new SelectionCommands(context).menuItems() : onOpenSpace);
        timeline.fillButtons
                .point(timeline.frame(), event.getX(), event.getY())
                .filter(any -> !event.isKeyboardTrigger())
                .ifPresent(stretch -> menu.getItems()
                        .add(0, Nodes.item("Fill this idle time", () -> IdleFilling.fill(context, stretch))));
        menu.show(timeline, event.getScreenX(), event.getScreenY());
    }
}
