package gpuplan.ui.compare;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.compare.CancellationOption;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.Provider;
import gpuplan.ui.controls.Nodes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import org.jspecify.annotations.Nullable;

/** Narrows the rows by cloud, place, accelerator, guarantee and cancellation terms. */
final class Filters {
    private final Runnable onChange;
    private final Chip cloud = new Chip("Cloud");
    private final Chip region = new Chip("Region");
    private final Chip accelerator = new Chip("Accelerator");
    private final Chip guarantee = new Chip("Guarantee");
    private final ToggleButton cancellable = Nodes.styled(new ToggleButton("Can cancel"), "pill");
    private @Nullable PlanningInputs inputs;

    /** A menu of tests, of which one or none applies. */
    private final class Chip extends MenuButton {
        private final String name;
        private Predicate<Offer> test = row -> true;

        Chip(String name) {
            super(name);
            this.name = name;
            setId("filter-" + FreshIds.slug(name));
            setMnemonicParsing(false);
            getStyleClass().add("pill");
        }

        MenuItem choice(String label, Predicate<Offer> chosen) {
            return Nodes.item(label, () -> {
                set(label, chosen);
                onChange.run();
            });
        }

        void set(String label, Predicate<Offer> chosen) {
            test = chosen;
            setText(label);
            Nodes.toggleStyle(this, "set", !label.equals(name));
        }

        void setChoices(Stream<MenuItem> choices) {
            if (!isShowing()) {
                getItems()
                        .setAll(
                                Nodes.item("Any", () -> {
                                    set(name, row -> true);
                                    onChange.run();
                                }),
                                new SeparatorMenuItem());
                choices.forEach(getItems()::add);
            }
        }
    }

    Filters(List<Provider> clouds, Runnable onChange) {
        this.onChange = onChange;
        cancellable.setOnAction(event -> onChange.run());
        cloud.setChoices(clouds.stream()
                .map(wanted ->
                        cloud.choice(wanted.label(), row -> row.provider().equals(wanted))));
        guarantee.setChoices(Stream.concat(
                Stream.of(guarantee.choice("Guaranteed", row -> guaranteeOf(row).holdsCapacity())),
                Arrays.stream(Guarantee.values())
                        .filter(kind -> !kind.holdsCapacity())
                        .map(kind -> guarantee.choice(kind.label(), row -> guaranteeOf(row) == kind))));
    }

    List<Node> controls() {
        return List.of(cloud, region, accelerator, guarantee, cancellable);
    }

    /** Offers the places and accelerators that occur in a comparison. */
    void offer(Comparison comparison) {
        inputs = comparison.inputs();
        Map<String, SortedSet<String>> places = comparison.rows().stream()
                .map(row -> row.offering().region())
                .filter(name -> !name.isEmpty())
                .collect(Collectors.groupingBy(
                        name -> comparison.inputs().catalog().geography(name).orElse("Elsewhere"),
                        TreeMap::new,
                        Collectors.toCollection(TreeSet::new)));
        region.setChoices(places.entrySet().stream().map(place -> geography(place.getKey(), place.getValue())));
        List<String> chips = comparison.rows().stream()
                .map(row -> row.machine().accelerator())
                .distinct()
                .sorted()
                .toList();
        accelerator.setChoices(chips.stream()
                .map(chip -> accelerator.choice(
                        chip, row -> row.machine().accelerator().equals(chip))));
        Nodes.show(accelerator, chips.size() > 1);
        if (chips.size() < 2 || !chips.contains(accelerator.getText())) {
            accelerator.set(accelerator.name, row -> true);
        }
    }

    private MenuItem geography(String name, SortedSet<String> regions) {
        MenuItem whole = region.choice(
                name,
                in(other -> requireNonNull(inputs)
                        .catalog()
                        .geography(other)
                        .orElse("Elsewhere")
                        .equals(name)));
        whole.setText("All of " + name);
        Menu menu = new Menu(name, null, whole, new SeparatorMenuItem());
        regions.forEach(one -> menu.getItems().add(region.choice(one, in(one::equals))));
        return menu;
    }

    /** A machine that is sold nowhere has no region, and its row still explains the gap. */
    private static Predicate<Offer> in(Predicate<String> regions) {
        return row ->
                row.offering().region().isEmpty() || regions.test(row.offering().region());
    }

    private Guarantee guaranteeOf(Offer row) {
        return Guarantee.of(row, requireNonNull(inputs).now());
    }

    boolean passes(Offer row) {
        return Stream.of(cloud, region, accelerator, guarantee).allMatch(chip -> chip.test.test(row))
                && (!cancellable.isSelected()
                        || CancellationOption.of(row, requireNonNull(inputs)).canCancel());
    }
}
