package gpuplan.ui.calendar.paint;

import gpuplan.engine.evaluation.Coverage;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.CoverageLane;
import gpuplan.ui.calendar.paint.Pen.Face;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** Paints a lane for each accelerator, with the GPUs held as an area and the GPUs needed as a line. */
final class CoveragePainter extends Painter {

    /** The pixels above the top of the scale, and below its foot. */
    private static final double HEADROOM = 14;

    private static final double FOOTROOM = 10;

    private static final int MOST_NAMED = 4;

    private final List<CoverageLane> lanes;

    CoveragePainter(Pen pen, Frame frame) {
        super(pen, frame);
        lanes = frame.layout().coverageLanes().stream()
                .filter(lane -> frame.coverageY(lane.bottom()) > Frame.HEADER_HEIGHT
                        && frame.coverageY(lane.top()) < frame.coverageBottom())
                .toList();
    }

    void paint() {
        if (frame.layout().coverageLanes().isEmpty()) {
            return;
        }
        double room = frame.coverageBottom() - Frame.HEADER_HEIGHT;
        pen.clipped(0, Frame.HEADER_HEIGHT, axis.right(), room, () -> {
            paintHeading();
            paintLabels();
        });
        pen.clipped(axis.left(), Frame.HEADER_HEIGHT, axis.right() - axis.left(), room, this::paintCurves);
    }

    /** Paints each lane's name and scale in the first column. */
    private void paintLabels() {
        for (CoverageLane lane : lanes) {
            double top = frame.coverageY(lane.top());
            Coverage coverage = lane.coverage();
            pen.textWithin(
                    coverage.accelerator(), MARGIN, top + 15, axis.left() - MARGIN - 48, Face.NAME, palette.ink());
            coverage.needed().stepsIn(axis.visible()).stream()
                    .filter(step -> step.count() > 0)
                    .max(Comparator.comparingLong(Load.Step::count))
                    .ifPresentOrElse(
                            peak -> paintPeak(coverage, peak, top),
                            () -> pen.note("None needed in view", MARGIN, top + 31));
            long scale = scaleOf(lane);
            for (long gpus : List.of(0L, scale)) {
                double y = y(lane, scale, gpus);
                pen.textEndingAt(Words.number(gpus), axis.left() - 8, y, Face.SMALL, palette.muted());
                pen.across(palette.grid(), axis.left() - 4, axis.right(), y);
            }
            pen.across(palette.grid(), 0, axis.right(), frame.coverageY(lane.bottom()) - 1);
        }
    }

    private void paintPeak(Coverage coverage, Load.Step peak, double top) {
        Window start = Window.of(peak.window().from(axis.visible().start()).start(), Duration.ofSeconds(1));
        double room = axis.left() - MARGIN - 4;
        pen.noteWithin("Peak " + Words.number(peak.count()) + " needed,", MARGIN, top + 31, room);
        pen.noteWithin("with " + Words.number(coverage.held().peakIn(start)) + " held", MARGIN, top + 46, room);
    }

    private void paintHeading() {
        double top = frame.coverageY(frame.layout().coverageTop());
        double middle = top + CalendarLayout.GROUP_HEIGHT / 2;
        pen.fill(palette.band(), 0, top, axis.right(), CalendarLayout.GROUP_HEIGHT);
        pen.across(palette.rule(), 0, axis.right(), top - 1);
        double x = MARGIN + pen.text("GPUs", MARGIN, middle, Face.STRONG, palette.ink()) + 8;
        pen.fill(palette.reserved(), x, middle - 4, 12, 9);
        x += 16 + pen.note("held", x + 16, middle) + 8;
        pen.fill(palette.ink(), x, middle - 1, 12, 2);
        pen.note("needed", x + 16, middle);
        List<String> below = frame.layout().coverageLanes().stream()
                .filter(lane -> frame.coverageY(lane.bottom()) > frame.coverageBottom() + 1)
                .map(lane -> lane.coverage().accelerator())
                .toList();
        if (!below.isEmpty()) {
            pen.textEndingAt(
                    "Show " + Words.someOf(below, MOST_NAMED),
                    axis.right() - MARGIN,
                    middle,
                    Face.SMALL,
                    palette.accent());
        }
    }

    private void paintCurves() {
        for (CoverageLane lane : lanes) {
            long scale = scaleOf(lane);
            double foot = y(lane, scale, 0);
            for (Load.Step step : lane.coverage().held().stepsIn(axis.visible())) {
                double top = y(lane, scale, step.count());
                fillOver(step.window(), palette.reserved(), top, foot - top + (step.count() > 0 ? 1 : 0));
            }
            double before = foot;
            List<Load.Step> line = lane.line();
            for (int index = 0; index < line.size(); index++) {
                Load.Step step = line.get(index);
                double level = y(lane, scale, Math.min(scale, step.count()));
                if (step.window().overlaps(axis.visible())) {
                    paintStep(step, before, level, index == line.size() - 1 ? foot : level);
                }
                before = level;
            }
        }
    }

    /** Level and upright strokes are filled as rectangles, which is much faster than a path. */
    private void paintStep(Load.Step step, double before, double level, double after) {
        double left = frame.x(step.window().start());
        double right = frame.x(step.window().end());
        pen.elbow(palette.ink(), left, before, left, level);
        if (step.count() > 0) {
            pen.elbow(palette.ink(), left, level, right, level, right, after);
            pen.fill(palette.ink(), left, level - 1, right - left + 1, 1);
        }
    }

    /** The peak in view, rounded up to a figure that reads well on an axis: 61 GPUs to 64, and 430 to 448. */
    private long scaleOf(CoverageLane lane) {
        long gpus = lane.coverage().peakIn(axis.visible());
        long unit = Math.max(8, Long.highestOneBit(gpus / 8));
        return Math.max(unit, (gpus + unit - 1) / unit * unit);
    }

    private double y(CoverageLane lane, long scale, long gpus) {
        return Math.rint(
                frame.coverageY(lane.bottom()) - FOOTROOM - (CoverageLane.HEIGHT - HEADROOM - FOOTROOM) * gpus / scale);
    }
}
