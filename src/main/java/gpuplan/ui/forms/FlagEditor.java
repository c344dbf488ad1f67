package gpuplan.ui.forms;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Consumer;
import javafx.scene.control.CheckBox;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A tick box. */
final class FlagEditor implements Editor {
    private final CheckBox box = new CheckBox();

    /** A press also commits the field that it leaves, which may tick this box. The click must not then undo that. */
    private @Nullable Boolean wantedByClick;

    FlagEditor(Consumer<String> onCommit) {
        box.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> wantedByClick = !box.isSelected());
        box.addEventFilter(KeyEvent.KEY_PRESSED, event -> wantedByClick = null);
        box.setOnAction(event -> {
            box.setSelected(requireNonNullElse(wantedByClick, box.isSelected()));
            wantedByClick = null;
            onCommit.accept(box.isSelected() ? Field.YES : "No");
        });
    }

    @Override
    public Region node() {
        return box;
    }

    @Override
    public void show(String text) {
        box.setSelected(text.equals(Field.YES));
    }

    @Override
    public void begin() {
        box.fire();
    }
}
