package gpuplan.ui.compare;

import javafx.scene.Node;
import javafx.scene.layout.FlowPane;

/** A node at each end of a line. If they do not fit side by side, the second goes underneath, so neither is cut. */
final class SplitRow extends FlowPane {
    private final Node second;

    SplitRow(Node first, Node second) {
        super(6, 2, first, second);
        this.second = second;
        setMinWidth(0);
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        double spare =
                getWidth() - second.getLayoutX() - second.getLayoutBounds().getWidth();
        second.setTranslateX(second.getLayoutX() > 0 ? Math.floor(spare) : 0);
    }
}
