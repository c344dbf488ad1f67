package gpuplan.ui.shell;

import gpuplan.app.workspace.Environment;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Dates;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** The Help menu's dialogs. */
final class Help {
    private static final List<List<String>> SHORTCUTS = List.of(
            List.of("On the calendar"),
            List.of("Arrow keys", "Select a reservation or a run"),
            List.of("Ctrl+Left, Ctrl+Right", "Move it a day, or an hour when zoomed in"),
            List.of("Ctrl+Up, Ctrl+Down", "Move it to the next lane that can take it"),
            List.of("Shift+Left, Shift+Right", "Move its end, or extend a booked block"),
            List.of("Ctrl+Shift+Left, Right", "Move a reservation's start"),
            List.of("F", "Fill the selected reservation's next idle stretch"),
            List.of("Enter, Escape", "Go to the inspector, and back"),
            List.of("Delete", "Delete it"),
            List.of("+, -, Ctrl+wheel", "Zoom"),
            List.of("Page Up, Page Down, Home", "Earlier, later, today"),
            List.of("Elsewhere"),
            List.of("Enter on an unplaced chip", "List where it could run"),
            List.of("F on an unplaced chip", "Fit it, moving other work if need be"),
            List.of("Enter, Space on a problem", "Apply its fix, or show it"),
            List.of("Ctrl+Enter in Auto-plan or Fit", "Accept the proposal, or the chosen way"),
            List.of("Ctrl+V outside a field", "Import cells copied from a spreadsheet"),
            List.of("Enter or typing in a table", "Edit the cell"),
            List.of("Alt+Down in a field", "Open its calendar or list"));

    private Help() {}

    static void showShortcuts(DialogHost dialogs) {
        String shortcutKey = new KeyCodeCombination(KeyCode.A, KeyCombination.SHORTCUT_DOWN)
                .getDisplayText()
                .replace("A", "");
        GridPane grid = new GridPane(24, 6);
        for (List<String> line : SHORTCUTS) {
            if (line.size() == 1) {
                grid.add(Nodes.label(line.get(0), "heading"), 0, grid.getRowCount(), 2, 1);
            } else {
                grid.addRow(
                        grid.getRowCount(),
                        Nodes.label(line.get(0).replace("Ctrl+", shortcutKey), "medium"),
                        Nodes.label(line.get(1), "muted"));
            }
        }
        dialogs.tell(
                "Keyboard shortcuts", 560, new VBox(12, grid, Nodes.paragraph("The menus show the rest.", "muted")));
    }

    static void showAbout(DialogHost dialogs, Environment environment) {
        LocalDate rulesDate = environment.catalog().rules().options().stream()
                .map(BuyingOption::asOf)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        dialogs.tell(
                "GPU Planner " + Environment.version(),
                520,
                new VBox(
                        8,
                        Nodes.paragraph(
                                "It plans and costs GPU capacity. It holds no cloud credentials and buys nothing."),
                        Nodes.paragraph(
                                "Booking rules are as of " + Dates.full(rulesDate)
                                        + ". Rules and prices come from the providers' public pages, and were not checked against a live account: confirm a figure with the provider before you buy.",
                                "muted"),
                        Nodes.paragraph(
                                "Your plans are kept in "
                                        + environment.dataFolder().toAbsolutePath() + ".",
                                "muted")));
    }
}
