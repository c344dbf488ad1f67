package gpuplan.ui.actions;

import gpuplan.engine.actions.Action;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.time.LocalDate;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One line of the list: a tick, the date, what to do and how soon. */
final class ActionCell extends ListCell<Action> {
    static final double HEIGHT = 48;

    private final PlanContext context;
    private final CheckBox tick = new CheckBox();
    private final Label day = Nodes.label("", "medium");
    private final Label time = Nodes.caption("");
    private final Label title = Nodes.label("");
    private final HBox cloud = Nodes.row(6);
    private final Label soon = Nodes.rigid(Nodes.caption(""));
    private final HBox line;

    ActionCell(PlanContext context, Consumer<Action> onTick) {
        this.context = context;
        VBox when = Nodes.styled(new VBox(day, time), "action-date");
        VBox what = Nodes.grow(new VBox(title, cloud));
        what.setAlignment(Pos.CENTER_LEFT);
        what.setMinWidth(0);
        line = Nodes.row(12, tick, when, what, soon);
        tick.setFocusTraversable(false);
        tick.setOnAction(event -> onTick.accept(getItem()));
        setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Action action, boolean empty) {
        super.updateItem(action, empty);
        PlanningInputs inputs = context.inputs();
        Nodes.toggleStyle(this, "overdue", action != null && action.isOverdue(inputs));
        if (action == null) {
            setGraphic(null);
            return;
        }
        tick.setSelected(action.isDone(inputs.plan()));
        tick.setDisable(action.settled());
        tick.setAccessibleText("Done: " + action.title());
        day.setText(Dates.full(LocalDate.ofInstant(action.due(), inputs.zone())));
        time.setText(Dates.clock(action.due(), inputs.zone()) + " " + Dates.zone(action.due(), inputs.zone()));
        title.setText(action.title());
        cloud.getChildren()
                .setAll(
                        Nodes.swatch(action.subject().provider()),
                        Nodes.caption(action.subject().provider().label()));
        soon.setText(ActionsViewModel.howSoon(action, inputs));
        Nodes.toggleStyle(soon, "late", action.isOverdue(inputs));
        setAccessibleText(action.title() + ". " + day.getText() + ". " + soon.getText());
        setGraphic(line);
    }
}
