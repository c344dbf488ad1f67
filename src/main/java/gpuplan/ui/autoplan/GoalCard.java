package gpuplan.ui.autoplan;

import gpuplan.app.autoplan.AutoPlan;
import gpuplan.engine.optimize.Goal;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** One goal's figures, as they come in. */
final class GoalCard extends VBox {
    private final Label name = Nodes.label("", "heading");
    private final Label aim = Nodes.caption("");
    private final Label expensed = Nodes.rigid(Nodes.label("", "figure"));
    private final Label budget = Nodes.caption("");
    private final Label deals = Nodes.label("", "small");
    private final Label newSpend = Nodes.label("", "medium");
    private final Label reach = Nodes.label("", "small");
    private final Label proof = Nodes.paragraph("", "small");
    private final Label inTheWay = Nodes.paragraph("", "small", "caution");
    private final VBox facts = new VBox();

    /** Stands in for the aim and the facts where height is short. */
    private final Label brief = Nodes.label("", "small");

    GoalCard(Goal goal, Runnable onPick) {
        super(2);
        setId("goal-" + FreshIds.slug(goal.name()));
        getStyleClass().add("tile");
        setMinWidth(0);
        setPrefWidth(100);
        HBox figure = new HBox(6, expensed, budget);
        figure.setAlignment(Pos.BASELINE_LEFT);
        getChildren().addAll(name, aim, figure, deals, newSpend, proof, reach, facts, brief, inTheWay);
        setCompact(false);
        Boxes.pickable(this, onPick);
    }

    void setCompact(boolean compact) {
        Nodes.show(aim, !compact);
        Nodes.show(facts, !compact);
        Nodes.show(brief, compact);
    }

    void draw(Goal goal, Plan plan, Optional<AutoPlan> search, boolean picked) {
        CardText text = new CardText(
                plan, search.flatMap(latest -> latest.quality(goal)), search.flatMap(latest -> latest.proposal(goal)));
        name.setText(goal.name());
        aim.setText(goal.description());
        expensed.setText(text.expensed());
        Nodes.toggleStyle(expensed, "severity-error", text.isOverBudget());
        budget.setText(text.budget());
        deals.setText(text.deals().orElse(""));
        Nodes.show(deals, text.deals().isPresent());
        newSpend.setText(text.newSpend());
        for (Label money : List.of(expensed, budget, deals, newSpend)) {
            money.setTooltip(text.aboutTheMoney().map(Nodes::tooltip).orElse(null));
        }
        proof.setText(text.proof()
                .or(() -> search.map(latest -> latest.isRunning() ? "Waiting" : "Stopped before it was worked out"))
                .orElse(""));
        proof.setTooltip(text.aboutTheProof().map(Nodes::tooltip).orElse(null));
        reach.setText(text.reach());
        reach.setTooltip(text.aboutTheReach().map(Nodes::tooltip).orElse(null));
        inTheWay.setText(text.inTheWay().orElse(""));
        inTheWay.setTooltip(text.aboutWhatIsInTheWay().map(Nodes::tooltip).orElse(null));
        Nodes.show(inTheWay, text.inTheWay().isPresent());
        facts.getChildren().clear();
        StringBuilder inFull = new StringBuilder(goal.description());
        text.facts().forEach((fact, value) -> {
            facts.getChildren().add(Nodes.fact(fact, value));
            inFull.append('\n').append(fact).append(": ").append(value);
        });
        brief.setText(text.brief().orElse(goal.description().replaceFirst("; ", ";\n")));
        brief.setTooltip(Nodes.tooltip(inFull.toString()));
        Nodes.toggleStyle(this, "picked", picked && text.proposal().isPresent());
        setAccessibleText(goal.name() + ", " + text.expensed() + " " + text.budget() + ", "
                + text.deals().map(words -> words + ", ").orElse("") + text.newSpend() + ". " + proof.getText()
                + text.inTheWay().map(words -> ". " + words).orElse(""));
    }
}
