package gpuplan.ui.shell;

import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.Sample;
import gpuplan.ui.context.WindowServices;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Theme;
import gpuplan.ui.editors.ProviderSheet;
import gpuplan.ui.editors.SelectionCommands;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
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
    /** What greys or renames an item as its menu opens. */
    private final Map<MenuItem, Runnable> updates = new HashMap<>();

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
        undo = onHistory("Undo", "Shortcut+Z", OpenPlan::undoLabel, OpenPlan::undo);
        redo = onHistory("Redo", "Shortcut+Shift+Z", OpenPlan::redoLabel, OpenPlan::redo);
        Menu help = menu(
                "_Help",
                item("Keyboard shortcuts", "F1", () -> Help.showShortcuts(services.dialogs())),
                item("About GPU Planner", "", () -> Help.showAbout(services.dialogs(), environment)));
        getMenus().addAll(file(library, onQuit), edit(library), view(), plan(), help);
    }

    private Menu file(PlanLibrary library, Runnable onQuit) {
        Menu samples = new Menu("Open a sample");
        Arrays.stream(Sample.values())
                .forEach(sample -> samples.getItems().add(item(sample.label(), "", () -> library.openSample(sample))));
        Menu export = new Menu("Export");
        export.getItems().setAll(ExportMenu.items(() -> current.get().map(PlanView::context)));
        export.getItems().get(0).setAccelerator(KeyCombination.valueOf("Shortcut+E"));
        updates.put(export, () -> export.setDisable(current.get().isEmpty()));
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
                onSelection("Duplicate", "Shortcut+D", any -> true, SelectionCommands::duplicate),
                onSelection("Delete", "", any -> true, SelectionCommands::delete),
                onPlan("Edit in the inspector", "Shortcut+Shift+I", PlanView::showsSelection, PlanView::toInspector));
    }

    private Menu view() {
        Menu menu = menu("_View");
        for (Destination.Group group : Destination.GROUPS) {
            group.screens()
                    .forEach(screen ->
                            menu.getItems().add(onPlan(screen.label(), screen.shortcut(), view -> view.show(screen))));
            menu.getItems().add(new SeparatorMenuItem());
        }
        CheckMenuItem dark = new CheckMenuItem("Dark theme");
        dark.setAccelerator(KeyCombination.valueOf("Shortcut+Shift+D"));
        dark.setSelected(services.theme().get() == Theme.DARK);
        dark.selectedProperty()
                .addListener((selected, before, now) -> services.theme().set(now ? Theme.DARK : Theme.LIGHT));
        MenuItem problems = onPlan("Go to problems", "Shortcut+Shift+M", PlanView::toProblems);
        menu.getItems().addAll(problems, dark);
        return menu;
    }

    private Menu plan() {
        Predicate<SelectionCommands> reservation =
                actions -> actions.selectedReservation().isPresent();
        Predicate<SelectionCommands> workload =
                actions -> actions.selectedWorkload().isPresent();
        return menu(
                "_Plan",
                onPlan(
                        "New reservation…",
                        "Shortcut+R",
                        view -> view.newOnCalendar().newReservation()),
                onPlan(
                        "New workload…",
                        "Shortcut+L",
                        view -> view.newOnCalendar().newWorkload()),
                onPlan("New commitment…", "", view -> view.newOnCommitments().newCommitment()),
                onPlan(
                        "New Bedrock workload…",
                        "",
                        view -> view.newOnCommitments().newTokenWorkload()),
                new SeparatorMenuItem(),
                onPlan("New provider…", "", view -> ProviderSheet.open(view.context())),
                onPlan("New contract…", "", view -> ProviderSheet.openForContract(view.context())),
                onPlan("New credit…", "", view -> view.newDeal().newCredit()),
                onPlan("New spend commitment…", "", view -> view.newDeal().newSpendCommitment()),
                new SeparatorMenuItem(),
                onSelection("Mark as booked…", "Shortcut+B", reservation, SelectionCommands::markBooked),
                onSelection("Place workload…", "Shortcut+P", workload, SelectionCommands::place),
                onSelection("Compare for workload", "Shortcut+K", workload, SelectionCommands::compare),
                onSelection("Ask the advisor", "", workload, SelectionCommands::advise),
                onSelection("Unplace workload", "Shortcut+U", workload, SelectionCommands::unplace),
                new SeparatorMenuItem(),
                onPlan("Fit a request…", "Shortcut+Shift+F", PlanView::toFit),
                onPlan("Auto-plan", Destination.AUTO_PLAN.shortcut(), PlanView::toAutoPlan),
                onPlan("Providers", "", PlanView::toProviders));
    }

    /** Items are greyed only while their menu is open, because a disabled item's shortcut does nothing. */
    private Menu menu(String name, MenuItem... items) {
        Menu menu = new Menu(name, null, items);
        menu.setOnShowing(event -> menu.getItems()
                .forEach(item -> updates.getOrDefault(item, () -> {}).run()));
        menu.setOnHidden(event -> menu.getItems().forEach(item -> item.setDisable(false)));
        return menu;
    }

    private MenuItem onPlan(String text, String keys, Consumer<PlanView> action) {
        return onPlan(text, keys, view -> true, action);
    }

    private MenuItem onPlan(String text, String keys, Predicate<PlanView> applies, Consumer<PlanView> action) {
        MenuItem item = item(text, keys, () -> current.get().filter(applies).ifPresent(action));
        updates.put(item, () -> item.setDisable(current.get().filter(applies).isEmpty()));
        return item;
    }

    private MenuItem onSelection(
            String text, String keys, Predicate<SelectionCommands> applies, Consumer<SelectionCommands> action) {
        Predicate<PlanView> selected = view -> view.showsSelection() && applies.test(view.itemActions());
        return onPlan(text, keys, selected, view -> action.accept(view.itemActions()));
    }

    /** Undo or Redo, which names the step that it would take. */
    private MenuItem onHistory(
            String verb, String keys, Function<OpenPlan, Optional<String>> step, Consumer<OpenPlan> action) {
        MenuItem item =
                onPlan(verb, keys, view -> step.apply(view.open()).isPresent(), view -> action.accept(view.open()));
        updates.put(item, () -> {
            Optional<String> label = current.get().map(PlanView::open).flatMap(step);
            item.setText(verb + label.map(name -> ": " + name).orElse(""));
            item.setDisable(label.isEmpty());
        });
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
