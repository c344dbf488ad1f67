package gpuplan.ui.calendar;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.geometry.Zoom;
import gpuplan.ui.calendar.paint.CalendarPainter;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.editors.Choices;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;

/** The calendar's canvas and its view: what stretch of time and which lanes are showing. */
public final class Timeline extends Region {
    private static final double SCROLL_BAR_WIDTH = 10;
    private static final double ZOOM_PER_WHEEL_PIXEL = 1.005;
    private static final double LEAST_THUMB_SHARE = 0.08;
    private static final int ITEMS_IN_A_YOUNG_PLAN = 3;

    private final PlanContext context;
    private final ObservableValue<Optional<Selection>> selection;
    private final Canvas canvas = new Canvas();
    private final ScrollBar scrollBar = new ScrollBar();
    private final Ghost ghost = new Ghost();
    private final Arrangement arrangement;
    private final ObjectProperty<Window> visible;
    /** Held here, because the theme outlives this plan and listens only weakly. */
    private final InvalidationListener repaint = theme -> requestLayout();

    private Evaluation shown;
    private boolean descriptionIsStale = true;
    private boolean selectionToReveal;
    private Optional<FallbackChain> chain = Optional.empty();
    private Optional<Schedule> scenario = Optional.empty();

    private Optional<Anchor> anchor = Optional.empty();

    /** Where the selection was last seen: {@code offset} pixels below the top of the view. */
    private record Anchor(String id, CalendarLayout layout, double offset) {}

    /** Follows the open plan. */
    Timeline(PlanContext context) {
        this(context, context.selection());
        suggestLanes();
        context.draw(this, () -> arrangement.follow(context.evaluation()));
    }

    /** Shows whatever it is given. */
    Timeline(PlanContext context, ObservableValue<Optional<Selection>> selection) {
        this.context = context;
        this.selection = selection;
        this.shown = context.evaluation();
        this.visible = new SimpleObjectProperty<>(wholePeriod());
        this.arrangement = new Arrangement(shown, context.background(), this::axis, this::rearranged);
        setId("timeline");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.TEXT);
        setAccessibleHelp("Arrow keys select. With Control they move the selection, and with Shift they resize it.");
        setMinHeight(220);
        scrollBar.setOrientation(Orientation.VERTICAL);
        scrollBar.setUnitIncrement(40);
        scrollBar.valueProperty().addListener((value, before, now) -> requestLayout());
        getChildren().addAll(canvas, scrollBar, ghost);
        getChildren().forEach(child -> child.setManaged(false));
        visible.addListener((window, before, now) -> {
            if (!before.length().equals(now.length())) {
                arrangement.rescale();
            }
            requestLayout();
        });
        widthProperty().addListener((width, before, now) -> arrangement.rescale());
        context.services().theme().addListener(new WeakInvalidationListener(repaint));
        selection.addListener((chosen, before, now) -> {
            selectionToReveal = true;
            descriptionIsStale = true;
            findChain();
            requestLayout();
        });
    }

    void showAlone(Evaluation evaluation) {
        arrangement.showAlone(evaluation);
    }

    private void rearranged() {
        Evaluation before = shown;
        shown = arrangement.digest().evaluation();
        descriptionIsStale = true;
        if (!before.equals(shown)) {
            findChain();
        }
        if (!before.plan().period().equals(shown.plan().period())) {
            visible.set(wholePeriod());
        }
        requestLayout();
    }

    /** A young plan has little to drag on, so it gets a lane for each usual way of buying to start from. */
    private void suggestLanes() {
        Plan plan = context.plan();
        if (plan.reservations().size()
                        + plan.workloads().stream()
                                .mapToInt(workload -> workload.runs().size())
                                .sum()
                > ITEMS_IN_A_YOUNG_PLAN) {
            return;
        }
        Choices choices = new Choices(context);
        Set<String> optionsInUse = Stream.concat(
                        plan.reservations().stream().map(Reservation::offering),
                        plan.workloads().stream()
                                .flatMap(workload -> workload.runs().stream())
                                .map(Run::offering)
                                .filter(Objects::nonNull))
                .map(Offering::option)
                .collect(Collectors.toSet());
        choices.options(purchaseModel -> purchaseModel.hasFixedDates() || purchaseModel.isOnDemand()).stream()
                .filter(option -> plan.clouds().isEmpty() || plan.clouds().contains(option.provider()))
                .filter(option -> !optionsInUse.contains(option.id())
                        && option.pricedAs().equals(option.id())
                        && option.platforms().contains(Platform.VM))
                .map(choices::likely)
                .filter(offering ->
                        context.evaluation().market().prices().rate(offering).isPresent())
                .forEach(arrangement::addLane);
    }

    private void findChain() {
        chain = selection
                .getValue()
                .flatMap(chosen -> shown.schedule().find(chosen.id()))
                .flatMap(workload -> FallbackChain.of(shown.market(), workload))
                .filter(found -> !found.steps().isEmpty() && !found.isFinished());
    }

    void showScenario(Optional<Schedule> supposed) {
        scenario = supposed;
        requestLayout();
    }

    private TimeAxis axis() {
        return new TimeAxis(visible.get(), Frame.LABEL_WIDTH, Math.max(Frame.LABEL_WIDTH + 100, getWidth()));
    }

    /** What is on screen now. */
    public Frame frame() {
        return new Frame(
                arrangement.digest(),
                arrangement.layout(),
                axis(),
                Math.round(scrollBar.getValue()),
                getHeight(),
                selection.getValue(),
                context.services().theme().get(),
                chain,
                scenario);
    }

    /** Layout runs once a pulse, so painting here merges any number of changes into one frame. */
    @Override
    protected void layoutChildren() {
        double room = Frame.laneRoom(getHeight());
        double content = frame().layout().height();
        double hidden = Math.max(0, content - room);
        scrollBar.setMax(hidden);
        scrollBar.setValue(Math.min(scrollBar.getValue(), hidden));
        scrollBar.setVisibleAmount(hidden * Math.max(LEAST_THUMB_SHARE, room / Math.max(1, content)));
        scrollBar.setBlockIncrement(room);
        scrollBar.setVisible(hidden > 0);
        scrollBar.resizeRelocate(getWidth() - SCROLL_BAR_WIDTH, Frame.HEADER_HEIGHT, SCROLL_BAR_WIDTH, room);
        keepAnchorInView();
        if (selectionToReveal && !ghost.isVisible() && !isPressed()) {
            selectedBar().ifPresent(this::reveal);
        }
        anchor = selectedBar()
                .filter(this::isInView)
                .map(bar -> new Anchor(bar.id(), frame().layout(), bar.top() - scrollBar.getValue()));
        canvas.setWidth(axis().right());
        canvas.setHeight(getHeight());
        new CalendarPainter(canvas.getGraphicsContext2D(), frame()).paint();
        if (descriptionIsStale) {
            descriptionIsStale = false;
            setAccessibleText(
                    selectedBar().map(bar -> BarText.describe(shown, bar)).orElse("Calendar"));
        }
    }

    /** Packing afresh can move a bar by many rows. If that takes the selection out of view, the view goes with it. */
    private void keepAnchorInView() {
        anchor.filter(last -> !last.layout().equals(frame().layout()))
                .ifPresent(last -> selectedBar()
                        .filter(bar -> bar.id().equals(last.id()) && !isInView(bar))
                        .ifPresent(bar -> scrollBy(bar.top() - last.offset() - scrollBar.getValue())));
    }

    private boolean isInView(Bar bar) {
        return bar.middle() > scrollBar.getValue() && bar.middle() < scrollBar.getValue() + Frame.laneRoom(getHeight());
    }

    Optional<Bar> selectedBar() {
        return selection.getValue().flatMap(chosen -> frame().layout().bar(chosen.id(), chosen.run()));
    }

    /** Brings the selection into view after the next evaluation. */
    void followSelection() {
        selectionToReveal = true;
    }

    private void reveal(Bar bar) {
        selectionToReveal =
                selection.equals(context.selection()) && !shown.plan().equals(context.plan());
        double lowest = bar.bottom() + 12 - Frame.laneRoom(getHeight());
        scrollBar.setValue(Math.max(
                0, Math.min(scrollBar.getMax(), Math.min(bar.top() - 36, Math.max(scrollBar.getValue(), lowest)))));
        if (!bar.window().overlaps(visible.get())) {
            goTo(bar.window().start());
        }
    }

    Ghost ghost() {
        return ghost;
    }

    ObjectProperty<Window> visibleWindow() {
        return visible;
    }

    private Window wholePeriod() {
        PlanningInputs inputs = shown.inputs();
        return TimeAxis.wholePeriod(inputs.plan().period().in(inputs.zone()), inputs.now());
    }

    /** Zooms in on the selection, or else on the first part of the period that is in view. */
    void zoomTo(Zoom zoom) {
        Instant periodStart =
                context.plan().period().in(context.plan().timeZone()).start();
        Instant start = selectedBar()
                .map(bar -> bar.window().start())
                .orElse(
                        visible.get().contains(periodStart)
                                ? periodStart
                                : visible.get().start());
        visible.set(zoom == Zoom.QUARTER ? wholePeriod() : TimeAxis.from(start, zoom));
    }

    void zoomBy(double factor, double aroundX) {
        visible.set(frame().axis().scaled(factor, aroundX));
    }

    /** Positive goes later. */
    void pan(double pixels) {
        Window panned = visible.get().shiftedBy(frame().axis().lengthOf(pixels));
        int year = panned.start().atZone(ZoneOffset.UTC).getYear();
        if (year >= Limits.FIRST_YEAR && year <= Limits.LAST_YEAR) {
            visible.set(panned);
        }
    }

    /** By most of the view's width: 1 goes later and -1 earlier. */
    void page(int direction) {
        pan(direction * 0.75 * (getWidth() - Frame.LABEL_WIDTH));
    }

    void goToToday() {
        goTo(shown.inputs().now());
    }

    private void goTo(Instant instant) {
        Duration length = visible.get().length();
        visible.set(Window.of(instant.minus(length.dividedBy(16)), length));
    }

    /** Positive goes down. */
    void scrollBy(double pixels) {
        scrollBar.setValue(Math.max(0, Math.min(scrollBar.getMax(), scrollBar.getValue() + pixels)));
    }

    void toggle(Provider provider) {
        arrangement.toggle(provider);
    }

    void addLane(Offering offering) {
        arrangement.addLane(offering);
        layoutChildren();
        frame().layout()
                .lane(offering)
                .ifPresent(lane -> scrollBy(Math.max(
                                lane.bottom() - Frame.laneRoom(getHeight()), Math.min(lane.top(), scrollBar.getValue()))
                        - scrollBar.getValue()));
    }

    void hideEmptyLanes() {
        arrangement.hideEmptyLanes();
    }

    void wheel(ScrollEvent event) {
        if (event.isShortcutDown()) {
            zoomBy(Math.pow(ZOOM_PER_WHEEL_PIXEL, -event.getDeltaY()), event.getX());
        } else {
            pan(-event.getDeltaX() - (event.isShiftDown() ? event.getDeltaY() : 0));
            scrollBy(event.isShiftDown() ? 0 : -event.getDeltaY());
        }
        event.consume();
    }
}
