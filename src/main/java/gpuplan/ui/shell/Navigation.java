package gpuplan.ui.shell;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.providers.Providers;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The plan switcher and the groups of screens, which scroll in a short window. */
final class Navigation extends VBox {

    private final Map<Destination, Button> buttons = new EnumMap<>(Destination.class);

    Navigation(PlanContext context, PlanLibrary library, Consumer<Destination> onChoice) {

        setId("navigation");
        Label period = Nodes.label("", "heading");
        Label name = Nodes.caption("");
        VBox face = new VBox(period, name);
        face.setPrefWidth(120);
        MenuButton switcher = Nodes.named("plan-switcher", Nodes.grow(new MenuButton("", face)));
        VBox.setVgrow(switcher, null);
        VBox.setMargin(switcher, new Insets(8, 8, 4, 8));
        switcher.setTooltip(Nodes.tooltip(""));
        switcher.getItems().add(new MenuItem());
        switcher.setOnShowing(event -> switcher.getItems()
                .setAll(library.switcherItems(context.openPlan().id())));
        getChildren().add(switcher);
        Label workloads = Nodes.caption("");
        Label overdue = Nodes.named("overdue-count", Nodes.label("", "small", "late"));
        LatestOnly counting = context.slowBackground();

        Map<Destination, Label> counts = Map.of(Destination.WORKLOADS, workloads, Destination.ACTIONS, overdue);
        VBox list = Nodes.styled(new VBox(), "groups");
        for (Destination.Group group : Destination.GROUPS) {
            VBox rows = new VBox(2, Nodes.hiddenIfEmpty(Nodes.label(group.heading(), "group", "muted")));
            group.screens().forEach(screen -> rows.getChildren().add(row(screen, counts.get(screen), onChoice)));
            list.getChildren().add(rows);
        }
        ScrollPane scroller = Nodes.grow(Nodes.scroller(list));
        scroller.setMinHeight(0);
        scroller.setPrefHeight(0);
        getChildren().add(scroller);
        context.draw(this, () -> {
            Plan plan = context.evaluation().plan();
            String dates = plan.period().label(plan.timeZone());
            boolean brief = dates.startsWith("Q") && !dates.equals(plan.name());
            period.setText(brief ? dates : plan.name());
            ZoneId zone = plan.timeZone();
            Window days = plan.period().in(zone);
            name.setText(
                    brief ? plan.name() : Dates.day(days.start(), zone) + " to " + Dates.lastDay(days.end(), zone));
            switcher.setAccessibleText("Plan: " + plan.name() + ", " + dates);
            switcher.getTooltip().setText(plan.name() + ", " + dates);
            workloads.setText(Words.number(plan.workloads().size()));
            Evaluation evaluation = context.evaluation();
            counting.run(
                    () -> countOverdue(evaluation),
                    late -> overdue.setText(late == 0 ? "" : Words.number(late) + " late"));
        });
    }

    private StackPane row(Destination destination, @Nullable Label count, Consumer<Destination> onChoice) {
        Button button = Nodes.button(
                destination.icon(), destination.label(), () -> onChoice.accept(destination), "destination");
        button.setId("go-" + destination.id());
        button.setMaxWidth(Double.MAX_VALUE);
        buttons.put(destination, button);
        StackPane row = new StackPane(button);
        if (count != null) {
            count.setMouseTransparent(true);
            StackPane.setAlignment(count, Pos.CENTER_RIGHT);
            StackPane.setMargin(count, new Insets(0, 8, 0, 0));
            row.getChildren().add(count);
        }
        return row;
    }

    private static long countOverdue(Evaluation evaluation) {
        return Actions.of(evaluation, Providers::toolsOf).stream()
                .filter(action -> action.isOverdue(evaluation.inputs()))
                .count();
    }

    void mark(Destination shown) {
        buttons.forEach((destination, button) -> Nodes.toggleStyle(button, "current", destination == shown));
    }
}
