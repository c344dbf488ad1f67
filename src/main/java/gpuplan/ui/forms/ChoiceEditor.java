package gpuplan.ui.forms;

import gpuplan.ui.controls.Chooser;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.layout.Region;

/** One of a list of texts. */
final class ChoiceEditor implements Editor {
    private final Chooser<String> box;
    private final Supplier<List<String>> choices;

    ChoiceEditor(Supplier<List<String>> choices, Consumer<String> onCommit) {
        this.choices = choices;
        box = new Chooser<>(text -> text, onCommit);
        box.setPrefWidth(64);
    }

    @Override
    public Region node() {
        return box;
    }

    @Override
    public void show(String text) {
        box.load(
                Stream.concat(choices.get().stream(), Stream.of(text))
                        .distinct()
                        .toList(),
                text);
    }

    @Override
    public boolean isDirty() {
        return box.isDirty();
    }

    @Override
    public void commit() {
        box.commit();
    }

    @Override
    public void begin() {
        box.requestFocus();
        box.show();
    }
}
