package gpuplan.ui.calendar.paint;

import gpuplan.engine.evaluation.Coverage;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.paint.Pen.Face;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/** Paints GPUs reserved against GPUs needed, under the lanes. */
final class CoveragePainter extends Painter {
    private final Coverage coverage;
    private final double top;
    private final double baseline;
    private final long scale;

    CoveragePainter(Pen pen, Frame frame) {
        super(pen, frame);
        this.coverage = frame.data().coverage();
        this.top = frame.lanesBottom();
        this.baseline = frame.height() - 8;
        Window visible = axis.visible();
        this.scale = roundedUp(
                Math.max(coverage.reserved().peakIn(visible), coverage.needed().peakIn(visible)));
    }

    /** Rounds a peak up to a figure that reads well on an axis: 61 GPUs to 64, and 430 to 450. */
    private static long roundedUp(long gpus) {
        long unit = Math.max(8, (long) Math.pow(10, Math.floor(Math.log10(Math.max(1.0, (double) gpus)))) / 2);
        return Math.max(unit, (gpus + unit - 1) / unit * unit);
    }

    private double y(long gpus) {
        return baseline - (baseline - top - 20) * gpus / scale;
    }

    void paint() {
        pen.across(palette.rule(), 0, axis.right(), top);
        pen.text("GPUs", 16, top + 16, Face.STRONG, palette.ink());
        pen.fill(palette.reserved(), 16, top + 30, 14, 9);
        pen.note("Reserved", 36, top + 35);
        pen.fill(palette.ink(), 16, top + 51, 14, 2);
        pen.note("Needed", 36, top + 52);
        for (long gpus : List.of(0L, scale)) {
            pen.textEndingAt(Words.number(gpus), axis.left() - 8, y(gpus), Face.SMALL, palette.muted());
            pen.across(palette.grid(), axis.left(), axis.right(), y(gpus));
        }
        pen.clipped(axis.left(), top + 1, axis.right() - axis.left(), frame.height() - top, this::paintCurves);
    }

    private void paintCurves() {
        for (Load.Step step : coverage.reserved().stepsIn(axis.visible())) {
            fillOver(step.window(), palette.reserved(), y(step.count()), baseline - y(step.count()));
        }
        List<Load.Step> needed = coverage.needed().stepsIn(axis.visible());
        if (needed.isEmpty()) {
            return;
        }
        pen.path(palette.ink(), 1.4, outline(needed));
        Load.Step peak = Collections.max(needed, Comparator.comparingLong(Load.Step::count));
        String label = "Peak " + Words.number(peak.count()) + " needed, "
                + Words.number(
                        coverage.reserved().peakIn(Window.of(peak.window().start(), Duration.ofSeconds(1))))
                + " reserved";
        double x = Math.max(
                axis.left() + 8,
                Math.min(frame.x(peak.window().start()), axis.right() - Pen.width(label, Face.SMALL) - 8));
        pen.note(label, x, y(peak.count()) - 9);
    }

    /** The corners of the stepped line, as x and y in turn. It rises from the baseline and returns to it. */
    private double[] outline(List<Load.Step> steps) {
        DoubleStream.Builder points = DoubleStream.builder();
        points.add(frame.x(steps.get(0).window().start())).add(baseline);
        for (Load.Step step : steps) {
            points.add(frame.x(step.window().start())).add(y(step.count()));
            points.add(frame.x(step.window().end())).add(y(step.count()));
        }
        points.add(frame.x(steps.get(steps.size() - 1).window().end())).add(baseline);
        return points.build().toArray();
    }
}
