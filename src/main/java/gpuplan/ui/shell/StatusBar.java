package gpuplan.ui.shell;

import gpuplan.app.workspace.SaveState;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Pos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** Whether the plan is saved, and what its figures rest on: the prices' dates and the time zone. */
final class StatusBar extends HBox {
    private final Label saved = Nodes.named("save-state", Nodes.label(""));
    private final Label evaluating = Nodes.named("evaluating", Nodes.rigid(Nodes.label("Updating the figures…")));

    /** Most evaluations are over sooner, and the notice would only flicker. */
    private final PauseTransition beforeTelling = new PauseTransition(Duration.millis(500));

    StatusBar(PlanContext context) {
        super(24);
        setId("status");
        setAlignment(Pos.CENTER_LEFT);
        Label prices = Nodes.label("");
        Label zone = Nodes.label("");
        Nodes.show(evaluating, false);
        beforeTelling.setOnFinished(event -> Nodes.show(evaluating, true));
        Label gaps = Nodes.label("");
        Stream.of(saved, prices, zone).forEach(Nodes::rigid);
        Hyperlink drift = Nodes.named("drift", Nodes.link("", context.go()::toBaselines));
        getChildren().addAll(saved, evaluating, prices, zone, gaps, Nodes.spacer(), drift);
        context.draw(this, () -> {
            Evaluation evaluation = context.evaluation();
            Plan plan = evaluation.plan();
            prices.setText(pricesInUse(evaluation));
            Nodes.show(prices, !prices.getText().isEmpty());
            gaps.setText(
                    evaluation.totals().complete()
                            ? ""
                            : "+ ? means incomplete: "
                                    + Words.list(evaluation.totals().gaps(), "and"));
            Nodes.show(drift, !plan.baselines().isEmpty());
            if (drift.isVisible()) {
                Baseline latest = plan.baselines().get(plan.baselines().size() - 1);
                Total change =
                        evaluation.ledger().figures().minus(latest.figures()).expensed();
                drift.setText(
                        (change.equals(Total.ZERO) ? "Same cost as " : change.signed() + " since ") + latest.name());
            }
            zone.setText("Times in " + plan.timeZone().getId());
        });
    }

    private static String pricesInUse(Evaluation evaluation) {
        List<Price> prices = evaluation.ledger().items().stream()
                .flatMap(item -> item.lines().stream())
                .map(line -> line.formula().price())
                .filter(Objects::nonNull)
                .toList();
        NavigableSet<LocalDate> dates = prices.stream()
                .filter(price -> price.basis() != Basis.BOOKED)
                .map(Price::asOf)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(TreeSet::new));
        long estimated = prices.stream()
                .filter(price -> price.basis() == Basis.ESTIMATED)
                .count();
        return dates.isEmpty()
                ? ""
                : "Prices as of " + Dates.full(dates.first())
                        + (dates.size() > 1 ? " to " + Dates.full(dates.last()) : "")
                        + (estimated > 0 ? ", " + estimated + " estimated" : "");
    }

    void showEvaluating(boolean underWay) {
        if (underWay) {
            beforeTelling.play();
        } else {
            beforeTelling.stop();
            Nodes.show(evaluating, false);
        }
    }

    void showSaveState(SaveState state) {
        saved.setText(
                switch (state.kind()) {
                    case SAVED -> "Saved";
                    case SAVING -> "Saving";
                    case FAILED, CONFLICT -> "Not saved";
                });
        saved.setGraphic(
                switch (state.kind()) {
                    case SAVED -> Nodes.icon(Feather.CHECK, "good");
                    case SAVING -> Nodes.icon(Feather.REFRESH_CW);
                    case FAILED, CONFLICT -> Nodes.icon(Severity.ERROR);
                });
    }
}
