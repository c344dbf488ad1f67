package gpuplan.ui.overview;

import gpuplan.ui.controls.Nodes;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;

/** What the Overview's cards are made of. */
final class Cards {
    private Cards() {}

    /** A box with a heading, and beside that a remark, which wraps under it where there is no room. */
    static VBox card(String id, String heading, Node remark, Node... content) {
        FlowPane head = new FlowPane(8, 0, Nodes.label(heading, "heading"), remark);
        head.setRowValignment(VPos.BASELINE);
        head.setMinWidth(0);
        if (remark instanceof Label words) {
            words.maxWidthProperty().bind(head.widthProperty());
            words.setWrapText(true);
        }
        VBox card = Nodes.named(id, Nodes.styled(new VBox(4, head), "overview-card"));
        card.getChildren().addAll(content);
        return card;
    }

    /** Gives a card that lists only its first rows a link to the rest, and back. */
    static void offerAll(VBox card, BooleanProperty shown, int first, int all) {
        if (all > first) {
            int most = OverviewViewModel.MOST_ROWS_ASKED_FOR;
            String more = all > most ? "Show the first " + most : "Show all " + all;
            Hyperlink link = Nodes.link(shown.get() ? "Show fewer" : more, () -> shown.set(!shown.get()));
            Node head = card.getChildren().remove(0);
            card.getChildren()
                    .add(0, Nodes.row(8, Nodes.grow(head), Nodes.named("all-" + card.getId(), Nodes.rigid(link))));
        }
    }

    /** Rows whose columns line up. A column takes the width that it needs, and those named share the rest. */
    static GridPane table(int columns, int... growing) {
        GridPane table = new GridPane(16, 0);
        for (int column = 0; column < columns; column++) {
            table.getColumnConstraints().add(new ColumnConstraints());
        }
        for (int column : growing) {
            table.getColumnConstraints().get(column).setHgrow(javafx.scene.layout.Priority.ALWAYS);
        }
        return table;
    }

    static void alignRight(GridPane table, int... columns) {
        for (int column : columns) {
            table.getColumnConstraints().get(column).setHalignment(HPos.RIGHT);
        }
    }

    static void addHeadings(GridPane table, String... headings) {
        table.addRow(
                0,
                Stream.of(headings)
                        .map(text -> Nodes.rigid(Nodes.caption(text)))
                        .toArray(Node[]::new));
        table.getRowConstraints().add(atLeast(24));
    }

    /** Adds a row under a rule. */
    static void addRow(GridPane table, double leastHeight, Node... cells) {
        int row = table.getRowCount();
        table.add(Nodes.styled(new Region(), "row-rule"), 0, row, cells.length, 1);
        table.addRow(row + 1, cells);
        table.getRowConstraints().addAll(new RowConstraints(1), atLeast(leastHeight));
    }

    private static RowConstraints atLeast(double height) {
        return new RowConstraints(height, Region.USE_COMPUTED_SIZE, Region.USE_COMPUTED_SIZE);
    }

    static Label pill(String text, OverviewViewModel.Tone tone) {
        return Nodes.rigid(Nodes.label(text, "tag", tone.id()));
    }

    /** A name that is cut where it is too long, and whole in its tooltip. */
    static <L extends Labeled> L cut(L name, double mostWidth) {
        name.setMaxWidth(mostWidth);
        name.setTooltip(Nodes.tooltip(name.getText()));
        return name;
    }
}
