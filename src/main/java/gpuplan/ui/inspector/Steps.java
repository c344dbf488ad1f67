package gpuplan.ui.inspector;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;

/** Changes to a view, spread over frames. Styling and laying out a whole panel in one would make a drag on the calendar stutter. */
final class Steps extends AnimationTimer {
    /** No further step is begun in a frame that has spent this long on them. */
    private static final Duration SHARE_OF_A_FRAME = Duration.ofMillis(3);

    /** A step that leaves the rest of its frame to others. */
    static final Runnable NEXT_FRAME = () -> {};

    private final Parent view;
    private final Pace pace;
    private final Deque<Runnable> waiting = new ArrayDeque<>();

    Steps(Parent view, Pace pace) {
        this.view = view;
        this.pace = pace;
    }

    /** Puts these before any that are waiting. */
    void first(List<Runnable> steps) {
        for (int index = steps.size() - 1; index >= 0; index--) {
            waiting.push(steps.get(index));
        }
        start();
    }

    void clear() {
        waiting.clear();
    }

    /** Takes all the remaining steps now. */
    void finish() {
        while (!waiting.isEmpty()) {
            waiting.pop().run();
        }
    }

    @Override
    public void handle(long pulse) {
        if (!inOpenWindow()) {
            // The plan was closed, and its styles with it.
            clear();
        }
        if (waiting.isEmpty()) {
            stop();
        } else if (pace.allows(view.getScene().getRoot().isNeedsLayout())) {
            takeSome();
        }
    }

    private void takeSome() {
        Speck.change(view.getScene());
        long end = System.nanoTime() + SHARE_OF_A_FRAME.toNanos();
        while (!waiting.isEmpty() && System.nanoTime() < end) {
            Runnable step = waiting.pop();
            if (step.equals(NEXT_FRAME)) {
                break;
            }
            step.run();
            // Now, and not later in the frame, so that their time counts.
            styleChangedSections(view);
            view.layout();
        }
    }

    /** {@code applyCss} restyles all that is under a node, changed or not. Without it, new nodes would be laid out with no height, and the scroller would jump. */
    private static void styleChangedSections(Parent parent) {
        if (parent instanceof Section) {
            parent.applyCss();
            return;
        }
        for (Node child : parent.getChildrenUnmodifiable()) {
            if (child instanceof Parent branch && branch.isNeedsLayout()) {
                styleChangedSections(branch);
            }
        }
    }

    private boolean inOpenWindow() {
        Scene scene = view.getScene();
        return scene != null && scene.getWindow() != null && scene.getWindow().isShowing();
    }
}
