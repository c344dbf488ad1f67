package gpuplan.ui.actions;

import gpuplan.engine.actions.Action;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.time.LocalDate;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import javafx.geometry.Pos;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One entry of the list: a tick, the date, what to do, its amount and how soon. The first of a group has its heading. */
final class ActionCell extends ListCell<Action> {
    /** In pixels. */
    private static final double SCROLL_BAR = 16;

    private final PlanContext context;
    private final CheckBox tick = new CheckBox();
    private final Label day = Nodes.label("", "medium");
    private final Label time = Nodes.caption("");
    private final Label title = Nodes.paragraph("");
    private final Label amount = Nodes.rigid(Nodes.label("", "medium"));
    private final Label heading = Nodes.label("", "action-group");
    private final IntFunction<String> headingAbove;
    private final HBox cloud = Nodes.row(6);
    private final Label soon = Nodes.rigid(Nodes.caption(""));
    private final HBox line;
    private final VBox entry;

    ActionCell(PlanContext context, IntFunction<String> headingAbove, Consumer<Action> onTick) {
        this.context = context;
        this.headingAbove = headingAbove;
        VBox when = Nodes.styled(new VBox(day, time), "action-date");
        VBox what = Nodes.grow(new VBox(title, cloud));
        what.setAlignment(Pos.CENTER_LEFT);
        what.setMinWidth(0);
        VBox due = Nodes.styled(new VBox(amount, soon), "action-amount");
        line = Nodes.styled(Nodes.row(12, tick, when, what, due), "action-line");
        heading.setMaxWidth(Double.MAX_VALUE);
        entry = new VBox(heading, line);
        tick.setFocusTraversable(false);
        tick.setOnAction(event -> onTick.accept(getItem()));
        setPrefWidth(0);
    }

    /** A long title wraps, so the height follows the list's width. */
    @Override
    protected double computePrefHeight(double width) {
        return isEmpty()
                ? super.computePrefHeight(width)
                : entry.prefHeight(getListView().getWidth() - SCROLL_BAR) + 1;
    }

    @Override
    protected void layoutChildren() {
        entry.resizeRelocate(0, 0, getWidth(), getHeight() - 1);
    }

    @Override
    protected void updateItem(@Nullable Action action, boolean empty) {
        super.updateItem(action, empty);
        PlanningInputs inputs = context.inputs();
        Nodes.toggleStyle(line, "overdue", action != null && action.isOverdue(inputs));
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
        amount.setText(action.amountText());
        Nodes.show(amount, action.amount() != null);
        heading.setText(headingAbove.apply(getIndex()));
        Nodes.show(heading, !heading.getText().isEmpty());
        cloud.getChildren()
                .setAll(
                        Nodes.swatch(action.subject().provider()),
                        Nodes.caption(action.subject().provider().label()));
        soon.setText(ActionsViewModel.howSoon(action, inputs));
        Nodes.toggleStyle(soon, "late", action.isOverdue(inputs));
        setAccessibleText(action.title() + ". " + day.getText() + ". " + soon.getText()
                + (action.amount() == null ? "" : ". " + amount.getText()));
        setGraphic(entry);
    }
}
