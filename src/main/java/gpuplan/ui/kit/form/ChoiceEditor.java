package gpuplan.ui.kit.form;

import gpuplan.ui.kit.Nodes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;

/** One of a list. Moving through the open list commits nothing until it closes. */
final class ChoiceEditor implements Editor {
    private final ComboBox<String> box = new ComboBox<>();
    private final Supplier<List<String>> choices;
    private final Consumer<String> onCommit;
    private String shown = "";
    private boolean loading;

    ChoiceEditor(Supplier<List<String>> choices, Consumer<String> onCommit) {
        this.choices = choices;
        this.onCommit = onCommit;
        box.setVisibleRowCount(14);
        box.setPrefWidth(64);
        box.setOnAction(event -> commit());
        box.showingProperty().addListener((showing, before, now) -> commit());
        box.addEventFilter(KeyEvent.KEY_TYPED, event -> jumpTo(event.getCharacter()));
        box.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && box.isShowing()) {
                box.setValue(shown);
            } else if (!box.isShowing() && event.getCode().isArrowKey() && !event.isAltDown()) {
                // Stepping through a closed list would commit every choice on the way, and each may change other
                // fields.
                box.show();
                event.consume();
            }
        });
    }

    /** Steps to the next choice that starts with a typed letter. */
    private void jumpTo(String letter) {
        List<String> items = box.getItems();
        int from = items.indexOf(box.getValue());
        IntStream.rangeClosed(1, letter.isBlank() ? 0 : items.size())
                .mapToObj(step -> items.get((from + step) % items.size()))
                .filter(item -> item.regionMatches(true, 0, letter, 0, letter.length()))
                .findFirst()
                .ifPresent(item -> {
                    box.show();
                    box.setValue(item);
                });
    }

    @Override
    public Region node() {
        return box;
    }

    @Override
    public void show(String text) {
        loading = true;
        shown = text;
        List<String> items = Stream.concat(choices.get().stream(), Stream.of(text))
                .distinct()
                .toList();
        if (!items.equals(box.getItems())) {
            box.setValue(null);
            box.getItems().setAll(items);
        }
        box.setValue(text);
        loading = false;
    }

    @Override
    public boolean isDirty() {
        return box.getValue() != null && !box.getValue().equals(shown);
    }

    @Override
    public void commit() {
        // Deferred: the answer may replace the list, which a combo box cannot take while it is still choosing.
        if (!loading) {
            Nodes.later(() -> {
                if (isDirty() && !box.isShowing()) {
                    onCommit.accept(box.getValue());
                }
            });
        }
    }

    @Override
    public void begin() {
        box.requestFocus();
        box.show();
    }
}
