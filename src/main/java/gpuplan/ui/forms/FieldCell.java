package gpuplan.ui.forms;

import gpuplan.ui.controls.Nodes;
import javafx.css.PseudoClass;
import javafx.scene.control.TableCell;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** A table cell that edits its field with the same control as a form, and keeps what was typed when focus leaves. */
final class FieldCell<S> extends TableCell<FieldTable.Row<S>, FieldTable.Row<S>> {
    private final FieldTable<S> table;
    private final Field<S> field;
    private @Nullable Editor editor;

    FieldCell(FieldTable<S> table, Field<S> field) {
        this.table = table;
        this.field = field;
        itemProperty().flatMap(FieldTable::versionOf).addListener((version, before, now) -> draw());
        setOnMouseEntered(
                event -> setTooltip(getText() != null && prefWidth(-1) > getWidth() ? Nodes.tooltip(getText()) : null));
    }

    @Override
    protected void updateItem(FieldTable.@Nullable Row<S> row, boolean empty) {
        super.updateItem(row, empty);
        draw();
    }

    private void draw() {
        if (editor != null) {
            return;
        }
        FieldTable.Row<S> row = getItem();
        String text = row == null ? "" : field.display(row.subject());
        boolean unset = row != null && text.isEmpty() && field.shown.test(row.subject());
        setGraphic(null);
        setText(unset ? field.prompt : text);
        pseudoClassStateChanged(PseudoClass.getPseudoClass("unset"), unset);
        table.decorate(this, field, row);
    }

    @Override
    public void startEdit() {
        FieldTable.Row<S> row = getItem();
        if (row == null || editor != null) {
            return;
        }
        if (!field.editable.test(row.subject()) || !field.shown.test(row.subject())) {
            table.edit(-1, null);
            return;
        }
        super.startEdit();
        Editor opened = Editor.of(field, () -> field.choices.apply(row.subject()), text -> finish(row, text));
        editor = opened;
        opened.show(field.text.apply(row.subject()));
        opened.node().setPrefWidth(getWidth());
        opened.node().addEventHandler(KeyEvent.KEY_PRESSED, event -> onKey(opened, event));
        // Tab is taken on its way down, before the text box uses it to leave the table.
        opened.node().addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB) {
                onKey(opened, event);
            }
        });
        opened.node().focusWithinProperty().addListener((focus, before, within) -> {
            Nodes.later(() -> {
                if (opened.equals(editor) && !opened.isDirty() && !Nodes.hasFocus(opened.node())) {

                    cancelEdit();
                }
            });
        });
        setText(null);
        setGraphic(opened.node());
        applyCss();
        layout();
        opened.begin();
        if (opened instanceof TextEditor text && !table.firstKey().isEmpty()) {
            text.startWith(table.firstKey());
        }
    }

    private void onKey(Editor opened, KeyEvent event) {
        KeyCode key = event.getCode();
        if (key != KeyCode.ENTER && key != KeyCode.TAB && key != KeyCode.ESCAPE) {
            return;
        }
        event.consume();
        if (key == KeyCode.TAB) {
            opened.commit();
        }
        if (!opened.isDirty()) {
            cancelEdit();
            if (key == KeyCode.TAB) {
                int column = Math.floorMod(
                        table.getVisibleLeafIndex(getTableColumn()) + (event.isShiftDown() ? -1 : 1),
                        table.getVisibleLeafColumns().size());
                table.getSelectionModel().clearAndSelect(getIndex(), table.getVisibleLeafColumn(column));
            }
        }
    }

    private void finish(FieldTable.Row<S> row, String text) {
        Editor opened = editor;
        if (opened == null) {
            return;
        }
        boolean accepted = table.submit(field, row.subject(), text);
        // Refused text stays for correction while the user is still in the cell.
        if (accepted || !(opened instanceof TextEditor) || !Nodes.hasFocus(opened.node())) {
            opened.show(field.text.apply(row.subject()));
            if (!(opened instanceof TextEditor)) {
                cancelEdit();
            } else {
                Nodes.later(() -> {
                    if (opened.equals(editor)) {
                        cancelEdit();
                    }
                });
            }
        }
    }

    @Override
    public void cancelEdit() {
        Editor opened = editor;
        if (opened == null) {
            return;
        }
        // A click elsewhere cancels the edit before focus moves, and what was typed must survive that.
        opened.commit();
        boolean hadFocus = Nodes.hasFocus(opened.node());
        editor = null;
        super.cancelEdit();
        draw();
        if (hadFocus) {
            table.requestFocus();
        }
    }
}
