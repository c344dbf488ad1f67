package gpuplan.ui.calendar.paint;

import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.Figure;
import gpuplan.ui.calendar.geometry.TimeAxis;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;

/** Paints one part of a frame. */
abstract class Painter {
    /** The pixels to the left of a label in the first column. */
    static final double MARGIN = 16;

    final Pen pen;
    final Frame frame;
    final Palette palette;
    final TimeAxis axis;

    Painter(Pen pen, Frame frame) {
        this.pen = pen;
        this.frame = frame;
        this.palette = pen.palette;
        this.axis = frame.axis();
    }

    /** Fills a rectangle that spans some dates. */
    final void fillOver(Window dates, Paint paint, double top, double height) {
        double left = frame.x(dates.start());
        pen.fill(paint, left, top, frame.x(dates.end()) - left, height);
    }

    final Color toneOf(Figure figure) {
        return palette.toneOf(figure.bars().get(0).run());
    }

    /** Names a lane or a band in the first column, over lines of small print. */
    final void paintRowLabel(double top, String name, String... lines) {
        double room = axis.left() - MARGIN - 4;
        pen.textWithin(name, MARGIN, top + 15, room, Pen.Face.NAME, palette.ink());
        for (int index = 0; index < lines.length; index++) {
            pen.noteWithin(lines[index], MARGIN, top + 31 + 15 * index, room);
        }
    }
}
