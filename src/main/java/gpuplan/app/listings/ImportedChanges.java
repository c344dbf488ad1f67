package gpuplan.app.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.basics.Item;
import gpuplan.model.edit.Edit;
import gpuplan.model.validation.InvalidValueException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plan while a listing is applied to it record by record, with what to tell the user about each record. */
final class ImportedChanges {
    private final List<Preview.Entry> entries = new ArrayList<>();
    private final List<Preview.Skipped> skipped;
    private PlanningInputs inputs;

    ImportedChanges(PlanningInputs inputs, List<Preview.Skipped> unread) {
        this.inputs = inputs;
        this.skipped = new ArrayList<>(unread);
    }

    static Preview.Effect effect(@Nullable Item before, Item after) {
        return before == null
                ? Preview.Effect.ADDED
                : before.equals(after) ? Preview.Effect.UNCHANGED : Preview.Effect.UPDATED;
    }

    /** With every change so far. */
    PlanningInputs inputs() {
        return inputs;
    }

    List<Preview.Entry> entries() {
        return entries;
    }

    void apply(Edit edit) {
        inputs = inputs.with(edit.applyTo(inputs.plan()));
    }

    void tell(String id, Preview.Effect effect, String title, String details) {
        entries.add(new Preview.Entry(id, effect, title, details.strip()));
    }

    void skip(String place, String reason) {
        skipped.add(new Preview.Skipped(place, reason, false));
    }

    /** For a record that may cost money, and that the plan will lack. */
    void fault(String place, String reason) {
        skipped.add(new Preview.Skipped(place, reason, true));
    }

    /** Takes one record. If the plan refuses it, it is skipped with the reason, and the others are still taken. */
    void attempt(String place, Runnable taking) {
        try {
            taking.run();
        } catch (InvalidValueException invalid) {
            fault(place, invalid.reason());
        }
    }

    Preview preview(String kind, String title, String note) {
        return new Preview(kind, title, entries, skipped, note, inputs.plan());
    }
}
