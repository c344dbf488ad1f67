package gpuplan.ui.actions;

import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.time.Dates;
import gpuplan.providers.booking.Commands;
import gpuplan.providers.booking.SkyPilot;
import gpuplan.providers.tools.Command;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.BookingSheet;
import gpuplan.ui.editors.FallbackCommands;
import gpuplan.ui.quote.QuoteSheet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One action in full: why, what to record in the plan, and the commands to copy. */
final class ActionPanel extends VBox {
    private final PlanContext context;
    private final VBox content = new VBox();
    private final Label footnote = Nodes.paragraph("", "footnote");

    ActionPanel(PlanContext context) {
        this.context = context;
        setId("action");
        getChildren().addAll(Nodes.grow(Nodes.scroller(content)), footnote);
    }

    void show(@Nullable Action action) {
        content.getChildren().clear();
        if (action == null) {
            return;
        }
        PlanningInputs inputs = context.inputs();
        content.getChildren()
                .add(Nodes.section(
                        Nodes.paragraph(action.title(), "heading"),
                        Nodes.paragraph(
                                Dates.dayAndTime(action.due(), inputs.zone()) + " · "
                                        + ActionsViewModel.howSoon(action, inputs)
                                        + (action.amount() == null ? "" : " · " + action.amountText()),
                                "small",
                                action.isOverdue(inputs) ? "severity-error" : "muted"),
                        Nodes.paragraph(action.detail()),
                        followUps(action)));
        List<Command> commands = Commands.of(inputs, action);
        commands.forEach(command -> content.getChildren().add(view(command)));
        footnote.setText(ActionsViewModel.footnote(action, !commands.isEmpty()));
    }

    private Node followUps(Action action) {
        FlowPane buttons = new FlowPane(8, 8);
        String item = action.item();
        BiConsumer<String, Runnable> offer =
                (text, work) -> buttons.getChildren().add(Nodes.button(text, work, "small"));
        if (action.kind() == ActionKind.BOOK && QuoteSheet.canOpen(context, item)) {
            offer.accept(QuoteSheet.LABEL, () -> QuoteSheet.open(context, item));
        }
        if (ActionsViewModel.canBeMarkedBooked(action, context.plan())) {
            offer.accept("Mark as booked…", () -> BookingSheet.open(context, item));
        }
        if (action.subject() instanceof Subject.Choice choice) {
            offer.accept("This fell through", () -> new FallbackCommands(context, item).fellThrough());
            offer.accept(
                    "Copy SkyPilot task",
                    () -> copy(SkyPilot.task(context.inputs(), choice.chain()), "Copied the task."));
        }
        if (action.subject() instanceof Subject.Account) {
            offer.accept("Show in Commitments", () -> context.go().toDeals(item));
            offer.accept("Auto-plan", context.go()::toAutoPlan);
        } else if (!item.isEmpty()) {
            offer.accept("Show on calendar", () -> {
                context.go().toCalendar();
                context.select(Selection.of(item));
            });
        }
        Nodes.show(buttons, !buttons.getChildren().isEmpty());
        return buttons;
    }

    private Node view(Command command) {
        CheckBox on = new CheckBox("Turn on");
        on.setSelected(!command.startsOff());
        Label line = Nodes.paragraph("", "arithmetic", "command");
        line.setMaxWidth(Double.MAX_VALUE);
        Runnable draw = () -> line.setText(command.line(on.isSelected()));
        on.setOnAction(event -> draw.run());
        draw.run();
        HBox tools = Nodes.row(8);
        if (command.startsOff()) {
            String style = command.effect() == Command.Effect.CHANGES ? "queued" : "reclaimable";
            Label warning = Nodes.label(command.effect().warning(), "badge", style);
            tools.getChildren().addAll(Nodes.rigid(warning), Nodes.rigid(on));
        }
        String whenOff = "Copied the command, commented out. Turn it on to copy one that runs.";
        Runnable copy = () -> copy(line.getText(), on.isSelected() ? "Copied the command." : whenOff);
        tools.getChildren().addAll(Nodes.spacer(), Nodes.button(Feather.COPY, "Copy", copy, "small"));
        return Nodes.section(Nodes.paragraph(command.instruction(), "small"), line, tools);
    }

    private void copy(String text, String message) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
        context.toasts().say(message);
    }
}
