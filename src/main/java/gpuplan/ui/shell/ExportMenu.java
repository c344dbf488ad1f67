package gpuplan.ui.shell;

import gpuplan.exchange.export.ExportGroup;
import gpuplan.exchange.export.ExportOptions;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** What File → Export and the Export button offer. */
final class ExportMenu {
    private ExportMenu() {}

    static List<MenuItem> items(Supplier<Optional<PlanContext>> open) {
        List<MenuItem> items = new ArrayList<>();
        for (ExportGroup group : ExportGroup.values()) {
            if (!group.formats().isEmpty()) {
                if (!items.isEmpty()) {
                    items.add(new SeparatorMenuItem());
                    items.add(heading(group.label()));
                }
                group.formats()
                        .forEach(format -> items.add(Nodes.item(
                                format.label() + " (" + format.extension().toUpperCase(Locale.ROOT) + ")…",
                                () -> open.get().ifPresent(context -> context.export(format, ExportOptions.USUAL)))));
            }
        }
        return items;
    }

    private static MenuItem heading(String text) {
        MenuItem heading = new MenuItem(text);
        heading.setDisable(true);
        return heading;
    }
}
