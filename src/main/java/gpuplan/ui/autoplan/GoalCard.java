package gpuplan.ui.autoplan;

import gpuplan.app.autoplan.AutoPlan;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** One goal's figures, as they come in. */
final class GoalCard extends VBox {
    private final Label name = Nodes.label("", "heading");
    private final Label aim = Nodes.caption("");
    private final Label cost = Nodes.rigid(Nodes.label("", "figure"));
    private final Label change = Nodes.caption("");
    private final Label proof = Nodes.paragraph("", "small");
    private final VBox facts = new VBox();

    /** Stands in for the aim and the facts where height is short. */
    private final Label brief = Nodes.label("", "small");

    GoalCard(Goal goal, Runnable onPick) {
        super(2);
        setId("goal-" + FreshIds.slug(goal.name()));
        getStyleClass().add("tile");
        setMinWidth(0);
        setPrefWidth(100);
        HBox figure = new HBox(8, cost, change);
        figure.setAlignment(Pos.BASELINE_LEFT);
        getChildren().addAll(name, aim, figure, proof, facts, brief);
        setCompact(false);
        Boxes.pickable(this, onPick);
    }

    void setCompact(boolean compact) {
        Nodes.show(aim, !compact);
        Nodes.show(facts, !compact);
        Nodes.show(brief, compact);
    }

    void draw(Goal goal, Optional<AutoPlan> search, boolean picked) {
        Optional<Proposal> proposal = search.flatMap(latest -> latest.proposal(goal));
        Optional<SolutionQuality> quality = search.flatMap(latest -> latest.quality(goal));
        name.setText(goal.name());
        aim.setText(goal.description());
        cost.setText(quality.map(best -> best.cost().whole()).orElse("–"));
        change.setText(proposal.map(Proposal::extraCost)
                .map(extra -> extra.known().signed() + (extra.complete() ? " on the plan" : " as priced"))
                .orElse(quality.isPresent() ? "best so far" : ""));
        String cut = proposal.filter(Proposal::cutShort).isPresent() ? ". Cut short by the time limit" : "";
        proof.setText(quality.map(best -> best.proof() + cut)
                .or(() -> search.map(latest -> latest.isRunning() ? "Waiting" : "Stopped before it was worked out"))
                .orElse(""));
        proof.setTooltip(quality.filter(SolutionQuality::isProved)
                .map(best -> Nodes.tooltip(best.proof() + ". No plan of this work can cost under "
                        + best.lowerBound().whole() + ", over every item's whole life. "
                        + SolutionQuality.BOUND_ASSUMES))
                .orElse(null));
        Function<Function<Proposal, String>, String> text =
                figure -> proposal.map(figure).orElse("–");
        String p90 =
                text.apply(done -> done.risk().rounded(done.risk().cost().p90()).whole());
        String allRan = text.apply(done -> SimulationResult.percent(done.risk().allRan()));
        String onTime = text.apply(done -> done.mustsLeftOut().isEmpty()
                ? done.leastOnTime().map(Proposal::percent).orElse("–")
                : "Left out");
        String leftOut = text.apply(done -> done.leftOut().isEmpty()
                ? "Nothing"
                : Words.count(done.leftOut().size(), "workload"));
        facts.getChildren()
                .setAll(
                        Nodes.fact("P90 expensed", p90),
                        Nodes.fact("Everything gets GPUs", allRan),
                        Nodes.fact("Riskiest must on time", onTime),
                        Nodes.fact("Left out", leftOut));
        brief.setText(proposal.map(done -> "P90 " + p90 + " · "
                        + (done.mustsLeftOut().isEmpty()
                                ? done.leastOnTime()
                                        .map(any -> "musts " + onTime + " on time")
                                        .orElse("no musts")
                                : "a must is left out"))
                .orElse(goal.description()));
        brief.setTooltip(Nodes.tooltip(goal.description() + "\nP90 expensed: " + p90 + "\nEverything gets GPUs: "
                + allRan + "\nRiskiest must on time: " + onTime + "\nLeft out: " + leftOut));
        Nodes.toggleStyle(this, "picked", picked && proposal.isPresent());
        setAccessibleText(goal.name() + ", " + cost.getText() + ". " + proof.getText());
    }
}
