package gpuplan.engine.checks;

import gpuplan.model.edit.Edit;
import java.util.function.Supplier;

/**
 * An edit that removes a finding, with the label of its button.
 *
 * @param edit worked out only when it is asked for, because most fixes never are
 * @param asksAbout the id of an item that the user must say was bought or not, with the edit for "not"; or ""
 */
public record Fix(String label, Supplier<Edit> edit, String asksAbout) {
    public Fix(String label, Supplier<Edit> edit) {
        this(label, edit, "");
    }
}
