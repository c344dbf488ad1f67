package gpuplan.ui.finance.actuals;

import gpuplan.app.bills.AssignRows;
import gpuplan.engine.variance.ItemVariance;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Each item against what was approved for it, and under that the bill rows of the selected one. */
final class ItemsTable extends VBox {
    private static final int MOST_ROWS_SHOWN = 12;

    private final PlanContext context;
    private final Field<ItemVariance> title = Field.derived("Item", 220, ItemVariance::title);
    private final Field<ItemVariance> matchedBy = Field.derived("Matched by", 132, ItemVariance::matchedBy);
    private final Field<ItemVariance> approved =
            figure("Approved", row -> row.isUnmatched() ? "–" : row.approved().whole());
    private final Field<ItemVariance> difference = figure("Difference", row -> Amounts.change(row.difference()));
    private final Field<ItemVariance> why = Field.derived("Why", 420, ItemVariance::reason);
    private final FieldTable<ItemVariance> table;
    private final BillRows billRows = new BillRows();
    private ActualsViewModel model;
    private Set<String> guessed = Set.of();
    private boolean unfolded;

    /** {@code onOpen} is told when the user has opened an item's bill rows. */
    ItemsTable(PlanContext context, ActualsViewModel first, Consumer<Node> onOpen) {
        super(12);
        this.context = context;
        model = first;
        List<Field<ItemVariance>> columns = List.of(
                title,
                matchedBy,
                approved,
                figure("Actual", row -> row.actual().whole()),
                difference,
                figure("GPU-hours", row -> row.gpuHours() == null ? "–" : Words.number(row.gpuHours(), 0)),
                why);
        table = Nodes.named(
                "variance", FieldTable.readOnly(columns, ItemVariance::id).fitted());
        // The total stays last, and the largest difference first.
        table.getColumns().forEach(column -> column.setSortable(false));
        // The reason gives way first, since the card below has all of it.
        List<Integer> leastWidths = List.of(204, 128, 84, 84, 84, 84, 240);
        for (int index = 0; index < leastWidths.size(); index++) {
            table.getColumns().get(index).setMinWidth(leastWidths.get(index));
        }
        table.decorateWith(this::decorate);
        table.setMinHeight(USE_PREF_SIZE);
        table.onSelection(row -> showRows());
        table.setOnMouseClicked(event -> onOpen.accept(billRows));
        Keys.handle(table, Keys.anyOf(KeyCode.ENTER), () -> onOpen.accept(billRows));
        getChildren().addAll(Nodes.styled(new VBox(table), "actuals-card"), billRows);
    }

    private static Field<ItemVariance> figure(String label, Function<ItemVariance, String> shown) {
        return Field.figure(label, 92, shown, row -> Optional.empty());
    }

    void show(ActualsViewModel next) {
        model = next;
        guessed = model.guessedItems();
        table.getColumns().get(2).setText(model.variance().startLabel());
        table.setSubjects(model.rows(unfolded));
        table.fitHeight(MOST_ROWS_SHOWN);
        if (table.selected().filter(row -> !ActualsViewModel.isTotal(row)).isEmpty()) {
            table.getSelectionModel().clearAndSelect(0);
        }
        showRows();
    }

    void focus() {
        table.requestFocus();
    }

    private void showRows() {
        Optional<ItemVariance> selected = table.selected().filter(row -> !ActualsViewModel.isTotal(row));
        Nodes.show(billRows, selected.isPresent());
        selected.ifPresent(row -> billRows.show(model, row, linksFor(row)));
    }

    /** All that can be done with a row, where the keyboard can reach it. */
    private List<Node> linksFor(ItemVariance row) {
        List<Node> links = new ArrayList<>();
        if (guessed.contains(row.id())) {
            links.add(confirmLink("Confirm the guess", row));
        }
        if (!model.assignable(row).isEmpty()) {
            links.add(assignLink(row.isUnmatched() ? "Assign…" : "Assign elsewhere…", row));
        }
        if (model.isFolded(row)) {
            links.add(unfoldLink());
        } else if (context.plan().item(row.id()).isPresent()) {
            links.add(Nodes.link("Go to the item", () -> context.go().toItem(row.id())));
        }
        return links;
    }

    private void decorate(TableCell<?, ?> cell, Field<ItemVariance> field, @Nullable ItemVariance row) {
        int sign = row != null && field.equals(difference)
                ? row.difference().known().signum()
                : 0;
        Nodes.toggleStyle(cell, "more", sign > 0);
        Nodes.toggleStyle(cell, "less", sign < 0);
        Nodes.toggleStyle(
                cell,
                "strong",
                row != null && (ActualsViewModel.isTotal(row) || (row.isUnmatched() && field.equals(title))));
        if (row == null) {
            return;
        }
        if (field.equals(matchedBy)
                && row.isUnmatched()
                && !model.assignable(row).isEmpty()) {
            replace(cell, Nodes.named("assign", assignLink("Assign…", row)));
        } else if (field.equals(matchedBy) && guessed.contains(row.id())) {
            Label guess = Nodes.label("Guess", "source", "assumed");
            guess.setTooltip(
                    Nodes.tooltip(
                            "The rows have no tag or reservation id. This is the only item with their machine, region and dates."));
            replace(cell, Nodes.row(8, Nodes.rigid(guess), Nodes.named("confirm-guess", confirmLink("Confirm", row))));
        } else if (field.equals(matchedBy) && model.isFolded(row)) {
            replace(cell, unfoldLink());
        } else if (field.equals(matchedBy)) {
            cell.setText(model.matchedByInShort(row));
        } else if (field.equals(why) && model.asksIfItRan(row)) {
            replace(cell, Nodes.link("Did it run?", () -> context.go().toItem(row.id())));
        }
    }

    private static void replace(TableCell<?, ?> cell, Node content) {
        cell.setText(null);
        cell.setGraphic(content);
    }

    private Hyperlink unfoldLink() {
        return Nodes.link("List them", () -> {
            unfolded = true;
            focus();
            show(model);
        });
    }

    private Hyperlink confirmLink(String text, ItemVariance row) {
        return Nodes.link(
                text, () -> context.run(new AssignRows(model.evaluation()).to(row.id(), model.assignable(row))));
    }

    private Hyperlink assignLink(String text, ItemVariance row) {
        Hyperlink link = new Hyperlink(text);
        link.setOnAction(
                event -> AssignMenu.of(context, model, model.assignable(row)).show(link, Side.BOTTOM, 0, 4));
        return link;
    }
}
