package gpuplan.ui.context;

import gpuplan.app.exports.Export;
import gpuplan.formats.OutputFile;
import gpuplan.formats.csv.CsvStyle;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Theme;
import gpuplan.ui.controls.Toasts;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;

/** The parts of the window that stay when another plan is opened. */
public record WindowServices(
        DialogHost dialogs,
        Toasts toasts,
        FilePicker files,
        ObjectProperty<Theme> theme,
        ObjectProperty<CsvStyle> csvStyle,
        Clock clock,
        Exports exports) {
    /** Asks where to, and writes a small table of what is on screen. */
    public void export(String what, String fileName, Supplier<byte[]> content) {
        exports.askWhere(what, fileName, OutputFile.Content.OTHER)
                .ifPresent(file -> exports.writeNow(file, () -> new Export(content.get(), List.of())));
    }
}
