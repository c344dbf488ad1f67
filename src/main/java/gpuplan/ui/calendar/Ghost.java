package gpuplan.ui.calendar;

import gpuplan.app.calendar.ProposedEdit;
import gpuplan.model.util.Lists;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.FillRule;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;

/** The outline of what a drag would do, and its note. Both are nodes, so moving them repaints no canvas. */
final class Ghost extends Group {
    private static final double WIDEST_NOTE = 460;

    private final Region outline = Nodes.styled(new Region(), "ghost");
    private final Label note = Nodes.named("drag-note", Nodes.label("", "drag-note"));
    private List<Rectangle2D> labels = List.of();
    private double rightEdge;
    private double anchorX;
    private double above;
    private double below;

    Ghost() {
        note.setWrapText(true);
        outline.setManaged(false);
        note.setManaged(false);
        getChildren().addAll(outline, note);
        setMouseTransparent(true);
        setVisible(false);
    }

    /** {@code top} and {@code height} are on the canvas. */
    void show(Frame frame, ProposedEdit proposal, double top, double height, double pointerX) {
        TimeAxis axis = frame.axis();
        double left = Math.max(axis.left(), axis.x(proposal.window().start()));
        double right = Math.min(axis.right(), axis.x(proposal.window().end()));
        above = Math.max(Frame.HEADER_HEIGHT, top);
        below = Math.min(frame.lanesBottom(), top + height);
        outline.setVisible(below > above && right >= left);
        outline.resizeRelocate(
                Math.rint(left), Math.rint(above), Math.max(4, Math.rint(right - left)), Math.rint(below - above));
        cutAroundLabels();
        Nodes.toggleStyle(outline, "refused", proposal.edit() == null);
        above = Math.min(above, frame.height());
        rightEdge = axis.right();
        anchorX = pointerX;
        setVisible(true);
        say(note.getText());
    }

    /** The rectangles are on the canvas. */
    void keepClearOf(List<Rectangle2D> written) {
        labels = written;
        if (isVisible()) {
            cutAroundLabels();
        }
    }

    /** Clips the outline, so that it passes behind each label that its edge would cross. */
    private void cutAroundLabels() {
        Rectangle2D box = new Rectangle2D(
                outline.getLayoutX(),
                outline.getLayoutY(),
                Math.max(0, outline.getWidth()),
                Math.max(0, outline.getHeight()));
        List<Rectangle2D> crossed = labels.stream()
                .filter(label -> label.intersects(box) && !box.contains(label))
                .toList();
        if (crossed.isEmpty()) {
            outline.setClip(null);
            return;
        }
        Path clip = new Path();
        clip.setFillRule(FillRule.EVEN_ODD);
        clip.setFill(Color.BLACK);
        clip.setStroke(null);
        for (Rectangle2D part : Lists.plus(crossed, box)) {
            double left = Math.max(0, part.getMinX() - box.getMinX());
            double top = Math.max(0, part.getMinY() - box.getMinY());
            double right = Math.min(box.getWidth(), part.getMaxX() - box.getMinX());
            double bottom = Math.min(box.getHeight(), part.getMaxY() - box.getMinY());
            clip.getElements()
                    .addAll(
                            new MoveTo(left, top),
                            new LineTo(right, top),
                            new LineTo(right, bottom),
                            new LineTo(left, bottom),
                            new ClosePath());
        }
        outline.setClip(clip);
    }

    void say(String text) {
        note.setText(text);
        note.applyCss();
        double width = Math.min(WIDEST_NOTE, Math.ceil(note.prefWidth(-1)) + 1);
        double height = Math.ceil(note.prefHeight(width));
        double x = Math.max(8, Math.min(rightEdge - width - 8, anchorX - width / 2));
        note.resizeRelocate(
                Math.rint(x), Math.rint(above - height - 8 >= 0 ? above - height - 8 : below + 8), width, height);
    }

    void hide() {
        setVisible(false);
    }
}
