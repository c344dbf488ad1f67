package gpuplan.ui.kit.form;

import gpuplan.ui.kit.Nodes;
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
import javafx.util.Callback;

/** Keeps a table's first column in view while the rest scroll sideways under it. */
public final class FrozenColumn {
    private FrozenColumn() {}

    public static <R> void apply(TableView<R> table) {
        DoubleProperty scrolled = new SimpleDoubleProperty();
        freezeCells(table.getColumns().get(0), scrolled);
        table.skinProperty()
                .addListener((skin, before, now) -> Nodes.later(() -> {
                    table.lookupAll(".scroll-bar").stream()
                            .flatMap(node ->
                                    node instanceof ScrollBar bar && bar.getOrientation() == Orientation.HORIZONTAL
                                            ? Stream.of(bar)
                                            : Stream.empty())
                            .findFirst()
                            .ifPresent(bar ->
                                    scrolled.bind(bar.valueProperty().map(value -> Math.round(value.doubleValue()))));
                    freezeHeader(table, scrolled);
                }));
        // Showing or hiding any column rebuilds the headers.
        table.getVisibleLeafColumns()
                .addListener((InvalidationListener) columns -> Nodes.later(() -> freezeHeader(table, scrolled)));
        table.getColumns().forEach(column -> column.setReorderable(false));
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
