package gpuplan.ui.controls;

import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/** The ruled boxes of which the comparison and the decision matrix are made. */
public final class Boxes {
    private static final double CORNER = 10;

    private Boxes() {}

    /** Draws a line around a grid or a column of boxes, and between them. */
    public static <P extends Pane> StackPane ruled(P boxes) {
        Rectangle corners = new Rectangle();
        corners.setArcWidth(CORNER);
        corners.setArcHeight(CORNER);
        boxes.layoutBoundsProperty().addListener((bounds, before, now) -> {
            corners.setWidth(now.getWidth());
            corners.setHeight(now.getHeight());
        });
        boxes.setClip(corners);
        return Nodes.styled(new StackPane(Nodes.styled(boxes, "rules")), "ruled");
    }

    public static VBox box(Node... children) {
        return Nodes.styled(new VBox(2, children), "tile");
    }

    /** Lets a box be chosen by a click, or by Space or Enter once it has the keyboard. */
    public static <R extends Region> R pickable(R box, Runnable onPick) {
        box.setFocusTraversable(true);
        box.setAccessibleRole(AccessibleRole.RADIO_BUTTON);
        box.setOnMouseClicked(event -> {
            box.requestFocus();
            onPick.run();
        });
        Keys.handle(box, Keys.anyOf(KeyCode.SPACE, KeyCode.ENTER).and(any -> box.isFocused()), onPick);
        return Nodes.styled(box, "pickable");
    }

    /** An icon, and beside it a headline over its explanation. */
    public static HBox remark(Node icon, String headline, String text) {
        return new HBox(8, icon, Nodes.grow(new VBox(2, Nodes.paragraph(headline), Nodes.note(text))));
    }
}
