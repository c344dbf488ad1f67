package gpuplan.ui.compare;

import javafx.geometry.HPos;
import javafx.geometry.Orientation;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** A node at each end of a line. If they do not fit side by side, the second goes underneath, so neither is cut. */
final class SplitRow extends Region {
    private static final double GAP = 6;
    private static final double LINE_GAP = 2;

    private final Node first;
    private final Node second;

    SplitRow(Node first, Node second) {
        this.first = first;
        this.second = second;
        getChildren().addAll(first, second);
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computePrefWidth(double height) {
        return widthOf(first) + GAP + widthOf(second);
    }

    @Override
    protected double computeMinHeight(double width) {
        return computePrefHeight(width);
    }

    @Override
    protected double computePrefHeight(double width) {
        return fits(width)
                ? Math.max(heightOf(first), heightOf(second))
                : heightOf(first) + LINE_GAP + heightOf(second);
    }

    @Override
    protected void layoutChildren() {
        boolean beside = fits(getWidth());
        double line = beside ? computePrefHeight(getWidth()) : heightOf(first);
        layoutInArea(first, 0, 0, getWidth(), line, 0, HPos.LEFT, VPos.CENTER);
        layoutInArea(
                second,
                0,
                beside ? 0 : line + LINE_GAP,
                getWidth(),
                beside ? line : heightOf(second),
                0,
                beside ? HPos.RIGHT : HPos.LEFT,
                VPos.CENTER);
    }

    private boolean fits(double width) {
        return width < 0 || computePrefWidth(-1) <= width;
    }

    private double widthOf(Node node) {
        return snapSizeX(node.prefWidth(-1));
    }

    private double heightOf(Node node) {
        return snapSizeY(node.prefHeight(-1));
    }
}
