package gpuplan.ui.calendar;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.scenario.Levers;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.scenario.Lever;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** Says which levers the calendar is drawing over the plan, and keeps that drawing up with the plan. */
final class ScenarioBanner extends HBox {
    private final PlanContext context;
    private final CalendarViewModel calendar;
    private final LatestOnly background;
    private final Label words = Nodes.grow(Nodes.label("", "small"));

    ScenarioBanner(PlanContext context, CalendarViewModel calendar) {
        super(12);
        this.context = context;
        this.calendar = calendar;
        background = context.slowBackground();
        setId("scenario-banner");
        setAlignment(Pos.CENTER_LEFT);
        getChildren()
                .addAll(
                        words,
                        Nodes.rigid(Nodes.link(
                                "Hide", () -> context.leversOnCalendar().set(List.of()))));
        context.leversOnCalendar().addListener((levers, before, now) -> draw());
        context.draw(this, this::draw);
    }

    private void draw() {
        List<Lever> levers = context.leversOnCalendar().get();
        PlanningInputs inputs = context.inputs();
        Nodes.show(this, !levers.isEmpty());
        words.setText("Blue outlines show the work if: "
                + levers.stream().map(lever -> Levers.describe(inputs, lever)).collect(Collectors.joining("; ")) + ".");
        background.run(
                () -> levers.isEmpty() ? Optional.<Schedule>empty() : scheduleUnder(inputs, levers),
                calendar::showScenario);
    }

    private static Optional<Schedule> scheduleUnder(PlanningInputs inputs, List<Lever> levers) {
        try {
            return Optional.of(new Schedule(inputs.with(Levers.applied(inputs, levers))));
        } catch (InvalidValueException beyondLimits) {
            return Optional.empty();
        }
    }
}
