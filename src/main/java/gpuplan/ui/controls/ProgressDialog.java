package gpuplan.ui.controls;

import gpuplan.model.progress.ProgressListener;
import java.util.concurrent.CancellationException;
import javafx.animation.PauseTransition;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** The progress of background work. The dialog opens by itself if the work is slow, and closing it cancels the work. */
public final class ProgressDialog implements ProgressListener {
    private static final double WIDTH = 520;
    private static final Duration BEFORE_OPENING = Duration.millis(400);
    private static final Duration BETWEEN_DRAWINGS = Duration.millis(100);

    private final DialogHost dialogs;
    private final String title;
    private final ProgressBar bar = Nodes.grow(new ProgressBar());
    private final Label doing = Nodes.named("doing", Nodes.label("", "muted"));
    private final VBox body = new VBox(8, bar, doing);
    private final PauseTransition timer = new PauseTransition(BEFORE_OPENING);
    private volatile String step = "Working";
    private volatile double share = UNKNOWN;
    private volatile boolean cancelled;

    public ProgressDialog(DialogHost dialogs, String title) {
        this.dialogs = dialogs;
        this.title = title;
        timer.setOnFinished(event -> draw());
        timer.play();
    }

    @Override
    public void report(String step, double share) {
        if (cancelled) {
            throw new CancellationException();
        }
        this.step = step;
        this.share = share;
    }

    /** Opens the dialog at once, in place of any other. */
    public void open() {
        dialogs.ask(title, WIDTH, body);
        body.sceneProperty().addListener((scene, before, now) -> cancelled = true);
    }

    /** False once the dialog has been closed or replaced. */
    public boolean isWanted() {
        return !cancelled;
    }

    private void draw() {
        if (cancelled) {
            return;
        }
        bar.setProgress(share);
        doing.setText(step + "…");
        // A dialog that the user has opened meanwhile keeps its place, and this one waits for it to close.
        if (!dialogs.isOpen()) {
            open();
        }
        timer.setDuration(BETWEEN_DRAWINGS);
        timer.playFromStart();
    }

    /** On the JavaFX thread, once the work has ended in any way. */
    public void close() {
        timer.stop();
        if (body.getScene() != null) {
            dialogs.close();
        }
    }
}
