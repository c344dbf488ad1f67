package gpuplan.ui.shell;

import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.Sample;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.WindowServices;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Theme;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** The menu bar and its shortcuts. */
final class Menus extends MenuBar {
    private final Supplier<Optional<PlanView>> current;
    private final WindowServices services;
    /** Each item with the test of whether it applies. */
    private final Map<MenuItem, BooleanSupplier> conditions = new HashMap<>();

    private final MenuItem undo;
    private final MenuItem redo;

    Menus(
            PlanLibrary library,
            WindowServices services,
            Supplier<Optional<PlanView>> current,
            Environment environment,
            Runnable onQuit) {
        this.current = current;
        this.services = services;
        undo = onPlan(
                "Undo",
                "Shortcut+Z",
                view -> view.open().undoLabel().isPresent(),
                view -> view.open().undo());
        redo = onPlan(
                "Redo",
                "Shortcut+Shift+Z",
                view -> view.open().redoLabel().isPresent(),
                view -> view.open().redo());
        getMenus()
                .addAll(
                        file(library, onQuit),
                        edit(library),
                        view(),
                        plan(),
                        menu(
                                "_Help",
                                item("Keyboard shortcuts", "F1", () -> Help.showShortcuts(services.dialogs())),
                                item("About GPU Planner", "", () -> Help.showAbout(services.dialogs(), environment))));
    }

    private Menu file(PlanLibrary library, Runnable onQuit) {
        Menu samples = new Menu("Open a sample");
        Arrays.stream(Sample.values())
                .forEach(sample -> samples.getItems().add(item(sample.label(), "", () -> library.openSample(sample))));
        Menu export = new Menu("Export");
        export.getItems().setAll(ExportMenu.items(() -> current.get().map(PlanView::context)));
        export.getItems().get(0).setAccelerator(KeyCombination.valueOf("Shortcut+E"));
        conditions.put(export, () -> current.get().isPresent());
        return menu(
                "_File",
                item("New plan…", "Shortcut+N", library::create),
                samples,
                item("Open a plan file…", "Shortcut+O", library::importFile),
                onPlan("Start next quarter…", "", library::startNextQuarter),
                new SeparatorMenuItem(),
                item("Import…", "Shortcut+I", library::chooseImport),
                onPlan("Refresh prices…", "", view -> library.importing(view).refreshPrices()),
                export,
                new SeparatorMenuItem(),
                onPlan("Rename plan…", "", library::rename),
                onPlan("Duplicate plan", "", library::duplicate),
                onPlan("Delete plan", "", library::delete),
                onPlan("Earlier versions…", "Shortcut+Shift+H", library::showEarlierVersions),
                item("Deleted plans…", "", library::showDeleted),
                item("Backups…", "", library::showBackups),
                new SeparatorMenuItem(),
                item("All plans and samples", "Shortcut+W", library::close),
                item("Quit", "Shortcut+Q", onQuit));
    }

    private Menu edit(PlanLibrary library) {
        return menu(
                "_Edit",
                undo,
                redo,
                new SeparatorMenuItem(),
                onPlan(
                        "Paste cells…",
                        "Shortcut+V",
                        view -> library.importing(view).paste()),
                onPlan(
                        "Duplicate",
                        "Shortcut+D",
                        PlanView::showsSelection,
                        view -> view.itemActions().duplicate()),
                onPlan(
                        "Delete",
                        "",
                        PlanView::showsSelection,
                        view -> view.itemActions().delete()),
                onPlan(
                        "Edit in the inspector",
                        "Shortcut+Shift+I",
                        PlanView::showsSelection,
                        view -> view.context().go().toInspector()));
    }

    private Menu view() {
        Menu menu = menu("_View");
        List<Destination> destinations = Lists.without(Destination.LISTED, Destination.SETTINGS::equals);
        destinations.forEach(destination -> menu.getItems()
                .add(onPlan(
                        destination.label(),
                        "Shortcut+" + (destinations.indexOf(destination) + 1),
                        view -> view.show(destination))));
        CheckMenuItem dark = new CheckMenuItem("Dark theme");
        dark.setAccelerator(KeyCombination.valueOf("Shortcut+Shift+D"));
        dark.setSelected(services.theme().get() == Theme.DARK);
        dark.selectedProperty()
                .addListener((selected, before, now) -> services.theme().set(now ? Theme.DARK : Theme.LIGHT));
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        onPlan(
                                "Go to problems",
                                "Shortcut+Shift+M",
                                view -> view.problems().expand()),
                        dark);
        return menu;
    }

    private Menu plan() {
        Predicate<PlanView> workloadSelected = view ->
                view.showsSelection() && view.itemActions().selectedWorkload().isPresent();
        return menu(
                "_Plan",
                onPlan(
                        "New reservation…",
                        "Shortcut+R",
                        view -> view.newItemActions().newReservation()),
                onPlan(
                        "New workload…",
                        "Shortcut+L",
                        view -> view.newItemActions().newWorkload()),
                onPlan("New commitment…", "", view -> view.longTermActions().newCommitment()),
                onPlan(
                        "New Bedrock workload…",
                        "",
                        view -> view.longTermActions().newTokenWorkload()),
                new SeparatorMenuItem(),
                onPlan(
                        "Mark as booked…",
                        "Shortcut+B",
                        view -> view.showsSelection()
                                && view.itemActions().selectedReservation().isPresent(),
                        view -> view.itemActions().markBooked()),
                onPlan(
                        "Place workload…",
                        "Shortcut+P",
                        workloadSelected,
                        view -> view.itemActions().place()),
                onPlan(
                        "Compare for workload",
                        "Shortcut+K",
                        workloadSelected,
                        view -> view.itemActions().compare()),
                onPlan(
                        "Ask the advisor",
                        "",
                        workloadSelected,
                        view -> view.itemActions().advise()),
                onPlan(
                        "Unplace workload",
                        "Shortcut+U",
                        workloadSelected,
                        view -> view.itemActions().unplace()),
                new SeparatorMenuItem(),
                onPlan("Auto-plan", "Shortcut+Shift+A", PlanView::toAutoPlan),
                onPlan("Settings", "Shortcut+Comma", view -> view.show(Destination.SETTINGS)));
    }

    /** Items are greyed only while their menu is open: a disabled item's shortcut would stay dead until the menu was next shown. */
    private Menu menu(String name, MenuItem... items) {
        Menu menu = new Menu(name, null, items);
        menu.setOnShowing(event -> {
            menu.getItems()
                    .forEach(item -> item.setDisable(
                            !conditions.getOrDefault(item, () -> true).getAsBoolean()));
            undo.setText("Undo"
                    + current.get()
                            .flatMap(view -> view.open().undoLabel())
                            .map(label -> ": " + label)
                            .orElse(""));
            redo.setText("Redo"
                    + current.get()
                            .flatMap(view -> view.open().redoLabel())
                            .map(label -> ": " + label)
                            .orElse(""));
        });
        menu.setOnHidden(event -> menu.getItems().forEach(item -> item.setDisable(false)));
        return menu;
    }

    private MenuItem onPlan(String text, String keys, Consumer<PlanView> action) {
        return onPlan(text, keys, view -> true, action);
    }

    private MenuItem onPlan(String text, String keys, Predicate<PlanView> applies, Consumer<PlanView> action) {
        MenuItem item = item(text, keys, () -> current.get().filter(applies).ifPresent(action));
        conditions.put(item, () -> current.get().filter(applies).isPresent());
        return item;
    }

    private MenuItem item(String text, String keys, Runnable action) {
        MenuItem item = Nodes.item(text, () -> {
            if (!services.dialogs().isOpen()) {
                action.run();
            }
        });
        item.setAccelerator(keys.isEmpty() ? null : KeyCombination.valueOf(keys));
        return item;
    }

    /** A text box swallows Undo even with nothing of its own to undo, and Control-Y is Redo for many. */
    void redirectUndoKeys(KeyEvent event) {
        if (!event.isShortcutDown()
                || event.isAltDown()
                || (event.getCode() != KeyCode.Z && event.getCode() != KeyCode.Y)
                || services.dialogs().isOpen()) {
            return;
        }
        boolean forward = event.getCode() == KeyCode.Y || event.isShiftDown();
        if (!(event.getTarget() instanceof TextInputControl text
                && (forward ? text.isRedoable() : text.isUndoable()))) {
            event.consume();
            (forward ? redo : undo).fire();
        }
    }
}
