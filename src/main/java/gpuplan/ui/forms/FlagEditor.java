package gpuplan.ui.forms;

import java.util.function.Consumer;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.Region;

/** A tick box. */
final class FlagEditor implements Editor {
    private final CheckBox box = new CheckBox();

    FlagEditor(Consumer<String> onCommit) {
        box.setOnAction(event -> onCommit.accept(box.isSelected() ? Field.YES : "No"));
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
