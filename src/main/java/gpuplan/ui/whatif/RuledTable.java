package gpuplan.ui.whatif;

import gpuplan.ui.controls.Nodes;
import java.util.Arrays;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A small ruled table whose columns share its width. */
final class RuledTable extends VBox {
    /** In pixels. A column this narrow holds a date or a percentage, which would be unreadable if it shrank. */
    private static final double WIDEST_RIGID = 64;

    private final List<Double> widths;

    /** Widths are in pixels. A negative one aligns its column to the right, and the last serves all later columns. */
    RuledTable(double... widths) {
        this.widths = Arrays.stream(widths).boxed().toList();
    }

    void start(String... headings) {
        getChildren().clear();
        setOpacity(1);
        Nodes.styled(add(Arrays.stream(headings).map(Nodes::caption).toArray(Region[]::new)), "shaded");
    }

    /** Dims the table while its next figures are worked out. */
    void showBusy() {
        if (getChildren().isEmpty()) {
            add(Nodes.caption("Simulating…"));
        } else {
            setOpacity(0.5);
        }
    }

    HBox add(Region... cells) {
        HBox line = Nodes.styled(Nodes.row(12), "tile", "slim");
        for (int column = 0; column < cells.length; column++) {
            double width = widths.get(Math.min(column, widths.size() - 1));
            StackPane cell = Nodes.grow(new StackPane(cells[column]));
            cell.setAlignment(width < 0 ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
            cell.setPrefWidth(Math.abs(width));
            cell.setMinWidth(Math.abs(width) <= WIDEST_RIGID ? Math.abs(width) : 0);
            line.getChildren().add(cell);
        }
        getChildren().add(line);
        return line;
    }

    /** A figure, marked if it passes the budget. */
    static Label figure(Measure measure, Measure.Version version, String... styles) {
        boolean overBudget = measure.isOverBudget(version);
        Label label = Nodes.label(measure.text(version) + (overBudget ? " (over)" : ""), styles);
        if (overBudget) {
            label.setGraphic(Nodes.icon(Feather.ALERT_TRIANGLE, "severity-error"));
            label.getStyleClass().add("severity-error");
        }
        return label;
    }
}
