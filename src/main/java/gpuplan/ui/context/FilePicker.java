package gpuplan.ui.context;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks the user for a file. The system's dialogs need a real display, so tests supply their own. */
public interface FilePicker {
    Optional<Path> toOpen(String title, String extension);

    /** One file, or the pages of one answer; none if the user thinks better of it. */
    List<Path> toImport();

    Optional<Path> toSave(String title, String suggestedName, String extension);

    Optional<Path> toFolder(String title);
}
