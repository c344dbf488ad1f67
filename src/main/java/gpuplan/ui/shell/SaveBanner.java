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
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Says why the plan is not saved, and offers the ways out. It takes no room while all is well. */
final class SaveBanner extends HBox {
    private final OpenPlan open;
    private final PlanContext context;
    private final PlanLibrary library;
    private @Nullable SaveState shown;

    SaveBanner(OpenPlan open, PlanContext context, PlanLibrary library) {
        super(8);
        this.open = open;
        this.context = context;
        this.library = library;
        setId("save-banner");
        setAlignment(Pos.CENTER_LEFT);
    }

    void refresh() {
        SaveState state = open.saveState();
        if (state.equals(shown)) {
            return;
        }
        shown = state;
        getChildren()
                .setAll(
                        switch (state.kind()) {
                            case SAVED, SAVING -> List.<Node>of();
                            case FAILED ->
                                content(
                                        "Your latest changes are not saved. " + state.reason()
                                                + " They are still here, and every edit tries again.",
                                        Nodes.button("Try again", open::saveNow),
                                        Nodes.button(
                                                "Export plan file…",
                                                () -> context.export(ExportFormat.PLAN, ExportOptions.USUAL)));
                            case CONFLICT ->
                                content(
                                        "Another window has saved this plan since you opened it. Choose which version to carry on with; the other is kept as a separate plan.",
                                        Nodes.button("Keep mine", () -> resolve(open::keepMine)),
                                        Nodes.button("Use theirs", () -> resolve(open::takeTheirs)));
                        });
        Nodes.show(this, !getChildren().isEmpty());
    }

    private static List<Node> content(String message, Button first, Button second) {
        return List.of(Nodes.icon(Severity.ERROR), Nodes.grow(Nodes.paragraph(message)), first, second);
    }

    private void resolve(Supplier<String> choice) {
        library.attempt(() ->
                context.services().toasts().say("The other version is kept as " + Words.quoted(choice.get()) + "."));
    }
}
