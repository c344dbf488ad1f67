package gpuplan.ui.calendar;

import gpuplan.ui.calendar.paint.CalendarPainter;
import gpuplan.ui.calendar.paint.Frame;
import javafx.scene.Group;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** The calendar's pixels, painted again only if they would change. The foot has a clear canvas of its own over the lanes', so that scrolling and selecting leave it alone. */
final class Canvases extends Group {
    private final Canvas lanes = new Canvas();
    private final Canvas foot = new Canvas();
    private @Nullable Frame painted;

    Canvases() {
        getChildren().addAll(lanes, foot);
    }

    void show(Frame frame) {
        if (!frame.equals(painted)) {
            paintLanes(frame);
        }
        if (painted == null || !frame.hasFootOf(painted)) {
            paintFoot(frame);
        }
        painted = frame;
    }

    private void paintLanes(Frame frame) {
        lanes.setWidth(frame.axis().right());
        lanes.setHeight(frame.height());
        new CalendarPainter(lanes.getGraphicsContext2D(), frame).paintAllButFoot();
    }

    private void paintFoot(Frame frame) {
        double top = Math.rint(frame.lanesBottom());
        foot.setLayoutY(top);
        foot.setWidth(frame.axis().right());
        foot.setHeight(Math.max(0, frame.height() - top));
        GraphicsContext graphics = foot.getGraphicsContext2D();
        graphics.clearRect(0, 0, foot.getWidth(), foot.getHeight());
        graphics.save();
        graphics.translate(0, -top);
        new CalendarPainter(graphics, frame).paintFoot();
        graphics.restore();
    }
}
