package gpuplan.ui.calendar;

import gpuplan.ui.calendar.paint.CalendarPainter;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.calendar.words.BarText;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Theme;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;

/** Paints a {@link CalendarViewModel} on a canvas the size of the view, with a scroll bar and the outline of a drag. */
public final class Timeline extends Region {
    private static final double SCROLL_BAR_WIDTH = 10;
    private static final double ZOOM_PER_WHEEL_PIXEL = 1.005;
    private static final double LEAST_THUMB_SHARE = 0.08;

    final CalendarViewModel model;
    final Ghost ghost = new Ghost();
    final FillButtons fillButtons = new FillButtons();

    private final ObservableValue<Theme> theme;
    private final boolean hasSidePanels;
    private final Canvas canvas = new Canvas();
    private final ScrollBar scrollBar = new ScrollBar();

    /** Held in a field, because the theme outlives this plan and so refers to its listener only weakly. */
    private final InvalidationListener repaint = theme -> requestLayout();

    Timeline(PlanContext context, boolean hasSidePanels) {
        this.hasSidePanels = hasSidePanels;
        model = new CalendarViewModel(context.evaluation(), this::requestLayout);
        theme = context.services().theme();
        theme.addListener(new WeakInvalidationListener(repaint));
        setMinHeight(220);
        setOnScroll(this::wheel);
        scrollBar.setOrientation(Orientation.VERTICAL);
        scrollBar.setUnitIncrement(40);
        scrollBar.valueProperty().addListener((value, before, now) -> {
            if (now.doubleValue() != frame().scroll()) {
                model.scrollTo(now.doubleValue());
            }
        });
        getChildren().addAll(canvas, scrollBar, fillButtons, ghost);
        getChildren().forEach(child -> child.setManaged(false));
    }

    /** What is on screen now. */
    public Frame frame() {
        return model.frame();
    }

    /** Layout runs once a pulse, so painting here merges any number of changes into one frame. */
    @Override
    protected void layoutChildren() {
        // Whatever lies between this view and the window's right edge is a side panel.
        double beside = getScene() == null || !hasSidePanels
                ? 0
                : getScene().getWidth() - localToScene(getWidth(), 0).getX();
        model.resize(getWidth(), getHeight(), Math.max(0, Math.rint(beside)));
        if (!ghost.isVisible() && !isPressed()) {
            model.revealSelection();
        }
        Frame frame = frame();
        double room = frame.laneRoom();
        double hidden = model.mostScroll();
        scrollBar.setMax(hidden);
        scrollBar.setValue(frame.scroll());
        scrollBar.setVisibleAmount(hidden * Math.max(LEAST_THUMB_SHARE, room / Math.max(1, room + hidden)));
        scrollBar.setBlockIncrement(room);
        scrollBar.setVisible(hidden > 0);
        scrollBar.resizeRelocate(getWidth() - SCROLL_BAR_WIDTH, Frame.HEADER_HEIGHT, SCROLL_BAR_WIDTH, room);
        canvas.setWidth(frame.axis().right());
        canvas.setHeight(frame.height());
        ghost.keepClearOf(new CalendarPainter(canvas.getGraphicsContext2D(), frame, theme.getValue()).paint());
        fillButtons.show(frame, model.idleInSelection());
        setAccessibleText(model.selectedBar()
                .map(bar -> BarText.describe(frame.evaluation(), bar))
                .orElse("Calendar"));
    }

    private void wheel(ScrollEvent event) {
        if (event.isShortcutDown()) {
            model.zoomBy(Math.pow(ZOOM_PER_WHEEL_PIXEL, -event.getDeltaY()), event.getX());
        } else {
            model.pan(-event.getDeltaX() - (event.isShiftDown() ? event.getDeltaY() : 0));
            model.scrollBy(event.isShiftDown() ? 0 : -event.getDeltaY());
        }
        event.consume();
    }
}
