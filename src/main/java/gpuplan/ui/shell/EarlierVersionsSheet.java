package gpuplan.ui.shell;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.SavedDay;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.versions.Versions;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.shell.EarlierVersionsViewModel.Row;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The open plan's earlier states with their dates and totals. One can be brought back, or opened as a plan of its own. */
final class EarlierVersionsSheet {
    private final OpenPlan open;
    private final PlanContext context;
    private final DialogHost dialogs;
    private final Total expensedNow;
    private final LatestOnly previews;
    private final IntegerProperty totalsArrived = new SimpleIntegerProperty();
    private final EarlierVersionsViewModel model;
    private final ListView<Row> list = Nodes.named("earlier-versions", new ListView<>());
    private final VBox consequence = Nodes.named("version-consequence", new VBox());
    private final Button bringBack = Nodes.named("bring-back", Nodes.button("Bring back", () -> {}, "accent"));
    private final Button copy = Nodes.named("open-as-copy", Nodes.button("Open as a copy", () -> {}));

    /**
     * What bringing a version back would do.
     *
     * @param older null if it cannot be brought back
     */
    private record Preview(@Nullable Plan older, boolean readable, String headline, String details) {}

    EarlierVersionsSheet(OpenPlan open, PlanContext context, Consumer<OpenPlan.Saved> openAsCopy) {
        this.open = open;
        this.context = context;
        this.dialogs = context.services().dialogs();
        this.expensedNow = context.current().totals().expensed();
        this.previews = open.reading();
        this.model = new EarlierVersionsViewModel(
                open, context.services().clock(), () -> totalsArrived.set(totalsArrived.get() + 1));
        copy.setOnAction(event -> {
            OpenPlan.Saved save = list.getSelectionModel().getSelectedItem().save();
            dialogs.close();
            openAsCopy.accept(save);
        });
    }

    void show() {
        list.setCellFactory(any -> new EarlierVersionCell(model, expensedNow, totalsArrived, this::toggle));
        list.getItems().setAll(model.rows());
        list.setPrefHeight(364);
        list.setAccessibleText("Earlier versions");
        list.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        list.getSelectionModel().selectedItemProperty().addListener((selected, before, row) -> preview(row));
        list.sceneProperty().addListener((scene, before, now) -> {
            if (now == null) {
                model.stop();
                previews.cancel();
            }
        });
        list.getSelectionModel()
                .select(
                        list.getItems().size() > 1
                                        && model.isCurrent(list.getItems().get(0))
                                ? 1
                                : 0);
        dialogs.open(
                "Earlier versions of " + context.plan().name(),
                944,
                new VBox(
                        12,
                        Nodes.paragraph(
                                "How the plan was left each day, with its totals then. Older saves are thinned to one an hour, a day and a week.",
                                "muted"),
                        Nodes.named("version-table", new VBox(EarlierVersionCell.headings(), list)),
                        consequence),
                dialogs.closeButton("Close"),
                copy,
                bringBack);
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

    private void preview(@Nullable Row row) {
        previews.cancel();
        bringBack.setDisable(true);
        copy.setDisable(true);
        if (row == null) {
            explain("Choose a version", "Its effect on the plan shows here.");
        } else if (model.isCurrent(row)) {
            explain("This is the plan as it stands", "Every edit is saved, and adds a version to this list.");
        } else {
            explain("Working out what bringing it back would do…", "Nothing has changed yet.");
            PlanningInputs now = context.inputs();
            previews.run(() -> previewOf(row.save(), now), found -> offer(row, found));
        }
    }

    private Preview previewOf(OpenPlan.Saved save, PlanningInputs now) {
        try {
            Plan older = open.versionAt(save);
            Plan restored = Versions.restored(now, older).asVersionOf(now.plan());
            if (restored.equals(now.plan())) {
                return new Preview(
                        null,
                        true,
                        "Bringing it back would change nothing",
                        "What has been bought or has started since stays, as do imported prices, baselines and scenarios. A copy has the version exactly.");
            }
            Total expensed = Evaluation.of(now.with(restored)).totals().expensed();
            return new Preview(
                    older,
                    true,
                    "Brought back, the plan expenses " + expensed.whole()
                            + (Objects.equals(expensed, expensedNow)
                                    ? ", as it does now"
                                    : " in place of " + expensedNow.whole()),
                    "What has been bought or has started since stays, as do imported prices, baselines and scenarios. You can undo it.");
        } catch (WorkspaceException unreadable) {
            return new Preview(null, false, "It cannot be brought back", unreadable.reason());
        } catch (InvalidValueException refused) {
            return new Preview(null, true, "It can be opened only as a copy", refused.reason());
        }
    }

    private void offer(Row row, Preview preview) {
        explain(preview.headline(), preview.details());
        copy.setDisable(!preview.readable());
        Plan older = preview.older();
        if (older != null) {
            bringBack.setDisable(false);
            bringBack.setOnAction(event -> {
                dialogs.close();
                context.applyAndTell(
                        "Bring back " + model.dateAndTimeOf(row),
                        plan -> Versions.restored(context.inputs(), older),
                        "The plan is back to " + model.dateAndTimeOf(row) + ", with whatever has been bought since.");
            });
        }
    }

    private void explain(String headline, String details) {
        consequence.getChildren().setAll(Nodes.callout(Feather.ROTATE_CCW, headline, details));
    }
}
