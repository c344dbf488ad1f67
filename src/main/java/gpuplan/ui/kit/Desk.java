package gpuplan.ui.kit;

import gpuplan.exchange.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;

/** The parts of the window that outlast any one plan. */
public record Desk(Sheets sheets, Toasts toasts, FilePicker files, ObjectProperty<Theme> theme) {
    /** Asks where to, writes the file, and says how it went. A caveat other than "" turns the message into a warning. */
    public boolean export(String what, String fileName, Supplier<byte[]> content, String caveat) {
        Path file = files.toSave(
                        "Export " + what.toLowerCase(Locale.ROOT),
                        fileName,
                        fileName.substring(fileName.lastIndexOf('.') + 1))
                .orElse(null);
        if (file == null) {
            return false;
        }
        try {
            TextFiles.write(file, content.get());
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
