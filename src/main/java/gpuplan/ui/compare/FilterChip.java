package gpuplan.ui.compare;

import gpuplan.ui.compare.CompareViewModel.Filter;
import gpuplan.ui.controls.Nodes;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The menu of one filter's choices, which shows the choice that applies. */
final class FilterChip extends MenuButton {
    private final CompareViewModel model;
    private final Filter filter;

    FilterChip(CompareViewModel model, Filter filter) {
        super(filter.label());
        this.model = model;
        this.filter = filter;
        setId("filter-" + filter.id());
        setMnemonicParsing(false);
        getStyleClass().add("pill");
    }

    void draw() {
        String chosen = model.chosen(filter);
        setText(chosen.isEmpty() ? filter.label() : chosen);
        Nodes.toggleStyle(this, "set", !chosen.isEmpty());
        Map<String, SortedSet<String>> choices = model.choices(filter);
        Nodes.show(this, filter != Filter.ACCELERATOR || choices.size() > 1);
        if (!isShowing()) {
            getItems().setAll(item("Any", ""), new SeparatorMenuItem());
            choices.forEach((name, within) -> getItems().add(within.isEmpty() ? item(name, name) : menu(name, within)));
        }
    }

    private MenuItem menu(String name, Set<String> within) {
        Menu menu = new Menu(name, null, item("All of " + name, name), new SeparatorMenuItem());
        within.forEach(choice -> menu.getItems().add(item(choice, choice)));
        return menu;
    }

    private MenuItem item(String label, String choice) {
        return Nodes.item(label, () -> model.filter(filter, choice));
    }
}
