package gpuplan.ui.finance;

import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportOptions;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.ui.context.LedgerQuery;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import java.util.List;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The monthly summary over the spend chart and the ledger rows of whichever figure is chosen. */
public final class FinanceScreen implements Screen {
    private final PlanContext context;
    private final SummaryTable summary;
    private final SpendChart chart = new SpendChart();
    private final LedgerView ledger;

    private final VBox view;
    private Dimension dimension = Dimension.COST_CENTER;

    public FinanceScreen(PlanContext context) {
        this.context = context;
        ledger = new LedgerView(context);
        summary = new SummaryTable(ledger::show);
        Segments<Dimension> grouping = new Segments<>(List.of(Dimension.values()), Dimension::label, chosen -> {
            dimension = chosen;
            ledger.show(LedgerView.everything(context.plan()));
            draw();
        });
        HBox toolbar = Nodes.toolbar(
                "Finance",
                grouping,
                Nodes.spacer(),
                Nodes.named(
                        "export-workbook",
                        Nodes.button(
                                Feather.DOWNLOAD,
                                "Workbook",
                                () -> context.export(ExportFormat.XLSX, new ExportOptions(dimension)))),
                Nodes.named(
                        "export-approval",
                        Nodes.button(
                                Feather.DOWNLOAD,
                                "Approver's page",
                                () -> context.export(ExportFormat.HTML, new ExportOptions(dimension)))),
                Nodes.named(
                        "export-summary",
                        Nodes.button(
                                Feather.DOWNLOAD,
                                "Summary CSV",
                                () -> context.export(ExportFormat.SUMMARY, new ExportOptions(dimension)))),
                Nodes.named(
                        "export-ledger",
                        Nodes.button(
                                Feather.DOWNLOAD,
                                "Ledger CSV",
                                () -> context.export(ExportFormat.LEDGER, ExportOptions.USUAL))));
        HBox lower = Nodes.grow(new HBox(chart, Nodes.grow(ledger)));
        chart.prefWidthProperty().bind(lower.widthProperty().multiply(0.36));
        Nodes.rigid(chart);
        lower.setMinHeight(220);
        lower.setPrefHeight(220);
        view = new VBox(toolbar, summary, lower);
        context.draw(view, this::draw);
    }

    private void draw() {
        Evaluation evaluation = context.evaluation();
        summary.draw(evaluation, dimension);

        chart.draw(evaluation);
        ledger.draw();
    }

    /** Opens the rows behind a figure from elsewhere in the window. */
    public void showLedger(LedgerQuery query) {
        summary.getSelectionModel().clearSelection();
        ledger.show(query);
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        summary.requestFocus();
    }
}
