package gpuplan.ui.whatif;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.whatif.SideBySideViewModel.Column;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextAlignment;

/** The plan and its saved scenarios as the columns of one table. */
final class SideBySidePage extends VBox {

    private final PlanContext context;
    private final Consumer<Scenario> onOpen;
    private final SideBySideViewModel model;
    private final FlowPane ticks = new FlowPane(16, 8);
    private final RuledTable table = Nodes.named("side-by-side", new RuledTable(310, -170));

    SideBySidePage(PlanContext context, Consumer<Scenario> onOpen) {
        super(12);
        this.context = context;
        this.onOpen = onOpen;
        model = new SideBySideViewModel(context.openPlan());
        getStyleClass().add("page");
        String note =
                "The cost of all the work includes unplaced work. Save a scenario to add its column; up to %d show at once. Each column meets the same draws of luck."
                        .formatted(SideBySideViewModel.MOST_COLUMNS);
        getChildren().addAll(ticks, Boxes.ruled(table), Nodes.note(note));
        context.draw(this, this::recompute);
    }

    private void recompute() {
        ticks.getChildren()
                .setAll(context.plan().scenarios().stream().map(this::tick).toList());
        Nodes.show(ticks, !ticks.getChildren().isEmpty());
        table.showBusy();
        model.simulate(this::draw);
    }

    private Node tick(Scenario scenario) {
        CheckBox tick = new CheckBox(scenario.name());
        tick.setMnemonicParsing(false);
        tick.setSelected(model.shown().contains(scenario));
        tick.setOnAction(event -> {
            model.toggle(scenario);
            recompute();
        });
        return tick;
    }

    private void draw(List<Column> columns) {
        Stream<String> names = columns.stream().map(column -> column.scenario().name());
        table.start(Stream.concat(Stream.of("Measure"), names).toArray(String[]::new));
        boolean hasScenarios = columns.size() > 1;
        if (hasScenarios) {
            line("Levers", columns, column -> remark(column.levers()));
        }
        Evaluation plan = columns.get(0).result().plan();
        List<Evaluation> versions =
                columns.stream().map(column -> column.result().scenario()).toList();
        for (Measure measure : Lists.without(List.of(Measure.values()), each -> !each.appliesTo(versions))) {
            line(measure.label(plan), columns, column -> RuledTable.figure(measure, column.figures()));
        }
        if (columns.stream().anyMatch(column -> !column.notes().isEmpty())) {
            line("About the cost of all the work", columns, column -> remark(column.notes()));
        }
        line("Problems", columns, column -> Nodes.label(column.problems()));
        if (hasScenarios) {
            line("", columns, column -> column.equals(columns.get(0)) ? new Label() : links(column.scenario()));
        }
    }

    private static Label remark(String text) {
        Label remark = Nodes.paragraph(text, "small", "muted");
        remark.setTextAlignment(TextAlignment.RIGHT);
        return remark;
    }

    private HBox links(Scenario scenario) {
        Hyperlink open = Nodes.link("Open", () -> onOpen.accept(scenario));
        return Nodes.row(12, Nodes.spacer(), open, Nodes.link("Delete", () -> delete(scenario)));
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
