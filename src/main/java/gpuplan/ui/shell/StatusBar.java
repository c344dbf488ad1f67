package gpuplan.ui.shell;

import gpuplan.app.workspace.SaveState;
import gpuplan.engine.findings.Severity;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Pos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** Whether the plan is saved, and what its figures rest on: the bills, the prices' dates and the time zone. */
final class StatusBar extends HBox {
    private final Label saved = Nodes.named("save-state", Nodes.label(""));
    private final Label evaluating = Nodes.named("evaluating", Nodes.rigid(Nodes.label("Updating the figures…")));

    /** Most evaluations are over sooner, and the notice would only flicker. */
    private final PauseTransition beforeTelling = new PauseTransition(Duration.millis(500));

    private final Label prices = Nodes.label("");
    private final Label gaps = Nodes.label("");
    private boolean fitted;

    StatusBar(PlanContext context) {
        super(24);
        setId("status");
        setAlignment(Pos.CENTER_LEFT);

        Label zone = Nodes.label("");
        Nodes.show(evaluating, false);
        beforeTelling.setOnFinished(event -> Nodes.show(evaluating, true));
        gaps.setTooltip(Nodes.tooltip(""));
        setMinWidth(0);
        widthProperty().addListener((width, before, now) -> fitted = false);
        Stream.of(saved, prices, zone).forEach(Nodes::rigid);
        Hyperlink drift = Nodes.named("drift", Nodes.link("", context.go()::toBaselines));
        Hyperlink bills = Nodes.named("bills-through", Nodes.rigid(Nodes.link("", context.go()::toActuals)));
        getChildren().addAll(saved, evaluating, bills, prices, zone, gaps, Nodes.spacer(), drift);
        context.draw(this, () -> {
            TotalsViewModel model = new TotalsViewModel(context.evaluation());
            prices.setText(model.pricesInUse());
            gaps.getTooltip().setText(model.gaps());
            fitted = false;
            requestLayout();
            drift.setText(model.drift());
            bills.setText(model.billsAndClosing());
            Stream.of(bills, drift)
                    .forEach(words -> Nodes.show(words, !words.getText().isEmpty()));
            zone.setText("Times in " + context.evaluation().plan().timeZone().getId());
        });
    }

    /** Where room is short, the reasons for "+ ?" are left to its tooltip, and then the prices' dates to the Prices screen. */
    @Override
    protected void layoutChildren() {
        if (!fitted) {
            String reasons = gaps.getTooltip().getText();
            gaps.setText(reasons);
            Nodes.show(gaps, !reasons.isEmpty());
            Nodes.show(prices, !prices.getText().isEmpty());
            Stream.<Runnable>of(() -> gaps.setText(TotalsViewModel.INCOMPLETE), () -> Nodes.show(prices, false))
                    .takeWhile(step -> computePrefWidth(-1) > getWidth())
                    .forEach(Runnable::run);
            fitted = true;
        }
        super.layoutChildren();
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
