package gpuplan.ui.finance.accounting;

import gpuplan.ui.controls.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;

/** Draws {@link Figures}. Names give way when it is narrow, and it scrolls sideways before it cuts an amount. */
final class FiguresTable extends TableView<Figures.Row> {
    private static final double ROW_HEIGHT = 28;
    private static final double HEADER_HEIGHT = 31;
    private static final double PIXELS_PER_DIGIT = 7.9;
    private static final double PIXELS_PER_LETTER = 7;
    private static final double CELL_PADDING = 20;
    private static final double NARROWEST_NAME = 104;
    private static final double SCROLL_BAR = 12;

    /** The pixels that each column needs to show all of its text. */
    private final List<Double> wanted = new ArrayList<>();

    FiguresTable(String id, String headline, String nextStep) {
        setId(id);
        getStyleClass().addAll("framed", "figures");
        setFixedCellSize(ROW_HEIGHT);
        setPlaceholder(Nodes.emptyState(headline, nextStep));
        setMinHeight(HEADER_HEIGHT + 2 * ROW_HEIGHT);
        setPrefSize(0, 0);
        Nodes.grow(this);
        widthProperty().addListener((width, before, now) -> spread());
        setRowFactory(table -> {
            TableRow<Figures.Row> row = new TableRow<>();
            row.itemProperty()
                    .addListener((item, before, now) -> Stream.of(Figures.Weight.values())
                            .forEach(weight ->
                                    Nodes.toggleStyle(row, weight.id(), now != null && now.weight() == weight)));
            return row;
        });
    }

    void draw(Figures figures) {
        getColumns().clear();
        wanted.clear();
        getItems().setAll(figures.rows());
        IntStream.range(0, figures.headings().size()).forEach(index -> addColumn(figures, index));
        spread();
    }

    /** Makes it as tall as its rows, up to {@code most} of them. */
    void fitHeight(int most) {
        VBox.setVgrow(this, javafx.scene.layout.Priority.NEVER);
        setPrefHeight(HEADER_HEIGHT + ROW_HEIGHT * Math.min(most, getItems().size()));
        setMinHeight(USE_PREF_SIZE);
    }

    private void addColumn(Figures figures, int index) {
        boolean numeric = figures.numeric().test(index);
        TableColumn<Figures.Row, String> column =
                new TableColumn<>(figures.headings().get(index));
        column.setCellValueFactory(
                cell -> new ReadOnlyStringWrapper(cell.getValue().cells().get(index)));
        if (!numeric) {
            column.setCellFactory(any -> nameCell());
        }
        column.setSortable(false);
        column.setReorderable(false);
        column.getStyleClass().add(numeric ? "numeric" : "words-column");
        double whole = CELL_PADDING + figures.longestText(index) * (numeric ? PIXELS_PER_DIGIT : PIXELS_PER_LETTER);
        column.setMinWidth(numeric ? whole : Math.min(whole, NARROWEST_NAME));
        wanted.add(whole);
        getColumns().add(column);
    }

    /** A name that is cut short shows whole under the pointer. */
    private static TableCell<Figures.Row, String> nameCell() {
        TableCell<Figures.Row, String> cell = new TableCell<>();
        cell.textProperty().bind(cell.itemProperty());
        cell.setOnMouseEntered(event -> cell.setTooltip(
                cell.getText() != null && cell.prefWidth(-1) > cell.getWidth() ? Nodes.tooltip(cell.getText()) : null));
        return cell;
    }

    private void spread() {
        double room = getWidth() - SCROLL_BAR;
        double least =
                getColumns().stream().mapToDouble(TableColumn::getMinWidth).sum();
        double all = wanted.stream().mapToDouble(Double::doubleValue).sum();
        for (int index = 0; index < wanted.size(); index++) {
            TableColumn<Figures.Row, ?> column = getColumns().get(index);
            double lacking = wanted.get(index) - column.getMinWidth();
            column.setPrefWidth(Math.floor(
                    room >= all
                            ? wanted.get(index) * room / all
                            : column.getMinWidth() + lacking * Math.max(0, room - least) / Math.max(1, all - least)));
        }
    }
}
