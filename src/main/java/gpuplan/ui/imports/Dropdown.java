package gpuplan.ui.imports;

import gpuplan.ui.controls.Chooser;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A list to choose from, under its caption. */
final class Dropdown<T> extends VBox {
    private final Chooser<T> box;
    private List<T> choices = List.of();

    Dropdown(String id, String caption, double width, Function<T, String> words, Consumer<T> onChoice) {
        super(2);
        box = Nodes.named(id, new Chooser<>(words, choice -> {
            show(choices, choice);
            onChoice.accept(choice);
        }));
        box.setPrefWidth(width);
        Label label = Nodes.label(caption, "small", "medium");
        label.setLabelFor(box);
        label.setMaxWidth(width);
        getChildren().addAll(label, box);
    }

    /** What the list says while it has no choice. */
    void prompt(String text) {
        box.setPromptText(text);
    }

    /** Marks a choice without acting on it. */
    void show(List<T> choices, @Nullable T chosen) {
        this.choices = choices;
        box.load(choices, chosen);
    }
}
