package gpuplan.ui.calendar.paint;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Container;
import gpuplan.ui.calendar.geometry.CoverageLane;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.context.Selection;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One picture of the calendar: what to draw, and where its parts lie on the canvas.
 *
 * @param scroll how many pixels of the lanes are above the view
 * @param chain the selected workload's fallbacks, if it has any
 * @param scenario the schedule under the levers that the calendar shows, if it shows any
 */
public record Frame(
        CalendarData data,
        CalendarLayout layout,
        TimeAxis axis,
        double scroll,
        double height,
        Optional<Selection> selection,

        Optional<FallbackChain> chain,
        Optional<Schedule> scenario) {
    public static final double LABEL_WIDTH = 176;
    public static final double HEADER_HEIGHT = 44;

    /** A lower view than this has no room to pin an accelerator's lane, and pins only the heading above it. */
    private static final double HEIGHT_FOR_A_PINNED_LANE = 420;

    /** The height in which the lanes of offerings show. */
    public double laneRoom() {
        return Math.max(0, height - HEADER_HEIGHT - footHeight());
    }

    /**
     * The foot of the view holds the selected workload's fallbacks, or else the first accelerator's lane. It is never
     * higher than the accelerators' lanes at the end, so every other lane can be scrolled into sight.
     */
    private double footHeight() {
        if (chain.isPresent()) {
            return height < 640 ? 68 : 96;
        }
        if (layout.coverageLanes().isEmpty()) {
            return 0;
        }
        return CalendarLayout.GROUP_HEIGHT + (height < HEIGHT_FOR_A_PINNED_LANE ? 0 : CoverageLane.HEIGHT);
    }

    /** Like {@link #y}, for the accelerators' lanes. They wait at the foot of the view until scrolling reaches them. */
    double coverageY(double layoutY) {
        return y(layoutY) - (chain.isPresent() ? 0 : Math.max(0, y(layout.coverageTop()) - lanesBottom()));
    }

    /** Where on the canvas the accelerators' lanes are cut off. */
    double coverageBottom() {
        return chain.isPresent() ? lanesBottom() : height;
    }

    public boolean isOverCoverageHeading(double canvasY) {
        double top = coverageY(layout.coverageTop());
        return !layout.coverageLanes().isEmpty()
                && canvasY >= Math.max(HEADER_HEIGHT, top)
                && canvasY < Math.min(coverageBottom(), top + CalendarLayout.GROUP_HEIGHT);
    }

    public double lanesBottom() {
        return HEADER_HEIGHT + laneRoom();
    }

    /** From the layout's y to the canvas's. */
    public double y(double layoutY) {
        return layoutY + HEADER_HEIGHT - scroll;
    }

    public double layoutY(double canvasY) {
        return canvasY - HEADER_HEIGHT + scroll;
    }

    public boolean isOverLanes(double canvasY) {
        return canvasY >= HEADER_HEIGHT && canvasY < lanesBottom();
    }

    /** The lane at a point of the canvas; empty over a heading, a band or the labels. */
    public Optional<Lane> laneAt(double canvasX, double canvasY) {
        return layout.laneAt(layoutY(canvasY)).filter(lane -> isOverBars(canvasX, canvasY));
    }

    public Optional<CalendarLayout.Hit> hitAt(double canvasX, double canvasY) {
        return layout.hit(axis, canvasX, layoutY(canvasY)).filter(hit -> isOverBars(canvasX, canvasY));
    }

    public Optional<CoverageLane> coverageAt(double canvasX, double canvasY) {
        return layout.coverageAt(canvasY - coverageY(0))
                .filter(lane -> canvasX >= axis.left() && canvasY >= HEADER_HEIGHT && canvasY < coverageBottom());
    }

    /** The reservation at a point of the canvas, whatever lies on top of it there. */
    public Optional<Container> containerAt(double canvasX, double canvasY) {
        return layout.blockAt(axis, canvasX, layoutY(canvasY))
                .filter(block -> isOverBars(canvasX, canvasY))
                .flatMap(block -> layout.containerOf(block.id()));
    }

    /** A reservation's idle stretches that are still to come and in view. None reaches across the period's end. */
    public List<Container.IdleStretch> idleIn(Container container) {
        Window ahead = container.window().from(evaluation().now());
        Instant periodEnd = evaluation().plan().period().in(zone()).end();
        return Stream.of(ahead.intersect(Window.between(ahead.start(), periodEnd)), ahead.from(periodEnd))
                .flatMap(dates -> container.idleIn(dates).stream())
                .filter(stretch -> stretch.window().overlaps(axis.visible()))
                .toList();
    }

    private boolean isOverBars(double canvasX, double canvasY) {
        return isOverLanes(canvasY) && canvasX >= axis.left();
    }

    boolean shows(double layoutTop, double layoutBottom) {
        return y(layoutBottom) > HEADER_HEIGHT && y(layoutTop) < lanesBottom();
    }

    /** An instant's x on the canvas, kept within 400 pixels of the view so that no huge shape is rasterised. */
    double x(Instant instant) {
        return Math.max(axis.left() - 400, Math.min(axis.right() + 400, axis.x(instant)));
    }

    /** The share of their packed width that the lanes have: 1, or less beside a panel. */
    double squeeze() {
        return axis.pixelsPerDay() / layout.pixelsPerDay();
    }

    boolean isSelected(String id) {
        return selection.filter(chosen -> chosen.id().equals(id)).isPresent();
    }

    public Evaluation evaluation() {
        return data.evaluation();
    }

    ZoneId zone() {
        return evaluation().zone();
    }
}
