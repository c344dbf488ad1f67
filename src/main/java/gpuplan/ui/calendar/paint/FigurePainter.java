package gpuplan.ui.calendar.paint;

import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.Figure;
import gpuplan.ui.calendar.geometry.Patch;
import gpuplan.ui.calendar.geometry.Silhouette;
import java.time.Instant;
import java.util.List;
import javafx.scene.paint.Color;

/** Paints the shapes of work: boxes, staircases, combs and ticks. Sizes are in pixels. */
final class FigurePainter extends Painter {

    static final double THINNEST = 4;

    /** A narrower part of a shape is a tooth of a comb, and has no white edge. */
    private static final double EDGED = 7;

    /** The outline of a shape with more parts in view would be a scribble, so a box is drawn around it. */
    private static final int MOST_PARTS_TO_TRACE = 24;

    FigurePainter(Pen pen, Frame frame) {
        super(pen, frame);
    }

    /** Paints work that is in no reservation. */
    void paintLone(Figure figure) {
        Silhouette silhouette = figure.silhouette();
        if (silhouette != null && silhouette.patches().size() == 1 && figure.caption() == null) {
            Patch box = silhouette.bounds();
            pen.fillRounded(toneOf(figure), left(box), frame.y(box.top()), width(box), box.height(), 3);
        } else {
            paint(figure, axis.left(), axis.right());
        }
    }

    /** Paints work between the walls of its reservation, and in red whatever runs outside it. */
    void paint(Figure figure, double leftWall, double rightWall) {
        for (Patch stranded : figure.stranded()) {
            if (stranded.window().overlaps(axis.visible())) {
                paintStranded(stranded);
            }
        }
        Silhouette silhouette = figure.silhouette();
        if (silhouette == null) {
            return;
        }
        Color tone = toneOf(figure);
        boolean ticks = figure.workload().repeats() != null;
        List<Patch> patches = silhouette.patchesIn(axis.visible());
        for (Patch patch : patches) {
            double from = Math.max(leftWall, left(patch));
            double to = Math.min(rightWall, frame.x(patch.window().end()));
            double height = Math.max(ticks ? 3 : 1, patch.height() - 1);
            double top = frame.y(patch.bottom()) - height;
            if (ticks) {
                // Rounded by itself, so that all ticks are as wide as each other.
                pen.fill(tone, Math.rint(from), top, Math.max(tickWidth(), Math.rint(to - from)), height);
            } else {
                pen.fill(tone, from, top, Math.max(patches.size() == 1 ? 2 : 0, to - from), height);
            }
        }
        for (Patch patch : ticks ? List.<Patch>of() : patches) {
            if (axis.widthOf(patch.window()) >= EDGED) {
                paintEdge(silhouette, patch.window().start(), leftWall, rightWall);
                paintEdge(silhouette, patch.window().end(), leftWall, rightWall);
            }
        }
    }

    private double tickWidth() {
        return axis.pixelsPerDay() >= 7 ? 3 : axis.pixelsPerDay() >= 4 ? 2 : 1;
    }

    private void paintEdge(Silhouette silhouette, Instant moment, double leftWall, double rightWall) {
        double x = frame.x(moment);
        if (x > leftWall + 1 && x < rightWall - 1) {
            silhouette
                    .edgesAt(moment)
                    .forEach(edge -> pen.down(palette.paper(), x, frame.y(edge.top()), frame.y(edge.bottom())));
        }
    }

    private void paintStranded(Patch patch) {
        double top = frame.y(patch.top()) + 1;
        if (axis.widthOf(patch.window()) < EDGED) {
            pen.fill(palette.danger(), left(patch), top, 2, patch.height() - 1);
        } else {
            pen.fill(palette.alarm(), left(patch), top, width(patch), patch.height() - 1);
            pen.outline(palette.danger(), left(patch), top, width(patch), patch.height() - 1, 1, true);
        }
    }

    void paintSelection(Bar.Work work) {
        Silhouette outline = work.outline();
        List<Patch> patches = outline.patchesIn(axis.visible());
        if (outline.patches().size() == 1 || work.run().repeats() || patches.size() > MOST_PARTS_TO_TRACE) {
            Patch box = outline.bounds();
            pen.outline(
                    palette.accent(),
                    left(box) - 1,
                    frame.y(box.top()) - 1,
                    width(box) + 2,
                    box.height() + 2,
                    2,
                    false);
            return;
        }
        for (Patch patch : patches) {
            Window dates = patch.window();
            fillOver(dates, palette.accent(), frame.y(patch.top()) - 1, 2);
            fillOver(dates, palette.accent(), frame.y(patch.bottom()) - 1, 2);
            for (Instant moment : List.of(dates.start(), dates.end())) {
                outline.edgesAt(moment)
                        .forEach(edge -> pen.fill(
                                palette.accent(), frame.x(moment) - 1, frame.y(edge.top()) - 1, 2, edge.height() + 2));
            }
        }
    }

    private double left(Patch patch) {
        return frame.x(patch.window().start());
    }

    private double width(Patch patch) {
        return Math.max(THINNEST, frame.x(patch.window().end()) - left(patch));
    }
}
