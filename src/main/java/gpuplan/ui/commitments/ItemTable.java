package gpuplan.ui.commitments;

import gpuplan.engine.billing.ItemCost;
import gpuplan.model.basics.Item;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.SelectionCommands;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;

/** One of the plan's lists as a table whose selection is the inspector's. */
final class ItemTable {
    private ItemTable() {}

    static <T extends Item> FieldTable<T> of(
            PlanContext context, String id, Function<Plan, List<T>> items, List<Field<T>> columns, Node whenEmpty) {
        FieldTable<T> table = Nodes.named(id, FieldTable.readOnly(columns, Item::id));
        table.setPlaceholder(whenEmpty);
        table.onSelection(item -> context.select(Selection.of(item.id())));
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.DELETE && table.selected().isPresent()) {
                new SelectionCommands(context).delete();
            } else if (event.getCode() == KeyCode.ENTER) {
                context.go().toInspector();
            }
        });
        Runnable follow = () -> context.selected()
                .map(Selection::id)
                .filter(chosen ->
                        table.shown().stream().anyMatch(item -> item.id().equals(chosen)))
                .ifPresentOrElse(table::select, table.getSelectionModel()::clearSelection);
        context.selection().addListener((selection, before, now) -> follow.run());
        context.draw(table, () -> {
            table.setSubjects(items.apply(context.evaluation().plan()));
            follow.run();
        });
        return table;
    }

    static <T extends Item> Field<T> cost(PlanContext context) {
        return amount(
                "Cost", item -> context.evaluation().ledger().find(item.id()).map(ItemCost::total));
    }

    /** An amount from the ledger, which is empty for an item whose evaluation is still on the way. */
    static <T extends Item> Field<T> amount(String label, Function<T, Optional<Total>> total) {
        return Field.figure(
                label,
                108,
                item -> total.apply(item).map(Total::whole).orElse(""),
                item -> total.apply(item)
                        .filter(sum -> !sum.isUnknown())
                        .map(sum -> sum.known().dollars()));
    }
}
