package gpuplan.ui.shell;

import gpuplan.app.exports.Export;
import gpuplan.app.exports.ExportGroup;
import gpuplan.app.exports.ExportOptions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.formats.OutputFile;
import gpuplan.formats.csv.CsvStyle;
import gpuplan.model.plan.FreshIds;
import gpuplan.ui.calendar.CalendarImage;
import gpuplan.ui.context.Exports;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.stage.WindowEvent;

/** The items of both Export menus. The first takes the menu's shortcut, so the first group has no heading. */
final class ExportMenu {
    private ExportMenu() {}

    static List<MenuItem> items(Supplier<Optional<PlanContext>> open) {
        List<MenuItem> items = new ArrayList<>();
        for (ExportGroup group : ExportGroup.values()) {
            if (!items.isEmpty() && !group.formats().isEmpty()) {
                items.add(new SeparatorMenuItem());
                items.add(heading(group.label()));
            }
            group.formats()
                    .forEach(format -> items.add(Nodes.item(
                            format.label() + " (" + format.extension().toUpperCase(Locale.ROOT) + ")…",
                            () -> open.get()
                                    .ifPresent(context ->
                                            context.export(format, ExportOptions.usualFor(context.plan()))))));
            if (group == ExportGroup.FINANCE) {
                items.add(
                        Nodes.item("Calendar picture (PNG)…", () -> open.get().ifPresent(ExportMenu::exportCalendar)));
            }
        }
        items.add(new SeparatorMenuItem());
        items.add(semicolons(open));
        return items;
    }

    private static MenuItem heading(String text) {
        MenuItem heading = new MenuItem(text);
        heading.setDisable(true);
        return heading;
    }

    private static void exportCalendar(PlanContext context) {
        Exports exports = context.services().exports();
        exports.askWhere(
                        "The calendar",
                        FreshIds.slug(context.plan().name()) + "-calendar.png",
                        OutputFile.Content.OTHER)
                .ifPresent(file -> {
                    Evaluation evaluation = context.current();
                    exports.writeInBackground(
                            file, progress -> new Export(CalendarImage.png(evaluation, progress), List.of()));
                });
    }

    /** Two menus show this one choice, so each looks it up as it opens. */
    private static MenuItem semicolons(Supplier<Optional<PlanContext>> open) {
        CheckMenuItem item = new CheckMenuItem("CSV with semicolons and decimal commas");
        Supplier<Optional<ObjectProperty<CsvStyle>>> style =
                () -> open.get().map(context -> context.services().csvStyle());
        item.setOnAction(event ->
                style.get().ifPresent(chosen -> chosen.set(item.isSelected() ? CsvStyle.SEMICOLON : CsvStyle.COMMA)));
        Runnable lookUp = () -> style.get().ifPresent(chosen -> item.setSelected(chosen.get() == CsvStyle.SEMICOLON));
        item.parentPopupProperty().addListener((parent, before, popup) -> {
            if (popup != null) {
                lookUp.run();
                popup.addEventHandler(WindowEvent.WINDOW_SHOWING, event -> lookUp.run());
            }
        });
        return item;
    }
}
