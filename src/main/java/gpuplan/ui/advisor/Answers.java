package gpuplan.ui.advisor;

import gpuplan.ui.controls.Nodes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** Radio buttons, each with a line that explains it. */
final class Answers<T> extends VBox {
    private final ToggleGroup group = new ToggleGroup();
    private final Map<T, RadioButton> buttons = new LinkedHashMap<>();
    private final Consumer<T> onChoice;
    private final Supplier<T> current;

    Answers(Supplier<T> current, Consumer<T> onChoice) {
        super(12);
        this.current = current;
        this.onChoice = onChoice;
    }

    Answers<T> or(T value, String answer, String explanation) {
        RadioButton button = Nodes.styled(new RadioButton(answer), "medium");
        button.setToggleGroup(group);
        button.setAccessibleHelp(explanation);
        button.selectedProperty().addListener((selected, before, now) -> {
            if (now && !value.equals(current.get())) {
                onChoice.accept(value);
            }
        });
        Label words = Nodes.note(explanation);
        words.setOnMouseClicked(event -> button.fire());
        VBox.setMargin(words, new Insets(0, 0, 0, 22));
        buttons.put(value, button);
        getChildren().add(new VBox(2, button, words));
        return this;
    }

    void refresh() {
        group.selectToggle(buttons.get(current.get()));
    }

    void focus() {
        buttons.values().stream().filter(RadioButton::isSelected).forEach(Node::requestFocus);
    }
}
