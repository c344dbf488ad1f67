package gpuplan.ui.imports;

import gpuplan.ui.kit.Nodes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** A list to choose from, under its caption. */
final class Dropdown<T> extends VBox {
    private final ComboBox<T> box = new ComboBox<>();
    private boolean showing;

    Dropdown(String id, String caption, double width, Function<T, String> words, Consumer<T> onChoice) {
        super(2);
        Label label = Nodes.label(caption, "small", "medium");
        label.setLabelFor(box);
        label.setMaxWidth(width);
        box.setId(id);
        box.setPrefWidth(width);
        box.setVisibleRowCount(14);
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T choice) {
                return choice == null ? "" : words.apply(choice);
            }

            @Override
            public T fromString(String text) {
                return box.getValue();
            }
        });
        box.valueProperty().addListener((value, before, now) -> {
            if (!showing && now != null) {
                onChoice.accept(now);
            }
        });
        getChildren().addAll(label, box);
    }

    /** Marks a choice without acting on it. */
    void show(List<T> choices, @Nullable T chosen) {
        showing = true;
        if (!box.getItems().equals(choices)) {
            box.getItems().setAll(choices);
        }
        box.setValue(chosen);
        showing = false;
    }
}
