package gpuplan.ui.calendar;

import gpuplan.app.calendar.ProposedEdit;
import gpuplan.ui.calendar.geometry.TimeAxis;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.controls.Nodes;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/** The outline of what a drag would do, and its note. Both are nodes, so moving them repaints no canvas. */
final class Ghost extends Group {
    private static final double WIDEST_NOTE = 460;

    private final Region outline = Nodes.styled(new Region(), "ghost");
    private final Label note = Nodes.named("drag-note", Nodes.label("", "drag-note"));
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
        Nodes.toggleStyle(outline, "refused", proposal.edit() == null);
        above = Math.min(above, frame.height());
        rightEdge = axis.right();
        anchorX = pointerX;
        setVisible(true);
        say(note.getText());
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
