package gpuplan.ui.controls;

import java.util.List;
import java.util.function.Predicate;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Gives a key press to one action, and to nothing else. */
public final class Keys {
    private Keys() {}

    public static Predicate<KeyEvent> anyOf(KeyCode... keys) {
        return event -> List.of(keys).contains(event.getCode());
    }

    /** Takes the key on its way down, before the node or its children can use it. */
    public static void intercept(Node node, Predicate<KeyEvent> wanted, Runnable action) {
        node.addEventFilter(KeyEvent.KEY_PRESSED, consuming(wanted, action));
    }

    /** Takes the key on its way up, if none of the node's children has used it. */
    public static void handle(Node node, Predicate<KeyEvent> wanted, Runnable action) {
        node.addEventHandler(KeyEvent.KEY_PRESSED, consuming(wanted, action));
    }

    private static EventHandler<KeyEvent> consuming(Predicate<KeyEvent> wanted, Runnable action) {
        return event -> {
            if (wanted.test(event)) {
                event.consume();
                action.run();
            }
        };
    }
}
