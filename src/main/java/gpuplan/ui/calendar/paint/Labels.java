package gpuplan.ui.calendar.paint;

import gpuplan.ui.calendar.paint.Pen.Face;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;

/**
 * Holds a frame's words back until all of its lines are drawn. Each label is then written on a plate of the colour that
 * lies behind it, so that no line crosses a label, whichever painter drew it.
 */
final class Labels {

    static final double LINE_HEIGHT = 14;
    static final double GAP = 8;

    /** The plates of two labels that are a {@link #GAP} apart meet. */
    private static final double PADDING = GAP / 2;

    private final Pen pen;
    private final List<Label> labels = new ArrayList<>();
    private final List<Runnable> badges = new ArrayList<>();
    private final List<Runnable> tags = new ArrayList<>();
    private final List<Rectangle2D> written = new ArrayList<>();

    private record Label(Rectangle2D plate, Color behind, Runnable writing) {}

    Labels(Pen pen) {
        this.pen = pen;
    }

    /** Writes from {@code x}, centred on {@code y}, and gives the width. */
    double write(String text, double x, double y, Face face, Color ink, Color behind) {
        double width = Pen.width(text, face);
        if (!text.isEmpty()) {
            labels.add(new Label(plateAt(x, y, width), behind, () -> pen.text(text, x, y, face, ink)));
        }
        return width;
    }

    /** Small, muted words on the paper. */
    double note(String text, double x, double y) {
        return write(text, x, y, Face.SMALL, pen.palette.muted(), pen.palette.paper());
    }

    /** For a shape that is tall but too narrow to write across. {@code x} is the middle of the line. */
    void writeUpward(String text, double x, double bottom, Color ink, Color behind) {
        double length = Pen.width(text, Face.SMALL);
        labels.add(new Label(
                new Rectangle2D(x - LINE_HEIGHT / 2 + 1, bottom - length, LINE_HEIGHT - 2, length),
                behind,
                () -> pen.textUpward(text, x, bottom, Face.SMALL, ink)));
    }

    /** Whether words of this width would touch no label so far. */
    boolean hasRoom(double x, double y, double width) {
        Rectangle2D wanted = plateAt(x, y, width);
        return labels.stream().noneMatch(label -> label.plate().intersects(wanted));
    }

    /** Whether a label so far lies over a point. */
    boolean covers(double x, double y) {
        return labels.stream().anyMatch(label -> label.plate().contains(x, y));
    }

    private static Rectangle2D plateAt(double x, double y, double width) {
        return new Rectangle2D(x - PADDING, Math.rint(y) - LINE_HEIGHT / 2, width + 2 * PADDING, LINE_HEIGHT);
    }

    /** For a mark that goes over the plates, such as an error's disc. */
    void badge(Runnable drawing) {
        badges.add(drawing);
    }

    /** For words that go over everything, badges included. */
    void tag(Runnable drawing) {
        tags.add(drawing);
    }

    /** The plates of the labels that have been drawn. */
    List<Rectangle2D> written() {
        return List.copyOf(written);
    }

    /** Draws what has been held back. */
    void flush() {
        for (Label label : labels) {
            Rectangle2D plate = label.plate();
            written.add(plate);
            pen.fill(label.behind(), plate.getMinX(), plate.getMinY(), plate.getWidth(), plate.getHeight());
        }
        labels.forEach(label -> label.writing().run());
        badges.forEach(Runnable::run);
        tags.forEach(Runnable::run);
        tags.clear();
        labels.clear();
        badges.clear();
    }
}
