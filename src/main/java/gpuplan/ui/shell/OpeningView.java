package gpuplan.ui.shell;

import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Nodes;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** The progress of a plan that is opening, with the ways out. */
final class OpeningView extends StackPane {
    /** Most plans open sooner than this, and their progress would only flash by. */
    private static final Duration QUIET_AT_FIRST = Duration.millis(300);

    private final Label title;
    private final Label step = Nodes.named("opening-step", Nodes.label("Reading the plan", "muted"));
    private final Label elapsed = Nodes.rigid(Nodes.label("", "muted"));
    private int seconds;

    OpeningView(String name, Runnable onCancel, Runnable onAllPlans) {
        setId("opening");
        title = Nodes.paragraph("Opening " + name, "title");
        ProgressBar bar = new ProgressBar();
        bar.setMaxWidth(Double.MAX_VALUE);
        Button cancel = Nodes.named("cancel-opening", Nodes.button("Cancel", onCancel));
        cancel.setCancelButton(true);
        VBox progress = new VBox(8, Nodes.styled(bar, "small"), Nodes.row(8, step, Nodes.spacer(), elapsed));
        HBox waysOut =
                Nodes.row(8, Nodes.spacer(), Nodes.named("all-plans", Nodes.button("All plans", onAllPlans)), cancel);
        VBox card = Nodes.styled(new VBox(16, title, progress, waysOut), "dialog-sheet");
        card.setMaxSize(440, USE_PREF_SIZE);

        PauseTransition quiet = new PauseTransition(QUIET_AT_FIRST);
        quiet.setOnFinished(event -> getChildren().setAll(card));
        Timeline ticks = new Timeline(new KeyFrame(Duration.seconds(1), event -> elapsed.setText(++seconds + " s")));
        ticks.setCycleCount(Animation.INDEFINITE);
        sceneProperty().addListener((scene, before, now) -> {
            if (now == null) {
                quiet.stop();
                ticks.stop();
            } else {
                quiet.play();
                ticks.play();
            }
        });
    }

    void showEvaluating(Plan plan) {
        title.setText("Opening " + plan.name());
        step.setText("Working out the cost of " + Words.count(plan.items().count(), "item"));
    }
}
