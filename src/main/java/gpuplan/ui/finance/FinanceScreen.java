package gpuplan.ui.finance;

import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportOptions;
import gpuplan.app.ledger.LedgerQuery;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.ToolbarScreen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The monthly summary over the spend chart and the ledger rows of whichever figure is chosen. */
public final class FinanceScreen extends ToolbarScreen {
    private final PlanContext context;
    private final SummaryTable summary;
    private final SpendChart chart = new SpendChart();
    private final LedgerView ledger;

    private final FinanceViewModel model;

    public FinanceScreen(PlanContext context) {
        this.context = context;
        model = new FinanceViewModel(context::evaluation);
        ledger = new LedgerView(model);
        summary = new SummaryTable(this::open);
        Segments<Dimension> grouping = new Segments<>(List.of(Dimension.values()), Dimension::label, chosen -> {
            model.groupBy(chosen);
            draw();
        });
        addToolbar(
                "Finance",
                grouping,
                Nodes.spacer(),
                export("export-workbook", "Workbook", ExportFormat.XLSX),
                export("export-approval", "Approver's page", ExportFormat.HTML),
                export("export-summary", "Summary CSV", ExportFormat.SUMMARY),
                export("export-ledger", "Ledger CSV", ExportFormat.LEDGER));
        HBox lower = Nodes.grow(new HBox(chart, Nodes.grow(ledger)));
        chart.prefWidthProperty().bind(lower.widthProperty().multiply(0.36));
        Nodes.rigid(chart);
        lower.setMinHeight(220);
        lower.setPrefHeight(220);
        getChildren().addAll(summary, lower);
        context.draw(this, this::draw);
    }

    private Button export(String id, String label, ExportFormat format) {
        Runnable export = () -> context.export(format, new ExportOptions(model.dimension()));
        return Nodes.named(id, Nodes.button(Feather.DOWNLOAD, label, export));
    }

    private void draw() {
        summary.draw(model.summary());
        chart.draw(context.evaluation(), model);
        ledger.draw();
    }

    private void open(LedgerQuery figure) {
        model.open(figure);
        ledger.draw();
    }

    /** Opens the rows behind a figure from elsewhere in the window. */
    public void showLedger(LedgerQuery query) {
        summary.getSelectionModel().clearSelection();
        open(query);
    }

    @Override
    public void focus() {
        summary.requestFocus();
    }
}
