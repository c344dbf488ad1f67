package gpuplan.ui.shell;

import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportOptions;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.SaveState;
import gpuplan.engine.findings.Severity;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Says why the plan is not saved, or what was opened in place of a damaged save, and offers the ways out. It takes no
 * room while all is well.
 */
final class StoreBanners extends VBox {
    private final OpenPlan open;
    private final PlanContext context;
    private final PlanLibrary library;
    private final HBox unsaved = Nodes.named("save-banner", Nodes.row(8));
    private final Label damage = Nodes.grow(Nodes.paragraph(""));
    private final HBox damaged;
    private @Nullable SaveState shown;

    StoreBanners(PlanContext context, PlanLibrary library) {
        this.open = context.openPlan();
        this.context = context;
        this.library = library;
        Button backups = Nodes.button("Show the backups…", library::showBackups);
        Button carryOn = Nodes.button("Carry on from here", () -> library.attempt(open::carryOnAfterDamage));
        damaged = Nodes.row(8, Nodes.icon(Severity.WARNING), damage, backups, Nodes.named("carry-on", carryOn));
        getChildren().addAll(unsaved, Nodes.named("damage-banner", damaged));
    }

    void refresh() {
        damage.setText(open.damage().orElse(""));
        Nodes.show(damaged, open.damage().isPresent());
        SaveState state = open.saveState();
        if (!state.equals(shown)) {
            shown = state;
            unsaved.getChildren().setAll(waysOut(state));
            Nodes.show(unsaved, !unsaved.getChildren().isEmpty());
        }
    }

    private List<Node> waysOut(SaveState state) {
        return switch (state.kind()) {
            case SAVED, SAVING -> List.of();
            case FAILED ->
                content(
                        "Your latest changes are not saved. " + state.reason()
                                + " They are still here, and every edit tries again.",
                        Nodes.button("Try again", open::saveNow),
                        Nodes.button(
                                "Export plan file…", () -> context.export(ExportFormat.PLAN, ExportOptions.USUAL)));
            case CONFLICT ->
                content(
                        "Another window has saved this plan since you opened it. Choose which version to carry on with; the other is kept as a separate plan.",
                        Nodes.button("Keep mine", () -> resolve(open::keepMine)),
                        Nodes.button("Use theirs", () -> resolve(open::takeTheirs)));
        };
    }

    private static List<Node> content(String message, Button first, Button second) {
        return List.of(Nodes.icon(Severity.ERROR), Nodes.grow(Nodes.paragraph(message)), first, second);
    }

    private void resolve(Supplier<String> choice) {
        library.attempt(() -> context.toasts().say("The other version is kept as " + Words.quoted(choice.get()) + "."));
    }
}
