package gpuplan.ui.finance;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.LedgerKey;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.LedgerQuery;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.CostViews;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The ledger rows behind one figure, with their sum and the chosen row's arithmetic. */
final class LedgerView extends VBox {
    private final PlanContext context;
    private final Label title = Nodes.label("", "heading");
    private final Label sum = Nodes.named("ledger-sum", Nodes.rigid(Nodes.label("", "strong")));
    private final FieldTable<LedgerRow> table;
    private final VBox arithmetic = new VBox();
    private final Label remark = Nodes.paragraph("", "small", "muted");
    private LedgerQuery query;

    LedgerView(PlanContext context) {
        super(8);
        this.context = context;
        query = everything(context.plan());
        table = Nodes.named(
                "ledger",
                FieldTable.readOnly(
                                columns(),
                                row -> Arrays.asList(
                                        row.month(),
                                        row.key(),
                                        row.expensed() == null,
                                        row.rate(),
                                        context.evaluation().ledger().commitmentOf(row)),
                                context.services().toasts())
                        .fitted());
        table.setPlaceholder(
                Nodes.emptyState("No ledger rows", "Costs appear here once the calendar has a reservation or a run."));
        table.onSelection(this::explain);
        table.setMinHeight(96);
        table.setPrefWidth(200);
        getStyleClass().add("panel");
        getChildren()
                .addAll(Nodes.row(8, title, Nodes.spacer(), sum), remark, Nodes.styled(table, "framed"), arithmetic);
    }

    private List<Field<LedgerRow>> columns() {
        return List.of(
                Field.<LedgerRow>derived("Month", row -> Dates.month(row.month()))
                        .sortedBy(row -> Optional.of(row.month()))
                        .width(84),
                Field.<LedgerRow>derived(
                                "Item",
                                row -> context.evaluation().titleOf(row.key().item()))
                        .width(168),
                Field.derived("For", this::purpose).width(132),
                Field.<LedgerRow>derived("Cost center", row -> row.key().costCenter())
                        .width(96),
                Field.<LedgerRow>figure(
                                "GPU-hours",
                                row -> row.gpuHours() == null ? "" : Words.number(row.gpuHours(), 1),
                                row -> Optional.ofNullable(row.gpuHours()))
                        .width(92),
                Field.<LedgerRow>figure(
                                "Amount",
                                row -> amount(row).exact(),
                                row -> Optional.of(amount(row).known().dollars()))
                        .width(116));
    }

    private Total amount(LedgerRow row) {
        return query.amount().apply(context.evaluation(), row);
    }

    private String purpose(LedgerRow row) {
        LedgerKey key = row.key();
        return switch (key.charge()) {
            case PURCHASE -> "Up-front fee";
            case IDLE -> "Paid idle";
            case UNPLANNED -> "Not in this plan";
            case TRANSFER -> "Data transfer";
            case OTHER ->
                row.formulas().get(0) instanceof Formula.Rounding
                        ? "Rounding"
                        : key.cloud().isEmpty() ? "Monthly cost" : "Other usage";
            case USED ->
                key.item().equals(key.workload())
                        ? context.catalog()
                                .rules()
                                .option(key.offering().option())
                                .title()
                        : context.evaluation().titleOf(key.workload());
        };
    }

    static LedgerQuery everything(Plan plan) {
        return LedgerQuery.expensedInPeriod("Expensed in the " + plan.period().noun(plan.timeZone()), key -> true);
    }

    void show(LedgerQuery other) {
        query = other;
        draw();
    }

    void draw() {
        Evaluation evaluation = context.evaluation();
        List<LedgerRow> rows = evaluation.ledger().rows().stream()
                .filter(row -> query.matches().test(evaluation, row))
                .toList();
        title.setText(query.title());
        sum.setText(
                rows.stream().map(this::amount).reduce(Total.ZERO, Total::plus).exact());
        table.setSubjects(rows);
        if (table.selected().isEmpty()) {
            table.getSelectionModel().selectFirst();
        }
        arithmetic.getChildren().clear();
        table.selected().ifPresent(this::explain);
        String beyond = query.beyondRows().apply(evaluation);
        remark.setText(beyond);
        Nodes.show(remark, !beyond.isEmpty());
    }

    private void explain(LedgerRow row) {
        Total whole = row.key().charge() == Charge.PURCHASE ? row.billedTotal() : row.expensedTotal();
        VBox working = CostViews.arithmetic(row.arithmetic(), whole.complete() ? whole.known() : null, row.price());
        row.formulas().stream()
                .map(Formula::price)
                .filter(price -> price != null && !price.equals(row.price()))
                .distinct()
                .forEach(price -> working.getChildren()
                        .add(Nodes.paragraph(
                                Money.rateText(price.dollars()) + ": " + Words.uncapitalized(price.evidence()) + ".",
                                "small",
                                "muted")));
        Total counted = amount(row);
        if (whole.complete() && !counted.equals(whole) && counted.known().signum() != 0) {
            working.getChildren()
                    .add(Nodes.paragraph(
                            counted.exact() + " of this falls in the time that the figure covers.", "small", "muted"));
        }
        arithmetic.getChildren().setAll(working);
    }
}
