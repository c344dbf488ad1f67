package gpuplan.app.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.basics.Item;
import gpuplan.model.edit.Edit;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.providers.listings.ParseResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plan while a listing is applied to it record by record, with what to tell the user about each record. */
final class ImportedChanges {
    private final ParseResult<Preview.Entry> report;
    private PlanningInputs inputs;

    ImportedChanges(PlanningInputs inputs, List<Preview.Skipped> unread) {
        this.inputs = inputs;
        this.report = new ParseResult<>(new ArrayList<>(), new ArrayList<>(unread));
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

    ParseResult<Preview.Entry> report() {
        return report;
    }

    void apply(Edit edit) {
        inputs = inputs.with(edit.applyTo(inputs.plan()));
    }

    void tell(String id, Preview.Effect effect, String title, String details) {
        report.add(new Preview.Entry(id, effect, title, details.strip()));
    }

    /** Takes one record. If the plan refuses it, it is skipped with the reason, and the others are still taken. */
    void attempt(String place, Runnable taking) {
        try {
            taking.run();
        } catch (InvalidValueException invalid) {
            report.fault(place, invalid.reason());
        }
    }

    Preview preview(String kind, String title, String note) {
        return new Preview(kind, title, report.items(), report.skipped(), note, inputs.plan());
    }
}
