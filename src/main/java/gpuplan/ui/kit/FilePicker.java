package gpuplan.ui.kit;

import java.nio.file.Path;
import java.util.Optional;

/** Asks the user for a file. The system's dialogs need a real display, so tests supply their own. */
public interface FilePicker {
    Optional<Path> toOpen(String title, String extension);

    Optional<Path> toSave(String title, String suggestedName, String extension);
}
