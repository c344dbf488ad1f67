package gpuplan.ui.forms;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.layout.Region;

/** The control for one field. It hands over its text when the user has finished with it. */
interface Editor {
    Region node();

    /** Shows a value, dropping anything half typed. */
    void show(String text);

    /** Whether the control holds input that has not been accepted. A control that commits at once never does. */
    default boolean isDirty() {
        return false;
    }

    /** Hands over anything half typed. */
    default void commit() {}

    /** Whether text that is refused stays in the control, to be corrected. */
    default boolean keepsRefusedText() {
        return false;
    }

    /** Takes the keyboard, and opens its list if it has one. */
    void begin();

    /** An editor that is one line high. */
    static <S> Editor of(Field<S> field, Supplier<List<String>> choices, Consumer<String> onCommit) {
        Editor editor = switch (field.kind) {
            case TEXT, NUMBER, LONG_TEXT, DATE, STEPS -> new TextEditor(field, choices, onCommit);
            case CHOICE -> new ChoiceEditor(choices, onCommit);
            case SEVERAL -> new SeveralEditor(field.prompt, choices, onCommit);
            case FLAG -> new FlagEditor(onCommit);
            case HEADLINE -> new Headline();
        };
        editor.node().setMinWidth(0);
        editor.node().setAccessibleHelp(field.help);
        return editor;
    }
}
