package gpuplan.ui.finance;

import gpuplan.engine.billing.LedgerRow;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.CostViews;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The ledger rows behind one figure, with their sum and the chosen row's arithmetic. */
final class LedgerView extends VBox {
    private final FinanceViewModel model;
    private final Label title = Nodes.label("", "heading");
    private final Label sum = Nodes.named("ledger-sum", Nodes.rigid(Nodes.label("", "strong")));
    private final FieldTable<LedgerRow> table;
    private final VBox arithmetic = new VBox();
    private final Label remark = Nodes.note("");

    LedgerView(FinanceViewModel model) {
        super(8);
        this.model = model;
        table = Nodes.named(
                "ledger", FieldTable.readOnly(columns(), LedgerView::identity).fitted());
        table.setPlaceholder(Nodes.emptyState("No ledger rows", "Nothing in the plan adds to this figure."));
        table.onSelection(this::explain);
        table.setMinHeight(96);
        table.setPrefWidth(200);
        getStyleClass().add("panel");
        getChildren()
                .addAll(Nodes.row(8, title, Nodes.spacer(), sum), remark, Nodes.styled(table, "framed"), arithmetic);
    }

    /** What stays the same about a row while the plan is edited, so that the row stays selected. */
    private static Object identity(LedgerRow row) {
        String commitment = row.covered() == null ? "" : row.covered().by().id();
        return Arrays.asList(
                row.month(),
                row.key(),
                row.expensed() == null,
                row.rate(),
                commitment,
                row.formulas().get(0).getClass());
    }

    private List<Field<LedgerRow>> columns() {
        Function<LedgerRow, String> month = row -> Dates.month(row.month());
        Function<LedgerRow, String> hours = row -> row.gpuHours() == null ? "" : Words.number(row.gpuHours(), 1);
        Function<LedgerRow, Optional<BigDecimal>> dollars =
                row -> Optional.of(model.amount(row).known().dollars());
        return List.of(
                Field.derived("Month", 84, month).sortedBy(row -> Optional.of(row.month())),
                Field.derived("Item", 168, model::itemOf),
                Field.derived("For", 132, model::purposeOf),
                Field.derived("Cost center", 96, row -> row.key().costCenter()),
                Field.figure("GPU-hours", 92, hours, row -> Optional.ofNullable(row.gpuHours())),
                Field.figure("Amount", 116, row -> model.amount(row).exact(), dollars));
    }

    void draw() {
        title.setText(model.title());
        sum.setText(model.sum().exact());
        table.setSubjects(model.rows());
        table.selectFirstIfNone();
        arithmetic.getChildren().clear();
        table.selected().ifPresent(this::explain);
        remark.setText(model.remark());
    }

    private void explain(LedgerRow row) {
        VBox working = model.inWords(row)
                .<VBox>map(words -> Nodes.styled(new VBox(4, Nodes.paragraph(words, "small")), "arithmetic"))
                .orElseGet(() -> CostViews.arithmetic(
                        row.arithmetic(), row.cost().complete() ? row.cost().known() : null, row.price()));
        model.notesOn(row).forEach(note -> working.getChildren().add(Nodes.note(note)));
        arithmetic.getChildren().setAll(working);
    }
}
