package gpuplan.ui.imports;

import gpuplan.app.bills.BillPreview;
import gpuplan.app.bills.BillWords;
import gpuplan.engine.matching.BillTotal;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.ExchangeRate;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Require;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The dialogs of an import of bills: the question for a currency's rate, and the preview. */
record BillSheets(PlanContext context) {
    private static final double WIDTH = 900;

    /** {@code onRate} is given the dollars for one unit of the currency, once the dialog has closed. */
    void askRate(String currency, Consumer<BigDecimal> onRate) {
        Optional<BigDecimal> lastUsed = context.inputs().bills().all().stream()
                .filter(bill -> bill.currency().equals(currency))
                .map(Bill::dollarsPerUnit)
                .reduce((earlier, later) -> later);
        Field<Optional<BigDecimal>> rate = Field.<Optional<BigDecimal>>dollars(
                        "1 " + currency + " is", typed -> typed, (before, typed) -> typed)
                .unit("US dollars");
        new FormSheet<>(lastUsed, List.of(rate))
                .summarizing(
                        typed -> Nodes.note(
                                "The plan is in US dollars. Give the rate at which your books convert this bill; it is kept with the bill."))
                .open(context.dialogs(), "This bill is in " + currency, "Read the bill", typed -> {
                    BigDecimal dollars = Typed.required(typed);
                    Require.that(
                            ExchangeRate.isInRange(dollars),
                            "",
                            "The rate must be " + ExchangeRate.RANGE + ", such as 1.08.");
                    Nodes.later(() -> onRate.accept(dollars));
                });
    }

    void preview(String source, BillPreview preview) {
        VBox body = new VBox(16, Nodes.named("tally", Nodes.paragraph(preview.effect(), "heading")), table(preview));
        PreviewList passedOver = new PreviewList();
        passedOver.show(preview.delivery().passedOver().stream()
                .map(file ->
                        new PreviewList.Line(PreviewList.tag("Passed over", "unchanged"), file.file(), file.reason()))
                .toList());
        body.getChildren()
                .addAll(
                        Nodes.note(
                                "Unmatched is GPU spend that fits no item, and can be assigned afterwards. Outside the plan are storage, network,"
                                        + " other machines and tax. Undo does not take back an import, but a bill can be removed."),
                        passedOver);
        String bills = Words.count(preview.delivery().bills().size(), "bill");
        Runnable keep = () -> {
            context.go().toActuals();
            context.changeBills(open -> open.keepBills(preview.delivery().bills()), "Imported " + bills + ".");
        };
        context.dialogs()
                .ask(
                        "Bills from " + source,
                        WIDTH,
                        body,
                        Nodes.named("confirm", context.dialogs().closeButton("Import " + bills, keep, "accent")));
    }

    private static GridPane table(BillPreview preview) {
        BillWords words = new BillWords(preview.after().inputs());
        GridPane grid = Nodes.named("bill-preview", new GridPane(20, 4));
        List<String> headings = List.of("Bill", "Covers", "Rows", "Matched", "Unmatched", "Outside the plan", "Total");
        addRow(grid, headings, "small", "muted");
        for (BillTotal total : preview.bills()) {
            Bill bill = total.bill();
            grid.add(Nodes.styled(new Region(), "hairline"), 0, grid.getRowCount(), headings.size(), 1);
            addRow(
                    grid,
                    List.of(
                            words.name(bill),
                            words.covers(bill),
                            Words.number(bill.rows()),
                            total.matched().exact(),
                            total.unmatched().exact(),
                            total.outside().exact(),
                            total.total().exact()));
            String account =
                    bill.id().account().isEmpty() ? "" : "Account " + bill.id().account() + ". ";
            Label remarks = Nodes.note(bill.status().label() + ". " + account + preview.remarksOn(total));
            grid.add(remarks, 0, grid.getRowCount(), headings.size(), 1);
        }
        return grid;
    }

    /** The cells after the first two are figures. */
    private static void addRow(GridPane grid, List<String> cells, String... styles) {
        int row = grid.getRowCount();
        for (int column = 0; column < cells.size(); column++) {
            Label cell = Nodes.label(cells.get(column), styles);
            GridPane.setHalignment(column == 0 ? cell : Nodes.rigid(cell), column < 2 ? HPos.LEFT : HPos.RIGHT);
            GridPane.setHgrow(cell, javafx.scene.layout.Priority.ALWAYS);
            grid.add(cell, column, row);
        }
    }
}
