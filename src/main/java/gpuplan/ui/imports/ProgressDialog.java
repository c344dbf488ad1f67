package gpuplan.ui.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.formats.BadInputException;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A dialog that is open while slow work runs. Closing it cancels the work, and a failure's reason replaces it. */
final class ProgressDialog {
    private static final double WIDTH = 520;

    private final DialogHost dialogs;
    private final LatestOnly background;
    private final ProgressBar bar = Nodes.grow(new ProgressBar());
    private final Label doing = Nodes.named("doing", Nodes.label("", "muted"));
    private final AtomicReference<@Nullable Runnable> unshown = new AtomicReference<>();

    ProgressDialog(DialogHost dialogs, LatestOnly background, String title) {
        this.dialogs = dialogs;
        this.background = background;
        VBox body = new VBox(8, bar, doing);
        dialogs.open(title, WIDTH, body, dialogs.closeButton("Cancel"));
        body.sceneProperty().addListener((scene, before, now) -> background.cancel());
    }

    /** May be called from any thread, however often: only the latest report is drawn. */
    void report(double share, String words) {
        Runnable drawing = () -> {
            bar.setProgress(share);
            doing.setText(words);
        };
        if (unshown.getAndSet(drawing) == null) {
            Nodes.later(() -> Optional.ofNullable(unshown.getAndSet(null)).ifPresent(Runnable::run));
        }
    }

    /** {@code failure} heads the reason, if the work fails. */
    <T> void run(Function<BooleanSupplier, T> work, String failure, Consumer<T> receiver) {
        background.<Runnable>runWhile(
                wanted -> {
                    try {
                        T result = work.apply(wanted);
                        return () -> receiver.accept(result);
                    } catch (BadInputException | WorkspaceException | InvalidValueException refused) {
                        return () -> dialogs.open(
                                failure,
                                WIDTH,
                                Nodes.paragraph(requireNonNull(refused.getMessage())),
                                dialogs.closeButton("Close"));
                    }
                },
                Runnable::run);
    }
}
