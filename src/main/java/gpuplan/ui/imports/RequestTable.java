package gpuplan.ui.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.app.imports.SheetRow;
import gpuplan.engine.findings.Severity;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestRow.Outcome;
import gpuplan.formats.requests.RequestRow.Remark;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.util.Lists;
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
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A sheet's cells, which can be typed over, beside each row's result. A list under each heading picks its field. */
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

    private final RequestsViewModel model;
    private final FieldTable<SheetRow> table;

    /** The sheet's column, counted from 0, that each of the table's fields shows. */
    private final Map<Field<SheetRow>, Integer> columns = new LinkedHashMap<>();

    private final Map<Integer, Dropdown<Optional<RequestField>>> headings = new HashMap<>();

    RequestTable(RequestsViewModel model, Toasts toasts) {
        this.model = model;
        RequestSheet sheet = model.sheet();
        IntStream.range(0, sheet.grid().width()).filter(sheet::isFilled).forEach(column -> {
            Field<SheetRow> cells = Field.text(
                    sheet.headingOf(column), row -> row.cells().cell(column), (row, text) -> row.typed(column, text));
            columns.put(cells.width(widthOf(sheet, column)), column);
        });
        Field<SheetRow> result = Field.derived("Row and result", RESULT_WIDTH, SheetRow::summary);
        table = new FieldTable<>(
                Field.join(List.of(result), List.copyOf(columns.keySet())),
                SheetRow::number,
                this::correct,
                toasts::warn);
        Nodes.styled(Nodes.named("import-cells", table), "framed");
        table.setAccessibleText("The sheet's cells. Type over one to correct it.");
        boolean empty = sheet.grid().rows().size() == sheet.header() + 1;
        table.setPlaceholder(Nodes.label(empty ? "There are no rows under the headings." : "Reading…", "muted"));
        table.setMinHeight(HEADINGS_HEIGHT + LEAST_ROWS_SHOWN * ROW_HEIGHT);
        table.setPrefHeight(HEADINGS_HEIGHT + (sheet.grid().rows().size() - sheet.header() - 1) * ROW_HEIGHT);
        table.getColumns().forEach(column -> column.setSortable(false));
        table.decorateWith(this::decorate);
        FrozenColumn.apply(table);
        columns.forEach((field, column) -> addHeading(sheet, column));
        showFields();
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

    /** For -1, the column of results. */
    private TableColumn<FieldTable.Row<SheetRow>, ?> viewOf(int column) {
        return table.getColumns().get(1 + List.copyOf(columns.values()).indexOf(column));
    }

    /** Cells beyond the last heading are shown so that they can be cleared, but hold no field. */
    private void addHeading(RequestSheet sheet, int column) {
        if (column >= sheet.headings().size()) {
            return;
        }
        TableColumn<FieldTable.Row<SheetRow>, ?> view = viewOf(column);
        Dropdown<Optional<RequestField>> heading = new Dropdown<>(
                "column-" + (column + 1),
                view.getText(),
                view.getPrefWidth() - CELL_PADDING / 2,
                choice -> choice.map(RequestField::label).orElse("Not used"),
                choice -> model.change(current -> current.taking(column, choice.orElse(null))));
        heading.focusWithinProperty().addListener((focus, before, within) -> {
            if (within && heading.getScene().getFocusOwner().isFocusVisible()) {
                // The table scrolls to its focused cell, and so brings this heading into view.
                table.getFocusModel().focus(Math.max(0, table.getFocusModel().getFocusedIndex()), view);
            }
        });
        heading.prompt("As headed");
        view.setText("");
        view.setGraphic(heading);
        view.getStyleClass().add("mapped");
        headings.put(column, heading);
    }

    FieldTable<SheetRow> node() {
        return table;
    }

    void showFields() {
        headings.forEach((column, heading) -> {
            Optional<RequestField> chosen = model.sheet().fieldIn(column);
            boolean asHeaded = model.sheet().isReadByItsHeading(column);
            heading.show(CHOICES, asHeaded ? null : chosen);
            Nodes.toggleStyle(heading, "unused", chosen.isEmpty() && !asHeaded);
        });
    }

    /** Selects the first refused cell, or else a ramp with proposed steps, or else a doubt, without taking the keyboard. */
    void selectFirstProblem() {
        SheetRow row = table.shown().stream()
                .filter(SheetRow::needsALook)
                .min(Comparator.comparing((SheetRow each) -> each.outcome() != Outcome.SKIPPED)
                        .thenComparing(each -> !each.proposals().containsKey(RequestField.RAMP)))
                .orElse(null);
        if (row == null) {
            return;
        }
        int index = table.shown().indexOf(row);
        int column = row.remarks().stream()
                .map(Remark::column)
                .filter(columns::containsValue)
                .findFirst()
                .orElse(-1);
        // The table can scroll sideways to the cell only once its rows have been laid out.
        table.applyCss();
        table.layout();
        table.getSelectionModel().clearAndSelect(index, viewOf(column));
        table.scrollTo(Math.max(0, index - LEAST_ROWS_SHOWN + 1));
    }

    private void correct(Field<SheetRow> field, SheetRow shown, UnaryOperator<SheetRow> change) {
        int column = requireNonNull(columns.get(field));
        model.type(shown.number(), column, change.apply(shown).cells().cell(column));
    }

    private void decorate(TableCell<?, ?> cell, Field<SheetRow> field, @Nullable SheetRow row) {
        Integer column = columns.get(field);
        List<Remark> remarks = row == null || column == null
                ? List.of()
                : Lists.without(row.remarks(), remark -> remark.column() != column);
        boolean refused = remarks.stream().anyMatch(Remark::refused);
        cell.pseudoClassStateChanged(REFUSED, refused);
        cell.pseudoClassStateChanged(DOUBTFUL, !refused && !remarks.isEmpty());
        cell.setAccessibleHelp(remarks.stream().map(Remark::text).collect(Collectors.joining(" ")));
        if (row == null) {
            return;
        }
        if (column == null) {
            cell.setAccessibleText(row.verdict() + ". " + row.summary());
            cell.setText(null);
            cell.setGraphic(resultOf(row));
            return;
        }
        cell.pseudoClassStateChanged(UNSET, row.outcome() == Outcome.LEFT_OUT || row.outcome() == Outcome.PASSED_OVER);
        String old = row.oldValues().get(column);
        Node mark = remarks.isEmpty() ? null : Nodes.icon(refused ? Severity.ERROR : Severity.WARNING);
        if (old == null) {
            cell.setGraphic(mark);
        } else {
            Label now = Nodes.label(cell.getText(), "medium");
            now.setGraphic(mark);
            VBox both = new VBox(now, Nodes.caption("was " + old.replace('\n', ' ')));
            both.setAlignment(Pos.CENTER_LEFT);
            cell.setText(null);
            cell.setGraphic(both);
        }
    }

    private static Node resultOf(SheetRow row) {
        // The first line ends between two facts where it can, and not in the middle of a date.
        String summary = row.summary().replace('\n', ' ').replaceFirst("^(.{12,42}) · ", "$1\n");
        Label outcome = Nodes.grow(Nodes.label(summary, "import-outcome"));
        outcome.setWrapText(true);
        Nodes.toggleStyle(outcome, "muted", !row.needsALook());
        String style = row.entry() != null
                ? row.entry().effect().id()
                : row.outcome() == Outcome.SKIPPED ? "fault" : "unchanged";
        Label verdict = Nodes.label(row.verdict(), "import-tag", style);
        if (row.needsALook() && row.outcome() == Outcome.READ) {
            verdict.setGraphic(Nodes.icon(Severity.WARNING));
            verdict.setContentDisplay(ContentDisplay.RIGHT);
        }
        Label number = Nodes.label(Long.toString(row.number()), "small", "muted", "import-row-number");
        number.setMinWidth(Math.max(2, number.getText().length()) * DIGIT_WIDTH);
        return Nodes.row(8, number, Nodes.styled(Nodes.row(0, Nodes.rigid(verdict)), "import-mark"), outcome);
    }
}
