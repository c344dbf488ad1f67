package gpuplan.ui.context;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.Plan;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Evaluates the plan as a drag would leave it. Only the latest request counts. */
final class Previews {
    /** An evaluation quicker than this keeps up with the pointer. */
    private static final Duration A_FRAME = Duration.ofMillis(16);

    /** A slower one would be overtaken by the next move, having taken time from the frames. It waits until the pointer rests this long. */
    private static final javafx.util.Duration REST = javafx.util.Duration.millis(60);

    private final LatestOnly background;
    private final PauseTransition rest = new PauseTransition(REST);
    private final ObjectProperty<Optional<Evaluation>> shown = new SimpleObjectProperty<>(Optional.empty());

    private @Nullable Request shownRequest;

    /** Written by the background thread. */
    private volatile boolean slow;

    /** {@code latest} is the evaluation on screen, whose unchanged parts the preview shares. */
    record Request(
            Evaluation latest,
            PlanningInputs before,
            Edit edit,
            Consumer<Evaluation> receiver,
            Consumer<String> onRefusal) {}

    /** {@code slow} is a guess, until an evaluation has been timed. */
    Previews(LatestOnly background, boolean slow) {
        this.slow = slow;
        this.background = background;
    }

    ObservableValue<Optional<Evaluation>> shown() {
        return shown;
    }

    /** The preview that shows, if it is of this edit to this plan. */
    Optional<Evaluation> shownFor(Plan plan, Edit edit) {
        return shown.get()
                .filter(any -> shownRequest != null
                        && shownRequest.edit().equals(edit)
                        && shownRequest.before().plan().equals(plan));
    }

    void show(Request request) {
        cancel();
        Runnable start = () -> background.run(() -> outcomeOf(request), Runnable::run);
        if (slow) {
            rest.setOnFinished(event -> start.run());
            rest.playFromStart();
        } else {
            start.run();
        }
    }

    /** Runs in the background, and gives what the foreground is to do. */
    private Runnable outcomeOf(Request request) {
        long began = System.nanoTime();
        try {
            PlanningInputs before = request.before();
            Evaluation result =
                    request.latest().after(before.with(request.edit().applyTo(before.plan())));
            slow = System.nanoTime() - began > A_FRAME.toNanos();
            return () -> {
                shownRequest = request;
                shown.set(Optional.of(result));
                request.receiver().accept(result);
            };
        } catch (InvalidValueException refused) {
            return () -> {
                end();
                request.onRefusal().accept(refused.reason());
            };
        }
    }

    /** Drops what is under way, and leaves what is shown. */
    void cancel() {
        rest.stop();
        rest.setOnFinished(null);
        background.cancel();
    }

    void end() {
        cancel();
        shownRequest = null;
        shown.set(Optional.empty());
    }
}
