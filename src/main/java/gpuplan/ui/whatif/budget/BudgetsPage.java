package gpuplan.ui.whatif.budget;

import gpuplan.engine.findings.Severity;
import gpuplan.engine.frontier.Point;
import gpuplan.model.demand.Priority;
import gpuplan.model.scenario.Lever;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.whatif.budget.BudgetsViewModel.Step;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What each budget buys: the answer for one budget, the curve, and what each step gives up. */
public final class BudgetsPage extends VBox {
    private static final List<String> USUAL_CUTS = List.of("-10%", "-20%", "-30%");

    /** In pixels. */
    private static final double CURVE_HEIGHT = 150;

    private static final double FIGURE_WIDTH = 104;
    private static final double TAG_WIDTH = 68;

    private final PlanContext context;
    private final BudgetsViewModel model;
    private final Label answer = Nodes.named("budget-answer", Nodes.paragraph("", "title"));
    private final Label explanation = Nodes.named("budget-explanation", Nodes.hiddenIfEmpty(Nodes.paragraph("")));
    private final TextField typed = Nodes.named("budget-typed", new TextField());
    private final Label unread = Nodes.paragraph("", "small", "severity-error");
    private final ProgressIndicator busy = new ProgressIndicator();
    private final Button open;
    private final BudgetCurve curve = new BudgetCurve(this::open);
    private final Node curveBox = Boxes.ruled(new VBox(Boxes.box(curve)));
    private final VBox steps = Nodes.named("budget-steps", new VBox());
    private final Node stepsBox = Boxes.ruled(steps);
    private final Label notes = Nodes.note("");
    private final Node content;
    private final Node empty = Nodes.emptyState("No work to pay for", "Add workloads to see what each budget buys.");

    public BudgetsPage(PlanContext context) {
        this.context = context;
        model = new BudgetsViewModel(context.slowBackground(), this::draw);
        open = Nodes.named(
                "budget-open",
                Nodes.button("Open as scenario", () -> model.answered().ifPresent(this::open), "accent"));
        typed.setPromptText("2.4M or -20%");
        typed.setAccessibleText("A budget, or a cut");
        typed.setPrefWidth(130);
        typed.setOnAction(event -> ask(typed.getText()));
        busy.setPrefSize(16, 16);
        curve.setMinHeight(CURVE_HEIGHT);
        curve.setPrefHeight(CURVE_HEIGHT);
        HBox asking = Nodes.row(8, Nodes.rigid(Nodes.label("Try a budget or a cut")), Nodes.rigid(typed));
        USUAL_CUTS.forEach(cut -> asking.getChildren().add(Nodes.button(cut, () -> ask(cut))));
        asking.getChildren().addAll(Nodes.grow(unread), busy, open);
        // The controls come first, so that they stay put while the answer changes its length.
        content = new VBox(10, asking, new VBox(4, answer, explanation), curveBox, stepsBox, notes);
        getStyleClass().add("page");
        getChildren().addAll(content, empty);
        sceneProperty().addListener((scene, before, now) -> follow());
        context.draw(this, this::follow);
    }

    /** Nothing is worked out while the page is out of the window. */
    private void follow() {
        if (getScene() == null) {
            model.stop();
        } else {
            model.show(context.evaluation());
        }
    }

    private void ask(String text) {
        typed.setText(text);
        typed.end();
        unread.setText(model.ask(text).orElse(""));
    }

    private void open(Point point) {
        context.go().toScenario(List.of(Lever.budgetOf(point.budget().dollars())));
    }

    private void draw() {
        busy.setVisible(model.isBusy());
        if (model.isCatchingUp()) {
            return;
        }
        Nodes.show(content, model.hasWork());
        Nodes.show(empty, !model.hasWork());
        answer.setText(model.answer());
        explanation.setText(model.explanation());
        Nodes.show(open, model.answered().isPresent());
        List<Step> known = model.steps();
        Nodes.show(
                curveBox,
                model.range().filter(range -> range.budgets().size() > 1).isPresent());
        Nodes.show(stepsBox, !known.isEmpty());
        model.range().ifPresent(range -> curve.draw(range, known, model.todaysBudget()));
        notes.setText(
                model.range().map(range -> String.join(" ", range.notes())).orElse(""));
        steps.getChildren()
                .setAll(Nodes.styled(
                        line(
                                new Label(),
                                Nodes.caption("Budget"),
                                Nodes.caption("Expensed"),
                                Nodes.caption("GPU-hours"),
                                Nodes.caption("What it gives up against the line above")),
                        "shaded"));
        known.forEach(step -> steps.getChildren().add(line(step)));
    }

    private HBox line(Step step) {
        Point point = step.point();
        Label givesUp = Nodes.paragraph(step.givesUp());
        if (point.isBelowFloor() || step.highestLoss().equals(Optional.of(Priority.MUST))) {
            givesUp.setGraphic(Nodes.icon(Severity.WARNING));
        }
        HBox line = Boxes.pickable(
                line(
                        Nodes.caption(step.tag()),
                        Nodes.label(point.budget().whole(), "strong"),
                        Nodes.label(point.expensed().whole()),
                        Nodes.label(Words.number(point.gpuHours(), 0)),
                        givesUp),
                () -> open(point));
        line.getChildren().add(Nodes.icon(Feather.CHEVRON_RIGHT, "muted"));
        line.setAccessibleRole(AccessibleRole.BUTTON);
        line.setAccessibleText("Open " + point.budget().whole() + " as a scenario. " + step.givesUp());
        Tooltip.install(line, Nodes.tooltip("Open as a scenario"));
        Nodes.toggleStyle(line, "picked", step.asked());
        return line;
    }

    private static HBox line(Label tag, Label budget, Label expensed, Label gpuHours, Label words) {
        tag.setMinWidth(TAG_WIDTH);
        for (Label figure : List.of(budget, expensed, gpuHours)) {
            figure.setAlignment(Pos.CENTER_RIGHT);
            Nodes.rigid(figure).setPrefWidth(FIGURE_WIDTH);
        }
        expensed.setPrefWidth(FIGURE_WIDTH + 16);
        gpuHours.setPrefWidth(FIGURE_WIDTH - 24);
        HBox.setMargin(words, new Insets(0, 0, 0, 12));
        return Nodes.styled(Nodes.row(8, tag, budget, expensed, gpuHours, Nodes.grow(words)), "tile", "slim");
    }
}
