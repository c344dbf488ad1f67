package gpuplan.ui.shell;

import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.SavedDay;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.shell.EarlierVersionsViewModel.Preview;
import gpuplan.ui.shell.EarlierVersionsViewModel.Row;
import java.util.function.Consumer;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The open plan's earlier states, with their totals. One can be brought back, or opened as a plan of its own. */
final class EarlierVersionsSheet {

    private final PlanContext context;
    private final DialogHost dialogs;

    private final IntegerProperty totalsArrived = new SimpleIntegerProperty();
    private final EarlierVersionsViewModel model;
    private final ListView<Row> list = Nodes.named("earlier-versions", new ListView<>());
    private final VBox consequence = Nodes.named("version-consequence", new VBox());
    private final Button bringBack = Nodes.named("bring-back", Nodes.button("Bring back", () -> {}, "accent"));
    private final Button copy;

    EarlierVersionsSheet(PlanContext context, Consumer<OpenPlan.Saved> openAsCopy) {
        this.context = context;
        this.dialogs = context.dialogs();
        this.model = new EarlierVersionsViewModel(context.openPlan(), () -> totalsArrived.set(totalsArrived.get() + 1));
        Runnable openSelected = () ->
                openAsCopy.accept(list.getSelectionModel().getSelectedItem().save());
        copy = Nodes.named("open-as-copy", dialogs.closeButton("Open as a copy", openSelected));
    }

    void show() {
        list.setCellFactory(any -> new EarlierVersionCell(model, totalsArrived, this::toggle));
        list.getItems().setAll(model.rows());
        list.setPrefHeight(364);
        list.setAccessibleText("Earlier versions");
        list.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        list.getSelectionModel()
                .selectedItemProperty()
                .addListener((selected, before, row) -> model.preview(row, this::offer));
        list.sceneProperty().addListener((scene, before, now) -> {
            if (now == null) {
                model.stop();
            }
        });
        list.getSelectionModel()
                .select(
                        list.getItems().size() > 1
                                        && model.isCurrent(list.getItems().get(0))
                                ? 1
                                : 0);
        String note =
                "How the plan was left each day, with its totals then. Older saves are thinned to one an hour, a day and a week.";
        VBox table = Nodes.named("version-table", new VBox(EarlierVersionCell.headings(), list));
        VBox body = new VBox(12, Nodes.paragraph(note, "muted"), table, consequence);
        String title = "Earlier versions of " + context.plan().name();
        dialogs.open(title, 944, body, dialogs.closeButton("Close"), copy, bringBack);
    }

    /** A list would keep Escape and Enter to itself. Right and Left unfold and fold a day. */
    private void onKey(KeyEvent key) {
        Row row = list.getSelectionModel().getSelectedItem();
        if (key.getCode() == KeyCode.ESCAPE) {
            dialogs.close();
        } else if (key.getCode() == KeyCode.ENTER) {
            bringBack.fire();
        } else if (row != null && key.getCode() == (model.isUnfolded(row.day()) ? KeyCode.LEFT : KeyCode.RIGHT)) {
            toggle(row.day());
        } else {
            return;
        }
        key.consume();
    }

    private void toggle(SavedDay day) {
        model.toggle(day);
        list.getItems().setAll(model.rows());
        list.getSelectionModel().select(new Row(day, day.last()));
        list.requestFocus();
    }

    private void offer(Preview preview) {
        consequence.getChildren().setAll(Nodes.callout(Feather.ROTATE_CCW, preview.headline(), preview.details()));
        copy.setDisable(!preview.canBeCopied());
        bringBack.setDisable(preview.restore().isEmpty());
        preview.restore()
                .ifPresent(restore -> bringBack.setOnAction(event -> {
                    dialogs.close();
                    context.applyAndTell(
                            "Bring back " + restore.name(), restore.edit(context.inputs()), restore.news());
                }));
    }
}
