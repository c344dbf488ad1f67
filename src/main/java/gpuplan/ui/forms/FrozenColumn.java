package gpuplan.ui.forms;

import gpuplan.ui.controls.Nodes;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.util.Callback;

/** Keeps a table's first column in view while the rest scroll sideways under it. */
public final class FrozenColumn {
    private static final double SCROLL_BAR_ROOM = 12;

    /** The table's own rows. A list in one of its headings has scroll bars too. */
    private static final String ROWS = ".table-view > .virtual-flow";

    private FrozenColumn() {}

    public static <R> void apply(TableView<R> table) {
        // With a fixed row height, JavaFX drops the cells that it takes to have scrolled out of view.
        table.setFixedCellSize(Region.USE_COMPUTED_SIZE);
        // The rows' own clip lets a sliver of the scrolled cells past the left edge.
        table.layoutBoundsProperty()
                .addListener((bounds, before, now) -> table.setClip(new Rectangle(now.getWidth(), now.getHeight())));
        DoubleProperty scrolled = new SimpleDoubleProperty();
        freezeCells(table.getColumns().get(0), scrolled);
        table.skinProperty()
                .addListener((skin, before, now) -> Nodes.later(() -> {
                    table.lookupAll(ROWS + " > .scroll-bar").stream()
                            .flatMap(node ->
                                    node instanceof ScrollBar bar && bar.getOrientation() == Orientation.HORIZONTAL
                                            ? Stream.of(bar)
                                            : Stream.empty())
                            .findFirst()
                            .ifPresent(bar -> {
                                scrolled.bind(table.lookup(ROWS + " > .clipped-container")
                                        .layoutXProperty()
                                        .map(x -> -x.doubleValue()));
                                table.getFocusModel().focusedCellProperty().addListener((cell, left, focused) -> {
                                    double resting = bar.getValue();
                                    Nodes.later(() -> uncover(table, bar, resting));
                                });
                            });

                    freezeHeader(table, scrolled);
                }));
        // Showing or hiding any column rebuilds the headers.
        table.getVisibleLeafColumns()
                .addListener((InvalidationListener) columns -> Nodes.later(() -> freezeHeader(table, scrolled)));
        table.getColumns().forEach(column -> column.setReorderable(false));
    }

    /** JavaFX scrolls a focused cell to the left edge, under the frozen column. This scrolls just enough to show it. */
    private static void uncover(TableView<?> table, ScrollBar bar, double resting) {
        int column = table.getFocusModel().getFocusedCell().getColumn();
        if (column >= 0) {
            double before = table.getVisibleLeafColumns().subList(0, column).stream()
                    .mapToDouble(TableColumn::getWidth)
                    .sum();
            double least = before + table.getVisibleLeafColumn(column).getWidth() + SCROLL_BAR_ROOM - table.getWidth();
            double most = column == 0
                    ? resting
                    : before - table.getVisibleLeafColumn(0).getWidth();
            bar.setValue(Math.min(bar.getMax(), Math.min(most, Math.max(least, resting))));
        }
    }

    private static <R, T> void freezeCells(TableColumn<R, T> column, DoubleProperty scrolled) {
        column.getStyleClass().add("frozen");
        Callback<TableColumn<R, T>, TableCell<R, T>> cells = column.getCellFactory();
        column.setCellFactory(owner -> freeze(cells.call(owner), scrolled));
    }

    private static void freezeHeader(TableView<?> table, DoubleProperty scrolled) {
        table.applyCss();
        table.layout();
        table.lookupAll(".column-header.frozen").forEach(header -> freeze(header, scrolled));
    }

    private static <N extends Node> N freeze(N node, DoubleProperty scrolled) {
        node.translateXProperty().bind(scrolled);
        node.setViewOrder(-1);
        return node;
    }
}
