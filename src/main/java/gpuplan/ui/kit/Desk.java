package gpuplan.ui.kit;

import gpuplan.exchange.TextFiles;
import gpuplan.exchange.csv.CsvStyle;
import gpuplan.model.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;

/** The parts of the window that outlast any one plan. */
public record Desk(
        Sheets sheets,
        Toasts toasts,
        FilePicker files,
        ObjectProperty<Theme> theme,
        ObjectProperty<CsvStyle> csvStyle,
        Clock clock) {

    /** Asks where to, writes the file, and says how it went. A caveat other than "" turns the message into a warning. */
    public boolean export(String what, String fileName, Supplier<byte[]> content, String caveat) {
        return askWhere(what, fileName)
                .filter(file -> save(file, content.get(), caveat))
                .isPresent();
    }

    Optional<Path> askWhere(String what, String fileName) {
        return files.toSave(
                "Export " + Words.uncapitalized(what), fileName, fileName.substring(fileName.lastIndexOf('.') + 1));
    }

    boolean save(Path file, byte[] content, String caveat) {
        try {
            TextFiles.write(file, content);
        } catch (IOException problem) {
            toasts.warn(file + " was not written. " + TextFiles.explain(problem));
            return false;
        }
        if (caveat.isEmpty()) {
            toasts.say("Exported to " + file);
        } else {
            toasts.warn("Exported to " + file + ". " + caveat);
        }
        return true;
    }
}
