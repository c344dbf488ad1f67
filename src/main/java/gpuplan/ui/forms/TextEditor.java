package gpuplan.ui.forms;

import atlantafx.base.controls.CustomTextField;
import gpuplan.model.time.Dates;
import gpuplan.model.typed.TypedDates;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Side;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.DatePicker;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/**
 * Typed text, with a calendar or a list of suggestions where the field has one. Enter or leaving the box commits, and
 * Escape restores the value.
 */
final class TextEditor implements Editor {
    private final TextInputControl input;
    private final Region node;
    private final Consumer<String> onCommit;
    private String shown = "";

    /** The text that was last handed over. It may differ from both the value shown and the text typed since. */
    private String reported = "";

    private boolean picking;

    TextEditor(Field<?> field, Supplier<List<String>> suggestions, Consumer<String> onCommit) {
        this.onCommit = onCommit;
        if (field.kind == Field.Kind.LONG_TEXT) {
            input = TextAreas.of(4);
            node = input;
        } else {
            CustomTextField line = new CustomTextField();
            line.setPrefColumnCount(4);
            input = line;
            node = field.kind == Field.Kind.DATE ? withCalendar(line) : line;
            if (field.suggests) {
                addOpener(line, Feather.CHEVRON_DOWN, () -> suggest(suggestions.get()));
            }
        }
        input.setPromptText(field.prompt);
        input.setAccessibleText(field.label);
        input.focusedProperty().addListener((focus, before, focused) -> {
            if (!focused && !picking) {
                commit();
            }
        });
        input.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    }

    private void onKey(KeyEvent event) {
        if (event.getCode() == KeyCode.ENTER && input instanceof TextField) {
            commit();
        } else if (event.getCode() == KeyCode.ESCAPE && isDirty()) {
            show(shown);
            onCommit.accept(shown);
            event.consume();
        }
    }

    /** The date picker lends only its calendar: its own text box drops what it cannot parse. */
    private Region withCalendar(CustomTextField line) {
        StackPane stack = new StackPane(line);
        addOpener(line, Feather.CALENDAR, () -> {
            TypedDates dates = TypedDates.learntFrom(Stream.of(line.getText()));
            DatePicker picker = new DatePicker(
                    dates.isAmbiguous(line.getText())
                            ? null
                            : dates.read(line.getText()).orElse(null));
            picker.setOpacity(0);
            picker.setManaged(false);
            picker.setMouseTransparent(true);
            picker.setFocusTraversable(false);
            picker.resize(line.getWidth(), line.getHeight());
            stack.getChildren().removeIf(DatePicker.class::isInstance);
            stack.getChildren().add(picker);
            picker.applyCss();
            picker.setOnAction(event -> pick(Dates.full(picker.getValue())));
            picker.setOnHidden(event -> picking = false);
            picking = true;
            picker.show();
        });
        return stack;
    }

    private void suggest(List<String> suggestions) {
        ContextMenu menu = new ContextMenu();
        suggestions.stream()
                .limit(30)
                .forEach(suggestion -> menu.getItems().add(Nodes.item(suggestion, () -> pick(suggestion))));
        menu.show(input, Side.BOTTOM, 0, 0);
    }

    private static void addOpener(CustomTextField line, Feather icon, Runnable open) {
        StackPane opener = Nodes.styled(new StackPane(Nodes.icon(icon)), "opener");
        opener.setOnMouseClicked(event -> {
            line.requestFocus();
            open.run();
        });
        line.setRight(opener);
        Keys.intercept(line, Keys.anyOf(KeyCode.F4).or(key -> key.getCode() == KeyCode.DOWN && key.isAltDown()), open);
    }

    private void pick(String text) {
        input.setText(text);
        commit();
    }

    /** Reports the text whenever the user pauses in the middle of typing it. */
    void onPause(Consumer<String> listener) {
        PauseTransition pause = new PauseTransition(javafx.util.Duration.millis(200));
        pause.setOnFinished(event -> {
            if (!input.getText().equals(reported)) {
                reported = input.getText();
                listener.accept(input.getText().strip());
            }
        });
        input.textProperty().addListener((text, before, now) -> pause.playFromStart());
    }

    String text() {
        return input.getText().strip();
    }

    /** Replaces the text with the key that began the edit. */
    void startWith(String typed) {
        input.setText(typed);
        input.end();
    }

    @Override
    public Region node() {
        return node;
    }

    @Override
    public void show(String text) {
        if (!text.equals(input.getText()) || input.isUndoable()) {
            input.setText(text);
            if (input.isFocused()) {
                input.selectAll();
            }
        }
        // Read back, because a one-line box drops line breaks.
        shown = input.getText();
        reported = shown;
    }

    @Override
    public boolean isDirty() {
        return !input.getText().equals(shown) || !reported.equals(shown);
    }

    @Override
    public boolean keepsRefusedText() {
        return true;
    }

    @Override
    public void commit() {
        if (isDirty()) {
            reported = input.getText();
            onCommit.accept(input.getText().strip());
        }
    }

    @Override
    public void begin() {
        input.requestFocus();
        input.selectAll();
    }
}
