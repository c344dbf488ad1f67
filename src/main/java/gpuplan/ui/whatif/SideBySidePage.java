package gpuplan.ui.whatif;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.scenario.Levers;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextAlignment;

/** The plan and its saved scenarios as the columns of one table. */
final class SideBySidePage extends VBox {
    private static final int MOST_COLUMNS = 4;

    private final PlanContext context;
    private final Consumer<Scenario> onOpen;
    private final LatestOnly background;
    private final FlowPane ticks = new FlowPane(16, 8);
    private final RuledTable table = Nodes.named("side-by-side", new RuledTable(250, -170));
    private final Set<String> hidden = new HashSet<>();

    private record Column(Scenario scenario, ScenarioResult result, SimulationResult risk) {}

    SideBySidePage(PlanContext context, Consumer<Scenario> onOpen) {
        super(12);
        this.context = context;
        this.onOpen = onOpen;
        background = context.slowBackground();
        getStyleClass().add("page");
        getChildren()
                .addAll(
                        ticks,
                        Boxes.ruled(table),
                        Nodes.paragraph(
                                "Save a scenario to add its column; up to " + MOST_COLUMNS
                                        + " show at once. Each column meets the same "
                                        + Words.number(Simulation.USUAL_TRIALS) + " draws of luck.",
                                "small",
                                "muted"));
        context.draw(this, this::recompute);
    }

    private void recompute() {
        Evaluation plan = context.evaluation();
        List<Scenario> shown = plan.plan().scenarios().stream()
                .filter(scenario -> !hidden.contains(scenario.name()))
                .limit(MOST_COLUMNS)
                .toList();
        ticks.getChildren()
                .setAll(plan.plan().scenarios().stream()
                        .map(scenario -> tick(scenario, shown))
                        .toList());
        Nodes.show(ticks, !ticks.getChildren().isEmpty());
        table.setOpacity(0.5);
        if (table.getChildren().isEmpty()) {
            table.start("Simulating…");
        }
        background.runWhile(
                wanted -> Stream.concat(Stream.of(new Scenario("The plan", List.of())), shown.stream())
                        .takeWhile(any -> wanted.getAsBoolean())
                        .map(scenario -> {
                            ScenarioResult result = ScenarioResult.of(plan, scenario.levers());
                            return new Column(
                                    scenario,
                                    result,
                                    result.simulation().run(Simulation.USUAL_TRIALS, Simulation.USUAL_SEED));
                        })
                        .toList(),
                this::draw);
    }

    private Node tick(Scenario scenario, List<Scenario> shown) {
        CheckBox tick = new CheckBox(scenario.name());
        tick.setMnemonicParsing(false);
        tick.setSelected(shown.contains(scenario));
        tick.setOnAction(event -> {
            if (!tick.isSelected()) {
                hidden.add(scenario.name());
            } else {
                hidden.remove(scenario.name());
                if (shown.size() == MOST_COLUMNS) {
                    hidden.add(shown.get(0).name());
                }
            }
            recompute();
        });
        return tick;
    }

    private void draw(List<Column> columns) {
        table.setOpacity(1);
        table.start(Stream.concat(
                        Stream.of("Measure"),
                        columns.stream().map(column -> column.scenario().name()))
                .toArray(String[]::new));
        boolean hasScenarios = columns.size() > 1;
        if (hasScenarios) {
            line("Levers", columns, column -> {
                Label levers = Nodes.paragraph(
                        !column.result().refusal().isEmpty()
                                ? "Not applied. " + column.result().refusal()
                                : column.scenario().levers().stream()
                                        .filter(Lever::on)
                                        .map(lever -> Levers.describe(
                                                column.result().plan().inputs(), lever))
                                        .collect(Collectors.joining("\n")),
                        "small",
                        "muted");
                levers.setTextAlignment(TextAlignment.RIGHT);
                return levers;
            });
        }
        for (Measure measure : Measure.values()) {
            line(
                    measure.label(),
                    columns,
                    column -> RuledTable.figure(
                            measure.text(column.result().scenario(), column.risk()),
                            measure.isOverBudget(column.result().scenario(), column.risk())));
        }
        line(
                "Problems",
                columns,
                column -> Nodes.label(Words.count(column.result().scenario().count(Severity.ERROR), "error") + ", "
                        + Words.count(column.result().scenario().count(Severity.WARNING), "warning")));
        if (hasScenarios) {
            line("", columns, column -> {
                HBox links = Nodes.row(
                        12,
                        Nodes.spacer(),
                        Nodes.link("Open", () -> onOpen.accept(column.scenario())),
                        Nodes.link("Delete", () -> delete(column.scenario())));
                links.setVisible(!column.equals(columns.get(0)));
                return links;
            });
        }
    }

    private void line(String name, List<Column> columns, Function<Column, Region> cell) {
        table.add(Stream.concat(Stream.of(Nodes.label(name)), columns.stream().map(cell))
                .toArray(Region[]::new));
    }

    private void delete(Scenario scenario) {
        context.applyAndTell(
                "Delete scenario",
                new ChangePlan(plan -> plan.scenarios(Lists.without(plan.scenarios(), scenario::equals))),
                "Deleted the scenario " + scenario.name() + ".");
    }
}
