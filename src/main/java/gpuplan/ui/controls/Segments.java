package gpuplan.ui.controls;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import org.controlsfx.control.SegmentedButton;

/** A row of joined buttons, of which one is chosen. */
public final class Segments<T> extends SegmentedButton {
    private final Map<T, ToggleButton> buttons = new LinkedHashMap<>();

    private boolean showing;

    public Segments(List<T> choices, Function<T, String> label, Consumer<T> onChoice) {
        for (T choice : choices) {
            ToggleButton button = Nodes.rigid(new ToggleButton(label.apply(choice)));
            button.setOnAction(event -> {
                button.setSelected(true);
                onChoice.accept(choice);
            });
            // The arrow keys move a toggle group's selection without firing an action.
            button.selectedProperty().addListener((selected, before, now) -> {
                if (now
                        && !showing
                        && button.getScene() != null
                        && buttons.values().stream().anyMatch(Node::isFocusVisible)) {
                    onChoice.accept(choice);
                }
            });
            buttons.put(choice, button);
        }
        getButtons().setAll(buttons.values());
        setFocusTraversable(false);
        Nodes.rigid(this);
        show(choices.get(0));
    }

    /** Marks a choice without acting on it. */
    public void show(T choice) {
        showing = true;
        requireNonNull(buttons.get(choice)).setSelected(true);
        showing = false;
    }

    /** Gives the keyboard to the chosen button. */
    public void focus() {
        buttons.values().stream().filter(ToggleButton::isSelected).forEach(Node::requestFocus);
    }
}
