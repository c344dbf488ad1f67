package gpuplan.ui.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.app.imports.Import;
import gpuplan.app.imports.ImportFile;
import gpuplan.app.imports.RequestImport;
import gpuplan.app.imports.SheetRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Preview;
import gpuplan.model.validation.InvalidValueException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The state of an import's preview, which is worked out again in the background whenever the user changes a choice. */
final class PreviewViewModel {
    final StringProperty tally = new SimpleStringProperty("Reading…");
    final StringProperty note = new SimpleStringProperty("");
    final BooleanProperty refused = new SimpleBooleanProperty();
    final BooleanProperty canConfirm = new SimpleBooleanProperty();

    /** Whether the figures belong to earlier choices, which can last seconds for a long sheet. */
    final BooleanProperty outOfDate = new SimpleBooleanProperty(true);

    /** Whether a listing has a change whose date the user can give. */
    final BooleanProperty needsADate = new SimpleBooleanProperty();

    /** Empty until the import has been worked out, and after a refusal. */
    final ObjectProperty<Optional<ImportFile>> result = new SimpleObjectProperty<>(Optional.empty());

    /** Null unless a sheet of requests is imported. */
    final @Nullable RequestsViewModel sheet;

    private final Supplier<Evaluation> plan;
    private final Consumer<Supplier<Runnable>> background;
    private Import chosen;

    /** {@code background} runs the latest work that it is given, and then what the work returns on this thread. */
    PreviewViewModel(Import found, Supplier<Evaluation> plan, Consumer<Supplier<Runnable>> background) {
        this.plan = plan;
        this.background = background;
        this.chosen = found;
        this.sheet = found instanceof Import.Requests requests ? new RequestsViewModel(requests) : null;
        if (sheet != null) {
            sheet.requests.addListener((requests, before, now) -> choose(now));
        }
    }

    Import chosen() {
        return chosen;
    }

    /** Works out the import with these choices. */
    void choose(Import choices) {
        chosen = choices;
        canConfirm.set(false);
        outOfDate.set(true);
        Evaluation before = plan.get();
        inBackground(() -> choices instanceof Import.Requests requests
                ? readCells(requests, before)
                : readTotals(choices, choices.preview(before.inputs()), before));
    }

    /** The import to apply. Empty if the plan has changed since the preview, which is then worked out again. */
    Optional<Preview> confirm() {
        Optional<ImportFile> current = result.get()
                .filter(shown ->
                        shown.impact().before().plan().equals(plan.get().plan()));
        if (current.isEmpty()) {
            choose(chosen);
        }
        return current.map(ImportFile::preview);
    }

    /** A sheet's cells are shown before the totals, which take longer. */
    private Runnable readCells(Import.Requests requests, Evaluation before) {
        RequestImport reading = new RequestImport(requests.sheet(), before.inputs());
        Preview preview = reading.preview(requests.otherTabs());
        List<SheetRow> rows = reading.rows();
        RequestsViewModel.Questions questions = RequestsViewModel.Questions.of(requests.sheet(), before.plan());
        return () -> {
            requireNonNull(sheet).questions.set(questions);
            sheet.rows.set(rows);
            // After a correction the tally follows the rows. At first it says "Reading" until everything is ready.
            if (result.get().isPresent()) {
                show(preview.tally(), preview.note(), false);
            }
            inBackground(() -> readTotals(requests, preview, before));
        };
    }

    private Runnable readTotals(Import choices, Preview preview, Evaluation before) {
        ImportFile imported = ImportFile.of(preview, before);
        boolean changes = imported.changesThePlan();
        boolean dated = choices instanceof Import.Purchases listing && listing.needsADate(before.inputs());
        return () -> {
            show(preview.tally(), preview.note(), false);
            needsADate.set(dated);
            result.set(Optional.of(imported));
            canConfirm.set(changes && (sheet == null || !sheet.questions.get().unanswered()));
            outOfDate.set(false);
        };
    }

    private void inBackground(Supplier<Runnable> work) {
        background.accept(() -> {
            try {
                return work.get();
            } catch (BadInputException | InvalidValueException refusal) {
                return () -> {
                    show("This cannot be imported", requireNonNull(refusal.getMessage()), true);
                    result.set(Optional.empty());
                };
            }
        });
    }

    private void show(String heading, String words, boolean isRefusal) {
        tally.set(heading);
        note.set(words);
        refused.set(isRefusal);
    }
}
