package gpuplan.ui.kit;

import gpuplan.exchange.OutputFile;
import gpuplan.exchange.csv.CsvStyle;
import gpuplan.exchange.export.Export;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;

/** The parts of the window that outlast any one plan. */
public record Desk(
        Sheets sheets,
        Toasts toasts,
        FilePicker files,
        ObjectProperty<Theme> theme,
        ObjectProperty<CsvStyle> csvStyle,
        Clock clock,
        Exports exports) {
    public Desk(
            Sheets sheets,
            Toasts toasts,
            FilePicker files,
            ObjectProperty<Theme> theme,
            ObjectProperty<CsvStyle> csvStyle,
            Clock clock,
            Path dataFolder) {
        this(sheets, toasts, files, theme, csvStyle, clock, new Exports(sheets, toasts, files, dataFolder));
    }

    /** Asks where to, and writes a small table of what is on screen. */
    public void export(String what, String fileName, Supplier<byte[]> content) {
        exports.askWhere(what, fileName, OutputFile.Content.OTHER)
                .ifPresent(file -> exports.writeNow(file, () -> new Export(content.get(), List.of())));
    }
}
