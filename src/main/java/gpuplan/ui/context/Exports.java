package gpuplan.ui.context;

import static java.util.Objects.requireNonNull;

import gpuplan.app.exports.Export;
import gpuplan.app.exports.ExportTargets;
import gpuplan.formats.BadInputException;
import gpuplan.formats.OutputFile;
import gpuplan.model.progress.ProgressListener;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.ProgressDialog;
import gpuplan.ui.controls.Toasts;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;

/** Every save dialog of the window: asks where to, writes the file, and says how that went. */
public final class Exports {
    private final DialogHost dialogs;
    private final Toasts toasts;
    private final FilePicker files;
    final ExportTargets targets;

    public Exports(DialogHost dialogs, Toasts toasts, FilePicker files, Path dataFolder) {
        this.dialogs = dialogs;
        this.toasts = toasts;
        this.files = files;
        this.targets = new ExportTargets(dataFolder);
    }

    /** Keeps exports off files that were imported, for as long as the window is open. */
    public void protect(Collection<Path> inputs) {
        targets.protect(inputs);
    }

    /** Empty if the user thinks better of it, or names a file that is refused. */
    public Optional<OutputFile> askWhere(String what, String fileName, OutputFile.Content content) {
        Optional<Path> chosen = files.toSave(
                "Export " + Words.uncapitalized(what), fileName, fileName.substring(fileName.lastIndexOf('.') + 1));
        try {
            return chosen.map(path -> targets.at(path, content));
        } catch (BadInputException refused) {
            tellFailure(refused);
            return Optional.empty();
        }
    }

    /** For a quick export, or one that must be safe before the caller goes on. True if the file was written. */
    boolean writeNow(OutputFile file, Supplier<Export> work) {
        try {
            Export export = work.get();
            file.write(export.content());
            tellWritten(file, export.warnings());
            return true;
        } catch (BadInputException failure) {
            tellFailure(failure);
            return false;
        }
    }

    /** Uses a thread of its own, so that a cancelled export holds up nothing while it winds down. */
    public void writeInBackground(OutputFile file, Function<ProgressListener, Export> work) {
        ProgressDialog progress =
                new ProgressDialog(dialogs, "Exporting " + file.path().getFileName());
        Thread thread = new Thread(() -> write(file, work, progress), "exporting");
        thread.setDaemon(true);
        thread.start();
    }

    private void write(OutputFile file, Function<ProgressListener, Export> work, ProgressDialog progress) {
        try {
            Export export = work.apply(progress);
            progress.begin("Saving the file");
            file.write(export.content());
            List<String> warnings = export.warnings();
            Nodes.later(() -> tellWritten(file, warnings));
        } catch (CancellationException cancelled) {
            Nodes.later(() ->
                    toasts.say("The export was cancelled, and " + file.path().getFileName() + " was not written."));
        } catch (BadInputException failure) {
            Nodes.later(() -> tellFailure(failure));
        } finally {
            Nodes.later(progress::close);
        }
    }

    private void tellWritten(OutputFile file, List<String> warnings) {
        if (warnings.isEmpty()) {
            toasts.say("Exported to " + file.path());
        } else {
            toasts.warn("Exported to " + file.path() + ". " + String.join(" ", warnings));
        }
    }

    private void tellFailure(BadInputException failure) {
        toasts.warn("Nothing was exported. " + requireNonNull(failure.getMessage()));
    }
}
