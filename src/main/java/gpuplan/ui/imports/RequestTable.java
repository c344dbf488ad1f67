package gpuplan.ui.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.findings.Severity;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.formats.requests.SheetRow;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Toasts;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.FrozenColumn;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A sheet's own cells, which can be typed over, beside what becomes of each row. Each heading has a list that says what its column holds. */
final class RequestTable {
    private static final double RESULT_WIDTH = 412;
    private static final double LEAST_COLUMN_WIDTH = 120;
    private static final double MOST_COLUMN_WIDTH = 200;
    private static final double CHARACTER_WIDTH = 7.5;
    private static final double DIGIT_WIDTH = 9;
    private static final double CELL_PADDING = 16;
    private static final int ROWS_MEASURED = 50;

    /** These two match the style sheet. The headings' height includes the scroll bar under the rows. */
    private static final double ROW_HEIGHT = 40;

    private static final double HEADINGS_HEIGHT = 76;
    private static final int LEAST_ROWS_SHOWN = 3;
    private static final PseudoClass REFUSED = PseudoClass.getPseudoClass("refused");
    private static final PseudoClass DOUBTFUL = PseudoClass.getPseudoClass("doubtful");
    private static final PseudoClass UNSET = PseudoClass.getPseudoClass("unset");
    private static final List<Optional<RequestField>> CHOICES = Stream.concat(
                    Stream.of(Optional.<RequestField>empty()),
                    Arrays.stream(RequestField.values()).map(Optional::of))
            .toList();

    private final Consumer<UnaryOperator<RequestSheet>> onChange;
    private final FieldTable<RequestLine> table;

    /** The sheet's column, counted from 0, that each of the table's fields shows. */
    private final Map<Field<RequestLine>, Integer> columns = new LinkedHashMap<>();

    private final Map<Integer, Dropdown<Optional<RequestField>>> headings = new HashMap<>();
    private List<RequestLine> lines = List.of();

    RequestTable(RequestSheet sheet, Toasts toasts, Consumer<UnaryOperator<RequestSheet>> onChange) {
        this.onChange = onChange;
        int width = sheet.grid().rows().stream()
                .mapToInt(row -> row.cells().size())
                .max()
                .orElse(0);
        IntStream.range(0, width)
                .filter(sheet::isFilled)
                .forEach(column -> columns.put(
                        Field.<RequestLine>text(
                                        headingOf(sheet, column),
                                        line -> line.row().cell(column),
                                        (line, text) -> line.typed(column, text))
                                .width(widthOf(sheet, column)),
                        column));
        Field<RequestLine> result =
                Field.derived("Row and result", RequestLine::outcome).width(RESULT_WIDTH);
        table = new FieldTable<>(
                Stream.concat(Stream.of(result), columns.keySet().stream()).toList(),
                line -> line.row().number(),
                this::correct,
                toasts);
        Nodes.styled(Nodes.named("import-cells", table), "framed");
        table.setAccessibleText("The sheet's cells. Type over one to correct it.");
        table.setPlaceholder(Nodes.label("Reading…", "muted"));
        table.setMinHeight(HEADINGS_HEIGHT + LEAST_ROWS_SHOWN * ROW_HEIGHT);
        table.setPrefHeight(HEADINGS_HEIGHT + (sheet.grid().rows().size() - sheet.header() - 1) * ROW_HEIGHT);
        table.getColumns().forEach(column -> column.setSortable(false));
        table.decorateWith(this::decorate);
        FrozenColumn.apply(table);
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            // A table keeps Escape to itself even when no cell is being edited, and the dialog would not close.
            if (event.getCode() == KeyCode.ESCAPE && event.getTarget().equals(table)) {
                event.consume();
                table.getParent().fireEvent(event.copyFor(table.getParent(), table.getParent()));
            }
        });
        columns.forEach((field, column) -> addHeading(sheet, column));
        showFields(sheet);
    }

    static String headingOf(RequestSheet sheet, int column) {
        String heading = column < sheet.headings().size() ? sheet.headings().get(column) : "";
        return heading.isEmpty() ? "Column " + (column + 1) : heading.replaceAll("\\s+", " ");
    }

    private static double widthOf(RequestSheet sheet, int column) {
        int characters = sheet.grid().rows().stream()
                .skip(sheet.header())
                .limit(ROWS_MEASURED)
                .mapToInt(row -> row.cell(column).length())
                .max()
                .orElse(0);
        return Math.max(
                LEAST_COLUMN_WIDTH, Math.min(MOST_COLUMN_WIDTH, characters * CHARACTER_WIDTH + 2 * CELL_PADDING));
    }

    private TableColumn<FieldTable.Row<RequestLine>, ?> viewOf(int column) {
        return table.getColumns().get(1 + List.copyOf(columns.values()).indexOf(column));
    }

    /** Cells beyond the last heading are shown so that they can be cleared, but hold no field. */
    private void addHeading(RequestSheet sheet, int column) {
        if (column >= sheet.headings().size()) {
            return;
        }
        TableColumn<FieldTable.Row<RequestLine>, ?> view = viewOf(column);
        Dropdown<Optional<RequestField>> heading = new Dropdown<>(
                "column-" + (column + 1),
                view.getText(),
                view.getPrefWidth() - CELL_PADDING / 2,
                choice -> choice.map(RequestField::label).orElse("Not used"),
                choice -> onChange.accept(current -> current.taking(column, choice.orElse(null))));
        heading.focusWithinProperty().addListener((focus, before, within) -> {
            if (within && heading.getScene().getFocusOwner().isFocusVisible()) {
                // The table scrolls to its focused cell, and so brings this heading into view.
                table.getFocusModel().focus(Math.max(0, table.getFocusModel().getFocusedIndex()), view);
            }
        });
        view.setText("");
        view.setGraphic(heading);
        view.getStyleClass().add("mapped");
        headings.put(column, heading);
    }

    FieldTable<RequestLine> node() {
        return table;
    }

    void showFields(RequestSheet sheet) {
        headings.forEach((column, heading) -> {
            Optional<RequestField> chosen = sheet.fieldIn(column);
            heading.show(CHOICES, chosen);
            Nodes.toggleStyle(heading, "unused", chosen.isEmpty());
        });
    }

    void show(List<RequestLine> read) {
        lines = read;
        table.setPlaceholder(Nodes.label("There are no rows under the headings.", "muted"));
        table.setSubjects(read);
    }

    List<RequestLine> lines() {
        return lines;
    }

    /** Selects the first refused cell, or else the first doubtful one, without taking the keyboard. */
    void selectFirstProblem() {
        List<RequestLine> shown = table.shown();
        Stream.concat(
                        shown.stream().filter(line -> line.row().outcome() == SheetRow.Outcome.SKIPPED),
                        shown.stream().filter(RequestLine::needsALook))
                .findFirst()
                .ifPresent(line -> {
                    int index = shown.indexOf(line);
                    // The table can scroll sideways to the cell only once its rows have been laid out.
                    table.applyCss();
                    table.layout();
                    table.getSelectionModel()
                            .clearAndSelect(
                                    index,
                                    line.row().remarks().stream()
                                            .sorted(Comparator.comparing(remark -> !remark.refused()))
                                            .map(SheetRow.Remark::column)
                                            .filter(columns::containsValue)
                                            .findFirst()
                                            .<TableColumn<FieldTable.Row<RequestLine>, ?>>map(this::viewOf)
                                            .orElse(table.getColumns().get(0)));
                    table.scrollTo(Math.max(0, index - LEAST_ROWS_SHOWN + 1));
                });
    }

    private void correct(Field<RequestLine> field, RequestLine shown, UnaryOperator<RequestLine> change) {
        int column = requireNonNull(columns.get(field));
        long number = shown.row().number();
        RequestLine typed = change.apply(shown);
        show(lines.stream()
                .map(line -> line.row().number() == number ? typed : line)
                .toList());
        onChange.accept(sheet -> sheet.withCell(number, column, typed.row().cell(column)));
    }

    private void decorate(TableCell<?, ?> cell, Field<RequestLine> field, @Nullable RequestLine line) {
        Integer column = columns.get(field);
        List<SheetRow.Remark> remarks = line == null || column == null ? List.of() : line.remarksOn(column);
        boolean refused = remarks.stream().anyMatch(SheetRow.Remark::refused);
        cell.pseudoClassStateChanged(REFUSED, refused);
        cell.pseudoClassStateChanged(DOUBTFUL, !refused && !remarks.isEmpty());
        cell.setAccessibleHelp(remarks.stream().map(SheetRow.Remark::text).collect(Collectors.joining(" ")));
        if (line == null) {
            return;
        }
        if (column == null) {
            cell.setAccessibleText(line.verdict() + ". " + line.outcome());
            cell.setText(null);
            cell.setGraphic(resultOf(line));
            return;
        }
        cell.pseudoClassStateChanged(
                UNSET,
                line.row().outcome() == SheetRow.Outcome.LEFT_OUT
                        || line.row().outcome() == SheetRow.Outcome.PASSED_OVER);
        String old = line.oldValues().get(column);
        Node mark = remarks.isEmpty() ? null : Nodes.icon(refused ? Severity.ERROR : Severity.WARNING);
        if (old == null) {
            cell.setGraphic(mark);
        } else {
            Label now = Nodes.label(cell.getText(), "medium");
            now.setGraphic(mark);
            VBox both = new VBox(now, Nodes.label("was " + old.replace('\n', ' '), "small", "muted"));
            both.setAlignment(Pos.CENTER_LEFT);
            cell.setText(null);
            cell.setGraphic(both);
        }
    }

    private static Node resultOf(RequestLine line) {
        Label outcome = Nodes.grow(Nodes.label(line.outcome().replace('\n', ' '), "import-outcome"));
        outcome.setWrapText(true);
        Nodes.toggleStyle(outcome, "muted", !line.needsALook());
        Label verdict = Nodes.label(line.verdict(), "import-tag", line.verdictStyle());
        if (line.needsALook() && line.row().outcome() == SheetRow.Outcome.READ) {
            verdict.setGraphic(Nodes.icon(Severity.WARNING));
            verdict.setContentDisplay(ContentDisplay.RIGHT);
        }
        Label number = Nodes.label(Long.toString(line.row().number()), "small", "muted", "import-row-number");
        number.setMinWidth(Math.max(2, number.getText().length()) * DIGIT_WIDTH);
        return Nodes.row(8, number, Nodes.styled(Nodes.row(0, Nodes.rigid(verdict)), "import-mark"), outcome);
    }
}
