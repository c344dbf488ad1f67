package gpuplan.ui.inspector;

import java.util.HashMap;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * One part of an inspector's panel. It remembers its heights until something in it changes. JavaFX keeps no height that depends on a width, as that of wrapped text does, so
 * a change to one section would measure every other again, once for each container around it.
 */
class Section extends VBox {
    /** The scroller asks with and without its bar. */
    private static final int MOST_WIDTHS = 4;

    private record Heights(double least, double preferred) {}

    private @Nullable Map<Double, Heights> heightsByWidth;

    Section(Node... children) {
        super(8, children);
        getStyleClass().add("section");
    }

    @Override
    public void requestLayout() {
        heightsByWidth = null;
        super.requestLayout();
    }

    @Override
    protected double computeMinHeight(double width) {
        return heightsAt(width).least();
    }

    @Override
    protected double computePrefHeight(double width) {
        return heightsAt(width).preferred();
    }

    private Heights heightsAt(double width) {
        Map<Double, Heights> known =
                heightsByWidth == null || heightsByWidth.size() > MOST_WIDTHS ? new HashMap<>() : heightsByWidth;
        heightsByWidth = known;
        return known.computeIfAbsent(
                width, any -> new Heights(super.computeMinHeight(width), super.computePrefHeight(width)));
    }
}
