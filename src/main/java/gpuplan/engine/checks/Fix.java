package gpuplan.engine.checks;

import gpuplan.model.edit.Edit;
import java.util.function.Supplier;

/**
 * An edit that removes a finding, with the label of its button.
 *
 * @param edit worked out only when it is asked for, because most fixes never are
 * @param asksAbout the id of an item that may have been bought, or "". The user is then asked, and the edit is only for the answer no.
 */
public record Fix(String label, Supplier<Edit> edit, String asksAbout) {
    public Fix(String label, Supplier<Edit> edit) {
        this(label, edit, "");
    }
}
