package gpuplan.ui.calendar.paint;

import gpuplan.app.fit.FitMark;
import gpuplan.ui.calendar.geometry.Patch;
import gpuplan.ui.calendar.paint.Pen.Face;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;

/** Points out where a request would go, in blue, and where other work would move to make room for it. */
final class FitPainter extends Painter {

    private static final double TAG_HEIGHT = 17;
    private static final double THINNEST = 5;

    private final List<Rectangle2D> tags = new ArrayList<>();

    FitPainter(Pen pen, Frame frame) {
        super(pen, frame);
    }

    void paint(FitMark mark) {
        Color color = mark.isRequest() ? palette.accent() : palette.muted();
        List<Patch> patches = frame.layout().patchesOf(mark).stream()
                .filter(patch -> frame.shows(patch.top(), patch.bottom())
                        && patch.window().overlaps(axis.visible()))
                .toList();
        for (Patch patch : patches) {
            Rectangle2D box = boxOf(patch);
            // As a badge, it goes over the plates of the labels.
            pen.labels.badge(() -> {
                pen.fill(
                        color.deriveColor(0, 1, 1, mark.isRequest() ? 0.3 : 0.15),
                        box.getMinX(),
                        box.getMinY(),
                        box.getWidth(),
                        box.getHeight());
                pen.outline(
                        color,
                        box.getMinX(),
                        box.getMinY(),
                        box.getWidth(),
                        box.getHeight(),
                        mark.isRequest() ? 2 : 1.2,
                        true);
            });
        }
        patches.stream()
                .min(Comparator.comparing(patch -> patch.window().start()))
                .ifPresent(first -> paintTag(mark.words(), boxOf(first), color));
    }

    private Rectangle2D boxOf(Patch patch) {
        double left = frame.x(patch.window().start());
        return new Rectangle2D(
                left,
                frame.y(patch.top()),
                Math.max(THINNEST, frame.x(patch.window().end()) - left),
                Math.max(THINNEST, patch.height()));
    }

    /** Beside the box, on the side that has room, and under any tag that is there already. */
    private void paintTag(String whole, Rectangle2D box, Color color) {
        String name = Pen.shortened(Pen.onOneLine(whole), (axis.right() - axis.left()) / 2, Face.SMALL_STRONG);
        double width = Pen.width("← " + name, Face.SMALL_STRONG) + 12;
        boolean after = box.getMaxX() + width + 16 <= axis.right();
        String words = after ? "← " + name : name + " →";
        double x = after ? box.getMaxX() + 4 : Math.max(axis.left() + 4, box.getMinX() - width - 4);
        double level = box.getMinY() + Math.min(2, (box.getHeight() - TAG_HEIGHT) / 2);
        double top = Math.min(Math.max(Frame.HEADER_HEIGHT + 2, level), frame.lanesBottom() - TAG_HEIGHT - 2);
        while (tags.stream().anyMatch(new Rectangle2D(x, top, width, TAG_HEIGHT)::intersects)) {
            top += TAG_HEIGHT + 1;
        }
        Rectangle2D tag = new Rectangle2D(x, top, width, TAG_HEIGHT);
        tags.add(tag);
        pen.labels.tag(() -> {
            pen.fillRounded(color, x, tag.getMinY(), width, TAG_HEIGHT, 4);
            pen.text(words, x + 6, tag.getMinY() + TAG_HEIGHT / 2, Face.SMALL_STRONG, palette.paper());
        });
    }
}
