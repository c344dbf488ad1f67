package gpuplan.ui.kit;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Situation;
import gpuplan.workspace.LatestOnly;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Evaluates the plan as a drag would leave it. Only the latest request counts. */
final class Previews {
    /** An evaluation quicker than this keeps up with the pointer. */
    private static final Duration A_FRAME = Duration.ofMillis(16);

    /** A slower one would be overtaken by the next move, having taken time from the frames. It waits until the pointer rests this long. */
    private static final javafx.util.Duration REST = javafx.util.Duration.millis(60);

    private final LatestOnly background;
    private final PauseTransition rest = new PauseTransition(REST);
    private final ObjectProperty<Optional<Evaluation>> shown = new SimpleObjectProperty<>(Optional.empty());

    /** Written by the background thread. */
    private volatile boolean slow;

    Previews(LatestOnly background) {
        this.background = background;
    }

    ObservableValue<Optional<Evaluation>> shown() {
        return shown;
    }

    void show(Situation edited, Consumer<Evaluation> receiver) {
        cancel();
        Runnable start = () -> background.run(() -> timed(edited), result -> {
            shown.set(Optional.of(result));
            receiver.accept(result);
        });
        if (slow) {
            rest.setOnFinished(event -> start.run());
            rest.playFromStart();
        } else {
            start.run();
        }
    }

    private Evaluation timed(Situation situation) {
        long began = System.nanoTime();
        Evaluation result = Evaluation.of(situation);
        slow = System.nanoTime() - began > A_FRAME.toNanos();
        return result;
    }

    /** Drops what is under way, and leaves what is shown. */
    void cancel() {
        rest.stop();
        background.cancel();
    }

    void end() {
        cancel();
        shown.set(Optional.empty());
    }
}
