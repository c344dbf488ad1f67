package gpuplan.ui.finance.actuals;

import gpuplan.engine.matching.BillTotal;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillId;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The bills on show, each with how far it can be relied on, and the ways to change or remove it. */
final class BillsCard extends VBox {
    private final PlanContext context;
    private final BillDialogs dialogs;

    BillsCard(PlanContext context, BillDialogs dialogs) {
        super(4);
        this.context = context;
        this.dialogs = dialogs;
        setId("bills");
        getStyleClass().add("actuals-card");
    }

    void show(ActualsViewModel model) {
        int rules = model.evaluation().plan().billRules().size();
        HBox heading = Nodes.heading("Bills");
        if (rules > 0) {
            heading.getChildren()
                    .add(Nodes.named("bill-rules", Nodes.link(Words.count(rules, "rule"), dialogs::showRules)));
        }
        GridPane grid = new GridPane(12, 2);
        Label provider = Nodes.caption("Provider");
        GridPane.setHgrow(provider, javafx.scene.layout.Priority.ALWAYS);
        grid.addRow(0, provider, Nodes.caption("Covers"), new Label(), right(Nodes.caption("GPU spend")));
        for (BillTotal total : model.bills()) {
            Bill bill = total.bill();
            Label name = Nodes.label(model.nameOf(bill));
            name.setTooltip(Nodes.tooltip(sourceOf(bill)));
            grid.add(Nodes.styled(new Region(), "hairline"), 0, grid.getRowCount(), 5, 1);
            grid.addRow(
                    grid.getRowCount(),
                    name,
                    Nodes.rigid(Nodes.label(model.words().covers(bill))),
                    Nodes.rigid(Nodes.label(
                            bill.status().label(), "badge", bill.status().id())),
                    right(Nodes.label(ActualsViewModel.gpuSpend(total).whole())),
                    menu(model, total));
        }
        ScrollPane scroller = Nodes.scroller(grid);
        Nodes.show(scroller, !model.bills().isEmpty());
        scroller.setMaxHeight(176);
        getChildren().setAll(heading, scroller, Nodes.note(model.outside()));
    }

    private static Label right(Label label) {
        GridPane.setHalignment(label, HPos.RIGHT);
        return Nodes.rigid(label);
    }

    private static String sourceOf(Bill bill) {
        return bill.files().isEmpty()
                ? "Typed in"
                : Words.count(bill.rows(), "row") + " from " + Words.someOf(bill.files(), 3)
                        + (bill.id().account().isEmpty()
                                ? ""
                                : "\nAccount " + bill.id().account())
                        + (bill.currency().equals(Money.CURRENCY)
                                ? ""
                                : "\n" + Money.rateText(bill.dollarsPerUnit()) + " for 1 " + bill.currency());
    }

    private MenuButton menu(ActualsViewModel model, BillTotal total) {
        BillId id = total.bill().id();
        MenuButton menu = Nodes.moreMenu(
                "Actions for the bill of " + model.words().name(total.bill()),
                Nodes.item("Remove…", () -> dialogs.remove(total)));
        if (total.bill().status() == Bill.Status.TYPED_IN) {
            context.inputs()
                    .rules()
                    .findProvider(id.provider())
                    .ifPresent(provider -> menu.getItems()
                            .add(
                                    0,
                                    Nodes.item(
                                            "Change…",
                                            () -> new InvoiceSheet(context)
                                                    .edit(provider, id.month(), dialogs::keep))));
        }
        return Nodes.named("bill-menu-" + id.provider(), menu);
    }
}
