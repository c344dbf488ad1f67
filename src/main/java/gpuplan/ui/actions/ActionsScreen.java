package gpuplan.ui.actions;

import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportGroup;
import gpuplan.app.exports.ExportOptions;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.text.Words;
import gpuplan.providers.Providers;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.ToolbarScreen;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The plan's dated to-do list, beside the chosen action. */
public final class ActionsScreen extends ToolbarScreen {
    private final PlanContext context;

    private final ListView<Action> list = Nodes.named("actions", Nodes.grow(new ListView<>()));
    private final MultipleSelectionModel<Action> selection = list.getSelectionModel();
    private final Label tally = Nodes.named("actions-tally", Nodes.label("", "muted"));
    private final Segments<Boolean> filter;
    private final ActionPanel panel;
    private final ActionsViewModel model;

    public ActionsScreen(PlanContext context) {
        this.context = context;
        model = new ActionsViewModel(context.inputs());
        LatestOnly background = context.background();
        panel = new ActionPanel(context);
        list.setCellFactory(any -> new ActionCell(context, model::headingAbove, this::tick));

        list.setPrefWidth(0);
        list.setAccessibleText("Actions. Space ticks one off.");
        selection.selectedItemProperty().addListener((selected, before, now) -> panel.show(now));
        Keys.intercept(
                list,
                Keys.anyOf(KeyCode.SPACE).and(any -> selection.getSelectedItem() != null),
                () -> tick(selection.getSelectedItem()));

        filter = new Segments<>(List.of(false, true), done -> done ? "Done" : "To do", done -> {
            model.showDone(done);
            fill();
        });
        MenuButton code = Nodes.named("export-code", Nodes.rigid(new MenuButton("Export as code")));
        ExportGroup.BOOKING.formats().stream()
                .filter(format -> format != ExportFormat.ICS)
                .forEach(format -> code.getItems()
                        .add(Nodes.item(format.label() + "…", () -> context.export(format, ExportOptions.USUAL))));
        Runnable exportReminders = () -> context.export(ExportFormat.ICS, ExportOptions.USUAL);
        Button reminders =
                Nodes.named("export-reminders", Nodes.button(Feather.CALENDAR, "Export reminders…", exportReminders));
        addToolbar("Actions", filter, tally, Nodes.spacer(), code, reminders);
        getChildren().add(Nodes.grow(new HBox(list, panel)));
        context.draw(this, () -> {
            Evaluation evaluation = context.evaluation();
            background.run(() -> Actions.of(evaluation, Providers::toolsOf), all -> {
                model.update(all, context.inputs());
                fill();
            });
        });
    }

    /** Selects an action that is to do, as soon as the list has it. */
    public void showAction(String id) {
        model.want(id);
        filter.show(false);
        fill();
    }

    private void fill() {
        boolean seeking = model.isSeeking();
        int row = model.rowFor(selection.getSelectedItem(), selection.getSelectedIndex());
        list.getItems().setAll(model.shown());
        selection.clearSelection();
        selection.select(row);
        if (seeking && !model.isSeeking()) {
            list.scrollTo(row);
        }
        list.setPlaceholder(
                model.showsDone()
                        ? Nodes.emptyState(
                                "Nothing is ticked off yet", "Bookings appear here once the plan has them as booked.")
                        : Nodes.emptyState(
                                "Nothing to do",
                                "Quota requests, bookings and launches appear here as work is placed on the calendar."));
        Nodes.show(panel, !list.getItems().isEmpty());
        tally.setText(model.tally());
    }

    private void tick(Action action) {
        if (!action.settled()) {
            boolean done = !action.isDone(context.plan());
            context.applyAndTell(
                    done ? "Tick off" : "Reopen",
                    action.ticked(done),
                    Words.quoted(action.title())
                            + (done ? " is ticked off." : " is to do again.")
                            + (done && ActionsViewModel.canBeMarkedBooked(action, context.plan())
                                    ? " The plan has it as booked only once you mark it so, under Done."
                                    : ""));
        }
    }

    @Override
    public void focus() {
        list.requestFocus();
    }
}
