package gpuplan.ui.controls;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Skin;
import javafx.scene.control.skin.ComboBoxListViewSkin;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/**
 * A drop-down list. Moving through the open list commits nothing until the list closes, because each choice on the way
 * could change other fields.
 */
public final class Chooser<T> extends ComboBox<T> {
    private final Function<T, String> words;
    private final Consumer<T> onCommit;
    private @Nullable T shown;
    private boolean loading;

    public Chooser(Function<T, String> words, Consumer<T> onCommit) {
        this.words = words;
        this.onCommit = onCommit;
        setVisibleRowCount(14);
        setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T choice) {
                return choice == null ? "" : words.apply(choice);
            }

            @Override
            public T fromString(String text) {
                return getValue();
            }
        });
        valueProperty().addListener((value, before, now) -> commit());
        showingProperty().addListener((showing, before, now) -> commit());
        addEventFilter(KeyEvent.KEY_TYPED, event -> jumpTo(event.getCharacter()));
        // Stepping through a closed list would commit every choice on the way.
        Keys.intercept(this, key -> !isShowing() && key.getCode().isArrowKey() && !key.isAltDown(), this::show);
    }

    /** An open list gets the keys before its box does, so Escape has to be caught there. */
    @Override
    protected Skin<?> createDefaultSkin() {
        ComboBoxListViewSkin<T> skin = new ComboBoxListViewSkin<>(this);
        skin.getPopupContent().addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                setValue(shown);
            }
        });
        return skin;
    }

    /** Steps to the next choice that starts with a typed letter. */
    private void jumpTo(String letter) {
        List<T> items = getItems();
        int from = items.indexOf(getValue());
        IntStream.rangeClosed(1, letter.isBlank() ? 0 : items.size())
                .mapToObj(step -> items.get((from + step) % items.size()))
                .filter(item -> words.apply(item).regionMatches(true, 0, letter, 0, letter.length()))
                .findFirst()
                .ifPresent(item -> {
                    show();
                    setValue(item);
                });
    }

    /** Marks a choice without acting on it. */
    public void load(List<T> choices, @Nullable T chosen) {
        loading = true;
        shown = chosen;
        if (!choices.equals(getItems())) {
            setValue(null);
            getItems().setAll(choices);
        }
        setValue(chosen);
        loading = false;
    }

    /** Whether the box shows a choice that has not been committed. */
    public boolean isDirty() {
        return getValue() != null && !getValue().equals(shown);
    }

    public void commit() {
        // Deferred: the answer may replace the list, which a combo box cannot take while it is still choosing.
        if (!loading) {
            Nodes.later(() -> {
                if (isDirty() && !isShowing()) {
                    onCommit.accept(getValue());
                }
            });
        }
    }
}
