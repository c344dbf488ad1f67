package gpuplan.ui.calendar;

import gpuplan.app.calendar.SnapGrid;
import gpuplan.app.fit.FitMark;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Container;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.geometry.LaneLayoutModel;
import gpuplan.ui.calendar.geometry.Patch;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.geometry.Zoom;
import gpuplan.ui.calendar.paint.CalendarData;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.Selection;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What the calendar shows: the plan in lanes, the dates in view, how far it is scrolled, and the selection. */
final class CalendarViewModel {
    private static final double SHARE_OF_A_PAGE = 0.75;
    private static final double PIXELS_ABOVE_SELECTION = 36;
    private static final double PIXELS_BELOW_SELECTION = 12;

    private final LaneLayoutModel lanes;
    private final ObjectProperty<Window> visible = new SimpleObjectProperty<>();
    private final Runnable onChange;
    private CalendarData planned;

    /** What is drawn: the plan, or a way to fit a request. */
    private CalendarData data;

    /** Whether the view has yet to go to the request that is previewed. */
    private boolean seeking;

    /** The pixels that side panels take from the view. */
    private double beside;

    private Optional<Selection> selection = Optional.empty();
    private Optional<FallbackChain> chain = Optional.empty();
    private Optional<Schedule> scenario = Optional.empty();
    private double width;
    private double height;
    private double scroll;

    /** Whether the view goes with the selected bar when that moves. It stops when the user looks away from the bar. */
    private boolean following;

    /** {@code onChange} is called whenever the next {@link #frame} may differ from the last. */
    CalendarViewModel(Evaluation evaluation, Runnable onChange) {
        this.onChange = onChange;
        planned = new CalendarData(evaluation);
        data = planned;
        lanes = new LaneLayoutModel(evaluation.schedule());
        visible.set(wholePeriod());
    }

    /** What is on screen now. */
    Frame frame() {
        double scrolled = Math.rint(Math.min(scroll, mostScroll()));
        return new Frame(
                data, layout(), axis(), scrolled, height, selection, chain, scenario.filter(any -> !isPreviewing()));
    }

    private TimeAxis axis() {
        return new TimeAxis(visible.get(), Frame.LABEL_WIDTH, Math.max(Frame.LABEL_WIDTH + 100, width));
    }

    /** It is packed for the width that the view has with no side panel, so that opening one moves nothing to another row. */
    CalendarLayout layout() {
        return lanes.layout(
                new TimeAxis(visible.get(), Frame.LABEL_WIDTH, Math.max(Frame.LABEL_WIDTH + 100, width + beside)));
    }

    /** The steps in which a drag or a key moves things at this zoom. */
    SnapGrid grid() {
        return new SnapGrid(axis().step(), data.evaluation().zone());
    }

    ObservableValue<Window> visibleWindow() {
        return visible;
    }

    /** Called before each frame. A view that shrinking lanes pull up stays there when they grow again. */
    void resize(double newWidth, double newHeight, double takenByPanels) {
        beside = takenByPanels;
        width = newWidth;
        height = newHeight;
        scroll = Math.min(scroll, mostScroll());
    }

    void show(Evaluation evaluation) {
        Plan before = planned.evaluation().plan();
        planned = new CalendarData(evaluation);
        data = isPreviewing() ? data : planned;
        lanes.follow(evaluation.schedule());
        if (!before.period().equals(evaluation.plan().period())) {
            visible.set(wholePeriod());
        }
        findChain();
    }

    /** Draws another plan in place of the real one, and goes to the first of its marks. */
    void preview(Evaluation proposed, List<FitMark> marks) {
        List<FitMark> before = data.marks();
        data = new CalendarData(proposed, marks);
        lanes.preview(proposed.schedule());
        seeking |= !marks.equals(before);
        if (seeking) {
            proposed.schedule()
                    .workload(marks.get(0).id())
                    .runs()
                    .forEach(run -> lanes.unfold(run.option().provider()));
        }
        onChange.run();
    }

    void endPreview() {
        data = planned;
        lanes.preview(null);
        findChain();
    }

    /** The bars of a previewed plan are not the plan's, so they can be neither selected nor dragged. */
    boolean isPreviewing() {
        return !data.marks().isEmpty();
    }

    /** The first part of the request that is previewed. */
    private Optional<Patch> request() {
        return data.marks().stream()
                .limit(1)
                .flatMap(mark -> layout().patchesOf(mark).stream())
                .min(Comparator.comparing(patch -> patch.window().start()));
    }

    void showScenario(Optional<Schedule> supposed) {
        scenario = supposed;
        // Work that a lever adds has no bar to be outlined over, and may have no lane yet.
        supposed.stream()
                .flatMap(Schedule::runs)
                .filter(run -> planned.evaluation()
                                .schedule()
                                .find(run.workload().id())
                                .isEmpty()
                        && layout().lane(run.offering()).isEmpty())
                .forEach(run -> lanes.add(run.offering()));
        onChange.run();
    }

    void changeLanes(Consumer<LaneLayoutModel> change) {
        change.accept(lanes);
        onChange.run();
    }

    /** Adds an empty lane, and scrolls to it. */
    void addLane(Offering offering) {
        lanes.add(offering);
        Lane lane = layout().lane(offering).orElseThrow();
        scrollTo(Math.max(lane.bottom() - frame().laneRoom(), Math.min(lane.top(), scroll)));
    }

    /** Marks an item, and follows it from now on. */
    void select(Optional<Selection> chosen) {
        selection = chosen;
        following = true;
        findChain();
    }

    private void findChain() {
        Evaluation evaluation = data.evaluation();
        chain = selection
                .flatMap(chosen -> evaluation.schedule().find(chosen.id()))
                .flatMap(workload -> FallbackChain.of(evaluation.market(), workload))
                .filter(found -> !found.steps().isEmpty() && !found.isFinished());
        onChange.run();
    }

    Optional<Bar> selectedBar() {
        return selection.flatMap(chosen -> layout().bar(chosen.id(), chosen.run()));
    }

    /** The idle stretches in view of the selected reservation; none if anything else is selected. */
    List<Container.IdleStretch> idleInSelection() {
        return selection
                .flatMap(chosen -> layout().containerOf(chosen.id()))
                .map(frame()::idleIn)
                .orElse(List.of());
    }

    /** Scrolls and pans to the selected bar, if it is being followed and is not wholly in view, or to a new preview. */
    void revealSelection() {
        selectedBar()
                .filter(bar -> following && !isInView(bar))
                .ifPresent(bar -> reveal(new Patch(bar.window(), bar.top(), bar.bottom())));
        if (seeking) {
            request().ifPresent(this::revealWithItsLane);
            seeking = false;
        }
    }

    /** As much of the lane as fits comes too, since that is where other work gives way. */
    private void revealWithItsLane(Patch patch) {
        if (!visible.get().contains(patch.window().start()) && TimeAxis.zoomOf(visible.get()) == Zoom.QUARTER) {
            visible.set(TimeAxis.wholePeriod(
                    period().span(patch.window()), data.evaluation().now()));
        }
        layout().laneAt(patch.top()).ifPresent(lane -> reveal(new Patch(patch.window(), lane.top(), lane.bottom())));
        reveal(patch);
    }

    private void reveal(Patch patch) {
        double lowest = patch.bottom() + PIXELS_BELOW_SELECTION - frame().laneRoom();
        scroll = Math.max(0, Math.min(patch.top() - PIXELS_ABOVE_SELECTION, Math.max(scroll, lowest)));
        if (!patch.window().overlaps(visible.get())) {
            visible.set(TimeAxis.from(patch.window().start(), visible.get().length()));
        }
    }

    private boolean isInView(Bar bar) {
        double top = frame().scroll();
        return bar.top() >= top
                && bar.bottom() <= top + frame().laneRoom()
                && bar.window().overlaps(visible.get());
    }

    /** How many pixels of the lanes do not fit in the view. */
    double mostScroll() {
        return Math.max(0, layout().height() - Math.max(0, height - Frame.HEADER_HEIGHT));
    }

    /** Positive goes down. */
    void scrollBy(double pixels) {
        scrollTo(Math.min(scroll, mostScroll()) + pixels);
    }

    void scrollTo(double pixelsFromTop) {
        scroll = Math.max(0, Math.min(mostScroll(), pixelsFromTop));
        following = selectedBar().map(this::isInView).orElse(true);
        onChange.run();
    }

    private void lookAt(Window dates) {
        following &= selectedBar().map(bar -> bar.window().overlaps(dates)).orElse(true);
        visible.set(dates);
        onChange.run();
    }

    private Window period() {
        return data.evaluation().plan().period().in(data.evaluation().zone());
    }

    private Window wholePeriod() {
        return TimeAxis.wholePeriod(period(), data.evaluation().now());
    }

    /** Zooms in on the selection or the previewed request, or else on the part of the period in view: at today, if that has it. */
    void zoomTo(Zoom zoom) {
        Instant now = data.evaluation().now();
        Window dates = selectedBar()
                .map(Bar::window)
                .or(() -> request().map(Patch::window))
                .orElse(visible.get().overlaps(period()) ? visible.get().intersect(period()) : visible.get());
        Instant start = dates.contains(now) ? now : dates.start();
        lookAt(zoom == Zoom.QUARTER ? wholePeriod() : TimeAxis.from(start, TimeAxis.lengthAt(zoom)));
    }

    /** A factor above 1 shows more time. */
    void zoomBy(double factor, double aroundX) {
        lookAt(axis().scaled(factor, aroundX));
    }

    /** Positive goes later. */
    void pan(double pixels) {
        Window panned = visible.get().shiftedBy(axis().lengthOf(pixels));
        int year = panned.start().atZone(ZoneOffset.UTC).getYear();
        if (year >= Limits.FIRST_YEAR && year <= Limits.LAST_YEAR) {
            lookAt(panned);
        }
    }

    /** Pans by most of the view's width: 1 goes later and -1 earlier. */
    void page(int direction) {
        pan(direction * SHARE_OF_A_PAGE * (width - Frame.LABEL_WIDTH));
    }

    void goToToday() {
        lookAt(TimeAxis.from(data.evaluation().now(), visible.get().length()));
    }
}
