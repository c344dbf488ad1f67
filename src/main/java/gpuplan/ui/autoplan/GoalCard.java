package gpuplan.ui.autoplan;

import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.optimize.Standing;
import gpuplan.engine.risk.Risk;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.text.Words;
import gpuplan.ui.kit.Boxes;
import gpuplan.ui.kit.Nodes;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One goal's figures, as they come in. */
final class GoalCard extends VBox {
    private final Label name = Nodes.label("", "heading");
    private final Label aim = Nodes.label("", "small", "muted");
    private final Label cost = Nodes.rigid(Nodes.label("", "figure"));
    private final Label change = Nodes.label("", "small", "muted");
    private final Label proof = Nodes.paragraph("", "small");
    private final VBox facts = new VBox();

    GoalCard(Goal goal, Runnable onPick) {
        super(2);
        setId("goal-" + FreshIds.slug(goal.name()));
        getStyleClass().add("tile");
        setMinWidth(0);
        setPrefWidth(100);
        HBox figure = new HBox(8, cost, change);
        figure.setAlignment(Pos.BASELINE_LEFT);
        getChildren().addAll(name, aim, figure, proof, facts);
        Boxes.pickable(this, onPick);
    }

    void draw(Goal goal, @Nullable PlanningRun run, boolean picked) {
        Optional<Proposal> proposal = Optional.ofNullable(run).flatMap(each -> each.proposal(goal));
        Optional<Standing> standing = proposal.map(Proposal::standing)
                .or(() ->
                        Optional.ofNullable(run).filter(PlanningRun::isRunning).flatMap(each -> each.standing(goal)));
        name.setText(goal.name());
        aim.setText(goal.description());
        cost.setText(standing.map(best -> best.cost().whole()).orElse("–"));
        change.setText(proposal.map(
                        done -> done.standing()
                                        .cost()
                                        .known()
                                        .minus(done.start().ledger().wholeLife().known())
                                        .signed() + " on the plan")
                .orElse(standing.isPresent() ? "best so far" : ""));
        proof.setText(standing.map(Standing::proof)
                .orElse(run == null ? "" : run.isRunning() ? "Waiting" : "Stopped before it was worked out"));
        proof.setTooltip(standing.map(best -> Nodes.tooltip(best.proof() + ". No plan of this work can cost under "
                        + best.lowerBound().whole() + ", over every item's whole life."))
                .orElse(null));
        Function<Function<Proposal, String>, String> text =
                figure -> proposal.map(figure).orElse("–");
        facts.getChildren()
                .setAll(
                        Nodes.fact(
                                "P90 of what runs",
                                text.apply(done -> done.risk()
                                        .rounded(done.risk().cost().p90())
                                        .whole())),
                        Nodes.fact(
                                "Everything gets GPUs",
                                text.apply(done -> Risk.percent(done.risk().allRan()))),
                        Nodes.fact(
                                "Each must on time",
                                text.apply(done -> done.leastOnTime()
                                        .map(chance -> Risk.percent(chance) + (chance < 1 ? " or more" : ""))
                                        .orElse("–"))),
                        Nodes.fact(
                                "Left out",
                                text.apply(done -> done.leftOut().isEmpty()
                                        ? "Nothing"
                                        : Words.count(done.leftOut().size(), "workload"))));
        Nodes.toggleStyle(this, "picked", picked && proposal.isPresent());
        setAccessibleText(goal.name() + ", " + cost.getText() + ". " + proof.getText());
    }
}
