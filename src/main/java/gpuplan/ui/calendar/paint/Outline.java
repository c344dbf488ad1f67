package gpuplan.ui.calendar.paint;

import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;

/** A line just inside a rounded box. Only its corners are stroked: as rectangles, its sides rasterise much faster in software. */
record Outline(GraphicsContext graphics, double left, double top, double right, double bottom, double thickness) {
    private static final double CORNER = 4;
    private static final double DASH = 4;
    private static final double GAP = 3;

    private interface Stretch {
        void fill(double from, double length);
    }

    void paint(Color color, boolean dashed) {
        double corner = Math.floor(Math.min(CORNER, Math.min(right - left, bottom - top) / 2));
        graphics.setFill(color);
        along(left + corner, right - corner, dashed, (x, length) -> {
            graphics.fillRect(x, top, length, thickness);
            graphics.fillRect(x, bottom - thickness, length, thickness);
        });
        along(top + corner, bottom - corner, dashed, (y, length) -> {
            graphics.fillRect(left, y, thickness, length);
            graphics.fillRect(right - thickness, y, thickness, length);
        });
        paintCorners(color, corner);
    }

    /** Dashes are spaced evenly, with a gap at either end, so that each corner reads as one. */
    private static void along(double from, double to, boolean dashed, Stretch stretch) {
        if (!dashed) {
            stretch.fill(from, to - from);
            return;
        }
        long dashes = Math.round((to - from - GAP) / (DASH + GAP));
        for (int dash = 0; dash < dashes; dash++) {
            stretch.fill(Math.rint(from + GAP + dash * (to - from - GAP) / dashes), DASH);
        }
    }

    private void paintCorners(Color color, double corner) {
        double inset = thickness / 2;
        graphics.setStroke(color);
        graphics.setLineWidth(thickness);
        graphics.setLineCap(StrokeLineCap.BUTT);
        graphics.beginPath();
        turn(left + inset, top + inset, left + corner, top + corner);
        turn(right - inset, top + inset, right - corner, top + corner);
        turn(left + inset, bottom - inset, left + corner, bottom - corner);
        turn(right - inset, bottom - inset, right - corner, bottom - corner);
        graphics.stroke();
        graphics.setLineCap(StrokeLineCap.SQUARE);
    }

    /** Rounds the point {@code x, y}, from the end of one side to the end of the next. */
    private void turn(double x, double y, double sideX, double sideY) {
        graphics.moveTo(x, sideY);
        graphics.quadraticCurveTo(x, y, sideX, y);
    }
}
