package gpuplan.ui.controls;

import javafx.animation.PauseTransition;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Brief messages at the foot of the window, which need no answer. */
public final class Toasts extends HBox {
    private static final double SECONDS_SHOWN = 5;
    private static final double SECONDS_FOR_A_PROBLEM = 15;

    private final PauseTransition timer = new PauseTransition();
    private boolean warning;
    private @Nullable Runnable offered;

    public Toasts() {
        super(12);
        setId("toast");
        setMaxSize(720, USE_PREF_SIZE);
        setAlignment(Pos.CENTER_LEFT);
        setVisible(false);
        setFillHeight(false);
        timer.setOnFinished(event -> dismiss());
    }

    public void say(String message) {
        show(message, SECONDS_SHOWN);
    }

    /** With a way to take back, or follow up, what was just done. */
    public void offer(String message, String actionLabel, Runnable action) {
        show(message, SECONDS_FOR_A_PROBLEM, Nodes.rigid(Nodes.link(actionLabel, () -> {
            dismiss();
            action.run();
        })));
        offered = action;
    }

    public void warn(String message) {
        show(message, SECONDS_FOR_A_PROBLEM, Nodes.rigid(Nodes.link("Close", this::dismiss)));
        getChildren().add(0, Nodes.icon(Feather.ALERT_TRIANGLE));
        warning = true;
    }

    /** A warning is about the last thing tried, and is out of date once something else has worked. */
    public void dismissWarning() {
        if (warning) {
            dismiss();
        }
    }

    /** Takes back an offer that is out of date, unless another message has replaced it. */
    public void withdraw(Runnable action) {
        if (action.equals(offered)) {
            dismiss();
        }
    }

    public void dismiss() {
        setVisible(false);
    }

    private void show(String message, double seconds, Node... actions) {
        Label words = Nodes.paragraph(message);
        words.setMaxWidth(880);
        getChildren().setAll(words);
        getChildren().addAll(actions);
        setMaxWidth(USE_PREF_SIZE);
        setMouseTransparent(actions.length == 0);
        setVisible(true);
        warning = false;
        offered = null;
        timer.setDuration(javafx.util.Duration.seconds(seconds));
        timer.playFromStart();
    }
}
