package gpuplan.ui.shell;

import gpuplan.exchange.export.ExportFormat;
import gpuplan.exchange.export.ExportOptions;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.MenuItem;

/** What File → Export and the Export button offer. */
final class ExportMenu {
    private ExportMenu() {}

    static List<MenuItem> items(Supplier<Optional<PlanContext>> open) {
        return Arrays.stream(ExportFormat.values())
                .map(format -> Nodes.item(
                        format.label() + " (" + format.extension().toUpperCase(Locale.ROOT) + ")…",
                        () -> open.get().ifPresent(context -> context.export(format, ExportOptions.USUAL))))
                .toList();
    }
}
