package gpuplan.ui.context;

import gpuplan.model.progress.ProgressListener;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import java.util.concurrent.CancellationException;
import javafx.animation.PauseTransition;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** An export's progress dialog. It opens only if the export is slow, and closing it cancels the export. */
final class ExportProgress implements ProgressListener {
    private static final double WIDTH = 520;
    private static final Duration BEFORE_OPENING = Duration.millis(400);
    private static final Duration BETWEEN_DRAWINGS = Duration.millis(100);

    private final DialogHost dialogs;
    private final String title;
    private final ProgressBar bar = Nodes.grow(new ProgressBar());
    private final Label doing = Nodes.named("exporting", Nodes.label("", "muted"));
    private final VBox body = new VBox(8, bar, doing);
    private final PauseTransition timer = new PauseTransition(BEFORE_OPENING);
    private volatile String step = "Starting";
    private volatile double share = UNKNOWN;
    private volatile boolean cancelled;

    ExportProgress(DialogHost dialogs, String title) {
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

    private void draw() {
        if (cancelled) {
            return;
        }
        bar.setProgress(share);
        doing.setText(step + "…");
        // A dialog that the user has opened meanwhile keeps its place, and this one waits for it to close.
        if (!dialogs.isOpen()) {
            dialogs.open(title, WIDTH, body, dialogs.closeButton("Cancel"));
            body.sceneProperty().addListener((scene, before, now) -> cancelled = true);
        }
        timer.setDuration(BETWEEN_DRAWINGS);
        timer.playFromStart();
    }

    /** On the JavaFX thread, once the export has ended in any way. */
    void close() {
        timer.stop();
        if (body.getScene() != null) {
            dialogs.close();
        }
    }
}
