package gpuplan.ui.forms;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.controls.Nodes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.FilteredList;
import javafx.collections.transformation.SortedList;
import javafx.scene.control.Button;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TablePosition;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/**
 * A sortable, filterable table with a column for each field, edited in place. Rows keep their place and selection
 * across changes.
 */
public final class FieldTable<S> extends TableView<FieldTable.Row<S>> {
    private final List<Field<S>> fields;
    private final Function<S, Object> keyOf;
    private final Change<S> onChange;
    private final Consumer<String> warnings;
    private final ObservableList<Row<S>> rows = FXCollections.observableArrayList();
    private final FilteredList<Row<S>> filtered = new FilteredList<>(rows);
    private String firstKey = "";
    private Decoration<S> decoration = (cell, field, subject) -> {};

    /** Adds to a cell each time that its text has been drawn. */
    public interface Decoration<S> {
        /** {@code subject} is null for a cell below the last row. */
        void apply(TableCell<?, ?> cell, Field<S> field, @Nullable S subject);
    }

    /** Receives an edited cell. */
    public interface Change<S> {
        /** {@code change} turns the row's subject into the edited one, and may refuse. */
        void accept(Field<S> field, S shown, UnaryOperator<S> change);
    }

    /** One line of the table, which outlives the immutable subjects that it shows in turn. */
    public static final class Row<S> {
        private final IntegerProperty version = new SimpleIntegerProperty();
        private S subject;

        private Row(S subject) {
            this.subject = subject;
        }

        S subject() {
            return subject;
        }
    }

    /** {@code warnings} is told why an edit was refused. */
    public FieldTable(List<Field<S>> fields, Function<S, Object> keyOf, Change<S> onChange, Consumer<String> warnings) {
        this.fields = fields;
        this.keyOf = keyOf;
        this.onChange = onChange;
        this.warnings = warnings;
        fields.forEach(field -> getColumns().add(column(field)));
        SortedList<Row<S>> sorted = new SortedList<>(filtered);
        sorted.comparatorProperty().bind(comparatorProperty());
        setItems(sorted);
        setEditable(true);
        setFixedCellSize(32);
        getSelectionModel().setCellSelectionEnabled(true);
        addEventHandler(KeyEvent.KEY_TYPED, this::typeToEdit);
        Nodes.grow(this);
    }

    /** A table of derived fields alone, in which whole rows are selected. */
    public static <S> FieldTable<S> readOnly(List<Field<S>> fields, Function<S, Object> keyOf) {
        FieldTable<S> table = new FieldTable<>(fields, keyOf, (field, shown, change) -> {}, warning -> {});
        table.setEditable(false);
        table.getSelectionModel().setCellSelectionEnabled(false);
        return table;
    }

    /** Shares the table's width among its columns, in place of scrolling sideways. */
    public FieldTable<S> fitted() {
        getColumns().forEach(column -> column.setMinWidth(column.getPrefWidth() * 0.8));
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        return this;
    }

    private TableColumn<Row<S>, Row<S>> column(Field<S> field) {
        TableColumn<Row<S>, Row<S>> column = new TableColumn<>(field.label);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(owner -> new FieldCell<>(this, field));
        column.setComparator(Comparator.comparing(Row::subject, field.order));
        column.setPrefWidth(field.columnWidth);
        Nodes.toggleStyle(column, "numeric", field.kind == Field.Kind.NUMBER);
        return column;
    }

    public void setSubjects(List<S> subjects) {
        Map<Object, Row<S>> byKey = new HashMap<>();
        rows.forEach(row -> byKey.put(keyOf.apply(row.subject), row));
        List<Row<S>> next = new ArrayList<>();
        for (S subject : subjects) {
            Row<S> row = requireNonNullElse(byKey.remove(keyOf.apply(subject)), new Row<>(subject));
            row.subject = subject;
            next.add(row);
        }
        if (!next.equals(rows)) {
            Optional<Object> selectedKey = selected().map(keyOf);
            getSelectionModel().clearSelection();
            rows.setAll(next);
            selectedKey.ifPresent(this::select);
        }
        next.forEach(row -> row.version.set(row.version.get() + 1));
    }

    /** Keeps the rows that hold every word of the query in some column, and that pass the test. */
    public void filter(String query, Predicate<S> test) {
        List<String> words = List.of(query.toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
        filtered.setPredicate(row -> {
            String text = query.isBlank()
                    ? ""
                    : fields.stream()
                            .map(field -> field.display(row.subject))
                            .collect(Collectors.joining(" "))
                            .toLowerCase(Locale.ROOT);
            return words.stream().allMatch(text::contains) && test.test(row.subject);
        });
    }

    /** Rows keep their place while they are edited. This puts them back in the order of the sorted column. */
    public void sortAgain() {
        List<TableColumn<Row<S>, ?>> order = List.copyOf(getSortOrder());
        getSortOrder().clear();
        getSortOrder().setAll(order);
    }

    /** The rows that pass the filter, in the order shown. */
    public List<S> shown() {
        return getItems().stream().map(Row::subject).toList();
    }

    public Optional<S> selected() {
        return Optional.ofNullable(getSelectionModel().getSelectedItem()).map(Row::subject);
    }

    public void selectFirstIfNone() {
        if (selected().isEmpty()) {
            getSelectionModel().selectFirst();
        }
    }

    /** A button that acts on the selected row, and is disabled while there is none. */
    public Button buttonFor(String label, Consumer<S> action) {
        Button button = Nodes.button(label, () -> selected().ifPresent(action));
        button.disableProperty().bind(getSelectionModel().selectedItemProperty().isNull());
        return button;
    }

    /** Makes the table as tall as its rows, from two rows up to {@code most}. */
    public void fitHeight(int most) {
        setPrefHeight(31 + getFixedCellSize() * Math.max(2, Math.min(most, rows.size())));
    }

    public void onSelection(Consumer<S> listener) {
        getSelectionModel()
                .selectedItemProperty()
                .addListener((item, before, row) -> selected().ifPresent(listener));
    }

    public void select(Object key) {
        if (selected().map(keyOf).filter(key::equals).isEmpty()) {
            IntStream.range(0, getItems().size())
                    .filter(index -> keyOf.apply(getItems().get(index).subject).equals(key))
                    .findFirst()
                    .ifPresent(index -> {
                        getSelectionModel().clearAndSelect(index, getColumns().get(0));
                        scrollTo(Math.max(0, index - 4));
                    });
        }
    }

    private void typeToEdit(KeyEvent event) {
        String typed = event.getCharacter();
        boolean printable = !typed.isBlank()
                && !Character.isISOControl(typed.charAt(0))
                && !event.isShortcutDown()
                && !event.isAltDown();
        TablePosition<?, ?> focused = getFocusModel().getFocusedCell();
        if (printable && isFocused() && isEditable() && focused.getColumn() >= 0 && focused.getRow() >= 0) {
            firstKey = typed;
            edit(focused.getRow(), getVisibleLeafColumn(focused.getColumn()));
            firstKey = "";
            event.consume();
        }
    }

    public void decorateWith(Decoration<S> decoration) {
        this.decoration = decoration;
    }

    void decorate(TableCell<?, ?> cell, Field<S> field, @Nullable Row<S> row) {
        decoration.apply(cell, field, row == null ? null : row.subject);
    }

    String firstKey() {
        return firstKey;
    }

    static ObservableValue<Number> versionOf(Row<?> row) {
        return row.version;
    }

    /** Says whether the text was accepted, and tells the user if not. */
    boolean submit(Field<S> field, S shown, String text) {
        try {
            if (!text.equals(field.text.apply(shown))) {
                onChange.accept(field, shown, subject -> field.change.apply(subject, text));
            }
            return true;
        } catch (InvalidValueException refused) {
            warnings.accept(field.label + " was not changed. " + refused.reason());
            return false;
        }
    }
}
