package gpuplan.ui.shell;

import gpuplan.app.workspace.WorkspaceException;
import gpuplan.ui.controls.Chooser;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.VBox;

/** The plans in each backup. One is restored beside the present plans, never over them. */
final class BackupsSheet {
    private BackupsSheet() {}

    /** {@code plansIn} lists a backup's plans, or throws {@link WorkspaceException}. */
    static void open(DialogHost dialogs, List<Instant> times, Function<Instant, Node> plansIn) {
        VBox body = new VBox(
                12,
                Nodes.paragraph(
                        "A backup is taken at most once an hour, if a plan has changed. Older ones are thinned to one a day, then one a week. Those from before the store was emptied, restored or damaged are all kept.",
                        "muted"));
        if (times.isEmpty()) {
            body.getChildren().add(Nodes.label("There is none yet."));
        } else {
            ComboBox<Instant> backup = chooser(times);
            VBox plans = Nodes.named("backup-plans", new VBox(8));
            Runnable list = () -> {
                try {
                    plans.getChildren().setAll(plansIn.apply(backup.getValue()));
                } catch (WorkspaceException unreadable) {
                    plans.getChildren().setAll(Nodes.paragraph(unreadable.reason(), "field-error"));
                }
            };
            backup.valueProperty().addListener((chosen, before, now) -> list.run());
            list.run();
            body.getChildren().addAll(backup, plans);
        }
        dialogs.tell("Backups", 520, body);
    }

    static ComboBox<Instant> chooser(List<Instant> times) {
        Chooser<Instant> backup = Nodes.rigid(new Chooser<>(PlanLibraryViewModel::when, chosen -> {}));
        backup.load(times, times.get(0));
        backup.setAccessibleText("Backup");
        return backup;
    }
}
